// A ray's float tests against a node's eight boxes and a leaf's four triangles. They only filter: LocalRay::cross,
// "the double test" below, decides every answer.
//
// All is in the tree's unit coordinates. Call z the axis along which the ray runs fastest. A point's *key* is how far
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
                             float slack)
        : _keyA(a.key), _keyB(b.key), _keyC(c.key), _weightA(hn::NegMulAdd(b.y, c.x, b.x * c.y)),
          _weightB(hn::NegMulAdd(c.y, a.x, c.x * a.y)), _weightC(hn::NegMulAdd(a.y, b.x, a.x * b.y)),
          _most(hn::Max(hn::Max(_weightA, _weightB), _weightC)),
          _negatedLeast(hn::Neg(hn::Min(hn::Min(_weightA, _weightB), _weightC))), _slack(hn::Set(Tag(), slack)),
          _margin((hn::Max(hn::Max(a.reach(), b.reach()), c.reach()) + _slack) * hn::Set(Tag(), 3 * slack)) {}

    HWY_INLINE hn::Mask<Tag> mayBeMet() const { return hn::Min(_most, _negatedLeast) <= _margin; }
    HWY_INLINE Vector lowestKey() const { return hn::Min(hn::Min(_keyA, _keyB), _keyC); }

    /// Lowers `limit` where the double test is sure to find a hit, and returns the lowest keys, which are closer there.
    /// A `backFaceBias` of kNeverKey keeps back faces from being sure, and one of zero does not.
    HWY_INLINE Vector narrow(float backFaceBias, Vector& limit) const {
        const Tag tag;
        const auto sure = hn::Min(_most + hn::Set(tag, backFaceBias), _negatedLeast) < hn::Neg(_margin);
        const Vector perArea = hn::Set(tag, 1) / hn::IfThenElse(sure, _weightA + _weightB + _weightC, hn::Set(tag, 1));
        const Vector key = hn::MulAdd(_weightA, _keyA, hn::MulAdd(_weightB, _keyB, _weightC * _keyC)) * perArea;
        const Vector error = (highestKey() - lowestKey()) * (_margin + _margin) * hn::Abs(perArea);
        limit = hn::IfThenElse(hn::And(sure, key - error > _slack), hn::Min(key + error + _slack, limit), limit);
        return hn::IfThenElse(sure, key - error, lowestKey());
    }

    /// Stores a lower bound of each hit's key, or infinity for no hit within the limit. False if there is none at all.
    HWY_INLINE bool storeKeys(Vector lowest, Vector limit, float* keys) const {
        const Tag tag;
        const auto met = hn::And(mayBeMet(), hn::And(lowest - _slack <= limit, highestKey() >= hn::Neg(_slack)));
        hn::StoreU(hn::IfThenElse(met, lowest - _slack, hn::Set(tag, std::numeric_limits<float>::infinity())), tag,
                   keys);
        return !hn::AllFalse(tag, met);
    }

private:
    HWY_INLINE Vector highestKey() const { return hn::Max(hn::Max(_keyA, _keyB), _keyC); }

    Vector _keyA, _keyB, _keyC;
    Vector _weightA, _weightB, _weightC;
    Vector _most, _negatedLeast; ///< Of the weights.
    Vector _slack;
    Vector _margin; ///< The g above.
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
        _slack = static_cast<float>(kRaySlack * (1 + farthest) + std::min(rounding, kBlindSlack));
        for (int axis = 0; axis < 3; ++axis) {
            const double rate = std::max(std::abs(direction[axis]), kLeastRate * speed);
            const auto steepness = static_cast<float>(speed / rate);
            _inverse[axis] = static_cast<float>(std::copysign(speed / rate, direction[axis]));
            const float atZero = -static_cast<float>(origin[axis]) * _inverse[axis];
            _early[axis] = atZero - _slack * steepness;
            _late[axis] = atZero + _slack * steepness;

            _axes[axis] = kBytesOfLane0 + kBytesToNextLane * static_cast<std::uint32_t>(axes[axis]);
            _origin[axis] = static_cast<float>(origin[axes[axis]]);
            _centre[axis] = frame.centre[axes[axis]];
        }
        _axes[3] = 0;
        _shear = {static_cast<float>(direction[axes[0]] * perDepth), static_cast<float>(direction[axes[1]] * perDepth)};
        _ahead = _inverse[axes[2]];
        _backFaceBias = cullBackFaces ? kNeverKey : 0;
        _keysPerParameter = speed * frame.scale;
        _limit = keyAbove(limit);
    }

    HWY_INLINE KeyBits limit() const { return std::bit_cast<KeyBits>(_limit); }
    HWY_INLINE void lowerLimitTo(double parameter) { _limit = std::min(_limit, keyAbove(parameter)); }

    /// The slab test: the children that the ray may enter within its limit. `keys` gets a lower bound for each of
    /// those, and -1 for the others.
    HWY_INLINE LaneMask enter(const WideNode& node, ChildKeys& keys) const {
        // The node's grid is folded into the ray, which shortens the chain from loading a node to choosing a child.
        const IntTag tag;
        const Points inverse = all(_inverse);
        const Points perStep = inverse * all(node.step);
        const Points spread = abs(perStep);
        const Points early = mulAdd(all(node.origin), inverse, all(_early));
        const Points late = mulAdd(all(node.origin), inverse, all(_late));
        LaneMask missed = 0;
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
            hn::StoreU(hn::IfThenElse(enters > leaves, hn::Set(tag, -1), enters), tag, &keys[lane]);
            missed |= bitsOf(tag, enters > leaves) << lane;
        }
        return missed ^ firstLanes(kTreeWidth);
    }

    /// What `meet` does besides filling the keys.
    enum class Mode {
        Filter,           ///< Nothing.
        Nearest,          ///< A triangle that the double test is sure to accept lowers the limit.
        NearestBranchless ///< Likewise, and it does not leave early when the ray passes by all the triangles.
    };

    /// Whether the ray may meet any of the leaf's triangles within its limit. If not, `keys` is undefined.
    template <Mode Chosen>
    HWY_INLINE bool meet(const MeshView& mesh, ChildRef leaf, LeafKeys& keys) {
        const LeafTag tag;
        bool any = false;
        for (std::uint32_t lane = 0; lane < kLargestLeaf; lane += kLeafLanes) {
            const SeenTriangles<LeafTag> triangles(seen(mesh, leaf, lane, 0), seen(mesh, leaf, lane, 1),
                                                   seen(mesh, leaf, lane, 2), _slack);
            if (Chosen != Mode::NearestBranchless && kLeafLanes == kLargestLeaf &&
                hn::AllFalse(tag, triangles.mayBeMet()))
                return false;
            LeafFloats limit = hn::Set(tag, _limit);
            LeafFloats lowest = triangles.lowestKey();
            if constexpr (Chosen != Mode::Filter) {
                lowest = triangles.narrow(_backFaceBias, limit);
                limit = hn::MinOfLanes(tag, limit);
                _limit = hn::GetLane(limit);
            }
            any |= triangles.storeKeys(lowest, limit, &keys[lane]);
        }
        return any;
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
    /// By a leaf's size. A compiler would turn std::min into branches, which are mispredicted.
    static constexpr std::array<std::array<std::uint8_t, kLargestLeaf>, kLargestLeaf> kLeafOffsets{
        {{0, 0, 0, 0}, {0, 1, 1, 1}, {0, 1, 2, 2}, {0, 1, 2, 3}}};
    /// For hn::TableLookupBytes.
    static constexpr std::uint32_t kBytesOfLane0 = 0x03020100;
    static constexpr std::uint32_t kBytesToNextLane = 0x04040404;

    HWY_INLINE static double largestOf(double x, double y, double z) {
        return std::max(std::max(std::abs(x), std::abs(y)), std::abs(z));
    }

    /// No key in the mesh is above m, so the slack covers the rounding of every limit that matters.
    HWY_INLINE float keyAbove(double parameter) const {
        const double key = parameter * _keysPerParameter + _keyOfOrigin;
        return static_cast<float>(std::max(std::min(key, double{kNeverKey}), -double{kNeverKey})) + _slack;
    }

    /// From `lane` on. A leaf that is not full repeats its last triangle.
    HWY_INLINE SeenCorners<LeafTag> seen(const MeshView& mesh, ChildRef leaf, std::uint32_t lane, int corner) const {
        const LeafTag tag;
        const auto vertex = [&](std::uint32_t offset) HWY_ATTR {
            return mesh.vertices[mesh.faces[leafFirst(leaf) + kLeafOffsets[leafSize(leaf) - 1][lane + offset]][corner]]
                .data();
        };
#if HWY_TARGET == HWY_SCALAR
        const auto along = [&](int axis) { return hn::Set(tag, vertex(0)[_axes[axis] / kBytesToNextLane]); };
        const std::array<LeafFloats, 3> corners{along(0), along(1), along(2)};
#else
        const hn::RebindToUnsigned<LeafTag> bitsTag;
        const auto row = [&](std::uint32_t offset) HWY_ATTR {
            const auto bits = hn::BitCast(bitsTag, hn::LoadU(tag, vertex(offset)));
            return hn::BitCast(tag, hn::TableLookupBytes(bits, hn::LoadU(bitsTag, _axes.data())));
        };
        const std::array<LeafFloats, 4> rows{row(0), row(1), row(2), row(3)};
        const LeafFloats xy02 = hn::InterleaveLower(tag, rows[0], rows[2]);
        const LeafFloats xy13 = hn::InterleaveLower(tag, rows[1], rows[3]);
        const std::array<LeafFloats, 3> corners{hn::InterleaveLower(tag, xy02, xy13),
                                                hn::InterleaveUpper(tag, xy02, xy13),
                                                hn::InterleaveLower(tag, hn::InterleaveUpper(tag, rows[0], rows[2]),
                                                                    hn::InterleaveUpper(tag, rows[1], rows[3]))};
#endif
        const auto offset = [&](int axis) HWY_ATTR {
            return hn::MulSub(corners[axis] - hn::Set(tag, _centre[axis]), hn::Set(tag, mesh.frame.scale),
                              hn::Set(tag, _origin[axis]));
        };
        const LeafFloats z = offset(2);
        return {hn::NegMulAdd(z, hn::Set(tag, _shear[0]), offset(0)),
                hn::NegMulAdd(z, hn::Set(tag, _shear[1]), offset(1)), z * hn::Set(tag, _ahead)};
    }

    // For boxes, along the mesh's axes.
    std::array<float, 3> _inverse;
    std::array<float, 3> _early; ///< The key at which the ray passes zero on each axis, less the slack...
    std::array<float, 3> _late;  ///< ...and with the slack added.
    float _limit;
    // For triangles, along LocalRay::axes, so that the weights have the signs of the double test's.
    std::array<std::uint32_t, 4> _axes;
    std::array<float, 3> _origin;
    std::array<float, 3> _centre;
    std::array<float, 2> _shear;
    float _ahead; ///< 1 or -1.
    float _slack;
    float _backFaceBias;
    double _keysPerParameter;
    double _keyOfOrigin; ///< Of the ray's true origin, rounded up.
};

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
        LaneMask missed = 0;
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
            hn::StoreU(hn::IfThenElse(enters > leaves, hn::Set(keyTag, -1), enters), keyTag, &keys[lane]);
            missed |= bitsOf(keyTag, enters > leaves) << lane;
        }
        return missed ^ firstLanes(kTreeWidth);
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
