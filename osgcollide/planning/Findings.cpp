#include "osgcollide/planning/Findings.h"

#include "nodevisitors/Convert.h"

namespace osgcollide::planning {
namespace {

/// Whether any of the stage's movers is in the way.
bool obstructs(const Stage& stage, const Bench& bench, const Way& way) {
    const Judge judge(bench.problem, way.movers);
    const std::vector<Stroke> strokes = judge.strokesOf(way.moves);
    const auto isSeen = [&](const Placed& other) {
        if (way.direction && way.movers.size() == 1) return bench.graph.blocks(other, way.movers[0], *way.direction);
        return std::ranges::any_of(strokes, [&](const Stroke& one) { return judge.interferesSomewhere(one, other); });
    };
    return std::ranges::any_of(stage, isSeen) || !judge.blockersOf(strokes, stage).empty();
}

/// The steps that each must follow, without those that follow from the others.
class Precedence {
public:
    Precedence(const Bench& bench, std::span<const Step> steps) : _bench(bench), _steps(steps) {}

    /// For each step in turn.
    std::vector<std::size_t> next() {
        const std::size_t index = _implied.size();
        std::vector<bool> implied(index);
        std::vector<std::size_t> direct;
        for (std::size_t earlier = index; earlier-- > 0;) {
            if (implied[earlier] || !mustPrecede(earlier, _steps[index])) continue;
            direct.insert(direct.begin(), earlier);
            for (std::size_t before = 0; before < earlier; ++before)
                implied[before] = implied[before] || _implied[earlier][before];
            implied[earlier] = true;
        }
        _implied.push_back(std::move(implied));
        return direct;
    }

private:
    bool mustPrecede(std::size_t index, const Step& later) const {
        const Step& earlier = _steps[index];
        if (earlier.from != later.from) return later.from == index;
        if (obstructs(stageOf(_bench.problem, earlier.way.movers), _bench, later.way)) return true;
        if (!later.way.opens) return false;
        Stage opened = stageOf(_bench.problem, later.way.movers);
        carryOut(later, opened);
        return obstructs(opened, _bench, earlier.way);
    }

    const Bench& _bench;
    std::span<const Step> _steps;
    std::vector<std::vector<bool>> _implied;
};

/// Names the first part that is nearer than the clearance as assembled, and is no seat.
void remarkOnClearance(const Judge& judge, const Stage& stage, std::vector<std::string>& remarks) {
    const Problem& problem = judge.problem();
    const Breakdown& parts = problem.product().breakdown();
    const double clearance = problem.options().clearance;
    if (clearance == 0) return;
    for (const MovingPair& pair : judge.validator().pairsAlong(Stroke::shift({}, Vec3::Zero()), clearance)) {
        const auto holdsOther = [&](const Placed& placed) {
            return std::ranges::binary_search(problem[placed.id].parts, pair.other);
        };
        if (problem.gapOf(pair).value_or(clearance) >= clearance || std::ranges::none_of(stage, holdsOther)) continue;
        remarks.push_back(std::string("'") + parts[pair.by].name + "' is within the clearance of '" +
                          parts[pair.other].name + "' at rest, so it only keeps from coming nearer");
        return;
    }
}

/// The assembly of which the movers are all that is left, or else the largest of them.
ComponentId namesakeOf(const Judge& judge, const Stage& stage) {
    const Problem& problem = judge.problem();
    const Breakdown& parts = problem.product().breakdown();
    const ComponentId largest = problem[problem.largestOf(judge.movers())].component;
    for (ComponentId assembly = largest; assembly != 0; assembly = parts[assembly].assembly) {
        const auto agrees = [&](const Placed& placed) {
            return judge.moves(placed.id) == parts.isIn(problem[placed.id].component, assembly);
        };
        if (std::ranges::all_of(stage, agrees)) return assembly;
    }
    return largest;
}

struct BlockedPull {
    Way way;
    std::vector<std::pair<double, MoverId>> blocks; ///< By their times.
};

/// The least blocked comes first, and those that something fixed blocks come last.
std::vector<BlockedPull> blockedPullsOf(const Bench& bench, MoverId mover, const Stage& stage) {
    constexpr std::size_t kMostPulls = 12;
    std::vector<BlockedPull> pulls;
    for (Way& way : bench.declaredWaysOf(mover)) pulls.push_back({std::move(way), {}});
    for (const DirectionId direction : bench.directionsOf(mover)) {
        if (pulls.size() < kMostPulls) pulls.push_back({bench.pullOf({mover}, direction), {}});
    }

    const Judge judge(bench.problem, {mover});
    core::Workers::current().forEach(pulls.size(), 1, [&](std::size_t index) {
        const Stroke stroke = judge.strokesOf(pulls[index].way.moves).front();
        for (const Placed& other : stage) {
            const std::optional<double> time = other.id == mover ? std::nullopt : judge.firstBlock(stroke, other);
            if (time) pulls[index].blocks.emplace_back(*time, other.id);
        }
        std::ranges::sort(pulls[index].blocks);
    });
    std::erase_if(pulls, [](const BlockedPull& pull) { return pull.blocks.empty(); });
    std::ranges::stable_sort(pulls, {}, [&](const BlockedPull& pull) {
        const auto isFixed = [&](const auto& block) { return bench.problem[block.second].is(Mobility::Kind::Fixed); };
        return std::pair(std::ranges::any_of(pull.blocks, isFixed), pull.blocks.size());
    });
    return pulls;
}

} // namespace

void describeSteps(const Bench& whole, std::span<const Step> steps, PlanResult& result) {
    const Problem& problem = whole.problem;
    result.procedure.tolerance = problem.options().tolerance;
    result.procedure.clearance = problem.options().clearance;
    result.procedure.without = problem.without();

    Precedence precedence(whole, steps);
    Stage stage = whole.start;
    std::optional<std::size_t> from;
    for (const Step& step : steps) {
        if (step.from && step.from != std::exchange(from, step.from))
            stage = stageOf(problem, steps[*step.from].way.movers);
        const Judge judge(problem, step.way.movers);
        result.procedure.steps.push_back({namesakeOf(judge, stage), judge.validator().parts(),
                                          step.way.opens ? ProcedureStep::Action::Open : ProcedureStep::Action::Remove,
                                          step.from, precedence.next(), step.way.moves});
        CheckedPath& path = result.paths.emplace_back(CheckedPath{{}, judge.interferences(stage)});
        for (const Affine& offset : step.offsets) path.offsets.push_back(graph::toOsg(offset));
        remarkOnClearance(judge, stage, result.remarks);
        carryOut(step, stage);
    }
}

Impasse impasseOf(const Bench& bench, MoverId mover, std::span<const Step> steps) {
    Stage stage = bench.start;
    for (const Step& step : steps) carryOut(step, stage);
    const std::vector<BlockedPull> pulls = blockedPullsOf(bench, mover, stage);
    Impasse impasse;
    for (const BlockedPull& pull : pulls) {
        for (std::size_t index = 0; index < (&pull == pulls.data() ? pull.blocks.size() : 1); ++index)
            impasse.blockers.push_back(pull.blocks[index].second);
    }

    Precedence precedence(bench, steps);
    std::vector<std::vector<std::size_t>> after(steps.size());
    for (std::vector<std::size_t>& earlier : after) earlier = precedence.next();
    std::vector<bool> bears(steps.size());
    for (std::size_t index = steps.size(); index-- > 0;) {
        const Stage moved = stageOf(bench.problem, steps[index].way.movers);
        const Box around = core::grown(bench.problem[mover].bounds, bench.problem[mover].size() / 10);
        const bool isNeighbour =
            std::ranges::any_of(moved, [&](const Placed& one) { return core::overlap(one.bounds, around); });
        const auto isCleared = [&](const BlockedPull& pull) {
            return (isNeighbour || &pull == pulls.data()) && obstructs(moved, bench, pull.way);
        };
        if (!bears[index] && std::ranges::none_of(pulls, isCleared)) continue;
        for (const std::size_t earlier : after[index]) bears[earlier] = true;
        impasse.steps.insert(impasse.steps.begin(), steps[index]);
    }
    return impasse;
}

} // namespace osgcollide::planning
