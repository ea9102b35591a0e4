// The separating-axis test (SAT) of triangles against AABBs, on 13 axes: the box's three, the triangle's normal, and
// the nine cross products of their edges. The edge axes are what culls the long slivers of real models. The caller
// grows the boxes by the slack of UnitMap.h, so "apart" is never said of shapes that meet.

#if defined(OSGCOLLIDE_TRIANGLE_BOX_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_TRIANGLE_BOX_INL
#undef OSGCOLLIDE_TRIANGLE_BOX_INL
#else
#define OSGCOLLIDE_TRIANGLE_BOX_INL
#endif

#include "core/kernels/Lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// For triangles that stand for themselves alone.
struct NoWidening {
    HWY_INLINE Projections operator()(const Projections& projections, const Points& /*axis*/) const {
        return projections;
    }
};

/// Triangles' projections on their 13 axes, worked out once for all the boxes that each will meet.
template <std::uint32_t Capacity>
class TriangleProjections {
public:
    /// Sets kLanes entries from `index` on. `widened` turns the triangles' projections on an axis into those of the
    /// larger convex shapes that they stand for.
    template <class Widening = NoWidening>
    HWY_INLINE void set(std::uint32_t index, const Triangles& triangles, const Widening& widened = {}) {
        OSGCOLLIDE_ASSERT(index + kLanes <= Capacity);
        const Points low = triangles.lowest();
        const Points high = triangles.highest();
        const Points normal = triangles.normal();
        put(_onNormal, index, widened(projectionOf(triangles, normal), normal));
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            put(_onBoxAxes[i], index, widened({low[i], high[i]}, axisOf(i, all(1), zero())));
            store(normal[i], &_normal[i][index]);
            const Points edge = triangles.edge(i);
            const Points& onEdge = triangles[i];
            const Points& opposite = triangles[nextOfThree(nextOfThree(i))];
#pragma GCC unroll 3
            for (int u = 0; u < 3; ++u) {
                // The edge's other end has the same projection as its first, to within the test's slack.
                const Floats near = across(edge, u, onEdge);
                const Floats far = across(edge, u, opposite);
                put(_onEdgeAxes[i][u], index,
                    widened({hn::Min(near, far), hn::Max(near, far)},
                            axisOf(u, hn::Neg(edge[nextOfThree(u)]), edge[u])));
                store(edge[u], &_edge[i][u][index]);
            }
        }
    }

    /// Lanes in which a triangle is apart from a box: one triangle for all boxes if `Same`, else one for each.
    template <bool Same>
    HWY_INLINE Mask apart(std::uint32_t index, const Boxes& boxes) const {
        const Points normal = get<Same>(_normal, index);
        const Floats normalRadius = dotAdd(abs(normal), boxes.half, get<Same>(_onNormal.radius, index));
        Floats gap = hn::Abs(dot(normal, boxes.centre) - get<Same>(_onNormal.middle, index)) - normalRadius;
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            const Floats offset = boxes.centre[i] - get<Same>(_onBoxAxes[i].middle, index);
            Floats edgeGap = hn::Abs(offset) - (boxes.half[i] + get<Same>(_onBoxAxes[i].radius, index));
            const Points edge = get<Same>(_edge[i], index);
            const Points length = abs(edge);
#pragma GCC unroll 3
            for (int u = 0; u < 3; ++u) {
                const int v = nextOfThree(u);
                const ProjectionColumns& projection = _onEdgeAxes[i][u];
                const Floats middle =
                    hn::NegMulAdd(edge[u], boxes.centre[v],
                                  hn::MulAdd(edge[v], boxes.centre[u], get<Same>(projection.middle, index)));
                const Floats radius =
                    hn::MulAdd(length[u], boxes.half[v],
                               hn::MulAdd(length[v], boxes.half[u], get<Same>(projection.radius, index)));
                edgeGap = hn::Max(edgeGap, hn::Abs(middle) - radius);
            }
            gap = hn::Max(gap, edgeGap);
        }
        return gap > all(kFloatUnderflow);
    }

private:
    using Column = std::array<float, Capacity>;
    struct ProjectionColumns {
        Column middle, radius;
    };

    /// The vector with these components along axis `u` and along the next.
    HWY_INLINE static Points axisOf(int u, Floats first, Floats second) {
        if (u == 0) return {first, second, zero()};
        return u == 1 ? Points{zero(), first, second} : Points{second, zero(), first};
    }
    HWY_INLINE static Floats across(const Points& edge, int u, const Points& point) {
        const int v = nextOfThree(u);
        return hn::NegMulAdd(edge[v], point[u], edge[u] * point[v]);
    }
    HWY_INLINE static void put(ProjectionColumns& to, std::uint32_t index, const Projections& projection) {
        store((projection.low + projection.high) * all(0.5F), &to.middle[index]);
        store((projection.high - projection.low) * all(0.5F), &to.radius[index]);
    }
    template <bool Same>
    HWY_INLINE static Floats get(const Column& column, std::uint32_t index) {
        return Same ? all(column[index]) : load(&column[index]);
    }
    template <bool Same>
    HWY_INLINE static Points get(const std::array<Column, 3>& columns, std::uint32_t index) {
        return {get<Same>(columns[0], index), get<Same>(columns[1], index), get<Same>(columns[2], index)};
    }

    alignas(32) std::array<ProjectionColumns, 3> _onBoxAxes;
    std::array<Column, 3> _normal;
    ProjectionColumns _onNormal;
    std::array<std::array<Column, 3>, 3> _edge;
    std::array<std::array<ProjectionColumns, 3>, 3> _onEdgeAxes;
};

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
