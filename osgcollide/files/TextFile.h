#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osgcollide {

/// Throws Error, with the file's name, unless it is a local, regular file that can be read and is no larger than that.
void checkReadable(const std::string& file, std::uint64_t mostMegabytes);
std::string readBytes(const std::string& file);

/// Throws Error with "file:line: cause".
[[noreturn]] void failAt(const std::string& file, std::size_t line, const std::string& cause);

/// The line on which the words stand, after so many earlier times; or 1 if they do not.
std::size_t lineOf(std::string_view text, std::string_view words, std::size_t earlier = 0);

/// Whatever the locale; nothing unless all of the word is a finite number.
std::optional<double> parseNumber(std::string_view word);

/// The fewest digits that parseNumber reads as the same value. Zero has no sign.
std::string shortestText(double value);

/// Without empty words.
std::vector<std::string> split(std::string_view text, std::string_view separators);
/// White space or semicolons separate the numbers, and a comma may follow each. A comma inside a number is then a
/// decimal comma. In a text with no such separator and two or more commas, the commas separate the numbers.
std::vector<std::string> splitNumbers(std::string_view text);
/// Throws Error, with the cause alone, for a word that is no finite number.
std::vector<double> parseNumbers(std::string_view text);

} // namespace osgcollide
