// Approximate closest points, in float. Their only use is the direction between them: the gap between two
// shapes' projections on any direction is a true lower bound of their distance, and on this one it is a tight one.

#if defined(OSGCOLLIDE_CLOSEST_DIRECTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_CLOSEST_DIRECTION_INL
#undef OSGCOLLIDE_CLOSEST_DIRECTION_INL
#else
#define OSGCOLLIDE_CLOSEST_DIRECTION_INL
#endif

#include "core/kernels/Lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// Added to squared lengths so that none is zero. It only makes a bound smaller, and is just above the least normal
/// float.
inline constexpr float kTinySquare = 1e-36F;

/// The gap between the shapes along `axis`, as a length. Zero for a zero axis.
template <class A, class B>
HWY_INLINE Floats gapAlong(const Points& axis, const A& a, const B& b) {
    return gapBetween(projectionOf(a, axis), projectionOf(b, axis)) / hn::Sqrt(dotAdd(axis, axis, all(kTinySquare)));
}

HWY_INLINE Floats clampToEdge(Floats along) {
    return hn::Min(hn::Max(along, zero()), all(1));
}

HWY_INLINE Floats inverseSquare(const Points& vector) {
    return all(1) / dotAdd(vector, vector, all(kTinySquare));
}

/// Keeps the shortest of the vectors offered.
struct Shortest {
    Points vector{zero(), zero(), zero()};
    Floats squared = all(std::numeric_limits<float>::max());

    HWY_INLINE Shortest() {} // NOLINT(modernize-use-equals-default): a defaulted one would lack the target

    HWY_INLINE void offer(const Points& candidate) {
        const Floats candidateSquared = dot(candidate, candidate);
        vector = select(candidateSquared < squared, candidate, vector);
        squared = hn::Min(squared, candidateSquared);
    }
};

/// From `point` to the nearest point on the triangle's edges.
HWY_INLINE Points directionToEdges(const Triangles& triangles, const Points& point) {
    Shortest shortest;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        const Points edge = triangles.edge(i);
        const Points offset = triangles[i] - point;
        shortest.offer(mulAdd(edge, clampToEdge(hn::Neg(dot(offset, edge)) * inverseSquare(edge)), offset));
    }
    return shortest.vector;
}

/// Between the nearest points of the two triangles' edges. If a face is nearer, its normal is the direction.
HWY_INLINE Points directionBetweenEdges(const Triangles& p, const Triangles& q) {
    const Points inverseSquaresQ{inverseSquare(q.edge(0)), inverseSquare(q.edge(1)), inverseSquare(q.edge(2))};
    Shortest shortest;
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        const Points edgeP = p.edge(i);
        const Floats squareP = dotAdd(edgeP, edgeP, all(kTinySquare));
        const Floats inverseSquareP = all(1) / squareP;
#pragma GCC unroll 3
        for (int j = 0; j < 3; ++j) {
            const Points edgeQ = q.edge(j);
            const Points between = q[j] - p[i];
            const Floats onP = dot(between, edgeP);
            const Floats onQ = dot(between, edgeQ);
            const Floats both = dot(edgeP, edgeQ);
            const Floats slope = both * inverseSquaresQ[j];
            const Floats across = hn::Max(hn::NegMulAdd(slope, both, squareP), all(kTinySquare));
            const Floats guess = clampToEdge(hn::NegMulAdd(slope, onQ, onP) / across);
            const Floats alongQ = clampToEdge(hn::MulSub(guess, both, onQ) * inverseSquaresQ[j]);
            const Floats alongP = clampToEdge(hn::MulAdd(alongQ, both, onP) * inverseSquareP);
            shortest.offer(mulAdd(edgeP, hn::Neg(alongP), mulAdd(edgeQ, alongQ, between)));
        }
    }
    return shortest.vector;
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
