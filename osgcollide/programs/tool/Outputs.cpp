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
    if (_csv && request.report && _csv->isSameAs(*request.report)) throw Error("--csv and --report name the same file");
    if (job.checkpoint && ((_csv && _csv->isSameAs(*job.checkpoint)) || (_page && _page->isSameAs(*job.checkpoint))))
        throw Error("--checkpoint needs a file of its own");
}

void Outputs::protect(const std::vector<std::string>& inputs) const {
    for (const std::optional<std::string>& name : {_request.csv, _request.report, _job.checkpoint}) {
        if (std::error_code absent; _prints && name && std::filesystem::is_regular_file(*name, absent))
            static_cast<void>(OutputFile(*name, inputs));
    }
}

} // namespace osgcollide::tool
