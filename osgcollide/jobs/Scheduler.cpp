#include "osgcollide/jobs/Scheduler.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace osgcollide::jobs {

void reportProgress(const AnalysisMonitor& monitor, const AnalysisProgress& progress) {
    if (monitor.onProgress && !monitor.onProgress(progress)) throw AnalysisCancelled("cancelled");
}

Scheduler::Scheduler(Job& job, Checkpoint* checkpoint, const AnalysisMonitor& monitor)
    : _job(job), _checkpoint(checkpoint), _monitor(monitor) {
    const std::size_t stored = checkpoint ? checkpoint->storedCount() : 0;
    const auto restored = checkpoint ? checkpoint->restoreInto(job) : std::map<std::size_t, TaskEnd>();
    if (restored.size() < stored && monitor.onWarning) {
        monitor.onWarning("resuming with a checkpoint of an earlier release, whose results lack new findings: " +
                          std::to_string(stored - restored.size()) + " of its " + std::to_string(stored) +
                          " tasks are done again");
    }
    for (const auto& [task, end] : restored) count(end);
    for (std::size_t task = 0; task < job.taskCount(); ++task) {
        if (restored.contains(task)) continue;
        if (_free.empty() || _free.back().end != task) _free.push_back({task, task, false});
        ++_free.back().end;
    }
    reportProgress(_monitor, {"task", _doneCount, job.taskCount()});
}

void Scheduler::count(TaskEnd end) {
    _settled = _settled || end == TaskEnd::SettlesJob;
    ++_doneCount;
}

std::optional<std::size_t> Scheduler::exchange(const std::optional<FinishedTask>& last) {
    const std::scoped_lock lock(_mutex);
    try {
        if (last && !_failure) {
            count(last->end);
            if (_checkpoint) _checkpoint->add(last->task, _job.record(last->task));
            reportProgress(_monitor, {"task", _doneCount, _job.taskCount()});
        }
    } catch (...) {
        _failure = std::current_exception(); // under the lock, so that no report of progress follows a cancellation
    }
    return _settled || _failure || _free.empty() ? std::nullopt : handOut(last);
}

std::size_t Scheduler::tasksLeft() {
    const std::scoped_lock lock(_mutex);
    return std::accumulate(_free.begin(), _free.end(), std::size_t{0},
                           [](std::size_t sum, const TaskRange& range) { return sum + range.end - range.begin; });
}

/// A jump to another span of frames makes all moving contacts begin anew. So each worker goes straight on while it
/// can, and then takes over the second half of the longest range that is left. One that would have to start anew
/// leaves an earlier range to the worker that is at it.
std::optional<std::size_t> Scheduler::handOut(const std::optional<FinishedTask>& last) {
    auto range = std::find_if(_free.begin(), _free.end(),
                              [&](const TaskRange& one) { return last && one.begin == last->task + 1; });
    if (range == _free.end()) {
        const auto worth = [&](const TaskRange& one) {
            return one.isBegun && last && one.begin < last->task && _job.restartsToGoBack() ? 0 : one.end - one.begin;
        };
        range = std::ranges::max_element(_free, {}, worth);
        if (worth(*range) == 0) return std::nullopt;
        if (const std::size_t middle = std::midpoint(range->begin, range->end); range->isBegun && middle > range->begin)
            range = _free.insert(range + 1, {middle, std::exchange(range->end, middle), false});
    }
    range->isBegun = true;
    const std::size_t task = range->begin++;
    if (range->begin == range->end) _free.erase(range);
    return task;
}

void Scheduler::fail(std::exception_ptr failure) {
    const std::scoped_lock lock(_mutex);
    if (!_failure) _failure = std::move(failure);
}

bool Scheduler::finish() {
    if (_failure) std::rethrow_exception(_failure);
    if (_settled) return true;
    if (_doneCount < _job.taskCount())
        throw Error("only " + std::to_string(_doneCount) + " of " + std::to_string(_job.taskCount()) +
                    " tasks were done");
    return _job.join();
}

} // namespace osgcollide::jobs
