#include "osgcollide/jobs/Crew.h"

#include "osgcollide/jobs/Ledger.h"

#include <osgcollide/Error.h>

#include <thread>

namespace osgcollide::jobs {
namespace {

constexpr std::string_view kRankWord = "rank ";

std::string rankLabel(int rank) {
    return std::string(kRankWord) + std::to_string(rank);
}

/// The leader's desk, as another rank reaches it.
class RemoteDesk : public Desk {
public:
    explicit RemoteDesk(Link& link) : _link(link) {}

    Record ask(const Record& message) {
        const std::scoped_lock lock(_mutex);
        if (_failure) return {};
        _link.send(0, encoded(message));
        return decoded(_link.receive(0).bytes);
    }

    std::optional<std::size_t> exchange(const std::optional<FinishedTask>& last) override {
        const Record next = ask(last ? Record{{"task", last->task}, {"result", last->result}} : Record::object());
        return next.is_null() ? std::nullopt : std::optional(next.get<std::size_t>());
    }

    void fail(std::exception_ptr failure) override {
        const std::scoped_lock lock(_mutex);
        if (!_failure) _failure = std::move(failure);
    }

    void rethrow() const {
        if (_failure) std::rethrow_exception(_failure);
    }

private:
    Link& _link;
    std::mutex _mutex;
    std::exception_ptr _failure;
};

} // namespace

Crew::Crew(Link* link) : _link(link), _followers(link ? link->size() : 1, Follower::Busy) {
    _followers.front() = Follower::Gone;
}

bool Crew::hasFollowers() const {
    return std::any_of(_followers.begin(), _followers.end(), [](Follower one) { return one != Follower::Gone; });
}

std::pair<int, Record> Crew::listen(std::optional<int> from) {
    const Link::Message message = _link->receive(from);
    Record record = decoded(message.bytes);
    _followers[message.from] = record.contains("gone") ? Follower::Gone : Follower::Waiting;
    if (record.contains("failure")) throw Error(rankLabel(message.from) + ": " + record["failure"].get<std::string>());
    return {message.from, std::move(record)};
}

void Crew::reply(int rank, const Record& record) {
    if (_followers[rank] != Follower::Waiting) return;
    _link->send(rank, encoded(record));
    _followers[rank] = Follower::Busy;
}

void Crew::greet(const Identity& identity) {
    for (int rank = 1; rank < std::ssize(_followers); ++rank) {
        const Record hello = listen(rank).second;
        const std::optional<std::string> difference =
            hello.contains("gone") ? "the command differs" : hello.get<Identity>().differenceFrom(identity);
        if (difference) throw Error(rankLabel(rank) + " has another job than rank 0: " + *difference);
    }
}

void Crew::serve(Desk& desk) {
    for (int rank = 1; rank < std::ssize(_followers); ++rank) reply(rank, true);
    try {
        while (hasFollowers()) {
            auto [rank, message] = listen({});
            if (message.contains("gone")) continue;
            std::optional<FinishedTask> last;
            if (message.contains("task")) last = {message["task"].get<std::size_t>(), std::move(message["result"])};
            const std::optional<std::size_t> next = desk.exchange(last);
            reply(rank, next ? Record(*next) : Record());
        }
    } catch (...) {
        desk.fail(std::current_exception());
    }
}

void Crew::lead(Job& job, const std::vector<std::string>& files, const JobOptions& options) {
    std::optional<Checkpoint> checkpoint;
    if (hasFollowers() || options.checkpoint) {
        const Identity identity = Identity::of(job, files);
        greet(identity);
        if (options.checkpoint) checkpoint.emplace(*options.checkpoint, identity);
    }
    Ledger ledger(job.taskCount(), checkpoint ? &*checkpoint : nullptr);
    {
        const std::jthread server([&] { serve(ledger); });
        workAt(ledger, job, options.threads);
    }
    ledger.reduceInto(job);
}

void Crew::follow(Job& job, const std::vector<std::string>& files, unsigned threads) {
    RemoteDesk desk(*_link);
    if (desk.ask(Identity::of(job, files)).is_null()) return;
    workAt(desk, job, threads);
    desk.rethrow();
}

void Crew::carryOut(Job& job, const std::vector<std::string>& files, const JobOptions& options) {
    leads() ? lead(job, files, options) : follow(job, files, options.threads);
}

std::optional<std::string> Crew::disband(const std::optional<std::string>& failure) {
    if (!leads()) {
        Record last{{"gone", true}};
        if (failure) last["failure"] = *failure;
        _link->send(0, encoded(last));
        return std::nullopt;
    }
    for (int rank = 1; rank < std::ssize(_followers); ++rank) {
        for (reply(rank, {}); _followers[rank] != Follower::Gone; reply(rank, {}))
            _followers[rank] =
                decoded(_link->receive(rank).bytes).contains("gone") ? Follower::Gone : Follower::Waiting;
    }
    return failure && _followers.size() > 1 && !failure->starts_with(kRankWord) ? rankLabel(0) + ": " + *failure
                                                                                : failure;
}

} // namespace osgcollide::jobs
