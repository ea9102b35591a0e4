#include "osgcollide/jobs/TaskQueue.h"

#include "core/support/Workers.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace osgcollide::jobs {

/// Each thread that joins in makes one worker, and takes tasks until none is left. The first does so at once, so the
/// job finishes even if oneTBB has no other thread to spare. Making a worker may mean loading a scene, so each later
/// thread first waits until the job has lasted long enough to be worth that, and leaves if it ends sooner.
void workThrough(TaskQueue& queue, Job& job, unsigned threads) {
    const core::Workers& pool = core::Workers::upTo(threads);
    const auto workerCount = static_cast<unsigned>(std::clamp<std::size_t>(job.taskCount(), 1, pool.count()));

    std::mutex making;
    std::condition_variable ended;
    bool isOver = false;
    unsigned arrived = 0;
    pool.forEach(workerCount, 1, [&](std::size_t /*index*/) {
        try {
            std::unique_lock lock(making);
            const Seconds delay = ++arrived == 1 ? Seconds() : arrived * job.costOfWorker();
            if (ended.wait_for(lock, delay, [&] { return isOver; })) return;
            const Job::Worker work = job.makeWorker(pool.count() / workerCount);
            lock.unlock();
            for (std::optional<std::size_t> task = queue.exchange({}); task;)
                task = queue.exchange(FinishedTask{*task, work(*task)});
        } catch (...) {
            queue.fail(std::current_exception());
        }
        const std::scoped_lock lock(making);
        isOver = true;
        ended.notify_all();
    });
}

} // namespace osgcollide::jobs
