#include "osgcollide/programs/tool/Console.h"

#include <unistd.h>

#include <iostream>
#include <map>
#include <utility>

namespace osgcollide::tool {
namespace {

std::string flagFor(const std::string& name) {
    static const std::map<std::string, std::string> kDiffering{{"answerOnly", "--any"},
                                                               {"clearances", "--report"},
                                                               {"inspect", "`osgcollide info`"},
                                                               {"partEvents", "--parts"},
                                                               {"ranges", "--vary"}};
    const auto found = kDiffering.find(name);
    return found == kDiffering.end() ? "--" + name : found->second;
}

} // namespace

Console::Console() : _onTerminal(isatty(STDERR_FILENO) != 0) {}

AnalysisMonitor Console::monitor() {
    return {[this](const std::string& warning) { warn(warning); },
            [this](const AnalysisProgress& progress) {
                show(progress);
                return true;
            },
            flagFor};
}

void Console::warn(const std::string& warning) {
    wipe();
    if (_warned.insert(warning).second) std::cerr << "osgcollide: warning: " << warning << '\n';
}

void Console::show(const AnalysisProgress& progress) {
    using namespace std::chrono_literals;
    const auto& [unit, done, total] = progress;
    const auto now = std::chrono::steady_clock::now();
    if (unit != _unit) {
        wipe();
        _unit = unit;
        _nextShow = now + 500ms;
        if (unit == "task" && done > 0)
            std::cerr << "osgcollide: resuming with " << done << " of " << total << " tasks done\n";
    }
    if (!_onTerminal || now < _nextShow) return;
    _nextShow = now + 100ms;
    _shown = true;
    std::cerr << '\r' << unit << ' ' << done << " of " << total << " (" << 100 * done / total << "%)\033[K";
}

void Console::wipe() {
    if (std::exchange(_shown, false)) std::cerr << "\r\033[K";
}

} // namespace osgcollide::tool
