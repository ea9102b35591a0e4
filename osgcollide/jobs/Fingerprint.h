#pragma once

#include "osgcollide/jobs/Job.h"

#include <optional>

namespace osgcollide::jobs {

/// The same on every machine and in every release. It tells accidents apart, not forgeries.
std::uint64_t digestOf(std::string_view bytes, std::uint64_t before = 0xcbf29ce484222325U);

/// What two processes, or two runs, must share for their results to be joined. Files count by content, not by name.
struct Fingerprint { // NOLINT(bugprone-exception-escape): a Record that is moved or destroyed does not throw
    struct File {
        std::string name;
        bool readable = false;
        std::uint64_t digest = 0;
    };

    Record settings;
    std::vector<File> files;

    static Fingerprint of(const Job& job, const std::vector<std::string>& files);

    /// The first setting or file that differs, in words. One of the two fingerprints is the job's.
    std::optional<std::string> differenceFrom(const Fingerprint& other, const Job& job) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fingerprint::File, name, readable, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fingerprint, settings, files)

} // namespace osgcollide::jobs
