#include "osgcollide/files/TextFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/NetworkName.h"
#include "osgcollide/files/formats/Limits.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <fstream>

namespace osgcollide {

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        words.emplace_back(text.substr(start, end - start));
        start = end;
    }
    return words;
}

std::optional<std::string> whyUnreadable(const std::string& file, std::uint64_t mostMegabytes) {
    if (std::optional<std::string> cause = whyRemote(file)) return cause;
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) return "no such file";
    if (error) return "cannot be read: " + error.message();
    if (std::filesystem::is_directory(status)) return "is a folder, not a file";
    if (!std::filesystem::is_regular_file(status)) return "is not a regular file";
    if (!std::ifstream(file)) return "cannot be read: " + std::generic_category().message(errno);
    if (std::filesystem::file_size(file, error) > mostMegabytes * 1'000'000)
        return "is larger than the limit of " + std::to_string(mostMegabytes) + " MB";
    return std::nullopt;
}

void checkReadable(const std::string& file, std::uint64_t mostMegabytes) {
    if (const std::optional<std::string> cause = whyUnreadable(file, mostMegabytes)) throw Error(file + ": " + *cause);
}

std::string readBytes(const std::string& file) {
    checkReadable(file, limits::kTextMegabytes);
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

std::vector<std::string> splitNumbers(std::string_view text) {
    std::vector<std::string> words = split(text, " \t\r\n;");
    if (words.size() == 1 && std::count(text.begin(), text.end(), ',') > 1) words = split(words.front(), ",");
    for (std::string& word : words) word.erase(word.find_last_not_of(',') + 1);
    std::erase(words, "");
    return words;
}

std::vector<double> parseNumbers(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string& word : splitNumbers(text)) {
        std::string plain = word;
        std::replace(plain.begin(), plain.end(), ',', '.');
        const std::optional<double> number = parseNumber(plain);
        if (!number) throw Error("'" + word.substr(0, 40) + "' is not a finite number");
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace osgcollide
