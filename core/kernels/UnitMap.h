#pragma once

// The float kernels may only ever say "apart" of things that are apart. This is where their rounding is bounded.
//
// Let u = 2^-24, and let m = 1 + the largest row sum of |linear| + |translation|, which bounds every unit
// coordinate on either side of a map. Then, along any axis a and in units of u * m * |a|_1:
//   - a mapped vertex is off by at most 6: 1 to bring it to unit coordinates, 1 in the map's entries, and 4 in
//     three multiply-adds, fused or not;
//   - an edge is off by 5 in the same way, but in units of its own length times the row sum of |linear|;
//   - a decoded box is off by at most 6: kBoxRounding, and 2 in decoding; a mapped one by 11;
//   - evaluating a separating-axis test costs at most 8 more.
// No test sums to more than 25. The axes themselves need no bound, since any direction may separate.

#include "core/geometry/Rounding.h"
#include "core/mesh/MeshPair.h"

namespace osgcollide::core {

/// The 25 above, rounded up to a power of two.
inline constexpr double kSlackRounding = 32 * kFloatRounding;

/// An affine map into a tree's unit coordinates, in float.
struct UnitMap {
    std::array<std::array<float, 3>, 3> linear{};
    std::array<std::array<float, 3>, 3> magnitude{}; ///< |linear|
    std::array<float, 3> translation{};
    float vertexError = 0; ///< How far a mapped vertex can be from where the exact test has it.
    float edgeError = 0;   ///< How far a turned edge can be off, for each unit of its longest component...
    float exactError = 0;  ///< ...besides this much at either end.
    float slack = 0;       ///< A test may say "apart" only of a gap greater than this.

    /// `exact` starts from another tree's unit coordinates, and is itself right to within `error`. A map too large
    /// for float gives the blind one.
    static UnitMap from(const Affine& exact, double error);

    /// Sends everything to the middle of the other tree, with so much slack that it separates nothing.
    static UnitMap blind() { return {.vertexError = kBlindSlack, .exactError = kBlindSlack, .slack = kBlindSlack}; }
    bool isBlind() const { return slack == kBlindSlack; }

    static constexpr float kBlindSlack = 0x1p31F;
};

/// The maps between two trees' unit coordinates, in double; indexed by the Role that they lead to.
struct UnitPoses {
    std::array<Affine, 2> into;
    std::array<double, 2> error{};

    UnitPoses(const TriangleMesh& host, const TriangleMesh& guest, const Affine& guestToHost);
    explicit UnitPoses(const MeshPair& pair) : UnitPoses(pair.mesh(Host), pair.mesh(Guest), pair.guestToHost()) {}

    UnitMap mapInto(Role role) const { return UnitMap::from(into[role], error[role]); }
};

} // namespace osgcollide::core
