#pragma once

#include "osgcollide/programs/tool/Commands.h"

#include <osgcollide/OutputFile.h>
#include <osgcollide/Report.h>

namespace osgcollide::tool {

/// Where an analysis's result goes.
class Outputs {
public:
    /// Checks the files before the work is done. A rank other than 0 has none, and prints nothing.
    Outputs(const OutputRequest& request, const JobOptions& job);

    /// Throws if an output or the checkpoint is one of these.
    void protect(const std::vector<std::string>& inputs) const;

    /// Calls `load` with the options, and protects the files that it reads.
    template <class Load>
    auto protecting(const LoadOptions& options, const Load& load) const {
        std::vector<std::string> files;
        LoadOptions listing = options;
        listing.onFile = [&](const std::string& file) { options.onFile(files.emplace_back(file)); };
        auto loaded = load(listing);
        protect(files);
        return loaded;
    }

    /// Writes the files. Only the forms that were asked for are made.
    template <class Result>
    Outcome deliver(const Result& result) const {
        if (!_prints) return {};
        if (_page) _page->write(toHtml(result, _job.monitor));
        if (_csv) _csv->writeCsv(toCsv(result));
        Outcome outcome{_request.csv == "" ? toCsv(result) : (_request.json ? toJson(result) : toText(result))};
        if constexpr (std::is_base_of_v<AnalysisResult, Result>) outcome.contact = result.contact;
        return outcome;
    }

private:
    std::vector<std::pair<const char*, std::string>> filesByFlag() const;

    const OutputRequest& _request;
    const JobOptions& _job;
    bool _prints;
    std::optional<OutputFile> _csv;
    std::optional<OutputFile> _page;
};

} // namespace osgcollide::tool
