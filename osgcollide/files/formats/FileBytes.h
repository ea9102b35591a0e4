#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace osgcollide {

/// Nothing if it is a local, regular file that can be read and is no larger than that.
std::optional<std::string> whyUnreadable(const std::string& file, std::uint64_t mostMegabytes);

/// Whether the name is that of a file that gzip has packed.
bool isGzipped(const std::string& file);
/// A model's file, unpacked if its name says so. Throws Error with the cause alone.
std::string readModelBytes(const std::string& file);
/// Throws if so many unpacked bytes are past the limit of a model's file.
void checkUnpackedSize(std::uint64_t bytes);

/// Turns each "%20" and the like of a URI into its byte.
std::string percentDecoded(std::string_view uri);

/// The number whose bytes start there.
template <class Number>
Number numberAt(const char* start, std::endian order = std::endian::little) {
    std::array<char, sizeof(Number)> bytes{};
    std::copy_n(start, bytes.size(), bytes.begin());
    if (order != std::endian::native) std::reverse(bytes.begin(), bytes.end());
    return std::bit_cast<Number>(bytes);
}

/// A type of number that a binary file names.
struct NumberType {
    std::size_t size;
    double (*read)(const char* start, std::endian order);

    template <class Number>
    static constexpr NumberType of() {
        return {sizeof(Number), [](const char* start, std::endian order) {
                    return static_cast<double>(numberAt<Number>(start, order));
                }};
    }
};

} // namespace osgcollide
