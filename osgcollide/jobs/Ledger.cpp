#include "osgcollide/jobs/Ledger.h"

#include <osgcollide/Error.h>

#include <algorithm>
#include <iostream>
#include <numeric>

namespace osgcollide::jobs {

Ledger::Ledger(std::size_t taskCount, Checkpoint* checkpoint) : _checkpoint(checkpoint), _results(taskCount) {
    if (checkpoint) {
        for (auto& [task, result] : checkpoint->takeFinished()) keep(task, std::move(result));
    }
    for (std::size_t task = 0; task < taskCount; ++task) {
        if (!_results[task].empty()) continue;
        if (_free.empty() || _free.back().end != task) _free.push_back({task, task, false});
        ++_free.back().end;
    }
    if (_doneCount > 0)
        std::cerr << "osgcollide: resuming with " << _doneCount << " of " << taskCount << " tasks done\n";
    _progress.emplace("task", taskCount);
}

void Ledger::keep(std::size_t task, std::string result) {
    _settled = _settled || result == encoded(true);
    _results.at(task) = std::move(result);
    ++_doneCount;
}

std::optional<std::size_t> Ledger::exchange(const std::optional<FinishedTask>& last) {
    const std::scoped_lock lock(_mutex);
    if (last && !_failure) {
        keep(last->task, encoded(last->result));
        if (_checkpoint) _checkpoint->add(last->task, last->result);
        _progress->reach(_doneCount);
    }
    return _settled || _failure || _free.empty() ? std::nullopt : std::optional(handOut(last));
}

/// A jump to another span of frames makes all standing contacts begin anew. So each worker goes straight on while it
/// can, and then takes over the second half of the longest stretch.
std::size_t Ledger::handOut(const std::optional<FinishedTask>& last) {
    auto stretch = std::find_if(_free.begin(), _free.end(),
                                [&](const Stretch& one) { return last && one.begin == last->task + 1; });
    if (stretch == _free.end()) {
        stretch = std::max_element(_free.begin(), _free.end(), [](const Stretch& a, const Stretch& b) {
            return a.end - a.begin < b.end - b.begin;
        });
        if (const std::size_t middle = std::midpoint(stretch->begin, stretch->end);
            stretch->isBegun && middle > stretch->begin)
            stretch = _free.insert(stretch + 1, {middle, std::exchange(stretch->end, middle), false});
    }
    stretch->isBegun = true;
    const std::size_t task = stretch->begin++;
    if (stretch->begin == stretch->end) _free.erase(stretch);
    return task;
}

void Ledger::fail(std::exception_ptr failure) {
    const std::scoped_lock lock(_mutex);
    if (!_failure) _failure = std::move(failure);
}

void Ledger::reduceInto(Job& job) {
    _progress.reset();
    if (_failure) std::rethrow_exception(_failure);
    if (_settled) return job.reduce(true);
    if (_doneCount < _results.size())
        throw Error("only " + std::to_string(_doneCount) + " of " + std::to_string(_results.size()) +
                    " tasks were done");
    for (std::string& result : _results) job.reduce(decoded(std::exchange(result, {})));
}

} // namespace osgcollide::jobs
