#pragma once

#include "osgcollide/planning/Openings.h"
#include "osgcollide/planning/PoseTree.h"
#include "osgcollide/planning/Slider.h"

namespace osgcollide::planning {

/// A rapidly exploring random tree whose extensions slide along what they meet, which carries them through passages
/// that random poses never fall into. To a goal it grows two trees, as RRT-Connect does.
///
/// Extensions are drawn in batches, made on all threads against the trees as they were, and added in their order. The
/// result therefore depends on the seed alone.
class SlidingSearch {
public:
    SlidingSearch(const Task& task, std::uint64_t seed);

    /// Goes on until it has tried about so many more poses.
    FoundMoves advance(std::size_t effort, Heartbeat heartbeat);
    /// Whether the trees have stopped growing, even in the finest steps.
    bool isExhausted() const { return _refinements > kMostRefinements; }

private:
    using NodeId = PoseTree::NodeId;
    static constexpr int kMostRefinements = 3;

    struct Side {
        std::unique_ptr<PoseTree> tree;
        std::map<NodeId, std::size_t> pushes; ///< How often each milestone has been extended.
        std::size_t effort = 0;
    };

    /// New poses in a row.
    struct Branch {
        NodeId from = 0;
        std::vector<Pose> poses;
        std::vector<std::size_t> milestones; ///< Among the poses.
        bool hasArrived = false;             ///< At what it went toward, or outside.
        std::size_t effort = 0;
    };

    struct Extension {
        Pose toward;
        std::optional<NodeId> from;
        std::optional<std::uint64_t> towSeed; ///< If it is to be towed through an opening, should one be seen.
        Branch branch = {};
        Branch connection = {}; ///< Of the other tree, toward the branch's end.
    };

    class Grower;

    void plant();
    Extension draw(Side& side);
    void extend(std::size_t side, Extension& extension) const;
    NodeId graft(Side& side, const Branch& branch);
    FoundMoves runBatch(Heartbeat heartbeat);
    FoundMoves finish(const std::array<NodeId, 2>& ends, Heartbeat heartbeat);

    PoseSpace _space;
    ContactField _field;
    Openings _openings;
    SlideSetting _setting;
    Box _inside; ///< The mover is out once its middle has left this.
    Dice _dice;
    std::vector<Side> _sides; ///< From the seat, and from the goal if there is one.
    std::size_t _effort = 0;
    std::size_t _barren = 0; ///< Extensions since the last that added a milestone.
    std::size_t _cuts = 0;
    int _refinements = 0;
};

} // namespace osgcollide::planning
