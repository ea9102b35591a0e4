#pragma once

#include "core/body/BodyPair.h"
#include "core/support/FunctionRef.h"

namespace osgcollide::core {

/// Two triangles that meet, in a BodyPair's near coordinates.
struct Overlap {
    FeaturePair features;
    Triangle a;
    Triangle b;
    std::uint32_t firstSegment = 0;
    std::uint32_t segmentCount = 0;
};

/// All the triangles of two bodies that meet, in the order of their features, and the segments that they share.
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
