#pragma once

#include "osgcollide/files/formats/ReadRequest.h"

#include <cstdint>
#include <optional>

namespace osgcollide {

/// Whatever the locale, and with a decimal point or comma. NaN and infinity count as numbers.
std::optional<double> numberIn(std::string_view word);

/// Whether the word is this keyword, which is given in lower case, in any letter case.
bool isKeyword(std::string_view word, std::string_view keyword);

/// Reads a model's text by lines and words. Lines may end as on any system. Faults throw Error with the line.
class Scanner {
public:
    enum class Comments { None, FromHash };

    /// `options` is told how far it has come, and may be null.
    explicit Scanner(std::string_view text, Comments comments = Comments::None, const LoadOptions* options = nullptr);

    /// Leaves what remains of this line, and moves to the next that has a word. Returns false at the end of the text.
    bool nextLine();
    /// The next word of this line, or an empty one.
    std::string_view word();
    /// The next word, on this line or a later one. It is empty at the end of the text.
    std::string_view wordOnAnyLine();
    /// What remains of this line, without the space around it.
    std::string_view restOfLine();
    /// All that follows this line.
    std::string_view restOfText() const { return _text; }

    // These throw if the word is missing or is no such number.
    double number(std::string_view word) const;
    std::int64_t integer(std::string_view word) const;
    std::uint32_t count(std::string_view word) const;
    /// The next three words of this line.
    osg::Vec3d point();

    [[noreturn]] void fail(const std::string& cause) const;

private:
    [[noreturn]] void failAs(std::string_view word, const char* wanted) const;
    void skipSpace();

    std::string_view _text;
    std::string_view _line;
    std::size_t _size;
    std::size_t _lineNumber = 0;
    Comments _comments;
    const LoadOptions* _options;
};

} // namespace osgcollide
