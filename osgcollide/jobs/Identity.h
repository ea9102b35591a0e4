#pragma once

#include "osgcollide/jobs/Job.h"

#include <optional>

namespace osgcollide::jobs {

/// The same on every machine and in every release. It tells accidents apart, not forgeries.
std::uint64_t digestOf(std::string_view bytes, std::uint64_t before = 0xcbf29ce484222325U);

/// What two processes, or two runs, must share for their results to be joined. Files count by content, not by name.
struct Identity { // NOLINT(bugprone-exception-escape): a Record that is moved or destroyed does not throw
    struct File {
        std::string name;
        bool readable = false;
        std::uint64_t digest = 0;
    };

    Record settings;
    std::vector<File> files;

    static Identity of(const Job& job, const std::vector<std::string>& files);

    /// The first setting or file that differs, in words.
    std::optional<std::string> differenceFrom(const Identity& other) const;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity::File, name, readable, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identity, settings, files)

} // namespace osgcollide::jobs
