#pragma once

// Plain data that ourselves and the peers are both given.

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace bench {

using Point = std::array<float, 3>;

struct Soup {
    std::string name;
    std::vector<Point> vertices;
    std::vector<std::uint32_t> indices;

    std::size_t triangleCount() const { return indices.size() / 3; }
};

/// Rigid, and of floats, so that float peers get the very same pose.
struct Pose {
    std::array<Point, 3> rotation{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}; ///< By rows, for column vectors.
    Point translation{};
};

struct Beam {
    Point origin;
    Point direction; ///< Unit length.
};

struct Bounds {
    Point min;
    Point max;
};

} // namespace bench
