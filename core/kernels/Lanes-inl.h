// Vectors of floats and of points, and the loads that fill them from a tree. Compiled once for each instruction
// set: a node's 8 children take one, two or eight chunks of kLanes.

#if defined(OSGCOLLIDE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_LANES_INL
#undef OSGCOLLIDE_LANES_INL
#else
#define OSGCOLLIDE_LANES_INL
#endif

#include "core/kernels/LaneTable.h"
#include "core/kernels/UnitMap.h"
#include "core/support/Assert.h"

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kTreeWidth>;
using IntTag = hn::RebindToSigned<FloatTag>;
using IndexTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr std::uint32_t kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Floats zero() {
    return hn::Zero(FloatTag());
}
HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag(), from);
}
HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value, FloatTag(), to);
}
HWY_INLINE Floats min3(Floats a, Floats b, Floats c) {
    return hn::Min(hn::Min(a, b), c);
}
HWY_INLINE Floats max3(Floats a, Floats b, Floats c) {
    return hn::Max(hn::Max(a, b), c);
}

template <class Tag>
HWY_INLINE LaneMask bitsOf(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes;
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0];
}
HWY_INLINE LaneMask bitsOf(Mask mask) {
    return bitsOf(FloatTag(), mask);
}
HWY_INLINE std::uint32_t countOf(LaneMask mask) {
    return static_cast<std::uint32_t>(hwy::PopCount(mask));
}
HWY_INLINE std::uint32_t lowestLane(LaneMask mask) {
    return static_cast<std::uint32_t>(std::countr_zero(mask));
}

/// One point or direction in each lane.
struct Points {
    Floats x, y, z;

    HWY_INLINE const Floats& operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
};

HWY_INLINE Points all(const std::array<float, 3>& point) {
    return {all(point[0]), all(point[1]), all(point[2])};
}
HWY_INLINE Points all(const Vec3f& point) {
    return {all(point.x()), all(point.y()), all(point.z())};
}
HWY_INLINE Points operator+(const Points& a, const Points& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Points operator-(const Points& a, const Points& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Points operator*(const Points& a, const Points& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Points operator*(const Points& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE Points mulAdd(const Points& a, Floats factor, const Points& b) {
    return {hn::MulAdd(a.x, factor, b.x), hn::MulAdd(a.y, factor, b.y), hn::MulAdd(a.z, factor, b.z)};
}
HWY_INLINE Points mulAdd(const Points& a, const Points& factors, const Points& b) {
    return {hn::MulAdd(a.x, factors.x, b.x), hn::MulAdd(a.y, factors.y, b.y), hn::MulAdd(a.z, factors.z, b.z)};
}
HWY_INLINE Points negMulAdd(const Points& a, const Points& factors, const Points& b) {
    return {hn::NegMulAdd(a.x, factors.x, b.x), hn::NegMulAdd(a.y, factors.y, b.y), hn::NegMulAdd(a.z, factors.z, b.z)};
}
HWY_INLINE Points abs(const Points& a) {
    return {hn::Abs(a.x), hn::Abs(a.y), hn::Abs(a.z)};
}
HWY_INLINE Points min(const Points& a, const Points& b) {
    return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)};
}
HWY_INLINE Points max(const Points& a, const Points& b) {
    return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)};
}
HWY_INLINE Floats largest(const Points& a) {
    return max3(a.x, a.y, a.z);
}
HWY_INLINE Floats sum(const Points& a) {
    return a.x + a.y + a.z;
}
HWY_INLINE Floats dot(const Points& a, const Points& b) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}
HWY_INLINE Floats dotAdd(const Points& a, const Points& b, Floats addend) {
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::MulAdd(a.z, b.z, addend)));
}
HWY_INLINE Points cross(const Points& a, const Points& b) {
    return {hn::NegMulAdd(a.z, b.y, a.y * b.z), hn::NegMulAdd(a.x, b.z, a.z * b.x), hn::NegMulAdd(a.y, b.x, a.x * b.y)};
}
HWY_INLINE Points select(Mask mask, const Points& yes, const Points& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y), hn::IfThenElse(mask, yes.z, no.z)};
}

/// AABBs.
struct Boxes {
    Points centre, half;
};

struct Triangles {
    Points a, b, c;

    HWY_INLINE const Points& operator[](int corner) const { return corner == 0 ? a : (corner == 1 ? b : c); }
    HWY_INLINE Points edge(int from) const { return (*this)[nextOfThree(from)] - (*this)[from]; }
    HWY_INLINE Points normal() const { return cross(b - a, c - a); }
    HWY_INLINE Points lowest() const { return min(min(a, b), c); }
    HWY_INLINE Points highest() const { return max(max(a, b), c); }
};

/// Triangles as a corner and the two edges from it, which keep their precision however short they are.
struct VertexAndEdges {
    Points corner, first, second;
};

/// The intervals that shapes cover when they are projected on an axis, for separating-axis tests (SAT).
struct Projections {
    Floats low, high;
};

HWY_INLINE Projections projectionOf(const Triangles& triangles, const Points& axis) {
    const Floats a = dot(triangles.a, axis);
    const Floats b = dot(triangles.b, axis);
    const Floats c = dot(triangles.c, axis);
    return {min3(a, b, c), max3(a, b, c)};
}
HWY_INLINE Projections projectionOf(const Boxes& boxes, const Points& axis) {
    const Floats middle = dot(boxes.centre, axis);
    const Floats radius = dot(boxes.half, abs(axis));
    return {middle - radius, middle + radius};
}
/// Negative where the projections overlap.
HWY_INLINE Floats gapBetween(const Projections& a, const Projections& b) {
    return hn::Max(a.low - b.high, b.low - a.high);
}

HWY_INLINE Points mapped(const UnitMap& map, const Points& points) {
    return {dotAdd(all(map.linear[0]), points, all(map.translation[0])),
            dotAdd(all(map.linear[1]), points, all(map.translation[1])),
            dotAdd(all(map.linear[2]), points, all(map.translation[2]))};
}
HWY_INLINE Points turned(const UnitMap& map, const Points& vectors) {
    return {dot(all(map.linear[0]), vectors), dot(all(map.linear[1]), vectors), dot(all(map.linear[2]), vectors)};
}

HWY_INLINE Triangles mapped(const UnitMap& map, const Triangles& triangles) {
    return {mapped(map, triangles.a), mapped(map, triangles.b), mapped(map, triangles.c)};
}
/// The axis that measures, before the map, what `axis` measures after it.
HWY_INLINE Points pulledBack(const UnitMap& map, const Points& axis) {
    return mulAdd(all(map.linear[0]), axis.x, mulAdd(all(map.linear[1]), axis.y, all(map.linear[2]) * axis.z));
}
/// The bounds of the mapped boxes, with the map's slack added.
HWY_INLINE Boxes mapped(const UnitMap& map, const Boxes& boxes) {
    const Floats slack = all(map.slack);
    return {mapped(map, boxes.centre),
            {dotAdd(all(map.magnitude[0]), boxes.half, slack), dotAdd(all(map.magnitude[1]), boxes.half, slack),
             dotAdd(all(map.magnitude[2]), boxes.half, slack)}};
}

/// Along each axis; negative where the boxes overlap.
HWY_INLINE Points gapsBetween(const Boxes& a, const Boxes& b) {
    return abs(a.centre - b.centre) - (a.half + b.half);
}

template <class Integer>
HWY_INLINE Floats loadSteps(const std::array<Integer, kTreeWidth>& steps, std::uint32_t lane) {
    const hn::Rebind<Integer, FloatTag> narrowTag;
    return hn::ConvertTo(FloatTag(), hn::PromoteTo(IntTag(), hn::LoadU(narrowTag, steps.data() + lane)));
}

template <class Integer>
HWY_INLINE Points loadSteps(const std::array<std::array<Integer, kTreeWidth>, 3>& steps, std::uint32_t lane) {
    return {loadSteps(steps[0], lane), loadSteps(steps[1], lane), loadSteps(steps[2], lane)};
}

/// The boxes of the children from `lane` on, each grown by `margin`.
HWY_INLINE Boxes childBoxes(const WideNode& node, std::uint32_t lane, Floats margin) {
    const Floats step = all(node.step);
    return {mulAdd(loadSteps(node.centre, lane), step, all(node.origin)),
            mulAdd(loadSteps(node.half, lane), step, {margin, margin, margin})};
}

/// The box of one child, in every lane.
HWY_INLINE Boxes childBox(const WideNode* nodes, ChildIndex childIndex) {
    const WideNode& node = nodes[childIndex / kTreeWidth];
    const std::uint32_t child = childIndex % kTreeWidth;
    const Floats step = all(node.step);
    const Points centre{all(node.centre[0][child]), all(node.centre[1][child]), all(node.centre[2][child])};
    const Points half{all(node.half[0][child]), all(node.half[1][child]), all(node.half[2][child])};
    return {mulAdd(centre, step, all(node.origin)), half * step};
}

struct ChildKinds {
    LaneMask nodes = 0;
    LaneMask leaves = 0;
};

HWY_INLINE ChildKinds kindsOf(const WideNode& node) {
    const IntTag tag;
    ChildKinds kinds;
    for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
        const auto refs = hn::LoadU(tag, node.children.data() + lane);
        kinds.nodes |= bitsOf(tag, refs > hn::Zero(tag)) << lane;
        kinds.leaves |= bitsOf(tag, refs < hn::Zero(tag)) << lane;
    }
    return kinds;
}

/// A mesh's arrays, as the kernels read them. Leaf-order indices are raw integers here, since they pass through lanes.
struct MeshView {
    const WideNode* nodes;
    const Face* faces;
    const Vec3f* vertices;
    UnitFrame frame;

    explicit MeshView(const TriangleMesh& mesh)
        : nodes(mesh.tree().nodes.data()), faces(mesh.faces().data()), vertices(mesh.vertices().data()),
          frame(mesh.tree().frame) {}

    HWY_INLINE ChildRef child(ChildIndex childIndex) const {
        return nodes[childIndex / kTreeWidth].children[childIndex % kTreeWidth];
    }
    HWY_INLINE Points toUnit(const Points& points) const { return (points - all(frame.centre)) * all(frame.scale); }

    /// One triangle in every lane, in unit coordinates.
    HWY_INLINE Triangles triangle(std::uint32_t index) const {
        const Face& face = faces[index];
        return {toUnit(all(vertices[face[0]])), toUnit(all(vertices[face[1]])), toUnit(all(vertices[face[2]]))};
    }

    /// The triangles at kLanes leaf-order indices, in unit coordinates. Lanes from `Distinct` on are left undefined.
    template <std::uint32_t Distinct = kTreeWidth>
    HWY_INLINE Triangles triangles(const std::uint32_t* indices) const {
        return {toUnit(corners<Distinct>(indices, 0)), toUnit(corners<Distinct>(indices, 1)),
                toUnit(corners<Distinct>(indices, 2))};
    }

    /// Likewise. The corners are halved first, so that their differences cannot overflow.
    HWY_INLINE VertexAndEdges vertexAndEdges(const std::uint32_t* indices) const {
        const Points corner = corners<kTreeWidth>(indices, 0);
        const Points back = corner * all(-0.5F);
        const Floats scale = all(2 * frame.scale);
        return {toUnit(corner), mulAdd(corners<kTreeWidth>(indices, 1), all(0.5F), back) * scale,
                mulAdd(corners<kTreeWidth>(indices, 2), all(0.5F), back) * scale};
    }

private:
#if HWY_TARGET == HWY_SCALAR
    template <std::uint32_t Distinct>
    HWY_INLINE Points corners(const std::uint32_t* indices, int corner) const {
        return all(vertices[faces[*indices][corner]]);
    }
#else
    /// The vertex for one lane of each 4-lane block.
    template <std::uint32_t Distinct>
    HWY_INLINE Floats row(const std::uint32_t* indices, int corner) const {
        const hn::FixedTag<float, 4> block;
        const auto lower = hn::LoadU(block, vertices[faces[indices[0]][corner]].data());
#if HWY_MAX_BYTES > 16
        if constexpr (Distinct <= 4) return hn::ZeroExtendVector(FloatTag(), lower);
        return hn::Combine(FloatTag(), hn::LoadU(block, vertices[faces[indices[4]][corner]].data()), lower);
#else
        return lower;
#endif
    }

    /// Whole-vertex loads and a transposition, which beat gathers on every processor.
    template <std::uint32_t Distinct>
    HWY_INLINE Points corners(const std::uint32_t* indices, int corner) const {
        const FloatTag tag;
        const Floats row0 = row<Distinct>(indices, corner);
        const Floats row1 = row<Distinct>(indices + 1, corner);
        const Floats row2 = row<Distinct>(indices + 2, corner);
        const Floats row3 = row<Distinct>(indices + 3, corner);
        const Floats xy02 = hn::InterleaveLower(tag, row0, row2);
        const Floats xy13 = hn::InterleaveLower(tag, row1, row3);
        const Floats z02 = hn::InterleaveUpper(tag, row0, row2);
        const Floats z13 = hn::InterleaveUpper(tag, row1, row3);
        return {hn::InterleaveLower(tag, xy02, xy13), hn::InterleaveUpper(tag, xy02, xy13),
                hn::InterleaveLower(tag, z02, z13)};
    }
#endif
};

/// Writes base + lane for each lane of the mask. It may overwrite kTreeWidth entries.
HWY_INLINE void storeLanes(LaneMask mask, std::uint32_t base, std::uint32_t* to) {
    const IndexTag tag;
    const hn::Rebind<std::uint8_t, FloatTag> byteTag;
    for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
        const auto lanes = hn::PromoteTo(tag, hn::LoadU(byteTag, kLanesOfMask[mask].data() + lane));
        hn::StoreU(lanes + hn::Set(tag, base), tag, to + lane);
    }
}

/// Writes `value` kTreeWidth times.
HWY_INLINE void storeCopies(std::uint32_t value, std::uint32_t* to) {
    const IndexTag tag;
    for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) hn::StoreU(hn::Set(tag, value), tag, to + lane);
}

/// A list of pairs of indices that takes up to 8 at a time without branching. Its owner must prove that `Capacity` is
/// enough; only checked builds test it.
template <std::uint32_t Capacity>
struct WorkList {
    std::array<std::uint32_t, Capacity + kTreeWidth> first;
    std::array<std::uint32_t, Capacity + kTreeWidth> second;
    std::uint32_t size = 0;

    HWY_INLINE static bool canHold(std::uint32_t count) { return count <= Capacity; }

    /// Appends (base + lane, partner) for each lane of the mask.
    HWY_INLINE void appendLanesWith(LaneMask mask, std::uint32_t base, std::uint32_t partner) {
        const std::uint32_t end = size;
        OSGCOLLIDE_ASSERT(canHold(end + countOf(mask)));
        storeLanes(mask, base, &first[end]);
        storeCopies(partner, &second[end]);
        size = end + countOf(mask);
    }
    /// Appends (partner, base + lane) for each lane of the mask.
    HWY_INLINE void appendWithLanes(std::uint32_t partner, LaneMask mask, std::uint32_t base) {
        const std::uint32_t end = size;
        OSGCOLLIDE_ASSERT(canHold(end + countOf(mask)));
        storeCopies(partner, &first[end]);
        storeLanes(mask, base, &second[end]);
        size = end + countOf(mask);
    }
    HWY_INLINE void append(std::uint32_t a, std::uint32_t b) {
        OSGCOLLIDE_ASSERT(canHold(size + 1));
        first[size] = a;
        second[size++] = b;
    }
    /// For a list of (host, guest) leaf-order indices.
    HWY_INLINE LeafOrderPair trianglesAt(std::uint32_t entry) const {
        return {LeafOrderIndex{first[entry]}, LeafOrderIndex{second[entry]}};
    }
    /// Fills the 8 entries after the end with zeros, so that a last, partial batch reads valid indices.
    HWY_INLINE void pad() {
        storeCopies(0, &first[size]);
        storeCopies(0, &second[size]);
    }
    /// Moves up to kTreeWidth of the last entries to `batch`, in their order.
    HWY_INLINE void popInto(WorkList<kTreeWidth>& batch, std::uint32_t most) {
        batch.size = std::min(size, most);
        OSGCOLLIDE_ASSERT(batch.size <= kTreeWidth);
        size -= batch.size;
        for (std::uint32_t index = 0; index < batch.size; ++index) {
            batch.first[index] = first[size + index];
            batch.second[index] = second[size + index];
        }
    }
};

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
