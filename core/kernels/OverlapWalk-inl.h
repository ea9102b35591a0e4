// Traverses two wide BVHs against each other, to find the triangles that meet, or that come near each other.
//
// Work passes through typed lists that are drained in batches:
//   box pairs -> a leaf and a box -> a triangle and a node -> a triangle and a leaf -> triangle pairs.
// Two boxes take the separating-axis test (SAT) on their six face axes, since one tree's AABB is an OBB to the other. A
// triangle and a box take all 13 axes. The invariant is that every pair of triangles that is not apart is below exactly
// one item of the lists until it is tested.
//
// Items of a batch do not depend on each other, and survivors are appended without branches, so the processor overlaps
// them instead of mispredicting a recursion. When one pair is enough, the first steps follow the deepest overlap alone.
//
// A class of Tests says what "apart" means. Each Role below is the tree in whose unit coordinates the work is done:
//
//   Boxes into(Role, const Boxes&)                            bounds of the other tree's boxes, with the slack
//   Floats gap(Role, const Boxes&, const Boxes&)              positive only if they are apart; least where deepest
//   Floats slabGap(Role, const Slabs& own, const Slabs& other)    the same along the normal of its own slab
//   void project(Role, const Triangles&, TriangleProjections&, index)    sets those of the other tree's triangles
//   float slack(Role)                                         by which its boxes grow against those projections
//   Walk pairs(const TrianglePairs&)                          settles pairs of triangles

#if defined(OSGCOLLIDE_OVERLAP_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OSGCOLLIDE_OVERLAP_WALK_INL
#undef OSGCOLLIDE_OVERLAP_WALK_INL
#else
#define OSGCOLLIDE_OVERLAP_WALK_INL
#endif

#include "core/kernels/OverlapWalk.h"
#include "core/kernels/Slabs-inl.h"
#include "core/kernels/TriangleBox-inl.h"

HWY_BEFORE_NAMESPACE();
namespace osgcollide::core::HWY_NAMESPACE {

/// kLanes pairs of triangles by their leaf-order indices, of which those in `lanes` are to be tested.
struct TrianglePairs {
    const MeshView& host;
    const MeshView& guest;
    const std::uint32_t* inHost;
    const std::uint32_t* inGuest;
    LaneMask lanes;

    HWY_INLINE LeafOrderPair at(std::uint32_t lane) const {
        return {LeafOrderIndex{inHost[lane]}, LeafOrderIndex{inGuest[lane]}};
    }
};

/// The filter that wants every pair of triangles.
struct AllIds {
    static constexpr std::uint32_t kProbeSteps = 16;

    HWY_INLINE static Floats rank(Role /*role*/, std::uint32_t /*node*/, std::uint32_t /*lane*/, Floats gap) {
        return gap;
    }
    HWY_INLINE static LaneMask unwanted(Role /*role*/, std::uint32_t /*node*/) { return 0; }
    HWY_INLINE static LaneMask wanted(const std::uint32_t* /*hostIndices*/, const std::uint32_t* /*guestIndices*/,
                                      LaneMask lanes) {
        return lanes;
    }
    HWY_INLINE static bool wants(const LeafOrderPair& /*indices*/) { return true; }
};

/// Leaves out the children of one tree whose triangle ids are all above a limit, and has the lowest searched first.
struct LowIds {
    static constexpr std::uint32_t kProbeSteps = 32;

    const MeshPair& pair;
    Role ofTree;
    DetailView detail;
    unsigned shift;
    const TriangleIdPair& limit;

    static LowIds below(const TriangleIdPair& limit, const MeshPair& pair) {
        const TreeDetail* detail = pair.mesh(pair.roleOfA()).detail();
        return {pair, pair.roleOfA(), DetailView(detail), detail ? detail->idShift : 0, limit};
    }

    HWY_INLINE bool wants(const LeafOrderPair& indices) const { return pair.ids(indices) < limit; }

    HWY_INLINE LaneMask wanted(const std::uint32_t* hostIndices, const std::uint32_t* guestIndices,
                               LaneMask lanes) const {
        LaneMask low = 0;
        const std::uint32_t* indices = ofTree == Host ? hostIndices : guestIndices;
        for (std::uint32_t lane = 0; lane < kLanes; ++lane)
            low |= (pair.mesh(ofTree).idAt(LeafOrderIndex{indices[lane]}) <= limit.a ? 1U : 0U) << lane;
        return lanes & low;
    }

    HWY_INLINE Floats rank(Role role, std::uint32_t node, std::uint32_t lane, Floats gap) const {
        return role == ofTree ? loadSteps(detail[node].lowestId, lane) - all(256) : gap;
    }

    HWY_INLINE LaneMask unwanted(Role role, std::uint32_t node) const {
        if (role != ofTree) return 0;
        LaneMask above = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            above |= bitsOf(loadSteps(detail[node].lowestId, lane) > all(static_cast<float>(raw(limit.a) >> shift)))
                     << lane;
        }
        return above;
    }
};

/// With `Counting` it counts its tests, and stops once their effort passes the budget.
template <class Tests, class IdFilter = AllIds, bool Counting = false>
class OverlapWalker {
public:
    OverlapWalker(const TriangleMesh& hostMesh, const TriangleMesh& guestMesh, const UnitPoses& poses, Tests& tests,
                  const IdFilter& ids = {})
        : _tests(tests), _ids(ids), _sides{{{MeshView(hostMesh)}, {MeshView(guestMesh)}}} {
        if (const TreeDetail* host = hostMesh.detailIfCurved()) {
            const TreeDetail* guest = guestMesh.detailIfCurved();
            _bothCurved = guest != nullptr;
            _sides[Host].detail = DetailView(host);
            _sides[Guest].detail = DetailView(guest);
        }
        const double guestUnit = poses.into[Host].linear.norm() / std::sqrt(3.0);
        _sides[Host].sizeOfOther = static_cast<float>(std::clamp(guestUnit, 1e-30, 1e30));
        _sides[Guest].sizeOfOther = 1 / _sides[Host].sizeOfOther;
    }

    Walk run(Expect expect, const Portion& portion = {}) {
        if (portion.start) {
            _boxPairs.append((*portion.start)[0], (*portion.start)[1]);
        } else if (!start()) {
            return Walk::Continue;
        }
        const bool hurried = expect == Expect::FirstPair;
        for (std::uint32_t step = 0; _boxPairs.size != 0 && (step < portion.mostSteps || !portion.rest); ++step) {
            const bool probing = hurried && step < (_bothCurved ? kProbeStepsIfCurved : IdFilter::kProbeSteps);
            if (probing) {
                _bothCurved ? openDeepestFirst<true>() : openDeepestFirst<false>();
            } else {
                _bothCurved ? openBatch<true>() : openBatch<false>();
            }
            const std::uint32_t waiting = _leaves[Host].size + _leaves[Guest].size;
            if (waiting >= (probing ? 1 : (hurried ? 8 : kMostWaitingLeaves)) && drainLeaves(hurried) == Walk::Stop)
                return Walk::Stop;
            if (isOverBudget()) return Walk::Stop;
        }
        for (std::uint32_t index = 0; index < _boxPairs.size; ++index)
            portion.rest->push_back({_boxPairs.first[index], _boxPairs.second[index]});
        return drainLeaves(true);
    }

    /// Zero unless `Counting`. A node counts as eight boxes.
    const TestCounts& counts() const { return _counts; }
    void setBudget(std::uint64_t effort) { _budget = effort; }
    bool isOverBudget() const { return Counting && _counts.effort() > _budget; }

private:
    static constexpr std::uint32_t kProbeStepsIfCurved = 32;
    static constexpr std::uint32_t kBatch = 8;
    static constexpr std::uint32_t kFanOut = kBatch * kTreeWidth;
    static constexpr std::uint32_t kMostWaitingLeaves = 32;
    static constexpr std::uint32_t kTriangleBatch = 64;
    static constexpr std::uint32_t kPairBatch = 64;
    static constexpr std::uint32_t kGuestBit = 1U << 31U; ///< Marks a box pair whose first child is the guest's.

    struct Side {
        MeshView mesh;
        float sizeOfOther = 1; ///< The other tree's unit, in this one's.
        DetailView detail{nullptr};
    };

    /// Triangles of one mesh, each with a child of the other that it may meet.
    struct Candidates {
        static constexpr std::uint32_t kRoom = kTriangleBatch + kTreeWidth;

        WorkList<kTriangleBatch> list;
        std::array<std::array<float, kRoom>, 3> centre;
        std::array<std::array<float, kRoom>, 3> half;
    };

    bool start() {
        if constexpr (Counting) _counts = {.boxes = 1, .walks = 1};
        const Boxes host = childBox(_sides[Host].mesh.nodes, kRootChild);
        const Boxes guest = childBox(_sides[Guest].mesh.nodes, kRootChild);
        if (bitsOf(separation(Host, host, guest, _tests.into(Host, guest)) > zero()) != 0) return false;
        const ChildRef hostRoot = _sides[Host].mesh.child(kRootChild);
        const ChildRef guestRoot = _sides[Guest].mesh.child(kRootChild);
        if (hostRoot < 0 && guestRoot < 0) {
            for (std::uint32_t offset = 0; offset < leafSize(hostRoot); ++offset) {
                _pairs.appendWithLanes(leafFirst(hostRoot) + offset, firstLanes(leafSize(guestRoot)),
                                       leafFirst(guestRoot));
            }
        } else if (hostRoot < 0 || guestRoot < 0) {
            _leaves[hostRoot < 0 ? Host : Guest].append(kRootChild, kRootChild);
        } else {
            const bool hostLarger =
                hn::GetLane(sum(host.half)) >= hn::GetLane(sum(guest.half)) * _sides[Host].sizeOfOther;
            _boxPairs.append(hostLarger ? kRootChild : kRootChild | kGuestBit, kRootChild);
        }
        return true;
    }

    /// Positive where one of the six face axes separates a box of `role` from the other tree's box.
    HWY_INLINE Floats separation(Role role, const Boxes& own, const Boxes& other, const Boxes& otherHere) const {
        const Boxes ownThere = _tests.into(otherRole(role), own);
        return hn::Max(_tests.gap(role, own, otherHere), _tests.gap(otherRole(role), ownThere, other));
    }

    /// Tests the children of the first of a pair against the box of the second, and files the survivors so that the
    /// larger box of each new pair is opened next. If `Ranked`, the deepest overlap ends up on top.
    template <bool Ranked, bool WithSlabs>
    HWY_INLINE void open(std::uint32_t markedChild, ChildIndex otherChild) {
        const std::uint32_t mark = markedChild & kGuestBit;
        const auto role = static_cast<Role>(markedChild >> 31U);
        const Side& side = _sides[role];
        const auto nodeIndex = static_cast<std::uint32_t>(side.mesh.child(markedChild ^ mark));
        const WideNode& node = side.mesh.nodes[nodeIndex];
        const Boxes other = childBox(_sides[otherRole(role)].mesh.nodes, otherChild);
        const Boxes otherHere = _tests.into(role, other);
        const Floats otherSize = sum(other.half) * all(side.sizeOfOther);

        LaneMask apart = _ids.unwanted(role, nodeIndex);
        LaneMask larger = 0;
        [[maybe_unused]] std::array<float, kTreeWidth> gaps;
        for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
            const Boxes children = childBoxes(node, lane, zero());
            Floats gap = separation(role, children, other, otherHere);
            if constexpr (WithSlabs) {
                const Side& there = _sides[otherRole(role)];
                // Not const, or g++ keeps them in memory.
                Slabs own = side.detail.children(nodeIndex, lane, children);
                Slabs far = there.detail.child(otherChild, other);
                gap = max3(gap, _tests.slabGap(role, own, far), _tests.slabGap(otherRole(role), far, own));
            }
            apart |= bitsOf(gap > zero()) << lane;
            larger |= bitsOf(sum(children.half) >= otherSize) << lane;
            if constexpr (Ranked) store(_ids.rank(role, nodeIndex, lane, gap), &gaps[lane]);
        }
        const ChildKinds kinds = kindsOf(node);
        const ChildIndex firstChild = nodeIndex * kTreeWidth;
        const auto file = [&](LaneMask nodes) HWY_ATTR {
            _boxPairs.appendLanesWith(nodes & larger, firstChild | mark, otherChild);
            _boxPairs.appendWithLanes(otherChild | (mark ^ kGuestBit), nodes & ~larger, firstChild);
        };
        _leaves[role].appendLanesWith(kinds.leaves & ~apart, firstChild, otherChild);
        const LaneMask nodes = kinds.nodes & ~apart;
        if constexpr (Ranked) {
            const LaneMask deepest = leastAmong(gaps, nodes);
            file(nodes & ~deepest);
            file(deepest);
        } else {
            file(nodes);
        }
    }

    /// The bit of the least value among the lanes of `mask`; 0 for none.
    HWY_INLINE static LaneMask leastAmong(const std::array<float, kTreeWidth>& values, LaneMask mask) {
        // Values that matter are negative or zero, so a greater bit pattern is a lesser value.
        std::uint32_t best = 0;
        for (std::uint32_t lane = 0; lane < kTreeWidth; ++lane) {
            const std::uint32_t key = (std::bit_cast<std::uint32_t>(values[lane]) & ~7U) | lane;
            best = std::max(best, key & (0U - (mask >> lane & 1U)));
        }
        return mask & 1U << (best & 7U);
    }

    template <bool WithSlabs>
    HWY_NOINLINE void openDeepestFirst() {
        const std::uint32_t top = --_boxPairs.size;
        if constexpr (Counting) _counts.boxes += kTreeWidth;
        open<true, WithSlabs>(_boxPairs.first[top], _boxPairs.second[top]);
    }

    template <bool WithSlabs>
    HWY_NOINLINE void openBatch() {
        WorkList<kBatch> batch;
        _boxPairs.popInto(batch, kBatch);
        if constexpr (Counting) _counts.boxes += batch.size * kTreeWidth;
        for (std::uint32_t index = 0; index < batch.size; ++index)
            open<false, WithSlabs>(batch.first[index], batch.second[index]);
    }

    Walk drainLeaves(bool testAllPairs) {
        for (const Role role : {Host, Guest}) {
            while (_leaves[role].size != 0) {
                takeLeaves(role);
                cullCandidates(role);
                if (descend(role) == Walk::Stop) return Walk::Stop;
            }
        }
        return testAllPairs ? testPairs() : Walk::Continue;
    }

    /// Turns as many waiting leaves as there is room for into candidate triangles.
    HWY_INLINE void takeLeaves(Role role) {
        const MeshView& own = _sides[role].mesh;
        const WideNode* otherNodes = _sides[otherRole(role)].mesh.nodes;
        auto& leaves = _leaves[role];
        std::uint32_t count = 0;
        while (leaves.size != 0 && count + kLargestLeaf <= kTriangleBatch) {
            const ChildRef leaf = own.child(leaves.first[--leaves.size]);
            const ChildIndex otherChild = leaves.second[leaves.size];
            const Boxes box = childBox(otherNodes, otherChild);
            for (std::uint32_t lane = 0; lane < kLargestLeaf; lane += kLanes) {
#pragma GCC unroll 3
                for (int axis = 0; axis < 3; ++axis) {
                    store(box.centre[axis], &_candidates.centre[axis][count + lane]);
                    store(box.half[axis], &_candidates.half[axis][count + lane]);
                }
            }
            storeLanes(firstLanes(kLargestLeaf), leafFirst(leaf), &_candidates.list.first[count]);
            storeCopies(otherChild, &_candidates.list.second[count]);
            count += leafSize(leaf);
        }
        OSGCOLLIDE_ASSERT(_candidates.list.canHold(count));
        _candidates.list.size = count;
        if constexpr (Counting) _counts.boxes += count;
        _candidates.list.pad();
        for (int axis = 0; axis < 3; ++axis) {
            std::fill_n(&_candidates.centre[axis][count], kTreeWidth, 0.0F);
            std::fill_n(&_candidates.half[axis][count], kTreeWidth, 0.0F);
        }
    }

    /// Brings the candidates into the other tree's frame, and keeps those that meet their boxes.
    HWY_NOINLINE void cullCandidates(Role role) {
        const Floats slack = all(_tests.slack(otherRole(role)));
        const auto& [list, centre, half] = _candidates;
        for (std::uint32_t first = 0; first < list.size; first += kTreeWidth) {
            LaneMask apart = 0;
            for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
                const std::uint32_t at = first + lane;
                _tests.project(otherRole(role), _sides[role].mesh.triangles(&list.first[at]), _projections, at);
                const Boxes boxes{{load(&centre[0][at]), load(&centre[1][at]), load(&centre[2][at])},
                                  {load(&half[0][at]) + slack, load(&half[1][at]) + slack, load(&half[2][at]) + slack}};
                apart |= bitsOf(_projections.apart<false>(at, boxes)) << lane;
            }
            _descents.appendLanesWith(firstLanes(list.size - first) & ~apart, first, 0);
        }
        for (std::uint32_t index = 0; index < _descents.size; ++index)
            _descents.second[index] = list.second[_descents.first[index]];
    }

    /// Takes the surviving candidates down the other tree.
    HWY_NOINLINE Walk descend(Role role) {
        const Side& other = _sides[otherRole(role)];
        const Floats slack = all(_tests.slack(otherRole(role)));
        while (_descents.size != 0) {
            WorkList<kBatch> batch;
            _descents.popInto(batch, kBatch);
            if constexpr (Counting) _counts.boxes += batch.size * kTreeWidth;
            WorkList<kFanOut> reached;
            for (std::uint32_t index = 0; index < batch.size; ++index) {
                const std::uint32_t candidate = batch.first[index];
                const auto nodeIndex = static_cast<std::uint32_t>(other.mesh.child(batch.second[index]));
                const WideNode& node = other.mesh.nodes[nodeIndex];
                LaneMask apart = _ids.unwanted(otherRole(role), nodeIndex);
                for (std::uint32_t lane = 0; lane < kTreeWidth; lane += kLanes) {
                    apart |= bitsOf(_projections.apart<true>(candidate, childBoxes(node, lane, slack))) << lane;
                }
                const ChildKinds kinds = kindsOf(node);
                _descents.appendWithLanes(candidate, kinds.nodes & ~apart, nodeIndex * kTreeWidth);
                reached.appendWithLanes(candidate, kinds.leaves & ~apart, nodeIndex * kTreeWidth);
            }
            queuePairs(role, reached);
            if (_pairs.size >= kPairBatch && testPairs() == Walk::Stop) return Walk::Stop;
            if (isOverBudget()) return Walk::Stop;
        }
        return Walk::Continue;
    }

    HWY_INLINE void queuePairs(Role role, const WorkList<kFanOut>& reached) {
        std::uint32_t* const own = role == Host ? _pairs.first.data() : _pairs.second.data();
        std::uint32_t* const other = role == Host ? _pairs.second.data() : _pairs.first.data();
        std::uint32_t count = _pairs.size;
        for (std::uint32_t index = 0; index < reached.size; ++index) {
            const ChildRef leaf = _sides[otherRole(role)].mesh.child(reached.second[index]);
            OSGCOLLIDE_ASSERT(_pairs.canHold(count + leafSize(leaf)));
            storeCopies(_candidates.list.first[reached.first[index]], own + count);
            storeLanes(firstLanes(kLargestLeaf), leafFirst(leaf), other + count);
            count += leafSize(leaf);
        }
        _pairs.size = count;
    }

    HWY_NOINLINE Walk testPairs() {
        _pairs.pad();
        const std::uint32_t count = std::exchange(_pairs.size, 0);
        if constexpr (Counting) _counts.triangles += count;
        for (std::uint32_t first = 0; first < count; first += kLanes) {
            const LaneMask wanted =
                _ids.wanted(&_pairs.first[first], &_pairs.second[first], firstLanes(std::min(count - first, kLanes)));
            if (wanted != 0 && _tests.pairs({_sides[Host].mesh, _sides[Guest].mesh, &_pairs.first[first],
                                             &_pairs.second[first], wanted}) == Walk::Stop)
                return Walk::Stop;
        }
        return Walk::Continue;
    }

    TriangleProjections<kTriangleBatch> _projections; ///< Of the candidates.
    Tests& _tests;
    IdFilter _ids;
    std::array<Side, 2> _sides;
    TestCounts _counts;
    std::uint64_t _budget = kNoBudget;
    bool _bothCurved = false; ///< Only then do the slabs save more than they cost.

    // The capacities. `_leaves` and `_pairs` are drained at a threshold, which one batch can overshoot by its fan-out.
    // `_descents` and `_boxPairs` are popped from the end, so they stay ordered by depth and have at most kFanOut items
    // of each. The depth of a box pair is the sum of the two trees' depths.
    std::array<WorkList<kMostWaitingLeaves + kFanOut>, 2> _leaves; ///< By Role: (its leaf, the other's child)
    Candidates _candidates;
    WorkList<kPairBatch + kFanOut * kLargestLeaf> _pairs;        ///< (host, guest) in leaf order
    WorkList<kTriangleBatch + kFanOut * kDeepestTree> _descents; ///< (candidate, the other's child)
    WorkList<kFanOut * 2 * kDeepestTree> _boxPairs;              ///< (marked child to open, the other's child)
};

} // namespace osgcollide::core::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
