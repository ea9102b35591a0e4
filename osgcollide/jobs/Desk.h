#pragma once

#include "osgcollide/jobs/Job.h"

#include <exception>
#include <optional>

namespace osgcollide::jobs {

struct FinishedTask {
    std::size_t task;
    Record result;
};

/// Where threads get their tasks, be it in this process or on the first rank. It is safe from several threads.
class Desk {
public:
    virtual ~Desk() = default;

    /// Hands in the last task, if there was one, and gives the next, if any is left.
    virtual std::optional<std::size_t> exchange(const std::optional<FinishedTask>& last) = 0;
    /// No more tasks are given out. The first failure is kept.
    virtual void fail(std::exception_ptr failure) = 0;
};

/// Does the desk's tasks on up to `threads` threads, 0 for all cores, until it has no more.
void workAt(Desk& desk, Job& job, unsigned threads);

} // namespace osgcollide::jobs
