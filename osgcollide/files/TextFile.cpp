#include "osgcollide/files/TextFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Limits.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <fstream>

namespace osgcollide {

std::string shortestText(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value + 0.0).ptr};
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        words.emplace_back(text.substr(start, end - start));
        start = end;
    }
    return words;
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

std::size_t lineOf(std::string_view text, std::string_view words, std::size_t earlier) {
    std::size_t at = text.find(words);
    for (; earlier > 0 && at != std::string_view::npos; --earlier) at = text.find(words, at + 1);
    return 1 +
           static_cast<std::size_t>(at == std::string_view::npos ? 0 : std::ranges::count(text.substr(0, at), '\n'));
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
