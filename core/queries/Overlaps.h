#pragma once

#include "core/body/BodyPair.h"
#include "core/queries/MeetingPairs.h"

namespace osgcollide::core {

/// Two triangles that meet, in a BodyPair's near coordinates.
struct Overlap {
    FeaturePair features;
    Triangle a;
    Triangle b;
    std::uint32_t firstSegment = 0; ///< In the segments of an Overlaps.
    std::uint32_t segmentCount = 0;
};

/// The triangle of A and that of B, in near coordinates.
inline std::array<Triangle, 2> trianglesInNear(const MeshPair& meshes, const LeafOrderPair& indices) {
    return {meshes.hostToWorld()(meshes.triangle(meshes.roleOfA(), indices)),
            meshes.hostToWorld()(meshes.triangle(meshes.roleOfB(), indices))};
}

using OverlapVisitor = FunctionRef<void(const Overlap&, std::span<const Segment> segments)>;

/// Visits the triangles that meet, with the segments that they share, in the order of their parts and pieces. A pair
/// that shares only the point at which the one before it began, as at the hubs of two fans, is left out.
void visitOverlaps(const BodyPair& pair, Coverage coverage, OverlapVisitor visit);

/// All that visitOverlaps finds, stored in the order of the features.
struct Overlaps {
    std::vector<Overlap> pairs;
    std::vector<Segment> segments;

    /// Of all pieces, or of those that `wanted` accepts.
    static Overlaps of(const BodyPair& pair, FunctionRef<bool(const PiecePair&)> wanted);

    std::span<const Segment> segmentsOf(const Overlap& overlap) const {
        return std::span(segments).subspan(overlap.firstSegment, overlap.segmentCount);
    }

    /// Groups those whose segments come within about `reach` of each other, in the order of their first members.
    std::vector<Overlaps> regions(double reach) const;
};

} // namespace osgcollide::core
