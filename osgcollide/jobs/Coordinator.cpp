// How ranks share a job. All of them work. Rank 0 is also the coordinator, which hands out tasks and collects results.
//
// The other ranks speak only to the coordinator, and wait for its one reply to each message:
//
//   their fingerprint              -> true to begin, or null if the job is off
//   {} or {task, result}           -> the next task, or null if there is none
//   {gone} or {gone, failure}      -> the verdict, {contact} or {failure}, once all ranks have gone
//
// Every rank ends with the third, however far it got. So none is left waiting, and no message is left over for a
// later job on the same transport.

#include "osgcollide/jobs/Coordinator.h"

#include "osgcollide/jobs/Scheduler.h"

#include <thread>

namespace osgcollide::jobs {
namespace {

std::string rankLabel(int rank) {
    return "rank " + std::to_string(rank);
}

/// The scheduler, as a rank other than 0 reaches it.
class RemoteQueue : public TaskQueue {
public:
    RemoteQueue(RankTransport& transport, Job& job) : _transport(transport), _job(job) {}

    Record ask(const Record& message) {
        const std::scoped_lock lock(_mutex);
        if (_failure) return {};
        _transport.send(0, encoded(message));
        return decoded(_transport.receive(0).bytes);
    }

    std::optional<std::size_t> exchange(const std::optional<FinishedTask>& last) override {
        const Record next =
            ask(last ? Record{{"task", last->task}, {"result", _job.record(last->task)}} : Record::object());
        if (last) _job.discard(last->task);
        return next.is_null() ? std::nullopt : std::optional(next.get<std::size_t>());
    }

    std::size_t tasksLeft() override { return _job.taskCount(); }

    void fail(std::exception_ptr failure) override {
        const std::scoped_lock lock(_mutex);
        if (!_failure) _failure = std::move(failure);
    }

    void rethrow() const {
        if (_failure) std::rethrow_exception(_failure);
    }

private:
    RankTransport& _transport;
    Job& _job;
    std::mutex _mutex;
    std::exception_ptr _failure;
};

/// Rank 0's side of one job. With no transport, it is the only rank.
class Coordinator {
public:
    explicit Coordinator(RankTransport* transport)
        : _transport(transport), _ranks(transport ? transport->size() : 1, RankState::Busy) {
        _ranks.front() = RankState::Gone;
    }

    /// Returns whether anything touched.
    bool run(Job& job, const std::vector<std::string>& files, const JobOptions& options) {
        std::optional<Checkpoint> checkpoint;
        if (options.checkpoint && files.empty())
            throw Error(*options.checkpoint + ": a checkpoint needs input that is read from files");
        if (othersRemain() || options.checkpoint) {
            const Fingerprint fingerprint = Fingerprint::of(job, files);
            greet(job, fingerprint);
            if (options.checkpoint) checkpoint.emplace(*options.checkpoint, job, fingerprint);
        }
        Scheduler scheduler(job, checkpoint ? &*checkpoint : nullptr, options.monitor);
        {
            // It spends its time waiting for messages, so it is no task for the pool.
            const std::jthread server = othersRemain() ? std::jthread([&] { serve(job, scheduler); }) : std::jthread();
            workThrough(scheduler, job, options.threads);
        }
        return scheduler.finish();
    }

    /// Turns every other rank away until it has gone, and then sends them all the verdict.
    void dismiss(const Record& verdict) {
        for (int rank = 1; rank < std::ssize(_ranks); ++rank) {
            for (reply(rank, {}); _ranks[rank] != RankState::Gone; reply(rank, {})) receive(rank);
        }
        for (int rank = 1; rank < std::ssize(_ranks); ++rank) _transport->send(rank, encoded(verdict));
    }

private:
    enum class RankState { Busy, Waiting, Gone };

    bool othersRemain() const {
        return std::any_of(_ranks.begin(), _ranks.end(), [](RankState one) { return one != RankState::Gone; });
    }

    std::pair<int, Record> receive(std::optional<int> from) {
        const RankTransport::Message message = _transport->receive(from);
        Record record = decoded(message.bytes);
        _ranks.at(message.from) = record.contains("gone") ? RankState::Gone : RankState::Waiting;
        return {message.from, std::move(record)};
    }

    /// The next message. It throws if that tells of a failure.
    std::pair<int, Record> listen(std::optional<int> from) {
        auto [rank, record] = receive(from);
        if (record.contains("failure")) throw Error(rankLabel(rank) + ": " + record["failure"].get<std::string>());
        return {rank, std::move(record)};
    }

    void reply(int rank, const Record& record) {
        if (_ranks[rank] != RankState::Waiting) return;
        _transport->send(rank, encoded(record));
        _ranks[rank] = RankState::Busy;
    }

    void greet(const Job& job, const Fingerprint& fingerprint) {
        for (int rank = 1; rank < std::ssize(_ranks); ++rank) {
            const Record hello = listen(rank).second;
            const std::optional<std::string> difference =
                hello.contains("gone") ? "the command differs"
                                       : hello.get<Fingerprint>().differenceFrom(fingerprint, job);
            if (difference) throw Error(rankLabel(rank) + " has another job than rank 0: " + *difference);
        }
    }

    void serve(Job& job, TaskQueue& queue) try {
        for (int rank = 1; rank < std::ssize(_ranks); ++rank) reply(rank, true);
        while (othersRemain()) {
            const auto [rank, message] = listen({});
            if (message.contains("gone")) continue;
            std::optional<FinishedTask> last;
            if (message.contains("task")) {
                const auto task = message.at("task").get<std::size_t>();
                last = {task, job.restore(task, message.at("result"))};
            }
            const std::optional<std::size_t> next = queue.exchange(last);
            reply(rank, next ? Record(*next) : Record());
        }
    } catch (...) {
        queue.fail(std::current_exception());
    }

    RankTransport* _transport;
    std::vector<RankState> _ranks;
};

/// What a rank other than 0 does of the job.
void assist(RankTransport& transport, Job& job, const std::vector<std::string>& files, unsigned threads) {
    RemoteQueue queue(transport, job);
    if (queue.ask(Fingerprint::of(job, files)).is_null()) return;
    workThrough(queue, job, threads);
    queue.rethrow();
}

/// The last message of a rank other than 0. Returns the verdict.
Record leave(RankTransport& transport, const std::optional<std::string>& failure) {
    Record last{{"gone", true}};
    if (failure) last["failure"] = *failure;
    transport.send(0, encoded(last));
    return decoded(transport.receive(0).bytes);
}

/// For use in a handler.
std::string currentCause() try { throw; } catch (const std::bad_alloc&) {
    return "out of memory";
} catch (const std::exception& error) {
    return error.what();
} catch (...) {
    return "an exception of an unknown type";
}

} // namespace

AnalysisResult carryOut(const JobOptions& options, const JobMaker& makeJob) {
    std::vector<std::string> files;
    if (RankTransport* const transport = options.transport; transport && transport->rank() != 0) {
        try {
            assist(*transport, makeJob(files), files, options.threads);
        } catch (...) {
            leave(*transport, currentCause());
            throw;
        }
        const Record verdict = leave(*transport, {});
        if (verdict.contains("failure")) throw Error(verdict.at("failure").get<std::string>());
        return {verdict.at("contact").get<bool>(), true};
    }

    Coordinator coordinator(options.transport);
    bool contact = false;
    try {
        contact = coordinator.run(makeJob(files), files, options);
    } catch (...) {
        coordinator.dismiss({{"failure", currentCause()}});
        throw;
    }
    coordinator.dismiss({{"contact", contact}});
    return {contact, options.answerOnly};
}

} // namespace osgcollide::jobs

void osgcollide::RankTransport::abstain(const std::optional<std::string>& failure) {
    if (rank() == 0) {
        jobs::Coordinator(this).dismiss({{"failure", failure.value_or("rank 0 takes no part")}});
    } else {
        jobs::leave(*this, failure);
    }
}
