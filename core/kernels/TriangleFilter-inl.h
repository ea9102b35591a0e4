// A floating-point filter for the triangle-triangle test. It evaluates the determinants of
// geometry/TriangleIntersection.cpp in float, each with a bound on its error, and answers "meet", "apart" or "unsure".
// It commits only to signs that exceed their bounds, so it never disagrees with the exact test, which takes the unsure
// pairs.

#if defined(OSGCOLLIDE_TRIANGLE_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_TRIANGLE_FILTER_INL
#undef OSGCOLLIDE_TRIANGLE_FILTER_INL
#else
#define OSGCOLLIDE_TRIANGLE_FILTER_INL
#endif

#include "core/kernels/Lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// The offset between two first corners has a mapped vertex's error, and the host's corner adds 1 u to that 7 u.
inline constexpr float kShiftMargin = 1.2F;
/// For the sums and differences that form the corners and edges, relative to the span of both triangles. They take a
/// few u; the rest is the surplus on which determinantError relies.
inline constexpr float kSpanRounding = static_cast<float>(16 * kFloatRounding);

struct Verdicts {
    LaneMask meet = 0;
    LaneMask unsure = 0;
};

/// Bounds the error of det(p, q, r), where no component of these exceeds the given size, and each is off by at
/// most `error`. A determinant has six terms; the factor's surplus covers its own rounding, which is less
/// because `error` is at least 14 ulps of the sizes' half.
HWY_INLINE Floats determinantError(Floats p, Floats q, Floats r, Floats error) {
    return all(10) * error * hn::MulAdd(p, q + r, q * r);
}

/// Where one triangle's corners are, against the plane of another.
struct PlaneSides {
    Points heights;
    Mask apart;
    Mask sure;

    HWY_INLINE PlaneSides(const Triangles& corners, const Triangles& plane, Floats rounding, Floats shift)
        : PlaneSides(corners, plane.a, plane.normal(), rounding, shift) {}
    // For NEON, g++ cannot construct Points by default.
    HWY_INLINE PlaneSides(const Triangles& corners, const Points& origin, const Points& normal, Floats rounding,
                          Floats shift)
        : heights{dot(corners.a - origin, normal), dot(corners.b - origin, normal), dot(corners.c - origin, normal)} {
        const Floats tolerance = hn::MulAdd(sum(abs(normal)), shift, rounding);
        apart = hn::Max(min3(heights.x, heights.y, heights.z), hn::Neg(largest(heights))) > tolerance;
        const Points clearances = abs(heights);
        sure = min3(clearances.x, clearances.y, clearances.z) > tolerance;
    }

    /// Starts the triangle at the corner that is alone on its side, and tells whether that side is below.
    HWY_INLINE Mask loneCornerFirst(Triangles& t) const {
        const Mask belowA = heights.x < zero();
        const Mask belowB = heights.y < zero();
        const Mask belowC = heights.z < zero();
        const Mask loneB = hn::Not(hn::Xor(belowA, belowC));
        const Mask loneC = hn::Not(hn::Xor(belowA, belowB));
        t = {select(loneB, t.b, select(loneC, t.c, t.a)), select(loneB, t.c, select(loneC, t.a, t.b)),
             select(loneB, t.a, select(loneC, t.b, t.c))};
        return hn::Xor(belowA, hn::Xor(belowB, belowC));
    }
};

/// Lanes in which an edge of `face`, seen along its normal, has all of `other` beyond it by more than `slack`.
HWY_INLINE Mask beyondAnEdge(const Triangles& face, const Triangles& other, Floats slack) {
    const Points normal = face.normal();
    Floats gap = zero();
#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        const Points axis = cross(face.edge(i), normal);
        gap = hn::Max(
            gap, hn::NegMulAdd(sum(abs(axis)), slack, gapBetween(projectionOf(face, axis), projectionOf(other, axis))));
    }
    return gap > all(kFloatUnderflow);
}

/// Judges the lanes of `wanted`. `map` brings the guest's triangles to the host's coordinates.
///
/// Work is done from the host's first corner. The one large error is then a `shift` of all of q, which moves a height
/// only in proportion to its normal, so slivers and small triangles are judged as surely as large ones.
HWY_INLINE Verdicts judge(const VertexAndEdges& host, const VertexAndEdges& guest, const UnitMap& map,
                          LaneMask wanted) {
    const Points offset = mapped(map, guest.corner) - host.corner;
    Triangles p{{zero(), zero(), zero()}, host.first, host.second};
    Triangles q{offset, offset + turned(map, guest.first), offset + turned(map, guest.second)};
    const Points lowP = p.lowest();
    const Points highP = p.highest();
    const Points lowQ = q.lowest();
    const Points highQ = q.highest();
    const Floats shift = all(kShiftMargin * map.vertexError);
    const Floats span = largest(max(highP - lowQ, highQ - lowP));
    const Floats error = hn::MulAdd(largest(max(abs(guest.first), abs(guest.second))), all(2 * map.edgeError),
                                    hn::MulAdd(span, all(kSpanRounding), all(4 * map.exactError)));
    const Floats sizeP = largest(highP - lowP) + error;
    const Floats sizeQ = largest(highQ - lowQ) + error;
    const Floats reach = span + error + shift;
    const PlaneSides sidesP(p, q, determinantError(sizeQ, sizeQ, reach, error), shift);
    const PlaneSides sidesQ(q, p, determinantError(sizeP, sizeP, reach, error), shift);
    const Mask boundsApart = largest(max(lowP - highQ, lowQ - highP)) > error + shift;
    const LaneMask open = wanted & ~bitsOf(hn::Or(boundsApart, hn::Or(sidesP.apart, sidesQ.apart)));
    if (open == 0) return {};

    const LaneMask crossing = open & bitsOf(hn::And(sidesP.sure, sidesQ.sure));
    LaneMask unsure = open & ~crossing;
    if (unsure != 0) {
        const Floats slack = hn::MulAdd(error, all(2), shift);
        unsure &= ~bitsOf(hn::Or(beyondAnEdge(p, q, slack), beyondAnEdge(q, p, slack)));
    }

    const Mask reverseQ = sidesP.loneCornerFirst(p);
    const Mask reverseP = sidesQ.loneCornerFirst(q);
    const Points between = q.a - p.a;
    const Points firstAxis = cross(select(reverseQ, q.c, q.b) - q.a, select(reverseP, p.c, p.b) - p.a);
    const Points secondAxis = cross(select(reverseP, p.b, p.c) - p.a, select(reverseQ, q.b, q.c) - q.a);
    const Floats gap = hn::Max(dot(firstAxis, between), dot(secondAxis, between));
    const Floats tolerance = hn::MulAdd(hn::Max(sum(abs(firstAxis)), sum(abs(secondAxis))), shift,
                                        determinantError(sizeP, sizeQ, reach, error));
    return {crossing & bitsOf(gap < hn::Neg(tolerance)), unsure | (crossing & ~bitsOf(hn::Abs(gap) > tolerance))};
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
