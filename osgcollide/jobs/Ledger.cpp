#include "osgcollide/jobs/Ledger.h"

#include <osgcollide/Error.h>

#include <iostream>

namespace osgcollide::jobs {

Ledger::Ledger(std::size_t taskCount, Checkpoint* checkpoint) : _checkpoint(checkpoint), _results(taskCount) {
    if (checkpoint) {
        for (auto& [task, result] : checkpoint->takeFinished()) keep(task, std::move(result));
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
    while (_next < _results.size() && !_results[_next].empty()) ++_next;
    return _settled || _failure || _next == _results.size() ? std::nullopt : std::optional(_next++);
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
