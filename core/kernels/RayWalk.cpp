// Traverses a wide BVH or a RayTree for rays, depth first and nearest child first, with the tests of RayTests-inl.h.
//
// A search for the nearest crossing puts the double test off. A sure hit lowers the limit in float, the leaves that may
// hold the answer are noted, and at the end only the triangles that are still within the limit are tested in double.
//
// A single ray spends most of its time waiting, for memory and after mispredicted branches. A batch therefore keeps
// several rays in flight, each with its own stack, and moves them all one step in each round. A round is a series
// of short loops without branches, each over the rays that need that stage, and starts by prefetching what they need.

#include "core/kernels/RayWalk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/RayWalk.cpp"
#include <hwy/foreach_target.h>

#include "core/kernels/RayWalk-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// The leaves that may hold a ray's nearest crossing, and that await the double test.
class CandidateLeaves {
public:
    HWY_INLINE void clear() { _count = 0; }
    HWY_INLINE bool empty() const { return _count == 0; }
    HWY_INLINE bool full() const { return _count == kCapacity; }

    HWY_INLINE void test(const MeshView& mesh, ChildRef leaf, UnitRay& ray) {
        _leaves[_count] = leaf;
        _count += meetLeaf<true>(mesh, leaf, ray, _keys[_count]) ? 1 : 0;
    }

    HWY_INLINE void add(ChildRef leaf, const float* keys) {
        _leaves[_count] = leaf;
        std::copy_n(keys, kLargestLeaf, _keys[_count++].begin());
    }

    HWY_INLINE void resolve(const TriangleMesh& mesh, const UnitRay& ray, RaySearch& search) {
        while (_count > 0) {
            const ChildRef leaf = _leaves[--_count];
            for (LaneMask left = ray.stillWithin(leaf, _keys[_count]); left != 0; left &= left - 1) {
                const LeafOrderIndex index = leafTriangle(leaf, lowestLane(left));
                const std::optional<RayCrossing> crossing = search.ray.cross(mesh.triangleAt(index));
                if (crossing && (crossing->facing >= 0 || !search.cullBackFaces))
                    search.nearest.offer(mesh, index, *crossing);
            }
        }
    }

    /// For a list that has filled up before the walk's end.
    HWY_NOINLINE void makeRoom(const TriangleMesh& mesh, UnitRay& ray, RaySearch& search) {
        resolve(mesh, ray, search);
        ray.lowerLimitTo(search.nearest.enters);
    }

private:
    static constexpr std::uint32_t kCapacity = 6;

    std::uint32_t _count;
    std::array<ChildRef, kCapacity> _leaves;
    std::array<LeafKeys, kCapacity> _keys;
};

Walk walkRayAmongBoxesKernel(const RayTree& tree, const Vec3& origin, const Vec3& direction, const double& limit,
                             FunctionRef<Walk(std::uint32_t)> visit) {
    RayAmongBoxes ray(origin, direction, limit);
    return walkLeaves(tree.nodes(), RayTree::kRoot, ray, [&](ChildRef leaf) HWY_ATTR {
        const Walk next = visit(~leaf);
        ray.lowerLimitTo(limit);
        return next;
    });
}

Walk walkRayKernel(const TriangleMesh& mesh, const LocalRay& exact, const double& limit,
                   FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    const MeshView view(mesh);
    UnitRay ray;
    ray.aim(view.frame, exact, limit, false);
    return walkLeaves(view.nodes, view.child(kRootChild), ray, [&](ChildRef leaf) HWY_ATTR {
        LeafKeys keys;
        if (!meetLeaf<false>(view, leaf, ray, keys)) return Walk::Continue;
        for (LaneMask left = ray.stillWithin(leaf, keys); left != 0; left &= left - 1) {
            const LeafOrderIndex index = leafTriangle(leaf, lowestLane(left));
            const std::optional<RayCrossing> crossing = exact.cross(mesh.triangleAt(index));
            if (crossing && crossing->enters <= limit && visit(index, *crossing) == Walk::Stop) return Walk::Stop;
        }
        ray.lowerLimitTo(limit);
        return Walk::Continue;
    });
}

void findNearestCrossingKernel(const TriangleMesh& mesh, RaySearch& search) {
    const MeshView view(mesh);
    UnitRay ray;
    ray.aim(view.frame, search.ray, search.nearest.enters, search.cullBackFaces);
    CandidateLeaves candidates;
    candidates.clear();
    walkLeaves(view.nodes, view.child(kRootChild), ray, [&](ChildRef leaf) HWY_ATTR {
        candidates.test(view, leaf, ray);
        if (candidates.full()) candidates.makeRoom(mesh, ray, search);
        return Walk::Continue;
    });
    candidates.resolve(mesh, ray, search);
}

class InterleavedRays {
public:
    HWY_INLINE InterleavedRays(const TriangleMesh& mesh, std::span<RaySearch> searches)
        : _mesh(mesh), _view(mesh), _waiting(searches) {}

    HWY_INLINE void run() {
        const std::size_t count = std::min<std::size_t>(_waiting.size(), kInFlight);
        auto flying = static_cast<Flights>((std::uint64_t{1} << count) - 1);
        for (Flights left = flying; left != 0; left &= left - 1) _flights[lowestLane(left)].stack.lay();
        launch(flying);
        while (flying != 0) {
            const IntTag tag;
            Flights atNode = 0;
            Flights atLeaf = 0;
            for (std::uint32_t lane = 0; lane < kInFlight; lane += kLanes) {
                atNode |= bitsOf(tag, hn::LoadU(tag, &_at[lane]) > hn::Zero(tag)) << lane;
                atLeaf |= bitsOf(tag, hn::LoadU(tag, &_at[lane]) < hn::Zero(tag)) << lane;
            }
            prefetch(atNode, atLeaf);
            const Flights done = flying & ~(atNode | atLeaf);
            if (countOf(done) >= kInFlight / 4 || done == flying) {
                land(done);
                flying &= ~done | launch(done);
            }
            prefetchCorners(atLeaf);
            const Flights blocked = visitNodes(atNode);
            if (atLeaf != 0) visitLeaves(atLeaf);
            pop(blocked | atLeaf);
        }
    }

private:
    static constexpr std::uint32_t kInFlight = 32;

    /// A bit for each ray in flight.
    using Flights = std::uint32_t;

    struct alignas(64) Flight {
        ChildKeys keys; ///< Of the node that it is at.
        UnitRay ray;
        std::uint32_t size; ///< Of the stack.
        RaySearch* search;
        CandidateLeaves candidates;
        RayStack stack;
    };

    /// Starts waiting rays in the free places, and returns those that it has filled.
    HWY_INLINE Flights launch(Flights free) {
        Flights left = free;
        for (; left != 0 && !_waiting.empty(); left &= left - 1, _waiting = _waiting.subspan(1)) {
            Flight& flight = _flights[lowestLane(left)];
            RaySearch& search = _waiting.front();
            flight.search = &search;
            flight.ray.aim(_view.frame, search.ray, search.nearest.enters, search.cullBackFaces);
            flight.candidates.clear();
            flight.size = RayStack::kEmpty;
            _at[lowestLane(left)] = _view.child(kRootChild);
        }
        return free ^ left;
    }

    HWY_INLINE void land(Flights done) {
        Flights unsettled = 0;
        for (; done != 0; done &= done - 1)
            unsettled |= (_flights[lowestLane(done)].candidates.empty() ? 0U : 1U) << lowestLane(done);
        for (; unsettled != 0; unsettled &= unsettled - 1) {
            Flight& flight = _flights[lowestLane(unsettled)];
            flight.candidates.resolve(_mesh, flight.ray, *flight.search);
        }
    }

    HWY_INLINE void prefetch(Flights atNode, Flights atLeaf) const {
        for (; atLeaf != 0; atLeaf &= atLeaf - 1) prefetchFaces(_view, _at[lowestLane(atLeaf)]);
        for (; atNode != 0; atNode &= atNode - 1) prefetchNode(_view.nodes[_at[lowestLane(atNode)]]);
    }

    HWY_INLINE void prefetchCorners(Flights atLeaf) const {
        for (; atLeaf != 0; atLeaf &= atLeaf - 1) {
            const ChildRef leaf = _at[lowestLane(atLeaf)];
            for (const std::uint32_t index : {leafFirst(leaf), leafFirst(leaf) + leafSize(leaf) - 1}) {
                for (const std::uint32_t vertex : _view.faces[index]) hwy::Prefetch(_view.vertices + vertex);
            }
        }
    }

    /// Sends each ray to the nearest child that it enters. Returns those that enter none.
    HWY_INLINE Flights visitNodes(Flights atNode) {
        std::array<LaneMask, kInFlight> entered{};
        for (Flights left = atNode; left != 0; left &= left - 1) {
            const std::uint32_t index = lowestLane(left);
            entered[index] = _flights[index].ray.enter(_view.nodes[_at[index]], _flights[index].keys);
        }
        const IndexTag tag;
        Flights none = 0;
        Flights atMostOne = 0;
        for (std::uint32_t lane = 0; lane < kInFlight; lane += kLanes) {
            const auto lanes = hn::LoadU(tag, &entered[lane]);
            none |= bitsOf(tag, lanes == hn::Zero(tag)) << lane;
            atMostOne |= bitsOf(tag, hn::And(lanes, lanes - hn::Set(tag, 1)) == hn::Zero(tag)) << lane;
        }
        for (Flights left = ~atMostOne; left != 0; left &= left - 1) {
            const std::uint32_t index = lowestLane(left);
            Flight& flight = _flights[index];
            flight.stack.putSorted(flight.size, entered[index], flight.keys, _view.nodes[_at[index]].children);
            flight.size += countOf(entered[index]);
        }
        for (Flights left = atMostOne & ~none; left != 0; left &= left - 1) {
            const std::uint32_t index = lowestLane(left);
            _at[index] = _view.nodes[_at[index]].children[lowestLane(entered[index])];
        }
        for (Flights left = ~atMostOne; left != 0; left &= left - 1) {
            Flight& flight = _flights[lowestLane(left)];
            _at[lowestLane(left)] = flight.stack[--flight.size];
        }
        return atNode & none;
    }

    /// As many rays at a time as a vector has room for. The few that may have hit are then noted one by one.
    HWY_INLINE void visitLeaves(Flights atLeaf) {
        using Test = LeafTest<BroadTag>;
        const std::uint32_t count = countOf(atLeaf);
        std::array<std::uint32_t, kInFlight + Test::kRays> indices;
        for (std::uint32_t entry = 0; entry < count; ++entry, atLeaf &= atLeaf - 1) indices[entry] = lowestLane(atLeaf);
        std::fill_n(&indices[count], Test::kRays, indices[0]);

        std::array<float, kInFlight * kLargestLeaf> keys;
        std::array<float, kInFlight * kLargestLeaf> limits;
        std::uint64_t met = 0; // a bit for each entry
        for (std::uint32_t lane = 0; lane < count * kLargestLeaf; lane += kBroadLanes) {
            const std::uint32_t first = lane / kLargestLeaf;
            Test::Rays rays;
            Test::Leaves leaves;
            for (std::size_t ray = 0; ray < Test::kRays; ++ray) {
                rays[ray] = &_flights[indices[first + ray]].ray;
                leaves[ray] = _at[indices[first + ray]];
            }
            Test test(_view, rays, leaves, kBroadLanes < kLargestLeaf ? lane % kLargestLeaf : 0);
            hn::StoreU(test.narrow(), BroadTag(), &limits[lane]);
            const std::uint32_t lanes = broadBitsOf(test.storeKeys(&keys[lane]));
            for (std::uint32_t ray = 0; ray < Test::kRays; ++ray)
                met |= std::uint64_t{(lanes >> ray * kLargestLeaf & firstLanes(kLargestLeaf)) != 0} << (first + ray);
        }

        for (auto left = static_cast<Flights>(met & ((std::uint64_t{1} << count) - 1)); left != 0; left &= left - 1) {
            const std::uint32_t index = indices[lowestLane(left)];
            const std::uint32_t lane = lowestLane(left) * kLargestLeaf;
            Flight& flight = _flights[index];
            flight.ray.setLimitKey(kBroadLanes < kLargestLeaf
                                       ? *std::min_element(&limits[lane], &limits[lane] + kLargestLeaf)
                                       : limits[lane]);
            flight.candidates.add(_at[index], &keys[lane]);
            if (flight.candidates.full()) flight.candidates.makeRoom(_mesh, flight.ray, *flight.search);
        }
    }

    HWY_INLINE void pop(Flights flights) {
        for (; flights != 0; flights &= flights - 1) {
            Flight& flight = _flights[lowestLane(flights)];
            flight.size = flight.stack.topWithin(flight.size, flight.ray.limit());
            _at[lowestLane(flights)] = flight.stack[flight.size];
        }
    }

    const TriangleMesh& _mesh;
    const MeshView _view;
    std::span<RaySearch> _waiting;
    std::array<ChildRef, kInFlight> _at{}; ///< Where each ray is; zero once it is done.
    std::array<Flight, kInFlight> _flights;
};

void findNearestCrossingsKernel(const TriangleMesh& mesh, std::span<RaySearch> searches) {
    InterleavedRays(mesh, searches).run();
}

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace osgcollide::core {

HWY_EXPORT(walkRayAmongBoxesKernel);
HWY_EXPORT(walkRayKernel);
HWY_EXPORT(findNearestCrossingKernel);
HWY_EXPORT(findNearestCrossingsKernel);

Walk wide::walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
                   FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    return mesh.empty() ? Walk::Continue : HWY_DYNAMIC_DISPATCH(walkRayKernel)(mesh, ray, limit, visit);
}

Walk wide::walkRay(const RayTree& tree, const Vec3& origin, const Vec3& direction, const double& limit,
                   FunctionRef<Walk(std::uint32_t)> visit) {
    return tree.empty() ? Walk::Continue
                        : HWY_DYNAMIC_DISPATCH(walkRayAmongBoxesKernel)(tree, origin, direction, limit, visit);
}

void wide::findNearestCrossing(const TriangleMesh& mesh, RaySearch& search) {
    if (!mesh.empty()) HWY_DYNAMIC_DISPATCH(findNearestCrossingKernel)(mesh, search);
}

void wide::findNearestCrossings(const TriangleMesh& mesh, std::span<RaySearch> searches) {
    if (!mesh.empty()) HWY_DYNAMIC_DISPATCH(findNearestCrossingsKernel)(mesh, searches);
}

} // namespace osgcollide::core
#endif
