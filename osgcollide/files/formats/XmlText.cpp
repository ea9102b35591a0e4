#include "osgcollide/files/formats/XmlText.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Scanner.h"

namespace osgcollide {
namespace {

/// Gives `read` the words of the text, and puts the element's name in place of the line in its Error.
template <class Read>
auto withWordsOf(std::string_view text, const pugi::xml_node& element, const Read& read) try {
    Scanner scanner(text);
    return read(scanner);
} catch (const Error& error) {
    const std::string cause = error.what();
    const std::size_t colon = cause.rfind(": ", cause.find('\''));
    throw Error(std::string("in a <") + element.name() +
                ">: " + cause.substr(colon == std::string::npos ? 0 : colon + 2));
}

template <class Number>
std::vector<Number> listIn(std::string_view text, const pugi::xml_node& element,
                           Number (Scanner::*parse)(std::string_view) const) {
    return withWordsOf(text, element, [&](Scanner& scanner) {
        std::vector<Number> values;
        for (std::string_view word; !(word = scanner.wordOnAnyLine()).empty();)
            values.push_back((scanner.*parse)(word));
        return values;
    });
}

} // namespace

XmlText::XmlText(std::string bytes) : _bytes(std::move(bytes)) {
    const pugi::xml_parse_result parsed = _document.load_buffer_inplace(_bytes.data(), _bytes.size());
    if (!parsed)
        throw Error("its XML is damaged or cut short at byte " + std::to_string(parsed.offset) + ": " +
                    parsed.description());
}

std::string_view localNameOf(const pugi::xml_node& element) {
    const std::string_view name = element.name();
    return name.substr(name.find(':') + 1);
}

pugi::xml_node childCalled(const pugi::xml_node& parent, std::string_view name) {
    return parent.find_child([&](const pugi::xml_node& child) { return localNameOf(child) == name; });
}

std::vector<pugi::xml_node> childrenCalled(const pugi::xml_node& parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children()) {
        if (localNameOf(child) == name) found.push_back(child);
    }
    return found;
}

double numberOf(const pugi::xml_node& element, const char* attribute) {
    return withWordsOf(element.attribute(attribute).value(), element,
                       [](Scanner& scanner) { return scanner.number(scanner.wordOnAnyLine()); });
}

std::uint32_t countOf(const pugi::xml_node& element, const char* attribute) {
    return withWordsOf(element.attribute(attribute).value(), element,
                       [](Scanner& scanner) { return scanner.count(scanner.wordOnAnyLine()); });
}

std::vector<double> numbersIn(std::string_view text, const pugi::xml_node& element) {
    return listIn(text, element, &Scanner::number);
}

std::vector<std::uint32_t> countsIn(std::string_view text, const pugi::xml_node& element) {
    return listIn(text, element, &Scanner::count);
}

} // namespace osgcollide
