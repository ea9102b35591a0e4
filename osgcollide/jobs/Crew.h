#pragma once

#include "osgcollide/jobs/Job.h"

#include <optional>

namespace osgcollide::jobs {

class Desk;
struct Identity;

/// Carries messages between the ranks of a job. One thread uses it at a time.
class Link {
public:
    virtual ~Link() = default;

    virtual int rank() const = 0;
    virtual int size() const = 0;
    virtual void send(int to, const std::string& bytes) = 0;

    struct Message {
        int from;
        std::string bytes;
    };
    /// Waits for one, from that rank or from any.
    virtual Message receive(std::optional<int> from) = 0;
};

struct JobOptions {
    unsigned threads = 0; ///< For each rank.
    std::optional<std::string> checkpoint;
};

/// The processes that do a command. All work; the first, which *leads*, also hands out the tasks and gets the results.
///
/// Each message of another rank gets one reply, except its last, which says whether it has failed.
class Crew {
public:
    /// With no link, this process is alone.
    explicit Crew(Link* link = nullptr);

    bool leads() const { return !_link || _link->rank() == 0; }

    /// Maps all tasks and, if this process leads, reduces them. `files` are those that the job has read.
    void carryOut(Job& job, const std::vector<std::string>& files, const JobOptions& options);

    /// Every rank ends with this, whether or not it got as far as a job. It gives the one message to print, if any.
    std::optional<std::string> disband(const std::optional<std::string>& failure);

private:
    enum class Follower { Busy, Waiting, Gone };

    void lead(Job& job, const std::vector<std::string>& files, const JobOptions& options);
    void follow(Job& job, const std::vector<std::string>& files, unsigned threads);
    void greet(const Identity& identity);
    void serve(Desk& desk);
    /// The next message. It throws if that tells of a failure.
    std::pair<int, Record> listen(std::optional<int> from);
    void reply(int rank, const Record& record);
    bool hasFollowers() const;

    Link* _link;
    std::vector<Follower> _followers; ///< By rank.
};

} // namespace osgcollide::jobs
