#include "osgcollide/analysis/EncounterSpan.h"
#include "osgcollide/analysis/EventLog.h"
#include "osgcollide/analysis/PlayJob.h"
#include "osgcollide/analysis/Records.h"
#include "osgcollide/jobs/Coordinator.h"
#include "osgcollide/report/RunPage.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::analysis {
namespace {

/// What happened in some frames in a row.
struct FrameSpan {
    std::vector<PlayedEvent> events;
    std::vector<PlayedImpact> impacts;
    std::vector<std::tuple<std::uint32_t, double, double>> clearances; ///< As RunResult::Clearance.
    double totalSeconds = 0;
    double worstSeconds = 0;
    std::vector<std::string> warnings;
    std::vector<PlayedEncounter> encounters;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameSpan, events, impacts, clearances, totalSeconds, worstSeconds, warnings,
                                   encounters)

/// That a vehicle touches the ground to which it is clamped is no news. Whatever it then hits there is an impact.
bool isStandingOnTerrain(const Player& player, const ContactEvent& event) {
    const std::vector<SceneObject>& objects = player.scene().objects;
    return event.type == ContactEvent::Type::Begin && player.options().impacts &&
           areClamped(objects[event.a.object.index], objects[event.b.object.index]) &&
           !clearanceOf(player.world(), {event.a.object, event.b.object}, 0);
}

/// A task is a span of frames.
class RunJob : public PlayJob<FrameSpan> {
public:
    RunJob(RunResult& result, const JobOptions& job, std::vector<std::string>& files)
        : PlayJob(result.source, result.options, job, files), _result(result), _log(result.options.partEvents),
          _keepsState(firstPlayer().sceneKeepsState()) {
        firstPlayer().choose(options().trial);
        _result.frames = firstPlayer().frameCount();
        _result.rate = firstPlayer().rate();
        _result.units = firstPlayer().scene().units;
        _result.origin = firstPlayer().scene().origin;
        // For its encounters, a span also plays some frames of its neighbours, which must stay a small share.
        const double forEncounters =
            _keepsState ? _result.frames : std::min<double>(6 * kConflictSeconds * _result.rate, _result.frames);
        divide(_result.frames, std::max({100U, _result.frames / 4096,
                                         options().play.nearMiss ? static_cast<unsigned>(forEncounters) : 0}));
    }

    jobs::Settings settings() const override {
        const bool varies = !options().play.ranges.empty();
        jobs::Settings all =
            playSettings(firstPlayer(), loading(), varies ? std::optional(options().trial) : std::nullopt, job());
        all["command"] = {"the command", "run"};
        all["--report"] = {nameIn(job().monitor, "clearances"), options().clearances};
        all["--no-impacts"] = {nameIn(job().monitor, "impacts"),
                               options().impacts ? jobs::Record() : jobs::Record(true)};
        return all;
    }

    /// Release 1.0 did not look for impacts. A contact that it found still answers a yes/no job.
    bool isCurrent(const jobs::Record& stored) const override {
        return !stored.is_object() || stored.contains("encounters");
    }

    bool restartsToGoBack() const override { return _keepsState; }

    /// For when the spans have been joined.
    void complete() {
        _result.events = std::move(_log).takeEvents();
        _result.encounters = std::move(_encounters).take();
        if (options().timings) _result.timings = _timings;
    }

private:
    void prepare(Player& player, unsigned threads) const override {
        player.choose(options().trial);
        player.start(threads, false);
        player.play(0); // all standing contacts begin here, which then counts toward the cost of a worker
    }

    Outcome play(Player& player, std::size_t task, jobs::Heartbeat heartbeat) const override {
        constexpr unsigned kMostSamples = 1000;
        FrameSpan span;
        const auto [first, end] = itemsOf(task);
        bool isAnswered = false;
        span.encounters =
            playSpan(player, static_cast<unsigned>(first), static_cast<unsigned>(end), [&](unsigned frame) {
                heartbeat();
                const World& world = player.world();
                const std::span<const ImpactEvent> impacts =
                    options().impacts ? std::span(world.impacts()) : std::span<const ImpactEvent>();
                for (const ContactEvent& event : world.events()) {
                    if (!isStandingOnTerrain(player, event)) span.events.push_back(playedEvent(event, frame));
                }
                isAnswered =
                    job().answerOnly && (!impacts.empty() || std::ranges::any_of(span.events, &PlayedEvent::begins));
                for (const ImpactEvent& impact : impacts) span.impacts.push_back(playedImpact(impact, frame));
                span.totalSeconds += world.statistics().totalSeconds;
                span.worstSeconds = std::max(span.worstSeconds, world.statistics().totalSeconds);

                const bool isSampled = frame % (1 + _result.frames / kMostSamples) == 0 || frame + 1 == _result.frames;
                if (!options().clearances || job().answerOnly || !isSampled || player.hasVehicles()) return !isAnswered;
                for (const auto& [object, time, distance] : report::RunPage::clearancesIn(world, player.timeOf(frame)))
                    span.clearances.emplace_back(object.index, time, distance);
                return true;
            });
        return isAnswered ? Outcome(jobs::FirstContact()) : Outcome(std::move(span));
    }

    bool add(FrameSpan span) override {
        warn(span);
        const std::vector<SceneObject>& objects = firstPlayer().scene().objects;
        for (const PlayedEvent& event : span.events) {
            if (event.begins || _log.hasBegun(event) ||
                !areClamped(objects.at(event.a.index), objects.at(event.b.index)))
                _log.add(event);
        }
        for (const PlayedEncounter& encounter : span.encounters) _encounters.add(encounter);
        _result.impacts.insert(_result.impacts.end(), span.impacts.begin(), span.impacts.end());
        for (const auto& [object, time, distance] : span.clearances)
            _result.clearances.push_back({object, time, distance});
        _timings.totalSeconds += span.totalSeconds;
        _timings.worstFrameSeconds = std::max(_timings.worstFrameSeconds, span.worstSeconds);
        return std::ranges::any_of(span.events, &PlayedEvent::begins) || !span.impacts.empty();
    }

    RunResult& _result;
    EventLog _log;
    EncounterList _encounters;
    bool _keepsState;
    RunResult::Timings _timings;
};

} // namespace
} // namespace osgcollide::analysis

osgcollide::RunResult osgcollide::playScene(const SceneSource& source, const RunOptions& options,
                                            const JobOptions& job) {
    RunResult result;
    result.source = source;
    result.options = options;
    result.threads = job.threads;
    std::optional<analysis::RunJob> run;
    static_cast<AnalysisResult&>(result) = jobs::carryOut(
        job, [&](std::vector<std::string>& files) -> jobs::Job& { return run.emplace(result, job, files); });
    if (run && !result.answerOnly) run->complete();
    return result;
}
