#pragma once

#include "osgcollide/jobs/Checkpoint.h"
#include "osgcollide/jobs/Desk.h"
#include "osgcollide/report/Progress.h"

#include <mutex>

namespace osgcollide::jobs {

/// The one desk that knows which tasks are done, and keeps their results.
class Ledger : public Desk {
public:
    /// The checkpoint may be null.
    Ledger(std::size_t taskCount, Checkpoint* checkpoint);

    std::optional<std::size_t> exchange(const std::optional<FinishedTask>& last) override;
    void fail(std::exception_ptr failure) override;

    /// Once all work has stopped. Throws the failure if there was one, and never reduces a part for the whole.
    void reduceInto(Job& job);

private:
    /// Tasks that have not been handed out.
    struct Stretch {
        std::size_t begin;
        std::size_t end;
        bool isBegun; ///< Someone is doing the task before it.
    };

    void keep(std::size_t task, std::string result);
    std::size_t handOut(const std::optional<FinishedTask>& last);

    std::mutex _mutex;
    Checkpoint* _checkpoint;
    std::vector<std::string> _results; ///< Encoded; empty until the task is done.
    std::vector<Stretch> _free;
    std::size_t _doneCount = 0;
    bool _settled = false;
    std::exception_ptr _failure;
    std::optional<report::Progress> _progress;
};

} // namespace osgcollide::jobs
