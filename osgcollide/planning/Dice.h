#pragma once

#include "core/geometry/Primitives.h"

#include <random>

namespace osgcollide::planning {

/// Random numbers that are the same on every system, which those of the library's distributions are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : _engine(seed) {}

    std::uint64_t bits() { return _engine(); }
    /// From 0 to just under 1.
    double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

    template <int Size = 3>
    Eigen::Matrix<double, Size, 1> unitVector() {
        Eigen::Matrix<double, Size, 1> point;
        do {
            for (double& coordinate : point) coordinate = 2 * uniform() - 1;
        } while (point.squaredNorm() > 1 || point.squaredNorm() < 1e-3);
        return point.normalized();
    }

private:
    std::mt19937_64 _engine;
};

} // namespace osgcollide::planning
