// The slabs of mesh/TreeDetail.h, in lanes.

#if defined(OSGCOLLIDE_SLABS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_SLABS_INL
#undef OSGCOLLIDE_SLABS_INL
#else
#define OSGCOLLIDE_SLABS_INL
#endif

#include "core/kernels/Lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// Boxes, each cut down by a slab.
struct Slabs : Boxes {
    Points normal;
    Floats middle, thickness; ///< Along the normal, from the box's centre; the thickness is half of it.

    /// How far the shape reaches from the box's centre along `axis`. The axis is split into a multiple of the normal,
    /// which the slab bounds, and a rest, which the box does. Any split is sound.
    HWY_INLINE Floats reach(const Points& axis) const {
        constexpr float kNotZero = 1e-3F; // for a child with no slab, whose normal is zero
        const Floats share = dot(axis, normal) * hn::ApproximateReciprocal(dotAdd(normal, normal, all(kNotZero)));
        const Floats bySlab = hn::MulAdd(share, middle, hn::Abs(share) * thickness);
        return hn::Min(dot(abs(axis), half), dotAdd(abs(mulAdd(normal, hn::Neg(share), axis)), half, bySlab));
    }

    /// Turns what is measured along a normal into roughly a length. The sum of a normal's magnitudes is at most 3 *
    /// 126.
    static constexpr float kToLength = 2.0F / (3 * 126);

    /// How far above the middle of this slab the centres of another tree's shapes are, which `map` brings here.
    HWY_INLINE Floats heightOf(const Slabs& other, const UnitMap& map) const {
        return dot(normal, mapped(map, other.centre) - centre) - middle;
    }

    /// The gap along this slab's normal to those shapes. It is roughly a length, and is positive only if they are
    /// apart.
    HWY_INLINE Floats gapTo(const Slabs& other, const UnitMap& map) const {
        const Floats height = heightOf(other, map);
        const Points towardThis = pulledBack(map, normal) * hn::CopySign(all(1), hn::Neg(height));
        return hn::MulSub(hn::Abs(height) - thickness - other.reach(towardThis), all(kToLength), all(4 * map.slack));
    }
};

/// A mesh's NodeDetail, or zeros if it has none.
class DetailView {
public:
    explicit DetailView(const TreeDetail* detail)
        : _nodes(detail ? detail->nodes.data() : &kNothing), _indexMask(detail ? ~0U : 0U) {}

    HWY_INLINE const NodeDetail& operator[](std::uint32_t node) const { return _nodes[node & _indexMask]; }

    HWY_INLINE Slabs children(std::uint32_t node, std::uint32_t lane, const Boxes& boxes) const {
        const NodeDetail& detail = (*this)[node];
        const Floats size = sum(boxes.half);
        return {boxes, loadSteps(detail.normal, lane), loadSteps(detail.middle, lane) * size,
                loadSteps(detail.half, lane) * size};
    }

    HWY_INLINE Slabs child(ChildIndex childIndex, const Boxes& box) const {
        const NodeDetail& detail = (*this)[childIndex / kTreeWidth];
        const std::uint32_t child = childIndex % kTreeWidth;
        const Floats size = sum(box.half);
        return {box,
                {all(detail.normal[0][child]), all(detail.normal[1][child]), all(detail.normal[2][child])},
                all(detail.middle[child]) * size,
                all(detail.half[child]) * size};
    }

private:
    static constexpr NodeDetail kNothing{};

    const NodeDetail* _nodes;
    std::uint32_t _indexMask;
};

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
