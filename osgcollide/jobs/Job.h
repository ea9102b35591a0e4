#pragma once

#include "core/support/FunctionRef.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace osgcollide::jobs {

/// What passes between ranks, and into a checkpoint.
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

/// An option that decides a job's results.
struct Setting {      // NOLINT(bugprone-exception-escape): a Record that is moved or destroyed does not throw
    std::string name; ///< As messages call it.
    Record value;
    /// For a value that has several spellings, it gives the one by which they are compared.
    std::function<Record(const Record&)> normalised = {};
};

/// By the keys under which checkpoints store them, which therefore never change. A checkpoint that lacks a key has null
/// for it, so a new option is null when it has its default.
using Settings = std::map<std::string, Setting>;

enum class TaskEnd {
    Done,
    SettlesJob, ///< It has found the contact that a yes/no job asks for, so no other task is needed.
};

/// A task that may be long calls this now and then, so that other workers can be called in before it ends.
using Heartbeat = core::FunctionRef<void()>;

/// Work that is cut into numbered tasks. Neither the cut nor a task's result depends on who does the tasks. This is
/// the scheduler's view, which leaves the results with the job. An analysis derives from TypedJob.
class Job {
public:
    virtual ~Job() = default;

    /// All that decides the results, besides the files that were read. One of the keys is "command".
    virtual Settings settings() const = 0;
    virtual std::size_t taskCount() const = 0;

    /// One thread's way of doing tasks, which it mostly gets in a row.
    using Worker = std::function<TaskEnd(std::size_t task, Heartbeat heartbeat)>;
    /// Called by one thread at a time. The worker may use `threads` threads itself.
    virtual Worker makeWorker(unsigned threads) = 0;
    /// How much longer than the first each later worker takes to make. It is zero if workers cost next to nothing.
    virtual Seconds extraCostOfWorker() const { return {}; }
    /// Whether a worker must start anew to do a task that comes before its last.
    virtual bool restartsToGoBack() const { return false; }

    /// A finished task's result, for a checkpoint or for rank 0.
    virtual Record record(std::size_t task) const = 0;
    /// Takes such a record in place of doing the task.
    virtual TaskEnd restore(std::size_t task, const Record& stored) = 0;
    /// Asked of each result in a checkpoint. Return false for one that an earlier release wrote without a finding that
    /// is now needed, or with one that has since been corrected, and its task is done again.
    virtual bool isCurrent(const Record& /*stored*/) const { return true; }

    /// Called on rank 0 when all tasks are done. Joins their results in order, and returns whether any had a contact.
    virtual bool join() = 0;
    /// Lets a rank other than 0 free a result that it has sent.
    virtual void discard(std::size_t task) = 0;
};

/// What a task of a yes/no job gives in place of a result when it finds a contact.
struct FirstContact {};

/// A job whose tasks each give a `Result`. They stay in that type, and become Records, through nlohmann's to_json and
/// from_json, only to go into a checkpoint or to another rank. There, FirstContact is written as `true`.
template <class Result>
class TypedJob : public Job {
public:
    using Outcome = std::variant<Result, FirstContact>;
    using Task = std::function<Outcome(std::size_t task, Heartbeat heartbeat)>;

    Worker makeWorker(unsigned threads) final {
        return [this, task = makeTask(threads)](std::size_t index, Heartbeat heartbeat) {
            return keep(index, task(index, heartbeat));
        };
    }

    Record record(std::size_t task) const final {
        const Result* result = std::get_if<Result>(&_outcomes[task]);
        return result ? Record(*result) : Record(true);
    }

    TaskEnd restore(std::size_t task, const Record& stored) final {
        return keep(task, stored.is_boolean() ? Outcome(FirstContact()) : Outcome(stored.get<Result>()));
    }

    bool join() final {
        bool contact = false;
        for (Outcome& outcome : _outcomes) contact = add(std::get<Result>(std::move(outcome))) || contact;
        return contact;
    }

    void discard(std::size_t task) final { _outcomes[task] = Result(); }
    std::size_t taskCount() const final { return _outcomes.size(); }

protected:
    /// For the constructor: so many items, with `batch` in each task but the last.
    void divide(std::size_t items, std::size_t batch) {
        _items = items;
        _batch = batch;
        _outcomes.resize((items + batch - 1) / batch);
    }
    /// The task's first item, and the one after its last.
    std::pair<std::size_t, std::size_t> itemsOf(std::size_t task) const {
        return {task * _batch, std::min((task + 1) * _batch, _items)};
    }

    /// As makeWorker.
    virtual Task makeTask(unsigned threads) = 0;
    /// Takes each task's result in turn, and returns whether it has a contact.
    virtual bool add(Result result) = 0;

private:
    TaskEnd keep(std::size_t task, Outcome outcome) {
        _outcomes.at(task) = std::move(outcome);
        return std::holds_alternative<FirstContact>(_outcomes[task]) ? TaskEnd::SettlesJob : TaskEnd::Done;
    }

    std::size_t _items = 0;
    std::size_t _batch = 1;
    std::vector<Outcome> _outcomes; ///< By task. Threads write to different elements.
};

} // namespace osgcollide::jobs
