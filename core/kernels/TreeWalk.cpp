// Traverses one wide BVH for a point or a convex region. The walk is depth first, and tests a node's eight AABBs
// at once. It goes on with the child of least key and stacks the others in order. A key is a lower bound for all below
// that child, so an entry whose key has come to exceed the limit is dropped. Each query widens its float tests by a
// slack, so it never skips a triangle that the visitor would accept.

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
///   LaneMask missed(ChildRef leaf)                  the triangles to skip
///   Walk visit(LeafOrderIndex index)
template <class Query>
HWY_INLINE Walk walkTree(const TriangleMesh& mesh, Query& query) {
    // An entry is a key above a ChildRef. A key is not negative, so entries sort as integers, without branches.
    // The stack has at most the siblings along one path from the root.
    std::array<std::uint64_t, std::size_t{kDeepestTree} * kTreeWidth> stack;
    std::uint32_t size = 0;
    const WideNode* nodes = mesh.tree().nodes.data();
    ChildRef current = nodes[0].children[0];
    while (true) {
        if (current > 0) {
            const WideNode& node = nodes[current];
            std::array<float, kTreeWidth> keys;
            const ChildKinds kinds = kindsOf(node);
            LaneMask hits = (kinds.nodes | kinds.leaves) & ~query.missed(node, keys.data());
            if (hits != 0) {
                const auto next = [&] {
                    const std::uint32_t lane = lowestLane(hits);
                    return std::uint64_t{std::bit_cast<std::uint32_t>(keys[lane])} << 32U |
                           static_cast<std::uint32_t>(node.children[lane]);
                };
                OSGCOLLIDE_ASSERT(size + countOf(hits) <= stack.size());
                std::uint64_t least = next();
                for (const std::uint32_t base = size; (hits &= hits - 1) != 0; ++size) {
                    std::uint64_t carried = next();
                    const std::uint64_t nearer = std::min(least, carried);
                    carried ^= least ^ nearer;
                    least = nearer;
                    for (std::uint32_t at = base; at < size; ++at) {
                        const std::uint64_t farther = std::max(stack[at], carried);
                        carried ^= stack[at] ^ farther;
                        stack[at] = farther;
                    }
                    stack[size] = carried;
                }
                current = static_cast<ChildRef>(least);
                continue;
            }
        } else {
            for (LaneMask left = firstLanes(leafSize(current)) & ~query.missed(current); left != 0; left &= left - 1) {
                if (query.visit(leafTriangle(current, lowestLane(left))) == Walk::Stop) return Walk::Stop;
            }
        }
        do {
            if (size == 0) return Walk::Continue;
        } while (std::bit_cast<float>(static_cast<std::uint32_t>(stack[--size] >> 32U)) > query.limit());
        current = static_cast<ChildRef>(stack[size]);
    }
}

/// With the last repeated, if the leaf is not full.
HWY_INLINE std::array<std::uint32_t, kLargestLeaf> indicesOf(ChildRef leaf) {
    std::array<std::uint32_t, kLargestLeaf> indices{};
    for (std::uint32_t offset = 0; offset < kLargestLeaf; ++offset)
        indices[offset] = leafFirst(leaf) + std::min(offset, leafSize(leaf) - 1);
    return indices;
}

/// Keys are squared distances.
class PointQuery {
public:
    PointQuery(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
               FunctionRef<Walk(LeafOrderIndex)> visit)
        : _view(mesh), _exactLimit(limit), _visit(visit) {
        const Vec3 unit = (point - _view.frame.centre.cast<double>()) * _view.frame.scale;
        const double farthest = 1 + largestMagnitude(unit);
        _point = unit.cwiseMin(1e15).cwiseMax(-1e15).cast<float>();
        _weights = (weights / weights.maxCoeff()).cast<float>();
        _slack = static_cast<float>(kSlackRounding * std::min(farthest, 1e15));
        _keyUnit = _view.frame.scale / weights.maxCoeff();
    }

    HWY_INLINE float limit() const {
        const double length = std::min(_exactLimit * _keyUnit, 1e18);
        return static_cast<float>(length * length);
    }

    HWY_INLINE Walk visit(LeafOrderIndex index) const { return _visit(index); }

    HWY_INLINE LaneMask missed(const WideNode& node, float* keys) const {
        LaneMask missed = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes boxes = childBoxes(node, lane, all(_slack));
            const Floats squared = squaredLength(abs(boxes.centre - all(_point)) - boxes.half);
            store(squared, keys + lane);
            missed |= bitsOf(squared > all(limit())) << lane;
        }
        return missed;
    }

    HWY_INLINE LaneMask missed(ChildRef leaf) const {
        LaneMask missed = 0;
        for (std::uint32_t lane = 0; lane < kLargestLeaf; lane += kLanes) {
            const Triangles t = _view.triangles<kLargestLeaf>(&indicesOf(leaf)[lane]);
            const Points slack = all(Vec3f::Constant(_slack).eval());
            missed |=
                bitsOf(squaredLength(max(t.lowest() - all(_point), all(_point) - t.highest()) - slack) > all(limit()))
                << lane;
        }
        return missed;
    }

private:
    HWY_INLINE Floats squaredLength(const Points& gaps) const {
        const Points weighted = max(gaps, {zero(), zero(), zero()}) * all(_weights);
        return dot(weighted, weighted);
    }

    MeshView _view;
    const double& _exactLimit;
    FunctionRef<Walk(LeafOrderIndex)> _visit;
    Vec3f _point;
    Vec3f _weights;
    float _slack = 0;
    double _keyUnit = 1;
};

class RegionQuery {
public:
    RegionQuery(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(LeafOrderIndex)> visit)
        : _visit(visit) {
        const Vec3 centre = mesh.tree().frame.centre.cast<double>();
        const double scale = mesh.tree().frame.scale;
        for (const HalfSpace& half : region.first(std::min(region.size(), _planes.size()))) {
            const double length = half.normal.cwiseAbs().sum();
            const double rounding =
                kAffineMapRounding * (std::abs(half.offset) / length + largestMagnitude(centre)) * scale;
            const double offset = (half.offset - half.normal.dot(centre)) / length * scale + rounding;
            _planes[_count++] = {(half.normal / length).cast<float>(),
                                 static_cast<float>(std::clamp(offset, -2.0, 2.0) + kSlackRounding)};
        }
    }

    HWY_INLINE static float limit() { return 0; }
    HWY_INLINE static LaneMask missed(ChildRef /*leaf*/) { return 0; }
    HWY_INLINE Walk visit(LeafOrderIndex index) const { return _visit(index); }

    HWY_INLINE LaneMask missed(const WideNode& node, float* keys) const {
        LaneMask missed = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes boxes = childBoxes(node, lane, zero());
            Floats gap = zero();
            for (std::size_t index = 0; index < _count; ++index) {
                gap = hn::Max(gap, projectionOf(boxes, all(_planes[index].normal)).low - all(_planes[index].offset));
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

    FunctionRef<Walk(LeafOrderIndex)> _visit;
    std::array<Plane, 32> _planes; ///< Any further half-spaces are left to the visitor.
    std::size_t _count = 0;
};

Walk walkNearPointKernel(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                         FunctionRef<Walk(LeafOrderIndex)> visit) {
    PointQuery query(mesh, point, weights, limit, visit);
    return walkTree(mesh, query);
}

Walk walkRegionKernel(const TriangleMesh& mesh, std::span<const HalfSpace> region,
                      FunctionRef<Walk(LeafOrderIndex)> visit) {
    RegionQuery query(mesh, region, visit);
    return walkTree(mesh, query);
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkNearPointKernel);
HWY_EXPORT(walkRegionKernel);

Walk wide::walkNearPoint(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                         FunctionRef<Walk(LeafOrderIndex)> visit) {
    return mesh.empty() ? Walk::Continue
                        : HWY_DYNAMIC_DISPATCH(walkNearPointKernel)(mesh, point, weights, limit, visit);
}

Walk wide::walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region,
                      FunctionRef<Walk(LeafOrderIndex)> visit) {
    return mesh.empty() ? Walk::Continue : HWY_DYNAMIC_DISPATCH(walkRegionKernel)(mesh, region, visit);
}

} // namespace osgcollide::core
#endif
