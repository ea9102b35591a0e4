#include "osgcollide/analysis/Warnings.h"

#include "osgcollide/detail/ForPrograms.h"

namespace osgcollide {

std::vector<std::string> analysis::warningsOf(const std::string& owner, const std::vector<Skipped>& skipped,
                                              const AnalysisMonitor& monitor) {
    constexpr std::size_t kMostListed = 10;
    std::vector<std::string> warnings;
    for (std::size_t index = 0; index < std::min(skipped.size(), kMostListed); ++index) {
        const Skipped& skip = skipped[index];
        warnings.push_back(owner + (skip.path.empty() ? "" : ", in '" + skip.path + "'") + ": left out " +
                           std::to_string(skip.count) + " x " + skip.reason);
    }
    if (skipped.size() > kMostListed)
        warnings.push_back(owner + ": " + std::to_string(skipped.size() - kMostListed) + " more; " +
                           nameIn(monitor, "inspect") + " lists all");
    return warnings;
}

void analysis::Warnings::give(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        if (_monitor.onWarning && _given.insert(warning).second) _monitor.onWarning(warning);
    }
}

void warnOfSkipped(const std::string& owner, const std::vector<Skipped>& skipped, const AnalysisMonitor& monitor) {
    analysis::Warnings(monitor).give(analysis::warningsOf(owner, skipped, monitor));
}

} // namespace osgcollide
