#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osgcollide {

/// Throws unless the name is that of a file that can be read.
void checkReadable(const std::string& file);

std::string readBytes(const std::string& file);

/// Throws Error with "file:line: cause".
[[noreturn]] void failAt(const std::string& file, std::size_t line, const std::string& cause);

/// Whatever the locale; nothing unless all of the word is a finite number.
std::optional<double> parseNumber(std::string_view word);

/// Numbers parted by white space, by semicolons or, where there is neither, by commas; a comma may also follow a
/// number. Any other comma is a decimal one. Throws Error, with the cause alone, for a word that is no finite number.
std::vector<double> parseNumbers(std::string_view text);

} // namespace osgcollide
