#pragma once

#include "core/manifold/Seams.h"
#include "core/manifold/SupportPoints.h"
#include "core/queries/SweptCertificate.h"

namespace osgcollide::core {

struct ManifoldPoint {
    std::array<Vec3, 2> places; ///< On A and on B.
    double separation;
    FeaturePair features;
    std::uint64_t id; ///< A hash of the corner, or of the two edges, that make the point.
};

/// One face of contact.
struct Manifold {
    Vec3 normal; ///< Unit length, from A toward B.
    std::array<ManifoldPoint, SupportPoints::kMostChosen> storage;
    std::size_t count = 0;

    std::span<const ManifoldPoint> points() const { return {storage.data(), count}; }
};

/// A move x must have normal . x >= least.
struct MoveBound {
    Vec3 normal;
    double least;
};

/// The shortest move that keeps all bounds, as far as a few rounds of projection find it.
Vec3 shortestMoveWithin(std::span<const MoveBound> bounds);

struct ManifoldQuery {
    double margin;
    PartsFilter wanted;
    /// For A and B: if it is static scenery, the test for its seams.
    std::array<const FunctionRef<bool(const SceneryTouch&, double reach)>*, 2> isAtSeam = {};
};

/// The manifolds of two bodies, kept from one query to the next.
///
/// The margin walk lists the near triangles, ContactNormals.h picks the normals, and SupportPoints.h the points.
/// Surfaces that meet have no closest direction, so the smaller body is first backed off until they are apart. Its
/// normals are found there, and its points at its true pose. While the bodies stay within a 64th of the margin of where
/// they were searched, the same points are only measured again, which allocates nothing.
class PersistentManifolds {
public:
    /// Returns whether it has searched, so that features may have changed.
    bool update(const BodyPair& pair, const ManifoldQuery& query);
    /// Has the next update search.
    void expire() { _margin = -1; }
    /// For another pair. It keeps its memory.
    void restart() {
        expire();
        _local.clear();
    }

    /// In the world, the nearest face first.
    std::span<const Manifold> manifolds() const { return _inWorld; }

private:
    void search(const BodyPair& pair, const ManifoldQuery& query);
    std::optional<BodyPair> backOff(const BodyPair& pair, FunctionRef<bool(const BodyPair&)> isApart,
                                    PartsFilter wanted, double gap) const;
    void measure(const BodyPair& pair, double margin);
    double travelSinceSearch(const BodyPair& pair) const;

    // These are for the larger body as A.
    std::vector<Manifold> _local; ///< The normal and the first place are in A's coordinates, and the second in B's.
    Affine _bToA;
    Mat3 _metricOfA = Mat3::Identity();
    bool _swapped = false;

    std::array<BodyStamp, 2> _stamps;
    double _margin = -1;
    std::vector<Manifold> _inWorld;
};

} // namespace osgcollide::core
