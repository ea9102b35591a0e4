#include "osgcollide/scene/TextFile.h"

#include "osgcollide/Error.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>

namespace osgcollide {
namespace {

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        words.emplace_back(text.substr(start, end - start));
        start = end;
    }
    return words;
}

} // namespace

void checkReadable(const std::string& file) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) throw Error(file + ": no such file");
    if (error) throw Error(file + ": cannot be read: " + error.message());
    if (!std::filesystem::is_regular_file(status))
        throw Error(file +
                    (std::filesystem::is_directory(status) ? ": is a folder, not a file" : ": is not a regular file"));
    if (!std::ifstream(file)) throw Error(file + ": cannot be read: " + std::generic_category().message(errno));
}

std::string readBytes(const std::string& file) {
    checkReadable(file);
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

void failAt(const std::string& file, std::size_t line, const std::string& cause) {
    throw Error(file + ':' + std::to_string(line) + ": " + cause);
}

std::optional<double> parseNumber(std::string_view word) {
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    return error == std::errc() && end == word.data() + word.size() && std::isfinite(value) ? std::optional(value)
                                                                                            : std::nullopt;
}

std::vector<double> parseNumbers(std::string_view text) {
    std::vector<std::string> words = split(text, " \t\r\n;");
    if (words.size() == 1 && std::count(text.begin(), text.end(), ',') > 1) words = split(words.front(), ",");
    std::vector<double> numbers;
    for (const std::string& word : words) {
        std::string plain = word.substr(0, word.find_last_not_of(',') + 1);
        if (plain.empty()) continue;
        std::replace(plain.begin(), plain.end(), ',', '.');
        const std::optional<double> number = parseNumber(plain);
        if (!number) throw Error("'" + word.substr(0, 40) + "' is not a finite number");
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace osgcollide
