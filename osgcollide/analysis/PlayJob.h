#pragma once

#include "osgcollide/analysis/Player.h"
#include "osgcollide/analysis/Warnings.h"
#include "osgcollide/jobs/Job.h"

namespace osgcollide::analysis {

/// The settings that a run and a study share. A study has no trial.
jobs::Settings playSettings(const Player& player, const LoadOptions& loading, const std::optional<std::uint64_t>& trial,
                            const JobOptions& job);

/// A job whose workers each play a copy of one scene. A `Result` has a list of `warnings`.
template <class Result>
class PlayJob : public jobs::TypedJob<Result> {
public:
    using typename jobs::TypedJob<Result>::Outcome;
    using typename jobs::TypedJob<Result>::Task;

    PlayJob(const SceneSource& source, RunOptions options, const JobOptions& job, std::vector<std::string>& files)
        : _source(source), _options(std::move(options)), _job(job), _warnings(job.monitor) {
        const auto start = std::chrono::steady_clock::now();
        _first = std::make_shared<Player>(source, _options, job.monitor, &files);
        _loadTime = std::chrono::steady_clock::now() - start - _first->tables().readingTime();
        _warnings.give(_first->takeWarnings());
    }

    jobs::Seconds extraCostOfWorker() const final { return _loadTime; }

protected:
    const RunOptions& options() const { return _options; }
    const JobOptions& job() const { return _job; }
    const LoadOptions& loading() const { return _source.options; }
    /// The first worker's, so it is for use before and after the work.
    Player& firstPlayer() const { return *_first; }
    void warn(const Result& result) { _warnings.give(result.warnings); }

    /// Starts a worker's player.
    virtual void prepare(Player& player, unsigned threads) const = 0;
    virtual Outcome play(Player& player, std::size_t task, jobs::Heartbeat heartbeat) const = 0;

private:
    Task makeTask(unsigned threads) final {
        const std::shared_ptr<Player> own =
            std::exchange(_firstIsTaken, true)
                ? std::make_shared<Player>(_source, _options, _job.monitor, nullptr, _first.get())
                : _first;
        prepare(*own, threads);
        return [this, own](std::size_t task, jobs::Heartbeat heartbeat) {
            Outcome outcome = play(*own, task, heartbeat);
            if (Result* result = std::get_if<Result>(&outcome)) result->warnings = own->takeWarnings();
            return outcome;
        };
    }

    const SceneSource& _source;
    RunOptions _options;
    const JobOptions& _job;
    Warnings _warnings;
    std::shared_ptr<Player> _first;
    bool _firstIsTaken = false;
    jobs::Seconds _loadTime;
};

} // namespace osgcollide::analysis
