#pragma once

#include "osgcollide/Analysis.h"

#include <set>

namespace osgcollide::analysis {

/// What a message calls an option or a function.
inline std::string nameIn(const AnalysisMonitor& monitor, const std::string& name) {
    return monitor.translateName ? monitor.translateName(name) : name;
}

/// The texts that warnOfSkipped gives.
std::vector<std::string> warningsOf(const std::string& owner, const std::vector<Skipped>& skipped,
                                    const AnalysisMonitor& monitor);

/// Passes each distinct warning on once. Every copy of a scene finds the same ones.
class Warnings {
public:
    explicit Warnings(const AnalysisMonitor& monitor) : _monitor(monitor) {}

    void give(const std::vector<std::string>& warnings);

private:
    const AnalysisMonitor& _monitor;
    std::set<std::string> _given;
};

} // namespace osgcollide::analysis
