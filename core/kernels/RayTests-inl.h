// A ray's vector tests against a node's eight boxes and a leaf's four triangles. They only filter: LocalRay::cross,
// "the double test" below, decides every answer.
//
// A mesh is worked in unit coordinates. Call z the axis along which the ray runs fastest. A point's *key* is how far
// it is ahead of the origin along z. Let u = 2^-24, and let m = 1 + the origin's largest coordinate, which bounds every
// offset from the origin to the mesh. In units of u * m, with multiply-adds fused or not:
//   - An offset to a corner errs by 2: the corner and the origin by 1 together, and their difference by 1.
//   - A corner is sheared to x - z * shear, with |shear| <= 1. That errs by 8: 2 for each offset, 1 for the shear, 1
//     for the product, and 2 for the difference, which is up to 2 m.
//   - An edge's weight is a difference of two products of sheared coordinates. If those are at most r, which is at
//     most 2 m, and err by e = 8 u m, it errs by 4 r e + 2 e^2 from them and by 4 u r^2 <= r e from its own rounding.
//   - A hit's key is the mean of the corners' keys by those weights. If each weight errs by g and they sum to w, the
//     mean moves by at most 2 g / |w| times the range of the keys. Working it out costs 7, and the keys themselves 2.
//   - Where the ray passes a box's face errs by 15, as a position on that face's axis: 4 for kBoxRounding, 1 each for
//     the origin and the inverse, 4 for the other products and 4 for the sums, and 1 to spare for the inverse's cap.
// So a slack s = 16 u m covers the boxes and the keys, and g = 3 s (r + s) covers the weights. The double test's own
// rounding is 2^29 times smaller and fits in what is left over, unless the origin is far off: see UnitRay::aim.

#if defined(OSGCOLLIDE_RAY_TESTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_RAY_TESTS_INL
#undef OSGCOLLIDE_RAY_TESTS_INL
#else
#define OSGCOLLIDE_RAY_TESTS_INL
#endif

#include "core/geometry/RayEntry.h"
#include "core/kernels/Lanes-inl.h"
#include "core/kernels/RayTree.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

using LeafTag = hn::CappedTag<float, kLargestLeaf>;
using LeafFloats = hn::Vec<LeafTag>;
inline constexpr std::uint32_t kLeafLanes = hn::MaxLanes(LeafTag());
using ChildDoubleTag = hn::CappedTag<double, kTreeWidth>;
inline constexpr std::uint32_t kChildDoubleLanes = hn::MaxLanes(ChildDoubleTag());

/// As wide as the instruction set allows, for lanes that belong to different rays.
using BroadTag = hn::CappedTag<float, 16>;
inline constexpr std::uint32_t kBroadLanes = hn::MaxLanes(BroadTag());

HWY_INLINE std::uint32_t broadBitsOf(hn::Mask<BroadTag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(BroadTag(), mask, bytes.data());
    return bytes[0] | std::uint32_t{bytes[1]} << 8U;
}

/// The bits of a float key. Those that are not negative sort as their floats do, and the others sort before them.
using KeyBits = std::int32_t;
using ChildKeys = std::array<KeyBits, kTreeWidth>;

/// For each triangle of a leaf, a lower bound of the key at which the ray meets it; infinite if it does not.
using LeafKeys = std::array<float, kLargestLeaf>;

/// The slack, over m.
inline constexpr double kRaySlack = 16 * kFloatRounding;
/// A ray that runs more slowly along an axis, against its fastest, is taken to run this fast.
inline constexpr double kLeastRate = 1e-12;
/// Above every key and every weight.
inline constexpr float kNeverKey = 1e30F;

/// One corner of a triangle in each lane, sheared so that the lane's ray is the point (0, 0).
template <class Tag>
struct SeenCorners {
    hn::Vec<Tag> x, y, key;

    HWY_INLINE hn::Vec<Tag> reach() const { return hn::Max(hn::Abs(x), hn::Abs(y)); }
};

/// The float test of a triangle and a ray in each lane. It finds a miss, a sure hit, or neither.
template <class Tag>
class SeenTriangles {
public:
    using Vector = hn::Vec<Tag>;

    HWY_INLINE SeenTriangles(const SeenCorners<Tag>& a, const SeenCorners<Tag>& b, const SeenCorners<Tag>& c,
                             Vector slack)
        : _keyA(a.key), _keyB(b.key), _keyC(c.key), _weightA(hn::NegMulAdd(b.y, c.x, b.x * c.y)),
          _weightB(hn::NegMulAdd(c.y, a.x, c.x * a.y)), _weightC(hn::NegMulAdd(a.y, b.x, a.x * b.y)),
          _most(hn::Max(hn::Max(_weightA, _weightB), _weightC)),
          _negatedLeast(hn::Neg(hn::Min(hn::Min(_weightA, _weightB), _weightC))), _slack(slack),
          _margin((hn::Max(hn::Max(a.reach(), b.reach()), c.reach()) + _slack) * (slack * hn::Set(Tag(), 3))) {}

    HWY_INLINE hn::Mask<Tag> mayBeMet() const { return hn::Min(_most, _negatedLeast) <= _margin; }
    HWY_INLINE Vector lowestKey() const { return hn::Min(hn::Min(_keyA, _keyB), _keyC); }

    /// Lowers `limit` where the double test is sure to find a hit, and returns the lowest keys, which are closer there.
    /// A `backFaceBias` of kNeverKey keeps back faces from being sure, and one of zero does not.
    HWY_INLINE Vector narrow(Vector backFaceBias, Vector& limit) const {
        const Tag tag;
        const auto sure = hn::Min(_most + backFaceBias, _negatedLeast) < hn::Neg(_margin);
        const Vector perArea = hn::Set(tag, 1) / hn::IfThenElse(sure, _weightA + _weightB + _weightC, hn::Set(tag, 1));
        const Vector key = hn::MulAdd(_weightA, _keyA, hn::MulAdd(_weightB, _keyB, _weightC * _keyC)) * perArea;
        const Vector error = (highestKey() - lowestKey()) * (_margin + _margin) * hn::Abs(perArea);
        limit = hn::IfThenElse(hn::And(sure, key - error > _slack), hn::Min(key + error + _slack, limit), limit);
        return hn::IfThenElse(sure, key - error, lowestKey());
    }

    /// Stores a lower bound of each hit's key, or infinity for no hit within the limit. Returns the others.
    HWY_INLINE hn::Mask<Tag> storeKeys(Vector lowest, Vector limit, float* keys) const {
        const Tag tag;
        const auto met = hn::And(mayBeMet(), hn::And(lowest - _slack <= limit, highestKey() >= hn::Neg(_slack)));
        hn::StoreU(hn::IfThenElse(met, lowest - _slack, hn::Set(tag, std::numeric_limits<float>::infinity())), tag,
                   keys);
        return met;
    }

private:
    HWY_INLINE Vector highestKey() const { return hn::Max(hn::Max(_keyA, _keyB), _keyC); }

    Vector _keyA, _keyB, _keyC;
    Vector _weightA, _weightB, _weightC;
    Vector _most, _negatedLeast; ///< Of the weights.
    Vector _slack;
    Vector _margin; ///< The g above.
};

/// For hn::TableLookupBytes.
inline constexpr std::uint32_t kBytesOfLane0 = 0x03020100;
inline constexpr std::uint32_t kBytesToNextLane = 0x04040404;

/// A ray along LocalRay::axes, so that its weights have the signs of the double test's. Each row is loaded at once.
struct alignas(16) RayForLeaves {
    std::array<std::uint32_t, 4> axes; ///< The bytes of a vertex that go to each lane.
    std::array<float, 4> origin;       ///< And then the slack.
    std::array<float, 4> centre;       ///< Of the UnitFrame, and then the bias of SeenTriangles::narrow.
    std::array<float, 4> shear;        ///< Along x and y, and then 1 or -1 for the way that is ahead along z.
};

/// One ray in a mesh's unit coordinates.
class UnitRay {
public:
    HWY_INLINE void aim(const UnitFrame& frame, const LocalRay& ray, double limit, bool cullBackFaces) {
        const Vec3& direction = ray.direction();
        const std::array<int, 3> axes = ray.axes();
        const double speed = largestOf(direction[0], direction[1], direction[2]);
        const double perDepth = 1 / direction[axes[2]];
        std::array<double, 3> origin;
        for (int axis = 0; axis < 3; ++axis) origin[axis] = (ray.origin()[axis] - frame.centre[axis]) * frame.scale;
        double farthest = largestOf(origin[0], origin[1], origin[2]);
        double rounding = 0;
        _keyOfOrigin = 0;
        if (farthest > kFarthestOrigin) {
            // The origin is advanced to just before the mesh, so that it costs the floats no precision. In units of
            // 2^-53, that moves a sheared corner by 4 * farthest + 6 * skipped, and the double test errs by
            // 6 * farthest. kAffineMapRounding is more than twice the sum, as the weights' bound needs.
            const double ahead = std::copysign(1.0, perDepth);
            const double skipped = std::max(-origin[axes[2]] * ahead - 1.01, 0.0);
            rounding = kAffineMapRounding * (farthest + skipped);
            // An origin that is still far off misses the mesh, and so does a nearer one on the same side.
            for (int axis = 0; axis < 3; ++axis) {
                const double advanced = origin[axis] + skipped * (direction[axis] * std::abs(perDepth));
                origin[axis] = std::min(std::max(advanced, -kFarthestOrigin), kFarthestOrigin);
            }
            farthest = largestOf(origin[0], origin[1], origin[2]);
            _keyOfOrigin = rounding - skipped;
        }
        const auto slack = static_cast<float>(kRaySlack * (1 + farthest) + std::min(rounding, kBlindSlack));
        for (int axis = 0; axis < 3; ++axis) {
            const double rate = std::max(std::abs(direction[axis]), kLeastRate * speed);
            const auto steepness = static_cast<float>(speed / rate);
            _inverse[axis] = static_cast<float>(std::copysign(speed / rate, direction[axis]));
            const float atZero = -static_cast<float>(origin[axis]) * _inverse[axis];
            _early[axis] = atZero - slack * steepness;
            _late[axis] = atZero + slack * steepness;

            _forLeaves.axes[axis] = kBytesOfLane0 + kBytesToNextLane * static_cast<std::uint32_t>(axes[axis]);
            _forLeaves.origin[axis] = static_cast<float>(origin[axes[axis]]);
            _forLeaves.centre[axis] = frame.centre[axes[axis]];
        }
        _forLeaves.axes[3] = 0;
        _forLeaves.origin[3] = slack;
        _forLeaves.centre[3] = cullBackFaces ? kNeverKey : 0;
        _forLeaves.shear = {static_cast<float>(direction[axes[0]] * perDepth),
                            static_cast<float>(direction[axes[1]] * perDepth), _inverse[axes[2]], 0};
        _keysPerParameter = speed * frame.scale;
        _limit = keyAbove(limit);
    }

    HWY_INLINE KeyBits limit() const { return std::bit_cast<KeyBits>(_limit); }
    HWY_INLINE float limitKey() const { return _limit; }
    HWY_INLINE void setLimitKey(float key) { _limit = key; }
    HWY_INLINE const RayForLeaves& forLeaves() const { return _forLeaves; }
    HWY_INLINE void lowerLimitTo(double parameter) { _limit = std::min(_limit, keyAbove(parameter)); }

    /// The slab test: the children that the ray may enter within its limit. `keys` gets a lower bound for each of
    /// those, which is not negative. The slack leaves room for the comparison to be strict.
    HWY_INLINE LaneMask enter(const WideNode& node, ChildKeys& keys) const {
        // The node's grid is folded into the ray, which shortens the chain from loading a node to choosing a child.
        const IntTag tag;
        const Points inverse = all(_inverse);
        const Points perStep = inverse * all(node.step);
        const Points spread = abs(perStep);
        const Points early = mulAdd(all(node.origin), inverse, all(_early));
        const Points late = mulAdd(all(node.origin), inverse, all(_late));
        LaneMask entered = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Points centre = loadSteps(node.centre, lane);
            const Points half = loadSteps(node.half, lane);
            const Points near = negMulAdd(half, spread, mulAdd(centre, perStep, early));
            const Points far = mulAdd(half, spread, mulAdd(centre, perStep, late));
            const auto limits = hn::IfThenElse(hn::LoadU(tag, &node.children[lane]) == hn::Zero(tag), hn::Set(tag, -1),
                                               hn::BitCast(tag, all(_limit)));
            const auto enters = hn::Max(hn::Max(hn::BitCast(tag, near.x), hn::BitCast(tag, near.y)),
                                        hn::Max(hn::BitCast(tag, near.z), hn::Zero(tag)));
            const auto leaves = hn::Min(hn::Min(hn::BitCast(tag, far.x), hn::BitCast(tag, far.y)),
                                        hn::Min(hn::BitCast(tag, far.z), limits));
            hn::StoreU(enters, tag, &keys[lane]);
            entered |= bitsOf(tag, enters < leaves) << lane;
        }
        return entered;
    }

    /// The triangles of the leaf whose keys are within the limit as it is now.
    HWY_INLINE LaneMask stillWithin(ChildRef leaf, const LeafKeys& keys) const {
        const LeafTag tag;
        LaneMask within = 0;
        for (std::uint32_t lane = 0; lane < kLargestLeaf; lane += kLeafLanes)
            within |= bitsOf(tag, hn::LoadU(tag, &keys[lane]) <= hn::Set(tag, _limit)) << lane;
        return within & ((1U << leafSize(leaf)) - 1);
    }

private:
    static constexpr double kFarthestOrigin = 6;
    /// A slack that lets everything through, and whose products stay finite.
    static constexpr double kBlindSlack = 100;
    HWY_INLINE static double largestOf(double x, double y, double z) {
        return std::max(std::max(std::abs(x), std::abs(y)), std::abs(z));
    }

    /// No key in the mesh is above m, so the slack covers the rounding of every limit that matters.
    HWY_INLINE float keyAbove(double parameter) const {
        const double key = parameter * _keysPerParameter + _keyOfOrigin;
        return static_cast<float>(std::max(std::min(key, double{kNeverKey}), -double{kNeverKey})) +
               _forLeaves.origin[3];
    }

    // For boxes, along the mesh's axes.
    std::array<float, 3> _inverse;
    std::array<float, 3> _early; ///< The key at which the ray passes zero on each axis, less the slack...
    std::array<float, 3> _late;  ///< ...and with the slack added.
    float _limit;
    RayForLeaves _forLeaves;
    double _keysPerParameter;
    double _keyOfOrigin; ///< Of the ray's true origin, rounded up.
};

/// Tests a leaf against a ray in each block of four lanes. With only one lane, it tests the triangle at `offset`.
template <class Tag>
class LeafTest {
public:
    using Vector = hn::Vec<Tag>;
    static constexpr std::size_t kRays = (hn::MaxLanes(Tag()) + kLargestLeaf - 1) / kLargestLeaf;
    using Rays = std::array<const UnitRay*, kRays>;
    using Leaves = std::array<ChildRef, kRays>;

    HWY_INLINE LeafTest(const MeshView& mesh, const Rays& rays, const Leaves& leaves, std::uint32_t offset)
        : _mesh(mesh), _rays(rays), _leaves(leaves), _offset(offset),
          _triangles(seen(0), seen(1), seen(2), column<3>(&RayForLeaves::origin)),
          _limits(
              blocks(Tag(), 0, [&](std::size_t ray) HWY_ATTR { return hn::Set(LeafTag(), rays[ray]->limitKey()); })),
          _lowest(_triangles.lowestKey()) {}

    HWY_INLINE bool allMiss() const { return hn::AllFalse(Tag(), _triangles.mayBeMet()); }

    /// Lowers each ray's limit to its nearest sure hit. The new limits are in all the lanes of their blocks.
    HWY_INLINE Vector narrow() {
        _lowest = _triangles.narrow(column<3>(&RayForLeaves::centre), _limits);
#if HWY_TARGET != HWY_SCALAR
        _limits = hn::Min(_limits, hn::Shuffle1032(_limits));
        _limits = hn::Min(_limits, hn::Shuffle2301(_limits));
#endif
        return _limits;
    }

    /// As SeenTriangles::storeKeys.
    HWY_INLINE hn::Mask<Tag> storeKeys(float* keys) const {
        return _triangles.storeKeys(_lowest, _limits, keys);
    }

private:
    /// By a leaf's size: one that is not full repeats its last triangle. A compiler would turn std::min into branches.
    static constexpr std::array<std::array<std::uint8_t, kLargestLeaf>, kLargestLeaf> kOffsets{
        {{0, 0, 0, 0}, {0, 1, 1, 1}, {0, 1, 2, 2}, {0, 1, 2, 3}}};

    /// Joins the blocks of the rays from `first` on.
    template <class Part, class BlockOf>
    HWY_INLINE static hn::Vec<Part> blocks(Part part, std::size_t first, const BlockOf& blockOf) {
#if HWY_MAX_BYTES > 16
        if constexpr (hn::MaxLanes(Part()) > kLargestLeaf) {
            const hn::Half<Part> half;
            return hn::Combine(part, blocks(half, first + hn::MaxLanes(half) / kLargestLeaf, blockOf),
                               blocks(half, first, blockOf));
        } else
#endif
        {
            return hn::BitCast(part, blockOf(first));
        }
    }

    /// One number of each ray, in all the lanes of its block.
    template <int Index>
    HWY_INLINE Vector column(std::array<float, 4> RayForLeaves::*row) const {
        if constexpr (kRays == 1) {
            return hn::Set(Tag(), (_rays[0]->forLeaves().*row)[Index]);
        } else {
            return hn::Broadcast<Index>(blocks(Tag(), 0, [&](std::size_t ray) HWY_ATTR {
                return hn::Load(LeafTag(), (_rays[ray]->forLeaves().*row).data());
            }));
        }
    }

    HWY_INLINE const float* vertex(std::size_t ray, std::uint32_t lane, int corner) const {
        const ChildRef leaf = _leaves[ray];
        return _mesh.vertices[_mesh.faces[leafFirst(leaf) + kOffsets[leafSize(leaf) - 1][_offset + lane]][corner]]
            .data();
    }

    HWY_INLINE SeenCorners<Tag> seen(int corner) const {
        const Tag tag;
#if HWY_TARGET == HWY_SCALAR
        const auto along = [&](int axis) {
            return hn::Set(tag, vertex(0, 0, corner)[_rays[0]->forLeaves().axes[axis] / kBytesToNextLane]);
        };
        const std::array<Vector, 3> corners{along(0), along(1), along(2)};
#else
        const hn::RebindToUnsigned<Tag> bitsTag;
        const auto axes = blocks(bitsTag, 0, [&](std::size_t ray) HWY_ATTR {
            return hn::Load(hn::RebindToUnsigned<LeafTag>(), _rays[ray]->forLeaves().axes.data());
        });
        const auto row = [&](std::uint32_t lane) HWY_ATTR {
            const auto bits = blocks(
                bitsTag, 0, [&](std::size_t ray) HWY_ATTR { return hn::LoadU(LeafTag(), vertex(ray, lane, corner)); });
            return hn::BitCast(tag, hn::TableLookupBytes(bits, axes));
        };
        const std::array<Vector, 4> rows{row(0), row(1), row(2), row(3)};
        const Vector xy02 = hn::InterleaveLower(tag, rows[0], rows[2]);
        const Vector xy13 = hn::InterleaveLower(tag, rows[1], rows[3]);
        const std::array<Vector, 3> corners{hn::InterleaveLower(tag, xy02, xy13), hn::InterleaveUpper(tag, xy02, xy13),
                                            hn::InterleaveLower(tag, hn::InterleaveUpper(tag, rows[0], rows[2]),
                                                                hn::InterleaveUpper(tag, rows[1], rows[3]))};
#endif
        const Vector scale = hn::Set(tag, _mesh.frame.scale);
        const Vector x =
            hn::MulSub(corners[0] - column<0>(&RayForLeaves::centre), scale, column<0>(&RayForLeaves::origin));
        const Vector y =
            hn::MulSub(corners[1] - column<1>(&RayForLeaves::centre), scale, column<1>(&RayForLeaves::origin));
        const Vector z =
            hn::MulSub(corners[2] - column<2>(&RayForLeaves::centre), scale, column<2>(&RayForLeaves::origin));
        return {hn::NegMulAdd(z, column<0>(&RayForLeaves::shear), x),
                hn::NegMulAdd(z, column<1>(&RayForLeaves::shear), y), z * column<2>(&RayForLeaves::shear)};
    }

    const MeshView& _mesh;
    Rays _rays;
    Leaves _leaves;
    std::uint32_t _offset;
    SeenTriangles<Tag> _triangles;
    Vector _limits;
    Vector _lowest;
};

/// Whether one ray may meet any of the leaf's triangles within its limit. If not, `keys` is undefined. If `Narrows`, a
/// triangle that the double test is sure to accept lowers the limit.
template <bool Narrows>
HWY_INLINE bool meetLeaf(const MeshView& mesh, ChildRef leaf, UnitRay& ray, LeafKeys& keys) {
    bool any = false;
    for (std::uint32_t lane = 0; lane < kLargestLeaf; lane += kLeafLanes) {
        LeafTest<LeafTag> test(mesh, {&ray}, {leaf}, lane);
        if (kLeafLanes == kLargestLeaf && test.allMiss()) return false;
        if constexpr (Narrows) ray.setLimitKey(hn::GetLane(test.narrow()));
        any |= !hn::AllFalse(LeafTag(), test.storeKeys(&keys[lane]));
    }
    return any;
}

/// RayEntry's test on the eight boxes of a RayTree's node. Keys are the ray's parameters, rounded to float. Rounding
/// never reverses the order of two numbers, so comparing the floats drops no box that the doubles would keep.
class RayAmongBoxes {
public:
    HWY_INLINE RayAmongBoxes(const Vec3& origin, const Vec3& direction, double limit) {
        const double margin = RayEntry::marginOf(origin);
        for (int axis = 0; axis < 3; ++axis) {
            _inverse[axis] = RayEntry::inverseOf(direction[axis]);
            _nearFace[axis] = 2 * axis + (std::signbit(direction[axis]) ? 1 : 0);
            _early[axis] = origin[axis] + std::copysign(margin, direction[axis]);
            _late[axis] = origin[axis] - std::copysign(margin, direction[axis]);
        }
        lowerLimitTo(limit);
    }

    HWY_INLINE KeyBits limit() const { return _limit; }
    HWY_INLINE void lowerLimitTo(double parameter) {
        const float key =
            parameter < kLargestKey ? static_cast<float>(parameter) : std::numeric_limits<float>::infinity();
        _limit = std::bit_cast<KeyBits>(std::abs(key));
    }

    /// As UnitRay::enter.
    HWY_INLINE LaneMask enter(const RayTree::Node& node, ChildKeys& keys) const {
        const ChildDoubleTag tag;
        const hn::Rebind<float, ChildDoubleTag> floatTag;
        const hn::Rebind<KeyBits, ChildDoubleTag> keyTag;
        LaneMask entered = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kChildDoubleLanes) {
            const auto near = [&](int axis) HWY_ATTR {
                return (hn::Load(tag, &node.faces[_nearFace[axis]][lane]) - hn::Set(tag, _early[axis])) *
                       hn::Set(tag, _inverse[axis]);
            };
            const auto far = [&](int axis) HWY_ATTR {
                return (hn::Load(tag, &node.faces[_nearFace[axis] ^ 1U][lane]) - hn::Set(tag, _late[axis])) *
                       hn::Set(tag, _inverse[axis]);
            };
            const auto latest = hn::DemoteTo(floatTag, hn::Max(hn::Max(near(0), near(1)), near(2)));
            const auto earliest = hn::DemoteTo(floatTag, hn::Min(hn::Min(far(0), far(1)), far(2)));
            const auto enters = hn::Max(hn::BitCast(keyTag, latest), hn::Zero(keyTag));
            const auto leaves = hn::Min(hn::BitCast(keyTag, earliest), hn::Set(keyTag, _limit));
            hn::StoreU(enters, keyTag, &keys[lane]);
            entered |= bitsOf(keyTag, hn::Not(enters > leaves)) << lane;
        }
        return entered;
    }

private:
    static constexpr double kLargestKey = std::numeric_limits<float>::max();

    std::array<double, 3> _inverse;
    std::array<double, 3> _early; ///< The origin, moved ahead by its margin...
    std::array<double, 3> _late;  ///< ...and back.
    std::array<std::uint32_t, 3> _nearFace;
    KeyBits _limit;
};

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
