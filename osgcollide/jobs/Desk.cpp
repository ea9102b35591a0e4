#include "osgcollide/jobs/Desk.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace osgcollide::jobs {

void workAt(Desk& desk, Job& job, unsigned threads) {
    const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    threads = threads == 0 ? cores : std::min(threads, cores);
    const auto mappers = static_cast<unsigned>(std::clamp<std::size_t>(job.taskCount(), 1, threads));

    std::mutex making;
    std::condition_variable ended;
    bool isOver = false;
    const auto work = [&](Seconds delay) {
        try {
            std::unique_lock lock(making);
            if (ended.wait_for(lock, delay, [&] { return isOver; })) return;
            const Job::Mapper map = job.mapper(threads / mappers);
            lock.unlock();
            for (std::optional<std::size_t> task = desk.exchange({}); task;)
                task = desk.exchange(FinishedTask{*task, map(*task)});
        } catch (...) {
            desk.fail(std::current_exception());
        }
        const std::scoped_lock lock(making);
        isOver = true;
        ended.notify_all();
    };

    // A helper is made only once the job has lasted long enough to be worth it.
    std::vector<std::jthread> helpers;
    for (unsigned helper = 1; helper < mappers; ++helper) helpers.emplace_back(work, (1 + helper) * job.costOfMapper());
    work({});
}

} // namespace osgcollide::jobs
