#include "osgcollide/jobs/Checkpoint.h"

#include <osgcollide/Error.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <sys/file.h>
#include <utility>

namespace osgcollide::jobs {
namespace {

constexpr std::string_view kKind = "osgcollide checkpoint ";
constexpr std::string_view kFirstLine = "osgcollide checkpoint 1\n";
constexpr const char* kNoResult = "has an entry that is no task's result; delete it to begin again";

std::string headOf(std::string_view body) {
    return std::to_string(body.size()) + ' ' + std::to_string(digestOf(body)) + '\n';
}

std::string entryOf(const Record& record) {
    const std::string body = encoded(record);
    return headOf(body) + body;
}

struct Entry {
    enum class State { Whole, CutOff, Damaged };

    State state;
    std::string_view body = {};

    static Entry first(std::string_view bytes) {
        const std::size_t start = bytes.find('\n') + 1;
        if (start == 0) return {State::CutOff};
        std::size_t size = 0;
        if (!(std::istringstream(std::string(bytes.substr(0, start))) >> size)) return {State::Damaged};
        if (size > bytes.size() - start) return {State::CutOff};
        const std::string_view body = bytes.substr(start, size);
        return {bytes.starts_with(headOf(body)) ? State::Whole : State::Damaged, body};
    }
};

} // namespace

Checkpoint::Checkpoint(std::string file, const Job& job, const Fingerprint& fingerprint)
    : _name(std::move(file)), _file(nullptr, std::fclose) {
    if (std::filesystem::exists(_name) && !std::filesystem::is_regular_file(_name)) fail("is not a regular file");
    _file.reset(std::fopen(_name.c_str(), "ab"));
    if (!_file) fail(std::string("cannot be written: ") + std::strerror(errno));
    // Some shared file systems have no locks.
    if (flock(fileno(_file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) fail("is in use by another job");

    std::ifstream stream(_name, std::ios::binary);
    if (!stream) fail(std::string("cannot be read: ") + std::strerror(errno));
    const std::size_t kept = read(std::string(std::istreambuf_iterator<char>(stream), {}), job, fingerprint);
    std::filesystem::resize_file(_name, kept);
    if (kept == 0) append(std::string(kFirstLine) + entryOf(fingerprint));
}

std::size_t Checkpoint::read(std::string_view bytes, const Job& job, const Fingerprint& fingerprint) try {
    if (kFirstLine.starts_with(bytes)) return 0;
    if (!bytes.starts_with(kKind)) fail("is not a checkpoint, and will not be overwritten");
    if (!bytes.starts_with(kFirstLine))
        fail("its format version is unknown; the newest that this osgcollide reads is 1");

    std::string_view rest = bytes.substr(kFirstLine.size());
    Entry entry = Entry::first(rest);
    if (entry.state == Entry::State::CutOff) return 0;
    if (entry.state == Entry::State::Damaged) fail("is damaged at its start; delete it to begin again");
    if (const std::optional<std::string> difference =
            fingerprint.differenceFrom(decoded(entry.body).get<Fingerprint>(), job))
        fail("is the checkpoint of a different job: " + *difference);
    while (true) {
        rest = {entry.body.end(), bytes.end()};
        entry = Entry::first(rest);
        if (entry.state != Entry::State::Whole) return bytes.size() - rest.size();
        const Record record = decoded(entry.body);
        _finished[record.at(0).get<std::size_t>()] = encoded(record.at(1));
    }
} catch (const Record::exception&) {
    fail(kNoResult);
}

std::map<std::size_t, TaskEnd> Checkpoint::restoreInto(Job& job) try {
    std::map<std::size_t, TaskEnd> restored;
    for (const auto& [task, bytes] : std::exchange(_finished, {})) {
        if (task >= job.taskCount()) fail(kNoResult);
        if (const Record result = decoded(bytes); job.isCurrent(result)) restored[task] = job.restore(task, result);
    }
    return restored;
} catch (const Record::exception&) {
    fail(kNoResult);
}

void Checkpoint::add(std::size_t task, const Record& result) {
    append(entryOf(Record::array({task, result})));
}

void Checkpoint::append(const std::string& bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), _file.get()) != bytes.size() || std::fflush(_file.get()) != 0)
        fail(std::string("cannot be written: ") + std::strerror(errno));
}

void Checkpoint::fail(const std::string& cause) const {
    throw Error(_name + ": " + cause);
}

} // namespace osgcollide::jobs
