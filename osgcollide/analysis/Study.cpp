#include "osgcollide/Study.h"

#include "osgcollide/analysis/PlayJob.h"
#include "osgcollide/analysis/Records.h"
#include "osgcollide/analysis/StudySamples.h"
#include "osgcollide/analysis/Trial.h"
#include "osgcollide/jobs/Coordinator.h"
#include "osgcollide/report/Statistics.h"

/// A trial is stored as its collision or else as its clearance, in a list with its encounters if it has any. Its values
/// are drawn again.
template <>
struct nlohmann::adl_serializer<osgcollide::StudyTrial> {
    // NOLINTBEGIN(readability-identifier-naming)
    static void to_json(json& record, const osgcollide::StudyTrial& trial) {
        record = trial.collision ? json(*trial.collision) : json(trial.clearance);
        if (!trial.encounters.empty()) record = json::array({std::move(record), trial.encounters});
    }
    static void from_json(const json& record, osgcollide::StudyTrial& trial) {
        if (record.is_array()) record.at(1).get_to(trial.encounters);
        if (const json& outcome = record.is_array() ? record.at(0) : record; outcome.is_object()) {
            trial.collision = outcome.get<osgcollide::PlayedEvent>();
        } else {
            trial.clearance = outcome.get<double>();
        }
    }
    // NOLINTEND(readability-identifier-naming)
};

namespace osgcollide::analysis {
namespace {

struct TrialBatch {
    std::vector<StudyTrial> trials;
    std::vector<std::string> warnings;
    bool countsImpacts = true; ///< Release 1.0 stored no such key.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrialBatch, trials, warnings, countsImpacts)

RunOptions checkedPlay(const StudyOptions& options, const AnalysisMonitor& monitor) {
    constexpr std::uint64_t kMostTrials = 2'000'000;
    if (options.play.ranges.empty()) throw Error(nameIn(monitor, "ranges") + " is empty, but a study needs one");
    if (options.trials < 1 || options.trials > kMostTrials)
        throw Error(nameIn(monitor, "trials") + " must be from 1 to " + std::to_string(kMostTrials) + ", not " +
                    std::to_string(options.trials));
    return {options.play};
}

std::vector<StudyResult::PartHits> partsHitIn(const std::vector<StudyTrial>& trials) {
    std::map<std::pair<std::uint32_t, std::string>, StudyResult::PartHits> byPart;
    for (const StudyTrial& trial : trials) {
        if (!trial.collision) continue;
        for (const PlayedPart& part : {trial.collision->a, trial.collision->b})
            ++byPart.try_emplace({part.index, part.path}, StudyResult::PartHits{part}).first->second.hits;
    }
    std::vector<StudyResult::PartHits> parts;
    parts.reserve(byPart.size());
    for (const auto& [key, part] : byPart) parts.push_back(part);
    std::stable_sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.hits > b.hits; });
    return parts;
}

std::vector<std::uint64_t> worstOf(const std::vector<StudyTrial>& trials) {
    constexpr std::size_t kMostOfKind = 5;
    std::vector<std::uint64_t> worst;
    for (const bool collided : {true, false}) {
        std::vector<std::pair<double, std::uint64_t>> ranked;
        for (std::uint64_t number = 0; number < trials.size(); ++number) {
            const StudyTrial& trial = trials[number];
            if (trial.collision.has_value() == collided && std::isfinite(trial.clearance))
                ranked.emplace_back(trial.collision ? -trial.collision->closingSpeed : trial.clearance, number);
        }
        const auto end = ranked.begin() + std::min(std::ssize(ranked), std::ptrdiff_t{kMostOfKind});
        std::partial_sort(ranked.begin(), end, ranked.end());
        std::transform(ranked.begin(), end, std::back_inserter(worst), [](const auto& entry) { return entry.second; });
    }
    return worst;
}

/// A task is a few trials.
class StudyJob : public PlayJob<TrialBatch> {
public:
    StudyJob(StudyResult& result, const JobOptions& job, std::vector<std::string>& files)
        : PlayJob(result.source, checkedPlay(result.options, job.monitor), job, files), _result(result) {
        divide(result.options.trials, std::min<std::size_t>(1 + result.options.trials / 512, 32));
    }

    jobs::Settings settings() const override {
        jobs::Settings all = playSettings(firstPlayer(), loading(), std::nullopt, job());
        all["command"] = {"the command", "study"};
        all["--trials"] = {nameIn(job().monitor, "trials"), _result.options.trials};
        return all;
    }

    /// Release 1.0 missed the impacts of objects that touch, and took a new tile of the road for a collision.
    bool isCurrent(const jobs::Record& stored) const override {
        return !stored.is_object() || stored.contains("countsImpacts");
    }

    /// For when the trials have been joined.
    void complete() {
        const StudySamples samples(_result.trials);
        _result.collisions = samples.speeds.size();
        _result.probability = report::probabilityOf(_result.collisions, _result.trials.size());
        _result.clearance = report::spreadOf(samples.clearances);
        _result.closingSpeed = report::spreadOf(samples.speeds);
        _result.parts = partsHitIn(_result.trials);
        _result.worst = worstOf(_result.trials);
        const Player& player = firstPlayer();
        _result.units = player.scene().units;
        for (const auto& [a, b] : player.restingPairs()) {
            _result.resting.push_back({player.world().options(a).name, player.world().options(b).name,
                                       player.variation().varies(a.index) || player.variation().varies(b.index)});
        }
    }

private:
    void prepare(Player& player, unsigned threads) const override { player.start(threads, true); }

    Outcome play(Player& player, std::size_t task, jobs::Heartbeat heartbeat) const override {
        TrialBatch batch;
        for (auto [number, end] = itemsOf(task); number < end; ++number) {
            const StudyTrial& trial =
                batch.trials.emplace_back(playTrial(player, number, !job().answerOnly, heartbeat));
            if (job().answerOnly && trial.collision) return jobs::FirstContact();
        }
        return batch;
    }

    bool add(TrialBatch batch) override {
        warn(batch);
        if (job().answerOnly) return false;
        _result.trials.reserve(_result.options.trials);
        bool collided = false;
        for (StudyTrial& trial : batch.trials) {
            collided = collided || trial.collision;
            trial.values = firstPlayer().variation().valuesOf(_result.trials.size());
            _result.trials.push_back(std::move(trial));
        }
        return collided;
    }

    StudyResult& _result;
};

} // namespace
} // namespace osgcollide::analysis

osgcollide::StudyResult osgcollide::runStudy(const SceneSource& source, const StudyOptions& options,
                                             const JobOptions& job) {
    StudyResult result;
    result.source = source;
    result.options = options;
    std::optional<analysis::StudyJob> study;
    static_cast<AnalysisResult&>(result) = jobs::carryOut(
        job, [&](std::vector<std::string>& files) -> jobs::Job& { return study.emplace(result, job, files); });
    if (study && !result.answerOnly) study->complete();
    return result;
}
