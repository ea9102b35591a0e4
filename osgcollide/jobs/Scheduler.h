#pragma once

#include "osgcollide/Analysis.h"
#include "osgcollide/jobs/Checkpoint.h"
#include "osgcollide/jobs/TaskQueue.h"

#include <mutex>

namespace osgcollide::jobs {

/// Throws AnalysisCancelled if the monitor asks for that.
void reportProgress(const AnalysisMonitor& monitor, const AnalysisProgress& progress);

/// The queue on rank 0. It alone knows which tasks are done, writes the checkpoint, and reports progress.
class Scheduler : public TaskQueue {
public:
    /// The checkpoint may be null.
    Scheduler(Job& job, Checkpoint* checkpoint, const AnalysisMonitor& monitor);

    std::optional<std::size_t> exchange(const std::optional<FinishedTask>& last) override;
    std::size_t tasksLeft() override;
    void fail(std::exception_ptr failure) override;

    /// For when all work has stopped. Throws the failure if there was one, so that part of the results never passes for
    /// the whole. Otherwise it has the job join them, unless a task has settled it, and says whether anything touched.
    bool finish();

private:
    /// Tasks that have not been handed out.
    struct TaskRange {
        std::size_t begin;
        std::size_t end;
        bool isBegun; ///< Someone is doing the task before it.
    };

    void count(TaskEnd end);
    std::optional<std::size_t> handOut(const std::optional<FinishedTask>& last);

    std::mutex _mutex;
    Job& _job;
    Checkpoint* _checkpoint;
    const AnalysisMonitor& _monitor;
    std::vector<TaskRange> _free;
    std::size_t _doneCount = 0;
    bool _settled = false;
    std::exception_ptr _failure;
};

} // namespace osgcollide::jobs
