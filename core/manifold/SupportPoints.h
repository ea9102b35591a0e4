#pragma once

#include "core/manifold/NearTriangles.h"

namespace osgcollide::core {

/// A corner of the outline that two triangles share when they are seen along a normal.
struct SupportPoint {
    static constexpr std::uint8_t kCornerOrEdge = 3; ///< Features below this are corners, and those from it on edges.
    static constexpr std::uint8_t kFace = 6;

    Vec3 onA;
    Vec3 onB;
    double separation; ///< From A to B, along the normal.
    const NearTriangles* source;
    std::array<std::uint8_t, 2> features; ///< Of the source's triangles.
};

/// Gathers the points of one face of contact, and chooses the few that a solver needs.
class SupportPoints {
public:
    static constexpr std::size_t kMostChosen = 4;

    /// Only separations within `range` count.
    void start(const Vec3& normal, const Interval& range, double rounding);
    /// `b` is the source's triangle of B, at its true pose. Returns the least separation that was added.
    double addOutline(const NearTriangles& source, const Triangle& b);
    void addPoint(const NearTriangles& source, const PointPair& points);

    /// The deepest point, and those that span most of the face with it. A point that stands off counts for less, since
    /// the body would have to tip to meet it: for half as much at `standOff`.
    std::span<const SupportPoint> choose(double standOff);

private:
    using Vec2 = Eigen::Vector2d;
    struct Flat {
        std::array<Vec2, 3> corners;
        std::array<double, 3> heights;
    };

    Flat flattened(const Triangle& triangle) const;
    /// Returns how many are over the face.
    int addCornersOver(const Flat& corners, const Flat& face, bool cornersAreOfA, const NearTriangles& source);
    void addCrossings(const Flat& a, const Flat& b, const NearTriangles& source);
    void add(const Vec2& place, double heightOfA, double heightOfB, const NearTriangles& source,
             const std::array<std::uint8_t, 2>& features);
    template <class Reach>
    bool chooseFarthest(double deepest, double standOff, const Reach& reach);

    Mat3 _toFlat = Mat3::Identity(); ///< Its last row is the normal.
    Interval _range{};
    double _rounding = 0;
    double _least = 0;
    std::vector<SupportPoint> _points; ///< In flat coordinates, until they are chosen.
    std::vector<SupportPoint> _chosen;
};

} // namespace osgcollide::core
