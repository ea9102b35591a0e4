#pragma once

#include "osgcollide/analysis/Warnings.h"
#include "osgcollide/jobs/Job.h"

namespace osgcollide::analysis {

/// The options with which an analysis loads its source.
inline LoadOptions loadingFor(LoadOptions options, const AnalysisMonitor& monitor,
                              std::function<void(const std::string&)> onFile) {
    options.textures = false;
    options.onFile = std::move(onFile);
    options.onWarning = monitor.onWarning;
    return options;
}

/// Adds those of the options that change the findings. Each is null by default, as it is in older checkpoints.
inline jobs::Settings withLoading(jobs::Settings settings, const LoadOptions& options, const AnalysisMonitor& monitor) {
    settings["--convert"] = {nameIn(monitor, "convert"), options.convert ? jobs::Record(true) : jobs::Record()};
    settings["--chord-error"] = {nameIn(monitor, "chordError"),
                                 options.chordError ? jobs::Record(*options.chordError) : jobs::Record()};
    return settings;
}

} // namespace osgcollide::analysis
