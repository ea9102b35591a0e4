#include "core/kernels/TreeWalk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/TreeWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/Lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// One tree, least key first. The Query supplies:
///   LaneMask missed(const WideNode&, float* keys)   the children to skip, and a key for each of the others
///   float limit()                                   keys above this are of no interest
///   Walk visit(std::uint32_t place)
template <class Query>
HWY_INLINE Walk walkTree(const TriangleMesh& mesh, Query& query) {
    struct Item {
        float key;
        ChildRef child;
    };
    std::array<Item, std::size_t{kDeepestTree} * kTreeWidth> stack;
    std::uint32_t size = 0;
    const WideNode* nodes = mesh.tree().nodes.data();
    ChildRef current = nodes[0].children[0];
    while (true) {
        if (current > 0) {
            const WideNode& node = nodes[current];
            std::array<float, kTreeWidth> keys;
            const ChildKinds kinds = kindsOf(node);
            LaneMask hits = (kinds.nodes | kinds.runs) & ~query.missed(node, keys.data());
            if (hits != 0) {
                Item least{keys[lowestLane(hits)], node.children[lowestLane(hits)]};
                const std::uint32_t base = size;
                while ((hits &= hits - 1) != 0) {
                    const Item next{keys[lowestLane(hits)], node.children[lowestLane(hits)]};
                    const bool nearer = next.key < least.key;
                    const Item pushed = nearer ? least : next;
                    least = nearer ? next : least;
                    std::uint32_t at = size++;
                    for (; at > base && stack[at - 1].key < pushed.key; --at) stack[at] = stack[at - 1];
                    stack[at] = pushed;
                }
                current = least.child;
                continue;
            }
        } else {
            for (std::uint32_t offset = 0; offset < runLength(current); ++offset) {
                if (query.visit(runFirst(current) + offset) == Walk::Stop) return Walk::Stop;
            }
        }
        do {
            if (size == 0) return Walk::Continue;
        } while (stack[--size].key > query.limit());
        current = stack[size].child;
    }
}

/// The float ray starts where the true one enters the mesh's bounds, so a distant origin costs no precision.
class RayQuery {
public:
    RayQuery(const TriangleMesh& mesh, const LocalRay& ray, double start, const double& limit,
             FunctionRef<Walk(std::uint32_t, const RayCrossing&)> visit)
        : _mesh(mesh), _ray(ray), _exactLimit(limit), _visit(visit), _start(start) {
        const UnitFrame& frame = mesh.tree().frame;
        const double scale = frame.scale;
        const double speed = largestMagnitude(ray.direction());
        const Vec3 origin = (ray.origin() + start * ray.direction() - frame.centre.cast<double>()) * scale;
        _keysPerParameter = speed * scale;
        for (int axis = 0; axis < 3; ++axis) {
            const double component = ray.direction()[axis];
            _origin[axis] = static_cast<float>(origin[axis]);
            _inverse[axis] = static_cast<float>(std::abs(component) > 1e-12 * speed ? speed / component : 1e12);
        }
        const double magnitude = (largestMagnitude(ray.origin()) + start * speed) * scale;
        _slack = static_cast<float>(32 * kFloatRounding * (1 + largestMagnitude(origin)) + 0x1p-48 * magnitude);
        updateLimit();
    }

    HWY_INLINE float limit() const { return _limit; }

    HWY_INLINE LaneMask missed(const WideNode& node, float* keys) const {
        const Points inverse = all(_inverse);
        LaneMask missed = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes boxes = childBoxes(node, lane, all(_slack));
            const Points middle = (boxes.centre - all(_origin)) * inverse;
            const Points radius = boxes.half * abs(inverse);
            const Points leaves = middle + radius;
            const Floats enters = largest(middle - radius);
            store(enters, keys + lane);
            missed |= bitsOf(hn::Max(enters, zero()) > hn::Min(hn::Min(leaves.x, leaves.y), hn::Min(leaves.z, all(_limit)))) << lane;
        }
        return missed;
    }

    HWY_INLINE Walk visit(std::uint32_t place) {
        const std::optional<RayCrossing> crossing = _ray.cross(_mesh.triangleAt(place));
        if (!crossing || crossing->enters > _exactLimit) return Walk::Continue;
        const Walk next = _visit(place, *crossing);
        updateLimit();
        return next;
    }

private:
    void updateLimit() { _limit = static_cast<float>(std::min((_exactLimit - _start) * _keysPerParameter, 1e30)) + _slack; }

    const TriangleMesh& _mesh;
    const LocalRay& _ray;
    const double& _exactLimit;
    FunctionRef<Walk(std::uint32_t, const RayCrossing&)> _visit;
    double _start;
    double _keysPerParameter = 1;
    std::array<float, 3> _origin{};
    std::array<float, 3> _inverse{};
    float _slack = 0;
    float _limit = 0;
};

class RegionQuery {
public:
    RegionQuery(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(std::uint32_t)> visit)
        : _visit(visit) {
        const Vec3 centre = mesh.tree().frame.centre.cast<double>();
        const double scale = mesh.tree().frame.scale;
        for (const HalfSpace& half : region.first(std::min(region.size(), _planes.size()))) {
            const double length = half.normal.cwiseAbs().sum();
            const double rounding = 0x1p-48 * (std::abs(half.offset) / length + largestMagnitude(centre)) * scale;
            const double offset = (half.offset - half.normal.dot(centre)) / length * scale + rounding;
            _planes[_count++] = {(half.normal / length).cast<float>(), static_cast<float>(std::clamp(offset, -2.0, 2.0) + 32 * kFloatRounding)};
        }
    }

    HWY_INLINE static float limit() { return 0; }
    HWY_INLINE Walk visit(std::uint32_t place) const { return _visit(place); }

    HWY_INLINE LaneMask missed(const WideNode& node, float* keys) const {
        LaneMask missed = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes boxes = childBoxes(node, lane, zero());
            Floats gap = zero();
            for (std::size_t index = 0; index < _count; ++index) {
                gap = hn::Max(gap, shadowOf(boxes, all(_planes[index].normal)).low - all(_planes[index].offset));
            }
            store(zero(), keys + lane);
            missed |= bitsOf(gap > zero()) << lane;
        }
        return missed;
    }

private:
    struct Plane {
        Vec3f normal;
        float offset;
    };

    FunctionRef<Walk(std::uint32_t)> _visit;
    std::array<Plane, 32> _planes; ///< Any further half-spaces are left to the visitor.
    std::size_t _count = 0;
};

Walk walkRayKernel(const TriangleMesh& mesh, const LocalRay& ray, double start, const double& limit,
                   FunctionRef<Walk(std::uint32_t, const RayCrossing&)> visit) {
    RayQuery query(mesh, ray, start, limit, visit);
    return walkTree(mesh, query);
}

Walk walkRegionKernel(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(std::uint32_t)> visit) {
    RegionQuery query(mesh, region, visit);
    return walkTree(mesh, query);
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkRayKernel);
HWY_EXPORT(walkRegionKernel);

Walk walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
             FunctionRef<Walk(std::uint32_t, const RayCrossing&)> visit) {
    if (mesh.empty()) return Walk::Continue;
    const Interval inside = ray.clip(mesh.tree().bounds.cast<double>());
    if (inside.min > std::min(inside.max, limit)) return Walk::Continue;
    return HWY_DYNAMIC_DISPATCH(walkRayKernel)(mesh, ray, inside.min, limit, visit);
}

Walk walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(std::uint32_t)> visit) {
    return mesh.empty() ? Walk::Continue : HWY_DYNAMIC_DISPATCH(walkRegionKernel)(mesh, region, visit);
}

} // namespace osgcollide::core
#endif
