#pragma once

#include <osg/Vec3d>

#include <pugixml.hpp>

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace osgcollide {

class XmlFile;

/// An element whose name and attribute names are matched in any letter case. Its faults name the file and line.
class XmlElement {
public:
    XmlElement(const XmlFile& file, pugi::xml_node node);

    /// In lower case.
    const std::string& name() const { return _name; }
    /// The name in its angle brackets.
    std::string tag() const;
    std::vector<XmlElement> children() const;
    std::size_t childCount() const { return static_cast<std::size_t>(std::distance(_node.begin(), _node.end())); }

    /// Throws if the element has any other attribute.
    void allowOnly(std::initializer_list<std::string_view> attributes) const;

    /// All of them, by their names in lower case.
    const std::map<std::string, std::string>& attributes() const { return _attributes; }

    /// Throws if the attribute is absent or empty.
    std::string required(const std::string& attribute) const;

    // Each gives nothing if the attribute is absent or empty, and throws if it is not of its kind.
    std::optional<std::string> text(const std::string& attribute) const;
    std::optional<double> number(const std::string& attribute) const;
    std::optional<osg::Vec3d> vector(const std::string& attribute) const;
    std::optional<bool> flag(const std::string& attribute) const;
    std::optional<std::uint32_t> bits(const std::string& attribute) const;
    /// The index of the word that it is.
    std::optional<std::size_t> choice(const std::string& attribute,
                                      std::initializer_list<std::string_view> words) const;
    /// Relative to the XML file's folder.
    std::optional<std::string> file(const std::string& attribute) const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    std::vector<double> numbers(const std::string& attribute, std::size_t count) const;

    const XmlFile& _file;
    pugi::xml_node _node;
    std::string _name;
    std::map<std::string, std::string> _attributes;
};

class XmlFile {
public:
    explicit XmlFile(std::string file);
    XmlFile(const XmlFile&) = delete; // its elements refer to it
    XmlFile& operator=(const XmlFile&) = delete;

    const std::string& name() const { return _name; }
    /// In lower case.
    std::string rootName() const;
    /// Throws unless the root has this name and a version, 1 if it gives none, of at most `newestVersion`.
    XmlElement root(const std::string& name, int newestVersion) const;
    [[noreturn]] void failAt(std::ptrdiff_t offset, const std::string& cause) const;

private:
    std::string _name;
    std::string _bytes;
    pugi::xml_document _document;
};

} // namespace osgcollide
