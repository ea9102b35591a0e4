#include "osgcollide/programs/tool/Outputs.h"

#include <filesystem>

namespace osgcollide::tool {

Outputs::Outputs(const OutputRequest& request, const JobOptions& job)
    : _request(request), _job(job), _prints(!job.transport || job.transport->rank() == 0) {
    if (job.answerOnly && (request.csv || request.report))
        throw Error("--any gives only yes or no, so there is nothing for --csv or --report");
    if (request.csv == "" && request.json)
        throw Error("--csv and --json cannot both go to standard output: give --csv a file");
    if (!_prints) return;

    if (request.csv && !request.csv->empty()) _csv.emplace(*request.csv);
    if (request.report) _page.emplace(*request.report);
    const std::vector<std::pair<const char*, std::string>> files = filesByFlag();
    for (auto one = files.begin(); one != files.end(); ++one) {
        for (auto other = files.begin(); other != one; ++other) {
            if (!OutputFile(other->second).isSameAs(one->second)) continue;
            if (job.checkpoint == one->second) throw Error("--checkpoint needs a file of its own");
            throw Error(std::string(other->first) + " and " + one->first + " name the same file");
        }
        if (one->second != job.checkpoint) static_cast<void>(OutputFile(one->second));
    }
}

std::vector<std::pair<const char*, std::string>> Outputs::filesByFlag() const {
    std::vector<std::pair<const char*, std::string>> files;
    for (const auto& [flag, name] : {std::pair("--csv", _request.csv),
                                     {"--report", _request.report},
                                     {"--envelope", _request.envelope},
                                     {"--write", _request.procedure},
                                     {"--animation", _request.animation},
                                     {"--checkpoint", _job.checkpoint}}) {
        if (name && !name->empty()) files.emplace_back(flag, *name);
    }
    return files;
}

void Outputs::protect(const std::vector<std::string>& inputs) const {
    for (const auto& [flag, name] : filesByFlag()) {
        if (std::error_code absent; _prints && std::filesystem::is_regular_file(name, absent))
            static_cast<void>(OutputFile(name, inputs));
    }
}

} // namespace osgcollide::tool
