#pragma once

#include "osgcollide/jobs/Fingerprint.h"

#include <cstdio>
#include <map>
#include <memory>

namespace osgcollide::jobs {

/// A file of finished tasks, which is only ever appended to.
///
/// Its first line is "osgcollide checkpoint 1". Entries follow, each a line with its size and digest and then that many
/// bytes of CBOR: first the job's Fingerprint, and then [task, result] for each task. Of two entries for one
/// task, the later holds.
class Checkpoint {
public:
    /// Makes the file, or takes it up again and drops an entry that was cut off. Throws, and leaves the file as it is,
    /// if it is no checkpoint, is another job's, or is in use.
    Checkpoint(std::string file, const Job& job, const Fingerprint& fingerprint);

    /// How many tasks it has results for. Ask before restoreInto.
    std::size_t storedCount() const { return _finished.size(); }
    /// Gives the job the stored results that are still current, and returns how each of those tasks ended.
    std::map<std::size_t, TaskEnd> restoreInto(Job& job);
    void add(std::size_t task, const Record& result);

private:
    /// Returns how many bytes are worth keeping.
    std::size_t read(std::string_view bytes, const Job& job, const Fingerprint& fingerprint);
    void append(const std::string& bytes);
    [[noreturn]] void fail(const std::string& cause) const;

    std::string _name;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> _file;
    std::map<std::size_t, std::string> _finished; ///< In CBOR, by task.
};

} // namespace osgcollide::jobs
