#include "osgcollide/planning/SlidingSearch.h"

#include "osgcollide/planning/Shortening.h"

namespace osgcollide::planning {
namespace {

constexpr double kStepOfRadius = 0.2;
constexpr int kStepsOfExtension = 20;
constexpr int kStepsOfConnection = 100;
/// So many extensions start at a little-tried milestone, and tow or push it. The rest go from the nearest milestone
/// toward a random pose.
constexpr double kShareOfTows = 0.6;
constexpr double kShareOfPushes = 0.15;
/// After so many paths have proved to pass through something thin, every step is swept.
constexpr std::size_t kCutsBeforeSweeping = 12;

} // namespace

/// Makes one branch. A pose becomes a milestone only if it is more than a step from all others, and poses after the
/// last are dropped.
class SlidingSearch::Grower {
public:
    Grower(const SlidingSearch& search, const PoseTree& tree, NodeId from)
        : _search(search), _space(search._space), _step(search._setting.step), _tree(tree),
          _slider(search._setting, tree[from]), _offered(tree[from]), _branch{from, {}, {}} {}

    Branch steer(const Pose& toward, int mostSteps) && {
        Twist left = _space.twistBetween(_slider.pose(), toward);
        for (int count = 0; count < mostSteps && !_branch.hasArrived; ++count) {
            const double distance = left.norm();
            if (!slide(left * std::min(1.0, _step / distance))) break;
            left = _space.twistBetween(_slider.pose(), toward);
            const bool isThere = left.norm() < _step / 2;
            if (_search._setting.task.goal) _branch.hasArrived = isThere;
            if (isThere || distance - left.norm() < _step / 100) break;
        }
        return finish();
    }

    /// Where the mover sticks, it is turned at random for a few steps, as a peg is to find its hole.
    Branch tow(const Tow& tow, Dice& dice) && {
        constexpr int kMostWiggles = 6;
        constexpr int kStepsOfWiggle = 4;
        // More than its due, so that the handle leads and the rest trails.
        constexpr double kLeverage = 2.5;
        const auto arm = [&] { return Vec3(_slider.pose().turn * tow.handle); };
        const auto string = [&] { return Vec3(tow.toward - _slider.pose().position - arm()); };
        int wiggles = 0;
        int turning = 0;
        Vec3 turn = Vec3::Zero();
        for (int count = 0; count < kStepsOfConnection && !_branch.hasArrived && string().norm() > _step; ++count) {
            const Vec3 pull = string();
            Twist wanted = _step * twistOf(pull, kLeverage * arm().cross(pull) / _space.radius()).normalized();
            const bool isWiggling = turning-- > 0;
            if (isWiggling) wanted = twistOf(wanted.head<3>(), _step * turn) / std::sqrt(2.0);
            if (slide(wanted) && (isWiggling || pull.norm() - string().norm() >= _step / 20)) continue;
            if (++wiggles > kMostWiggles) break;
            turn = dice.unitVector();
            turning = kStepsOfWiggle;
        }
        return finish();
    }

private:
    bool slide(const Twist& wanted) {
        const Task& task = _search._setting.task;
        const Pose before = _slider.pose();
        if (_hasPierced || !_slider.slide(wanted)) return false;
        _hasPierced = _search._cuts >= kCutsBeforeSweeping &&
                      !task.judge.isFree(_space.strokeBetween(before, _slider.pose()), task.stage);
        if (_hasPierced) return false;
        _branch.poses.push_back(_slider.pose());
        _branch.hasArrived = !task.goal && !_search._inside.contains(_slider.pose().position);
        if (_space.twistBetween(_offered, _slider.pose()).norm() > 2 * _step) offerMilestone();
        return true;
    }

    /// Free space needs fewer milestones than the surfaces do.
    void offerMilestone() {
        _offered = _branch.poses.back();
        const double spacing = _slider.isTouching() ? _step : 2 * _step;
        const bool isBesideLast =
            !_branch.milestones.empty() &&
            _space.twistBetween(_branch.poses[_branch.milestones.back()], _offered).norm() < spacing;
        if (!isBesideLast && !_tree.nearest(_offered, spacing)) _branch.milestones.push_back(_branch.poses.size() - 1);
    }

    Branch finish() {
        if (!_branch.poses.empty()) offerMilestone();
        if (!_branch.hasArrived) _branch.poses.resize(_branch.milestones.empty() ? 0 : _branch.milestones.back() + 1);
        _branch.effort = _slider.effort() + 1;
        return std::move(_branch);
    }

    const SlidingSearch& _search;
    const PoseSpace& _space;
    double _step;
    const PoseTree& _tree;
    Slider _slider;
    Pose _offered;
    Branch _branch;
    bool _hasPierced = false; ///< The slider has stepped through something thin.
};

SlidingSearch::SlidingSearch(const Task& task, std::uint64_t seed)
    : _space(task.judge), _field(task),
      _openings(task, _space), _setting{task, _space, _field, task.bounds, kStepOfRadius * _space.radius()},
      _inside(core::grown(task.bounds, 1.05 * _space.reach())), _dice(seed) {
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

SlidingSearch::Extension SlidingSearch::draw(Side& side) {
    Extension extension;
    extension.toward.turn = Eigen::Quaterniond(_dice.unitVector<4>());
    for (int axis = 0; axis < 3; ++axis)
        extension.toward.position[axis] = _setting.room.min()[axis] + _dice.uniform() * _setting.room.sizes()[axis];
    const double kind = _dice.uniform();
    if (kind >= kShareOfPushes + kShareOfTows) return extension;

    const std::vector<NodeId>& milestones = side.tree->milestones();
    for (int candidate = 0; candidate < 5; ++candidate) {
        const NodeId node = milestones[_dice.bits() % milestones.size()];
        if (!side.tree->isCutOff(node) && (!extension.from || side.pushes[node] < side.pushes[*extension.from]))
            extension.from = node;
    }
    if (kind >= kShareOfPushes) extension.towSeed = _dice.bits();
    const double shiftShare = _dice.uniform();
    const Vec3 shift = shiftShare * _dice.unitVector();
    const Twist push = twistOf(shift, (1 - shiftShare) * _dice.unitVector());
    extension.toward = _space.after((*side.tree)[extension.from.value_or(0)], 2 * _space.radius() * push.normalized());
    extension.toward.position = extension.toward.position.cwiseMax(_setting.room.min()).cwiseMin(_setting.room.max());
    return extension;
}

void SlidingSearch::extend(std::size_t side, Extension& extension) const {
    const PoseTree& tree = *_sides[side].tree;
    const NodeId from = extension.from ? *extension.from : tree.nearest(extension.toward).value_or(0);
    std::optional<Dice> dice;
    if (extension.towSeed) dice.emplace(*extension.towSeed);
    const std::optional<Tow> tow = dice ? _openings.towFrom(tree[from], *dice) : std::nullopt;
    extension.branch = dice && tow ? Grower(*this, tree, from).tow(*tow, *dice)
                                   : Grower(*this, tree, from).steer(extension.toward, kStepsOfExtension);
    if (_sides.size() == 1 || extension.branch.poses.empty()) return;
    const PoseTree& other = *_sides[1 - side].tree;
    const Pose& end = extension.branch.poses.back();
    extension.connection = Grower(*this, other, other.nearest(end).value_or(0)).steer(end, kStepsOfConnection);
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
