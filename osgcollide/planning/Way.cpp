#include "osgcollide/planning/Way.h"

#include "nodevisitors/Convert.h"
#include "osgcollide/planning/PoseSpace.h"
#include "osgcollide/product/Joint.h"

namespace osgcollide::planning {
namespace {

bool isJoint(const Mover& mover) {
    return mover.is(Mobility::Kind::Slide) || mover.is(Mobility::Kind::Hinge);
}

/// `position` is a length along a slide, or degrees about a hinge.
Move jointMove(const Mover& mover, double position) {
    if (mover.is(Mobility::Kind::Slide)) return {mover.mobility.axis * position};
    return {{}, position, mover.mobility.axis, mover.mobility.pivot};
}

/// The ends that are not the seat. A hinge without limits opens by half a turn, and a slide without them has no ends.
std::vector<double> endsOf(const Mover& mover) {
    std::vector<double> ends;
    for (double end : {mover.mobility.max, mover.mobility.min}) {
        if (mover.is(Mobility::Kind::Hinge) && std::isinf(end)) end = std::copysign(180.0, end);
        if (isJoint(mover) && std::isfinite(end) && end != 0) ends.push_back(end);
    }
    return ends;
}

Move moveToGoal(const Judge& judge, const Mover& mover, const Affine& goal) {
    if (!isJoint(mover)) {
        const PoseSpace space(judge);
        return space.moveBetween(space.seat(), space.poseOf(goal));
    }
    const Joint joint(judge.problem().product(), mover.component);
    const bool isHinge = mover.is(Mobility::Kind::Hinge);
    const double middle = (mover.mobility.min + mover.mobility.max) / 2;
    const double position = joint.withinLimits(
        joint.positionOf(goal, mover.bounds.center(), std::isfinite(middle) ? osg::DegreesToRadians(middle) : 0));
    if (core::farthestMove(goal, joint.offsetAt(position), mover.bounds) > mover.size() / 1000) {
        throw Error(std::string("'") + judge.problem().options().part + "' is declared as a " +
                    (isHinge ? "hinge" : "slide") + ", which does not lead to the goal pose");
    }
    return jointMove(mover, isHinge ? osg::RadiansToDegrees(position) : position);
}

} // namespace

Bench Bench::of(std::span<const MoverId> group) const {
    Stage stage = stageOf(problem, group);
    const Box own = boundsOf(problem, stage);
    return {problem, graph, heartbeat, std::move(stage), own};
}

std::span<const DirectionId> Bench::directionsOf(MoverId mover) const {
    if (problem.goalOf(mover)) return {};
    return graph.directionsOf(mover);
}

Way Bench::pullOf(std::vector<MoverId> movers, DirectionId direction) const {
    std::ranges::sort(movers);
    Box box;
    for (const MoverId mover : movers) box.extend(problem[mover].bounds);
    const Vec3 by = exitTravel(box, graph[direction], bounds) * graph[direction];
    return {std::move(movers), {{graph::toOsg(by)}}, false, direction};
}

std::vector<Way> Bench::declaredWaysOf(MoverId mover) const {
    const Mover& own = problem[mover];
    const std::optional<Affine> goal = problem.goalOf(mover);
    if (!goal && (!isJoint(own) || (mover == problem.target() && own.is(Mobility::Kind::Hinge)))) return {};
    const Judge judge(problem, {mover});
    if (goal) return {{{mover}, {moveToGoal(judge, own, *goal)}}};

    // It stops a little short of what can never be taken out of its way.
    constexpr double kShortOfStop = 0.97;
    constexpr double kLeastOfSize = 0.02;
    std::vector<Way> ways;
    for (const double end : endsOf(own)) {
        const Stroke whole = Stroke::of({}, jointMove(own, end), own.bounds.center());
        double share = 1;
        for (const Placed& other : start) {
            if (!problem[other.id].is(Mobility::Kind::Fixed)) continue;
            if (const auto block = judge.firstBlock(whole, other)) share = std::min(share, kShortOfStop * *block);
        }
        // It stays on its slide or its hinge, which is no use to the target unless that has taken it out.
        const bool opens = mover != problem.target();
        if (share * whole.reachOf(own.bounds) > kLeastOfSize * own.size() &&
            (opens || judge.validator().isOut(whole.at(share))))
            ways.push_back({{mover}, {jointMove(own, share * end)}, opens});
    }
    const auto travelOf = [](const Way& way) { return way.moves[0].by.length() + std::abs(way.moves[0].turn); };
    std::ranges::stable_sort(ways, std::greater(), travelOf);
    return ways;
}

Stage stageOf(const Problem& problem, std::span<const MoverId> movers) {
    Stage stage;
    for (const MoverId mover : movers) stage.push_back({mover, problem[mover].bounds});
    return stage;
}

Box boundsOf(const Problem& problem, const Stage& stage) {
    constexpr int kLooks = 16;
    Box bounds;
    for (const Placed& placed : stage) {
        const Mover& mover = problem[placed.id];
        bounds.extend(mover.bounds);
        for (const double end : mover.is(Mobility::Kind::Hinge) ? endsOf(mover) : std::vector<double>()) {
            const Stroke opening = Stroke::of({}, jointMove(mover, end), mover.bounds.center());
            for (int look = 1; look <= kLooks; ++look) bounds.extend(opening.at(1.0 * look / kLooks)(mover.bounds));
        }
    }
    return core::grown(bounds, problem.options().clearance);
}

const Placed* find(const Stage& stage, MoverId mover) {
    const auto found = std::ranges::lower_bound(stage, mover, {}, &Placed::id);
    return found != stage.end() && found->id == mover ? &*found : nullptr;
}

void carryOut(const Step& step, Stage& stage) {
    const auto moves = [&](const Placed& placed) { return std::ranges::binary_search(step.way.movers, placed.id); };
    if (!step.way.opens) {
        std::erase_if(stage, moves);
        return;
    }
    for (Placed& placed : stage) {
        if (moves(placed)) placed = {placed.id, step.offsets.back()(placed.bounds), step.offsets.back()};
    }
}

} // namespace osgcollide::planning
