// The XML inside model files. Faults throw Error with the cause alone.
#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace osgcollide {

/// A document that is parsed within its own bytes.
class XmlText {
public:
    explicit XmlText(std::string bytes);
    XmlText(const XmlText&) = delete;
    XmlText& operator=(const XmlText&) = delete;

    pugi::xml_node root() const { return _document.document_element(); }

private:
    std::string _bytes;
    pugi::xml_document _document;
};

/// Without the prefix of its namespace.
std::string_view localNameOf(const pugi::xml_node& element);
// By their local names.
pugi::xml_node childCalled(const pugi::xml_node& parent, std::string_view name);
std::vector<pugi::xml_node> childrenCalled(const pugi::xml_node& parent, std::string_view name);

// An attribute that must be there.
double numberOf(const pugi::xml_node& element, const char* attribute);
std::uint32_t countOf(const pugi::xml_node& element, const char* attribute);

// A list in an attribute or in the text of `element`, which a fault names.
std::vector<double> numbersIn(std::string_view text, const pugi::xml_node& element);
std::vector<std::uint32_t> countsIn(std::string_view text, const pugi::xml_node& element);

} // namespace osgcollide
