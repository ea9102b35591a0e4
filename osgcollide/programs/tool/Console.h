#pragma once

#include <osgcollide/Analysis.h>

#include <chrono>
#include <set>

namespace osgcollide::tool {

/// Shows an analysis's warnings and progress on standard error, and gives its options the names of their flags.
/// Progress is shown only on a terminal and for slow work, on one line that is wiped afterwards.
class Console {
public:
    Console();
    ~Console() { wipe(); }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    /// For use while this lives.
    AnalysisMonitor monitor();
    /// The same options, with their warnings and their progress shown here while this lives.
    LoadOptions watching(LoadOptions options);

private:
    void warn(const std::string& warning);
    void show(const AnalysisProgress& progress);
    void showIfDue(const AnalysisProgress& progress);
    void wipe();

    static constexpr std::chrono::milliseconds kPatience{500};

    bool _onTerminal;
    std::set<std::string> _warned;
    std::string _unit; ///< Of the last progress.
    std::chrono::steady_clock::time_point _nextShow = std::chrono::steady_clock::now() + kPatience;
    bool _shown = false;
};

} // namespace osgcollide::tool
