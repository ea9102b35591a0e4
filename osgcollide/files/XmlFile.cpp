#include "osgcollide/files/XmlFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/NetworkName.h"

#include <osgDB/FileNameUtils>
#include <osgDB/XmlParser>

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace osgcollide {
namespace {

std::string listed(std::initializer_list<std::string_view> words) {
    std::string list;
    for (const std::string_view word : words) list.append(list.empty() ? "" : ", ").append(word);
    return list;
}

struct TooDeepFinder : pugi::xml_tree_walker {
    bool for_each(pugi::xml_node& node) override { // NOLINT(readability-identifier-naming)
        last = node;
        return static_cast<std::uint64_t>(depth()) < limits::kElementNesting;
    }

    pugi::xml_node last;
};

} // namespace

XmlFile::XmlFile(std::string file) : _name(std::move(file)), _bytes(readBytes(_name)) {
    const pugi::xml_parse_result result = _document.load_buffer(_bytes.data(), _bytes.size());
    if (result.encoding != pugi::encoding_utf8 && result.encoding != pugi::encoding_latin1) {
        // Offsets count in the parser's UTF-8 copy. Without the zero bytes, they come close.
        std::erase(_bytes, '\0');
    }
    if (!result) failAt(result.offset, std::string("not well-formed XML: ") + result.description());
    if (TooDeepFinder finder; !_document.traverse(finder))
        failAt(finder.last.offset_debug(),
               "elements are nested past the limit of " + std::to_string(limits::kElementNesting));
}

void XmlFile::failAt(std::ptrdiff_t offset, const std::string& cause) const {
    const auto end = _bytes.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(_bytes));
    osgcollide::failAt(_name, 1 + static_cast<std::size_t>(std::count(_bytes.begin(), end, '\n')), cause);
}

std::string XmlFile::rootName() const {
    return osgDB::convertToLowerCase(_document.document_element().name());
}

XmlElement XmlFile::root(const std::string& name, int newestVersion) const {
    XmlElement root(*this, _document.document_element());
    if (root.name() != name) root.fail("the root element is <" + root.name() + ">, but <" + name + "> is needed");
    if (const pugi::xml_node extra = _document.document_element().next_sibling())
        failAt(extra.offset_debug(), "there is more after the end of <" + name + ">");
    const double version = root.number("version").value_or(1);
    if (version < 1 || version > newestVersion || version != std::floor(version)) {
        root.fail("format version " + *root.text("version") + " is unknown; the newest that this osgcollide reads is " +
                  std::to_string(newestVersion));
    }
    return root;
}

XmlElement::XmlElement(const XmlFile& file, pugi::xml_node node)
    : _file(file), _node(node), _name(osgDB::convertToLowerCase(node.name())) {
    for (const pugi::xml_attribute attribute : node.attributes()) {
        if (!_attributes
                 .emplace(osgDB::convertToLowerCase(attribute.name()), osgDB::trimEnclosingSpaces(attribute.value()))
                 .second) {
            fail(std::string("the attribute '") + attribute.name() + "' is given twice");
        }
    }
}

std::string XmlElement::tag() const {
    return std::string("<").append(_name).append(">");
}

std::vector<XmlElement> XmlElement::children() const {
    std::vector<XmlElement> elements;
    for (const pugi::xml_node child : _node.children()) {
        if (child.type() != pugi::node_element)
            _file.failAt(child.offset_debug(), tag() + " holds stray text; is a '<' missing?");
        elements.emplace_back(_file, child);
    }
    return elements;
}

void XmlElement::fail(const std::string& cause) const {
    _file.failAt(_node.offset_debug(), cause);
}

void XmlElement::allowOnly(std::initializer_list<std::string_view> attributes) const {
    for (const auto& [attribute, value] : _attributes) {
        if (attribute.starts_with("xml") || attribute.starts_with("xsi:")) continue;
        if (std::find(attributes.begin(), attributes.end(), attribute) == attributes.end()) {
            fail(tag() + " has no attribute '" + attribute + "'; it takes " + listed(attributes));
        }
    }
}

std::optional<std::string> XmlElement::text(const std::string& attribute) const {
    const auto found = _attributes.find(attribute);
    return found == _attributes.end() || found->second.empty() ? std::nullopt : std::optional(found->second);
}

std::string XmlElement::required(const std::string& attribute) const {
    const std::optional<std::string> value = text(attribute);
    if (!value) fail(tag() + " needs the attribute " + attribute);
    return *value;
}

std::vector<double> XmlElement::numbers(const std::string& attribute, std::size_t count) const {
    std::vector<double> values;
    try {
        values = parseNumbers(_attributes.at(attribute));
    } catch (const Error& error) {
        fail(attribute + ": " + error.what());
    }
    if (values.size() != count)
        fail(attribute + " needs " + std::to_string(count) + (count == 1 ? " number" : " numbers") + ", but is '" +
             _attributes.at(attribute) + "'");
    return values;
}

std::optional<double> XmlElement::number(const std::string& attribute) const {
    return text(attribute) ? std::optional(numbers(attribute, 1).front()) : std::nullopt;
}

std::optional<osg::Vec3d> XmlElement::vector(const std::string& attribute) const {
    if (!text(attribute)) return std::nullopt;
    const std::vector<double> values = numbers(attribute, 3);
    return osg::Vec3d(values[0], values[1], values[2]);
}

std::optional<std::size_t> XmlElement::choice(const std::string& attribute,
                                              std::initializer_list<std::string_view> words) const {
    const std::optional<std::string> value = text(attribute);
    if (!value) return std::nullopt;
    const auto* const found = std::find(words.begin(), words.end(), osgDB::convertToLowerCase(*value));
    if (found == words.end()) fail(attribute + " is '" + *value + "', but must be one of " + listed(words));
    return static_cast<std::size_t>(found - words.begin());
}

std::optional<bool> XmlElement::flag(const std::string& attribute) const {
    const std::optional<std::size_t> word = choice(attribute, {"true", "false", "yes", "no", "1", "0"});
    return word ? std::optional(*word % 2 == 0) : std::nullopt;
}

std::optional<std::uint32_t> XmlElement::bits(const std::string& attribute) const {
    const std::optional<std::string> value = text(attribute);
    if (!value) return std::nullopt;
    const bool hex = value->starts_with("0x") || value->starts_with("0X");
    const char* const last = value->data() + value->size();
    std::uint32_t result = 0;
    const auto [end, error] = std::from_chars(value->data() + (hex ? 2 : 0), last, result, hex ? 16 : 10);
    if (error != std::errc() || end != last)
        fail(attribute + " is '" + *value + "', but must be 32 bits as a whole number, such as 6 or 0x6");
    return result;
}

std::optional<std::string> XmlElement::file(const std::string& attribute) const {
    const std::optional<std::string> value = text(attribute);
    if (!_attributes.contains(attribute)) return std::nullopt;
    if (!value) fail(attribute + " is empty, but must name a file");
    if (isNetworkName(*value)) return *value; // whoever opens it refuses it
    return (std::filesystem::path(_file.name()).parent_path() / osgDB::convertFileNameToNativeStyle(*value)).string();
}

} // namespace osgcollide
