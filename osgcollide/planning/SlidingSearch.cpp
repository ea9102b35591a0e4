#include "osgcollide/planning/SlidingSearch.h"

#include "osgcollide/planning/Shortening.h"

namespace osgcollide::planning {
namespace {

constexpr double kStepOfRadius = 0.2;
constexpr int kStepsOfExtension = 20;
constexpr int kStepsOfConnection = 100;
/// So many extensions push a little-tried milestone at random. The rest go from the nearest toward a random pose.
constexpr double kShareOfPushes = 0.15;
/// After so many paths have proved to pass through something thin, every step is swept.
constexpr std::size_t kCutsBeforeSweeping = 12;

} // namespace

SlidingSearch::SlidingSearch(const Task& task, std::uint64_t seed)
    : _space(task.judge), _field(task), _setting{task, _space, _field, task.bounds, kStepOfRadius * _space.radius()},
      _inside(core::grown(task.bounds, 1.05 * _space.reach())), _random(seed) {
    if (task.goal) _setting.room.extend(_space.poseOf(*task.goal).position);
    _setting.room = core::grown(_setting.room, 1.5 * _space.reach() + task.judge.problem().options().clearance);
    plant();
}

void SlidingSearch::plant() {
    _sides.clear();
    _sides.push_back({std::make_unique<PoseTree>(_space.seat(), _space.radius()), {}});
    if (_setting.task.goal)
        _sides.push_back({std::make_unique<PoseTree>(_space.poseOf(*_setting.task.goal), _space.radius()), {}});
    _barren = 0;
}

FoundMoves SlidingSearch::advance(std::size_t effort, Heartbeat heartbeat) {
    for (const std::size_t end = _effort + effort; _effort < end && !isExhausted();) {
        heartbeat();
        if (FoundMoves moves = runBatch(heartbeat)) return moves;
        std::size_t milestones = 0;
        for (const Side& side : _sides) milestones += side.tree->milestones().size();
        if (_barren > 500 + 50 * milestones) {
            ++_refinements;
            _setting.step /= 2;
            plant();
        }
    }
    return std::nullopt;
}

/// The library's distributions differ between systems, so points of a ball are drawn by rejection.
SlidingSearch::Extension SlidingSearch::draw(Side& side) {
    const auto inBall = [&](auto point) {
        do {
            for (double& coordinate : point) coordinate = 2 * uniform() - 1;
        } while (point.squaredNorm() > 1 || point.squaredNorm() < 1e-3);
        return point;
    };
    Extension extension;
    if (uniform() >= kShareOfPushes) {
        extension.toward.turn = Eigen::Quaterniond(inBall(Eigen::Vector4d()).normalized());
        for (int axis = 0; axis < 3; ++axis)
            extension.toward.position[axis] = _setting.room.min()[axis] + uniform() * _setting.room.sizes()[axis];
        return extension;
    }

    const std::vector<NodeId>& milestones = side.tree->milestones();
    for (int candidate = 0; candidate < 5; ++candidate) {
        const NodeId node = milestones[_random() % milestones.size()];
        if (!side.tree->isCutOff(node) && (!extension.from || side.pushes[node] < side.pushes[*extension.from]))
            extension.from = node;
    }
    const double shiftShare = uniform();
    const Vec3 shift = shiftShare * inBall(Vec3());
    const Twist push = twistOf(shift, (1 - shiftShare) * inBall(Vec3()));
    extension.toward = _space.after((*side.tree)[extension.from.value_or(0)], 2 * _space.radius() * push.normalized());
    extension.toward.position = extension.toward.position.cwiseMax(_setting.room.min()).cwiseMin(_setting.room.max());
    return extension;
}

/// A pose becomes a milestone only if it is more than a step from all others, and poses after the last are dropped.
SlidingSearch::Branch SlidingSearch::grow(const PoseTree& tree, NodeId from, const Pose& toward, int mostSteps) const {
    const Task& task = _setting.task;
    const double step = _setting.step;
    Branch branch{from, {}, {}};
    Slider slider(_setting, tree[from]);
    Pose offered = tree[from];
    const auto offer = [&] {
        offered = branch.poses.back();
        const bool isBesideLast = !branch.milestones.empty() &&
                                  _space.twistBetween(branch.poses[branch.milestones.back()], offered).norm() < step;
        if (!isBesideLast && !tree.nearest(offered, step)) branch.milestones.push_back(branch.poses.size() - 1);
    };

    Twist left = _space.twistBetween(slider.pose(), toward);
    for (int count = 0; count < mostSteps && !branch.hasArrived; ++count) {
        const Pose before = slider.pose();
        const double distance = left.norm();
        if (!slider.slide(left * std::min(1.0, step / distance))) break;
        if (_cuts >= kCutsBeforeSweeping && !task.judge.isFree(_space.strokeBetween(before, slider.pose()), task.stage))
            break;
        branch.poses.push_back(slider.pose());
        left = _space.twistBetween(slider.pose(), toward);
        branch.hasArrived = task.goal ? left.norm() < step / 2 : !_inside.contains(slider.pose().position);
        if (_space.twistBetween(offered, slider.pose()).norm() > 2 * step) offer();
        if (distance - left.norm() < step / 100 || left.norm() < step / 2) break;
    }
    if (!branch.poses.empty()) offer();
    if (!branch.hasArrived) branch.poses.resize(branch.milestones.empty() ? 0 : branch.milestones.back() + 1);
    branch.effort = slider.effort() + 1;
    return branch;
}

void SlidingSearch::extend(std::size_t side, Extension& extension) const {
    const PoseTree& tree = *_sides[side].tree;
    const NodeId from = extension.from ? *extension.from : tree.nearest(extension.toward).value_or(0);
    extension.branch = grow(tree, from, extension.toward, kStepsOfExtension);
    if (_sides.size() == 1 || extension.branch.poses.empty()) return;
    const PoseTree& other = *_sides[1 - side].tree;
    const Pose& end = extension.branch.poses.back();
    extension.connection = grow(other, other.nearest(end).value_or(0), end, kStepsOfConnection);
}

/// Returns the branch's last node.
SlidingSearch::NodeId SlidingSearch::graft(Side& side, const Branch& branch) {
    side.effort += branch.effort;
    _effort += branch.effort;
    ++side.pushes[branch.from];
    NodeId node = branch.from;
    for (std::size_t index = 0; index < branch.poses.size(); ++index) {
        node = side.tree->add(node, branch.poses[index]);
        // Another branch of the batch may have got there first.
        if (!std::ranges::binary_search(branch.milestones, index) ||
            side.tree->nearest(branch.poses[index], _setting.step))
            continue;
        side.tree->makeMilestone(node);
        _barren = 0;
    }
    return node;
}

FoundMoves SlidingSearch::runBatch(Heartbeat heartbeat) {
    // The smaller tree grows, unless it has had far more than its share.
    const auto sizeOf = [&](std::size_t side) { return _sides[side].tree->milestones().size(); };
    std::size_t side = _sides.size() == 2 && sizeOf(1) < sizeOf(0) ? 1 : 0;
    if (_sides.size() == 2 && _sides[side].effort > 4 * _sides[1 - side].effort + 1000) side = 1 - side;

    std::vector<Extension> batch(std::clamp<std::size_t>(sizeOf(side) / 16, 2, 64));
    for (Extension& extension : batch) extension = draw(_sides[side]);
    core::Workers::current().forEach(batch.size(), 1, [&](std::size_t index) { extend(side, batch[index]); });

    for (const Extension& extension : batch) {
        ++_barren;
        std::array<NodeId, 2> ends{};
        ends[side] = graft(_sides[side], extension.branch);
        bool isThrough = extension.branch.hasArrived && !_sides[side].tree->isCutOff(ends[side]);
        if (_sides.size() == 2) {
            if (extension.branch.poses.empty()) continue;
            ends[1 - side] = graft(_sides[1 - side], extension.connection);
            isThrough = extension.connection.hasArrived && !_sides[0].tree->isCutOff(ends[0]) &&
                        !_sides[1].tree->isCutOff(ends[1]);
        }
        if (FoundMoves moves = isThrough ? finish(ends, heartbeat) : std::nullopt) return moves;
    }
    return std::nullopt;
}

/// If a step of the path is blocked, what it leads to is cut off its tree.
FoundMoves SlidingSearch::finish(const std::array<NodeId, 2>& ends, Heartbeat heartbeat) {
    const std::vector<NodeId> outward = _sides[0].tree->pathTo(ends[0]);
    std::vector<NodeId> inward;
    if (_sides.size() == 2) inward = _sides[1].tree->pathTo(ends[1]);
    std::ranges::reverse(inward);
    std::vector<Pose> path;
    path.reserve(outward.size() + inward.size());
    for (const NodeId node : outward) path.push_back((*_sides[0].tree)[node]);
    for (const NodeId node : inward) path.push_back((*_sides[1].tree)[node]);

    auto outcome = shortened(_setting, std::move(path), heartbeat);
    if (auto* moves = std::get_if<std::vector<Move>>(&outcome)) return std::move(*moves);
    const std::size_t from = std::get<BlockedStep>(outcome).from;
    if (from + 1 < outward.size()) _sides[0].tree->cutOff(outward[from + 1]);
    if (from >= outward.size()) _sides[1].tree->cutOff(inward[from - outward.size()]);
    ++_cuts;
    return std::nullopt;
}

} // namespace osgcollide::planning
