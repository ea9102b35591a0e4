#include "osgcollide/jobs/TaskQueue.h"

#include "core/support/Workers.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

namespace osgcollide::jobs {
namespace {

using Clock = std::chrono::steady_clock;

/// Decides when another worker is worth making.
///
/// Making one may mean loading a scene and building its trees, and the job cannot end while that goes on. So a worker
/// is made only while the tasks that are left would keep the others busy for several times as long. Their time is
/// judged by the quicker of the last two, so that one slow task does not pass for the rule.
class Staffing {
public:
    Staffing(TaskQueue& queue, const Job& job) : _queue(queue), _extraCost(job.extraCostOfWorker()) {}

    bool hasVacancy() {
        const std::scoped_lock lock(_mutex);
        return isWanted();
    }

    /// Waits until a worker is wanted. Returns false if the job ends first.
    bool awaitVacancy() {
        std::unique_lock lock(_mutex);
        while (!_isOver && !isWanted()) _ended.wait_for(lock, _cost / 4);
        return !_isOver;
    }

    void madeWorker(Seconds took) {
        const std::scoped_lock lock(_mutex);
        if (++_workers > 1) return;
        _cost = took + _extraCost;
        _started = Clock::now();
    }

    void finishedTask(Seconds took) {
        const std::scoped_lock lock(_mutex);
        _taskTime = std::min(took, std::exchange(_lastTaskTime, took));
    }

    void end() {
        const std::scoped_lock lock(_mutex);
        _isOver = true;
        _ended.notify_all();
    }

private:
    bool isWanted() const {
        constexpr double kLeastWorkInCosts = 4;
        if (_workers == 0 || _extraCost == Seconds() || _isTested) return true;
        const Seconds taskTime = _taskTime.value_or(Clock::now() - _started);
        return taskTime * _queue.tasksLeft() > kLeastWorkInCosts * _cost * _workers;
    }

    TaskQueue& _queue;
    Seconds _extraCost;
    /// A test that asks for many threads gets them for its small jobs too.
    bool _isTested = std::getenv("OSGCOLLIDE_TEST_THREADS") != nullptr;

    std::mutex _mutex;
    std::condition_variable _ended;
    bool _isOver = false;
    unsigned _workers = 0;
    Seconds _cost{};
    Clock::time_point _started;
    Seconds _lastTaskTime = Seconds::max();
    std::optional<Seconds> _taskTime;
};

} // namespace

/// Each thread that joins in makes one worker, and takes tasks until none is left. Where workers are costly, the caller
/// starts alone, and no other thread exists until one is wanted: even an idle one slows the allocator by a few percent.
void workThrough(TaskQueue& queue, Job& job, unsigned threads) {
    const core::Workers& pool = core::Workers::upTo(threads);
    const auto workerCount = static_cast<unsigned>(std::clamp<std::size_t>(job.taskCount(), 1, pool.count()));

    Staffing staffing(queue, job);
    std::mutex making;
    const auto nothing = [] {};
    // Once a task has been timed, the outlook changes only when another ends.
    const auto serve = [&](Heartbeat review) {
        try {
            std::unique_lock lock(making);
            if (!staffing.awaitVacancy()) return;
            Clock::time_point start = Clock::now();
            const Job::Worker work = job.makeWorker(pool.count() / workerCount);
            staffing.madeWorker(Clock::now() - start);
            lock.unlock();
            Heartbeat heartbeat = review;
            for (std::optional<std::size_t> task = queue.exchange({}); task; heartbeat = nothing) {
                review();
                start = Clock::now();
                const FinishedTask finished{*task, work(*task, heartbeat)};
                staffing.finishedTask(Clock::now() - start);
                task = queue.exchange(finished);
            }
        } catch (...) {
            queue.fail(std::current_exception());
        }
        staffing.end();
    };
    const auto serveOnPool = [&](unsigned count) {
        pool.forEach(count, 1, [&](std::size_t /*index*/) { serve(nothing); });
    };
    if (workerCount == 1 || job.extraCostOfWorker() == Seconds()) return serveOnPool(workerCount);

    std::jthread others;
    serve([&] {
        if (!others.joinable() && staffing.hasVacancy()) others = std::jthread(serveOnPool, workerCount - 1);
    });
}

} // namespace osgcollide::jobs
