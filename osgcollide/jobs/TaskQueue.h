#pragma once

#include "osgcollide/jobs/Job.h"

#include <exception>
#include <optional>

namespace osgcollide::jobs {

/// A task whose result the job now holds.
struct FinishedTask {
    std::size_t task;
    TaskEnd end;
};

/// Where threads get their tasks, be it in this process or from rank 0. It is safe from several threads.
class TaskQueue {
public:
    virtual ~TaskQueue() = default;

    /// Hands in the last task, if there was one, and gives the next, if any is left.
    virtual std::optional<std::size_t> exchange(const std::optional<FinishedTask>& last) = 0;
    /// How many have not been given out, or more if that is not known here.
    virtual std::size_t tasksLeft() = 0;
    /// No more tasks are given out. The first failure is kept.
    virtual void fail(std::exception_ptr failure) = 0;
};

/// Does the queue's tasks on up to `threads` of the library's threads, 0 for all, until it has no more.
void workThrough(TaskQueue& queue, Job& job, unsigned threads);

} // namespace osgcollide::jobs
