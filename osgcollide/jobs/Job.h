#pragma once

#include <nlohmann/json.hpp>

#include <chrono>
#include <functional>
#include <string>

namespace osgcollide::jobs {

/// What passes between threads, between ranks, and into a checkpoint.
using Record = nlohmann::json;

/// Doubles and names keep their every bit.
inline std::string encoded(const Record& record) {
    std::string bytes;
    Record::to_cbor(record, bytes);
    return bytes;
}

inline Record decoded(std::string_view bytes) {
    return Record::from_cbor(bytes);
}

using Seconds = std::chrono::duration<double>;

/// Work that is cut into numbered tasks. Neither the cut nor a task's result depends on who does the tasks.
class Job {
public:
    virtual ~Job() = default;

    /// All that decides the results, besides the files that were read.
    virtual Record settings() const = 0;
    virtual std::size_t taskCount() const = 0;

    /// One thread's way of doing tasks, which it mostly gets in a row. A result of `true` is the "yes" of a yes/no job:
    /// it ends the job, and no other result is reduced.
    using Mapper = std::function<Record(std::size_t task)>;
    /// Called by one thread at a time. The mapper may use `threads` threads itself.
    virtual Mapper mapper(unsigned threads) = 0;
    /// How long each mapper after the first takes to make.
    virtual Seconds costOfMapper() const { return {}; }

    /// Takes each task's result, in their order.
    virtual void reduce(const Record& result) = 0;
};

} // namespace osgcollide::jobs
