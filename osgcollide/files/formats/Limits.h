// What loading refuses. Each is far above real use, and is checked before the work that it would cause.
#pragma once

#include <cstdint>

namespace osgcollide::limits {

inline constexpr std::uint64_t kTextMegabytes = 128;
inline constexpr std::uint64_t kModelMegabytes = 2000;
inline constexpr std::uint64_t kTrackMegabytes = 20'000;
inline constexpr std::uint64_t kTrackRows = 50'000'000;
inline constexpr std::uint64_t kLineBytes = 1'000'000;
inline constexpr std::uint64_t kFileNesting = 32;
inline constexpr std::uint64_t kElementNesting = 256;
inline constexpr std::uint64_t kNodeNesting = 1000;
inline constexpr std::uint64_t kSceneObjects = 1'000'000;

// These count each instance.
inline constexpr std::uint64_t kModelNodes = 2'000'000;
inline constexpr std::uint64_t kModelTriangles = 100'000'000;
inline constexpr std::uint64_t kSceneNodes = 20'000'000;

} // namespace osgcollide::limits
