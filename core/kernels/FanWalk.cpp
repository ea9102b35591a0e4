// Traverses a wide BVH or a RayTree for a fan, with a ray in each lane.
//
// The rays are taken in bundles that run fastest along the same axis and point into the same octant, so that keys and
// triangle tests are as in RayTests-inl.h. A node's eight boxes are first tested at once against the bundle's frustum,
// by interval arithmetic, and each that is left against every ray. So a bundle goes nowhere that none of its rays goes.

#include "core/kernels/FanWalk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/FanWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/RayWalk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

using FanTag = BroadTag;
using FanDoubleTag = hn::CappedTag<double, kFanSize>;
using FanDemotedTag = hn::Rebind<float, FanDoubleTag>;
using FanFloats = std::array<float, kFanSize>;
inline constexpr std::uint32_t kFanLanes = hn::MaxLanes(FanTag());
inline constexpr std::uint32_t kFanDoubleLanes = hn::MaxLanes(FanDoubleTag());

HWY_INLINE hn::Mask<FanTag> fanLanesOf(FanMask rays, std::uint32_t lane) {
    const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(rays >> lane),
                                            static_cast<std::uint8_t>(rays >> lane >> 8U)};
    return hn::LoadMaskBits(FanTag(), bytes.data());
}

/// From the origin to the faces of a node's boxes, by axis, and positive in the direction in which the bundle runs.
struct FaceOffsets {
    std::array<std::array<float, kTreeWidth>, 3> near;
    std::array<std::array<float, kTreeWidth>, 3> far;
};

/// A fan's bundles, one after another.
class Bundle {
public:
    HWY_INLINE Bundle(const RayFan& fan, FanMask rays) : _fan(fan), _left(rays) {
        const FanDoubleTag tag;
        for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanDoubleLanes) {
            const auto along = [&](int axis) HWY_ATTR { return hn::LoadU(tag, &fan.directions[axis][lane]); };
            const auto level = hn::Max(hn::Abs(along(0)), hn::Abs(along(1)));
            const auto speed = hn::Max(level, hn::Abs(along(2)));
            hn::StoreU(speed, tag, &_speeds[lane]);
            // The fastest axis is chosen as LocalRay chooses it.
            const FanMask isZ = bitsOf(tag, hn::Abs(along(2)) > level);
            _traits[3] |= isZ << lane;
            _traits[4] |= (bitsOf(tag, hn::Abs(along(1)) > hn::Abs(along(0))) & ~isZ) << lane;
            const auto perSpeed = hn::Set(tag, 1) / speed;
            for (int axis = 0; axis < 3; ++axis) {
                _traits[axis] |= bitsOf(tag, along(axis) < hn::Zero(tag)) << lane;
                hn::StoreU(hn::DemoteTo(FanDemotedTag(), along(axis) * perSpeed), FanDemotedTag(), &_rates[axis][lane]);
            }
        }
    }

    /// False if there is none left. The limits must then be set.
    HWY_INLINE bool next() {
        if (_left == 0) return false;
        const std::uint32_t first = lowestLane(_left);
        _rays = _left;
        for (const FanMask trait : _traits) _rays &= trait ^ ((trait >> first & 1U) - 1);
        _left &= ~_rays;

        const FanTag tag;
        for (int axis = 0; axis < 3; ++axis) {
            _isBackward[axis] = _traits[axis] >> first & 1U;
            auto least = hn::Set(tag, kNeverKey);
            auto most = hn::Zero(tag);
            for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanLanes) {
                const auto rate = hn::Abs(hn::LoadU(tag, &_rates[axis][lane]));
                const auto steepness = hn::Set(tag, 1) / hn::Max(rate, hn::Set(tag, static_cast<float>(kLeastRate)));
                hn::StoreU(steepness, tag, &_steepness[axis][lane]);
                least = hn::IfThenElse(fanLanesOf(_rays, lane), hn::Min(least, steepness), least);
                most = hn::IfThenElse(fanLanesOf(_rays, lane), hn::Max(most, steepness), most);
            }
            _leastSteepness[axis] = hn::GetLane(hn::MinOfLanes(tag, least));
            _mostSteepness[axis] = hn::GetLane(hn::MaxOfLanes(tag, most));
        }
        return true;
    }

    HWY_INLINE FanMask rays() const { return _rays; }
    HWY_INLINE std::array<int, 3> axes() const {
        return LocalRay(_fan.origin, _fan.direction(lowestLane(_rays))).axes();
    }
    /// 1 or 0.
    HWY_INLINE std::uint32_t isBackward(int axis) const { return _isBackward[axis]; }
    HWY_INLINE float sign(int axis) const { return 1 - 2 * static_cast<float>(_isBackward[axis]); }
    /// The directions, scaled so that the fastest component is 1 or -1.
    HWY_INLINE const FanFloats& rates(int axis) const { return _rates[axis]; }

    /// A key is `scale` times a length along the fastest axis.
    HWY_INLINE void setLimits(const FanValues& parameters, double scale, float slack) {
        const FanDoubleTag wide;
        for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanDoubleLanes) {
            const auto key =
                hn::LoadU(wide, &parameters[lane]) * (hn::LoadU(wide, &_speeds[lane]) * hn::Set(wide, scale));
            hn::StoreU(hn::DemoteTo(FanDemotedTag(), hn::Min(key, hn::Set(wide, kNeverKey))), FanDemotedTag(),
                       &limits[lane]);
        }
        const FanTag tag;
        for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanLanes) {
            const auto widened = hn::LoadU(tag, &limits[lane]) + hn::Set(tag, slack);
            hn::StoreU(hn::IfThenElse(fanLanesOf(_rays, lane), widened, hn::Set(tag, -kNeverKey)), tag, &limits[lane]);
        }
        noteLimits();
    }

    /// After `limits` have been lowered.
    HWY_INLINE void noteLimits() {
        const FanTag tag;
        auto most = hn::Zero(tag);
        for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanLanes)
            most = hn::Max(most, hn::LoadU(tag, &limits[lane]));
        _limit = hn::GetLane(hn::MaxOfLanes(tag, most));
    }

    HWY_INLINE KeyBits limit() const { return std::bit_cast<KeyBits>(_limit); }

    /// As UnitRay::enter, for the children in `present`. It calls `expect` early for those that are likely to be
    /// entered.
    template <class Expect>
    HWY_INLINE LaneMask enter(const FaceOffsets& faces, LaneMask present, ChildKeys& keys, const Expect& expect) const {
        const IntTag keyTag;
        LaneMask inFrustum = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Points near{load(&faces.near[0][lane]), load(&faces.near[1][lane]), load(&faces.near[2][lane])};
            const Points far{load(&faces.far[0][lane]), load(&faces.far[1][lane]), load(&faces.far[2][lane])};
            const Points exits = far * all(_mostSteepness);
            const auto enters = hn::Max(hn::BitCast(keyTag, largest(near * all(_leastSteepness))), hn::Zero(keyTag));
            const Floats leaves = hn::Min(min3(exits.x, exits.y, exits.z), all(_limit));
            hn::StoreU(enters, keyTag, &keys[lane]);
            inFrustum |= bitsOf(hn::BitCast(FloatTag(), enters) <= leaves) << lane;
        }
        LaneMask entered = 0;
        for (LaneMask left = inFrustum & present; left != 0; left &= left - 1) {
            expect(lowestLane(left));
            entered |= (isEntered(faces, lowestLane(left)) ? 1U : 0U) << lowestLane(left);
        }
        return entered;
    }

    /// As keys. Rays outside the bundle have one below every key.
    alignas(64) FanFloats limits;

private:
    HWY_INLINE bool isEntered(const FaceOffsets& faces, std::uint32_t child) const {
        const FanTag tag;
        auto any = hn::FirstN(tag, 0);
        for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanLanes) {
            auto enters = hn::Zero(tag);
            auto leaves = hn::LoadU(tag, &limits[lane]);
            for (int axis = 0; axis < 3; ++axis) {
                const auto steepness = hn::LoadU(tag, &_steepness[axis][lane]);
                enters = hn::Max(enters, hn::Set(tag, faces.near[axis][child]) * steepness);
                leaves = hn::Min(leaves, hn::Set(tag, faces.far[axis][child]) * steepness);
            }
            any = hn::Or(any, enters <= leaves);
        }
        return !hn::AllFalse(tag, any);
    }

    std::array<FanFloats, 3> _rates;
    std::array<FanFloats, 3> _steepness; ///< Keys for each unit of length along an axis.
    FanValues _speeds;
    std::array<float, 3> _leastSteepness;
    std::array<float, 3> _mostSteepness;
    float _limit; ///< The greatest of the limits.
    std::array<std::uint32_t, 3> _isBackward;
    const RayFan& _fan;
    /// The rays that run backward along each axis, those that are fastest along z, and those that are along y.
    std::array<FanMask, 5> _traits{};
    FanMask _rays = 0;
    FanMask _left;
};

/// A bundle in a mesh's unit coordinates, with the slack s of RayTests-inl.h. In the units used there, where a ray
/// passes a face errs by 13: 4 for kBoxRounding, 1 for the origin, 2 for the steepness, 2 for products, 3 for sums, and
/// 1 for the steepness's cap.
class FanInMesh {
public:
    using Visitor = FunctionRef<void(std::uint32_t, LeafOrderIndex, const RayCrossing&)>;

    HWY_INLINE FanInMesh(const TriangleMesh& mesh, const RayFan& fan, FanMask rays, const FanValues& limits,
                         Visitor visit)
        : _bundle(fan, rays), _mesh(mesh), _view(mesh), _fan(fan), _limits(limits), _visit(visit) {
        double farthest = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double origin = (fan.origin[axis] - _view.frame.centre[axis]) * _view.frame.scale;
            _origin[axis] = static_cast<float>(origin);
            farthest = std::max(farthest, std::abs(origin));
        }
        _slack = static_cast<float>(kRaySlack * (1 + farthest));
    }

    HWY_INLINE void run() {
        while (_bundle.next()) {
            _bundle.setLimits(_limits, _view.frame.scale, _slack);
            _axes = _bundle.axes();
            walkLeaves(_view.nodes, _view.child(kRootChild), *this, [&](ChildRef leaf) HWY_ATTR {
                if (_count + kLargestLeaf > kMostCandidates) resolve();
                const std::uint32_t before = _count;
                for (std::uint32_t offset = 0; offset < leafSize(leaf); ++offset) test(leafTriangle(leaf, offset));
                if (_count != before) _bundle.noteLimits();
                return Walk::Continue;
            });
            resolve();
        }
    }

    HWY_INLINE KeyBits limit() const { return _bundle.limit(); }

    HWY_INLINE LaneMask enter(const WideNode& node, ChildKeys& keys) const {
        FaceOffsets faces;
        for (int axis = 0; axis < 3; ++axis) {
            const Floats start = all((node.origin[axis] - _origin[axis]) * _bundle.sign(axis));
            for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
                const Floats centre = loadSteps(node.centre[axis], lane) * all(_bundle.sign(axis));
                const Floats half = loadSteps(node.half[axis], lane);
                store(hn::MulAdd(centre - half, all(node.step), start - all(_slack)), &faces.near[axis][lane]);
                store(hn::MulAdd(centre + half, all(node.step), start + all(_slack)), &faces.far[axis][lane]);
            }
        }
        const ChildKinds kinds = kindsOf(node);
        return _bundle.enter(faces, kinds.nodes | kinds.leaves, keys, [&](std::uint32_t lane) HWY_ATTR {
            const ChildRef child = node.children[lane];
            if (child < 0) return prefetchFaces(_view, child);
            prefetchNode(_view.nodes[child]);
        });
    }

private:
    static constexpr std::uint32_t kMostCandidates = 32;

    /// Notes the triangle if it may be the nearest for any ray.
    HWY_INLINE void test(LeafOrderIndex index) {
        const FanTag tag;
        const Face& face = _view.faces[raw(index)];
        const float ahead = _bundle.sign(_axes[2]);
        bool any = false;
        for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanLanes) {
            const auto seen = [&](int corner) HWY_ATTR {
                const auto offset = [&](int axis) HWY_ATTR {
                    return (_view.vertices[face[corner]][axis] - _view.frame.centre[axis]) * _view.frame.scale -
                           _origin[axis];
                };
                const auto key = hn::Set(tag, offset(_axes[2]) * ahead);
                const auto across = [&](int axis) HWY_ATTR {
                    return hn::NegMulAdd(key, hn::LoadU(tag, &_bundle.rates(axis)[lane]), hn::Set(tag, offset(axis)));
                };
                return SeenCorners<FanTag>{across(_axes[0]), across(_axes[1]), key};
            };
            const SeenTriangles<FanTag> triangle(seen(0), seen(1), seen(2), hn::Set(tag, _slack));
            if (kFanLanes == kFanSize && hn::AllFalse(tag, triangle.mayBeMet())) return;
            auto limit = hn::LoadU(tag, &_bundle.limits[lane]);
            const auto low = triangle.narrow(hn::Set(tag, _fan.cullBackFaces ? kNeverKey : 0), limit);
            hn::StoreU(limit, tag, &_bundle.limits[lane]);
            any |= !hn::AllFalse(tag, triangle.storeKeys(low, limit, &_keys[_count][lane]));
        }
        _candidates[_count] = index;
        _count += any ? 1 : 0;
    }

    HWY_NOINLINE void resolve() {
        const FanTag tag;
        for (std::uint32_t entry = 0; entry < _count; ++entry) {
            FanMask rays = 0;
            for (std::uint32_t lane = 0; lane < kFanSize; lane += kFanLanes)
                rays |= broadBitsOf(hn::LoadU(tag, &_keys[entry][lane]) <= hn::LoadU(tag, &_bundle.limits[lane]))
                        << lane;
            if (rays == 0) continue;
            const Triangle triangle = _mesh.triangleAt(_candidates[entry]);
            for (; rays != 0; rays &= rays - 1) {
                const std::uint32_t ray = lowestLane(rays);
                const std::optional<RayCrossing> crossing = LocalRay(_fan.origin, _fan.direction(ray)).cross(triangle);
                if (crossing && crossing->enters <= _limits[ray] && (crossing->facing >= 0 || !_fan.cullBackFaces))
                    _visit(ray, _candidates[entry], *crossing);
            }
        }
        _count = 0;
    }

    Bundle _bundle;
    std::array<FanFloats, kMostCandidates> _keys;
    std::array<LeafOrderIndex, kMostCandidates> _candidates;
    std::uint32_t _count = 0;
    const TriangleMesh& _mesh;
    MeshView _view;
    const RayFan& _fan;
    const FanValues& _limits;
    Visitor _visit;
    std::array<float, 3> _origin;
    std::array<int, 3> _axes;
    float _slack;
};

/// A bundle among a RayTree's boxes. Offsets to faces are taken in double, as in RayEntry, and scaled to at most 1.
/// Only then are they rounded to float, so that their error is relative, and a near box stays tight in a huge scene.
class FanAmongBoxes {
public:
    HWY_INLINE FanAmongBoxes(const RayTree& tree, const RayFan& fan, FanMask rays)
        : _bundle(fan, rays), _nodes(tree.nodes()), _origin(fan.origin), _margin(RayEntry::marginOf(fan.origin)) {
        const ChildDoubleTag tag;
        const RayTree::Node& root = _nodes[RayTree::kRoot];
        auto reach = hn::Zero(tag);
        for (int axis = 0; axis < 3; ++axis) {
            for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kChildDoubleLanes) {
                const auto origin = hn::Set(tag, _origin[axis]);
                reach = hn::Max(reach, hn::Max(origin - hn::Load(tag, &root.faces[2 * axis][lane]),
                                               hn::Load(tag, &root.faces[2 * axis + 1][lane]) - origin));
            }
        }
        _scale = 1 / (hn::GetLane(hn::MaxOfLanes(tag, reach)) + _margin);
    }

    HWY_INLINE void run(const FanValues& limits, FunctionRef<void(std::uint32_t, FanMask)> visit) {
        while (_bundle.next()) {
            _bundle.setLimits(limits, _scale, kAbsoluteSlack);
            walkLeaves(_nodes, RayTree::kRoot, *this, [&](ChildRef leaf) HWY_ATTR {
                visit(~leaf, _bundle.rays());
                _bundle.setLimits(limits, _scale, kAbsoluteSlack);
                return Walk::Continue;
            });
        }
    }

    HWY_INLINE KeyBits limit() const { return _bundle.limit(); }

    HWY_INLINE LaneMask enter(const RayTree::Node& node, ChildKeys& keys) const {
        const ChildDoubleTag tag;
        const hn::Rebind<float, ChildDoubleTag> floatTag;
        FaceOffsets faces;
        for (int axis = 0; axis < 3; ++axis) {
            const double sign = _bundle.sign(axis);
            const auto offsets = [&](std::uint32_t isFar, std::uint32_t lane) HWY_ATTR {
                const double outward = isFar != 0 ? 1 : -1;
                const auto face = hn::Load(tag, &node.faces[2 * axis + (_bundle.isBackward(axis) ^ isFar)][lane]);
                const auto offset = (face - hn::Set(tag, _origin[axis] - outward * sign * _margin)) *
                                    hn::Set(tag, sign * _scale * (1 + outward * kRelativeSlack));
                return hn::DemoteTo(floatTag, offset) +
                       hn::Set(floatTag, isFar != 0 ? kAbsoluteSlack : -kAbsoluteSlack);
            };
            for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kChildDoubleLanes) {
                hn::StoreU(offsets(0, lane), floatTag, &faces.near[axis][lane]);
                hn::StoreU(offsets(1, lane), floatTag, &faces.far[axis][lane]);
            }
        }
        return _bundle.enter(faces, firstLanes(kTreeWidth), keys, [](std::uint32_t /*lane*/) {});
    }

private:
    /// A key errs by 5 u: the offset, its sum with the slack, the rate, the steepness and the product. A limit errs by
    /// 2 u.
    static constexpr double kRelativeSlack = 8 * kFloatRounding;
    /// A ray whose rate is capped strays by kLeastRate in a key of 1. This is far above what underflow loses.
    static constexpr auto kAbsoluteSlack = static_cast<float>(2 * kLeastRate);

    Bundle _bundle;
    const RayTree::Node* _nodes;
    const Vec3& _origin;
    double _margin;
    double _scale;
};

void walkFanKernel(const TriangleMesh& mesh, const RayFan& fan, FanMask rays, const FanValues& limits,
                   FanInMesh::Visitor visit) {
    FanInMesh(mesh, fan, rays, limits, visit).run();
}

void walkFanAmongBoxesKernel(const RayTree& tree, const RayFan& fan, FanMask rays, const FanValues& limits,
                             FunctionRef<void(std::uint32_t, FanMask)> visit) {
    FanAmongBoxes(tree, fan, rays).run(limits, visit);
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkFanKernel);
HWY_EXPORT(walkFanAmongBoxesKernel);

void wide::walkFan(const TriangleMesh& mesh, const RayFan& fan, FanMask rays, const FanValues& limits,
                   FunctionRef<void(std::uint32_t, LeafOrderIndex, const RayCrossing&)> visit) {
    OSGCOLLIDE_ASSERT(!mesh.empty() && suitsFan(mesh, fan.origin));
    HWY_DYNAMIC_DISPATCH(walkFanKernel)(mesh, fan, rays, limits, visit);
}

void wide::walkFan(const RayTree& tree, const RayFan& fan, FanMask rays, const FanValues& limits,
                   FunctionRef<void(std::uint32_t, FanMask)> visit) {
    if (!tree.empty()) HWY_DYNAMIC_DISPATCH(walkFanAmongBoxesKernel)(tree, fan, rays, limits, visit);
}

} // namespace osgcollide::core
#endif
