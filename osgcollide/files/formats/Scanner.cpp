#include "osgcollide/files/formats/Scanner.h"

#include "osgcollide/Error.h"

#include <algorithm>
#include <charconv>
#include <limits>

namespace osgcollide {
namespace {

/// Control characters count, since files are padded with NUL, and those from DOS end with 0x1A.
bool isBlank(char letter) {
    return static_cast<unsigned char>(letter) <= ' ';
}

template <class Number>
std::optional<Number> wholeWordAs(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    Number value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size() ? std::optional(value) : std::nullopt;
}

} // namespace

std::optional<double> numberIn(std::string_view word) {
    if (const std::optional<double> plain = wholeWordAs<double>(word)) return plain;
    std::string pointed(word.substr(0, word.find_last_not_of(',') + 1));
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    return wholeWordAs<double>(pointed);
}

bool isKeyword(std::string_view word, std::string_view keyword) {
    return std::equal(word.begin(), word.end(), keyword.begin(), keyword.end(), [](char given, char wanted) {
        return (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) == wanted;
    });
}

Scanner::Scanner(std::string_view text, Comments comments, const LoadOptions* options)
    : _text(text), _size(text.size()), _comments(comments), _options(options) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw Error("its text is UTF-16; save it as UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) _text.remove_prefix(3);
}

void Scanner::skipSpace() {
    _line.remove_prefix(std::find_if_not(_line.begin(), _line.end(), isBlank) - _line.begin());
}

bool Scanner::nextLine() {
    constexpr std::size_t kLinesForEachReport = 1U << 16U;
    constexpr std::size_t kMegabyte = 1'000'000;
    while (!_text.empty()) {
        const auto endsLine = [](char letter) { return letter == '\n' || letter == '\r'; };
        _line = _text.substr(0, std::find_if(_text.begin(), _text.end(), endsLine) - _text.begin());
        _text.remove_prefix(_line.size());
        _text.remove_prefix(_text.starts_with("\r\n") ? 2 : std::min<std::size_t>(_text.size(), 1));
        if (++_lineNumber % kLinesForEachReport == 0 && _options)
            noteProgress(*_options, "megabyte", (_size - _text.size()) / kMegabyte, _size / kMegabyte + 1);
        skipSpace();
        if (!_line.empty() && (_comments == Comments::None || _line.front() != '#')) return true;
    }
    _line = {};
    return false;
}

std::string_view Scanner::word() {
    skipSpace();
    const auto endsWord = [&](char letter) {
        return isBlank(letter) || (letter == '#' && _comments == Comments::FromHash);
    };
    const std::string_view found = _line.substr(0, std::find_if(_line.begin(), _line.end(), endsWord) - _line.begin());
    _line.remove_prefix(found.size());
    return found;
}

std::string_view Scanner::wordOnAnyLine() {
    const std::string_view found = word();
    return found.empty() && nextLine() ? word() : found;
}

std::string_view Scanner::restOfLine() {
    skipSpace();
    while (!_line.empty() && isBlank(_line.back())) _line.remove_suffix(1);
    return std::exchange(_line, {});
}

double Scanner::number(std::string_view word) const {
    if (const std::optional<double> value = numberIn(word)) return *value;
    failAs(word, "a number");
}

std::int64_t Scanner::integer(std::string_view word) const {
    if (const std::optional<std::int64_t> value = wholeWordAs<std::int64_t>(word)) return *value;
    failAs(word, "a whole number");
}

std::uint32_t Scanner::count(std::string_view word) const {
    if (const std::optional<std::uint32_t> value = wholeWordAs<std::uint32_t>(word)) return *value;
    failAs(word, "a count or an index");
}

osg::Vec3d Scanner::point() {
    osg::Vec3d read;
    for (int axis = 0; axis < 3; ++axis) read[axis] = number(word());
    return read;
}

void Scanner::fail(const std::string& cause) const {
    throw Error("line " + std::to_string(_lineNumber) + ": " + cause);
}

void Scanner::failAs(std::string_view word, const char* wanted) const {
    if (word.empty()) fail(std::string(_text.empty() ? "it is cut short: " : "") + wanted + " is missing");
    std::string shown(word.substr(0, 40));
    fail(shown.insert(0, 1, '\'') + "' is not " + wanted);
}

} // namespace osgcollide
