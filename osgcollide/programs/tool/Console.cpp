#include "osgcollide/programs/tool/Console.h"

#include <unistd.h>

#include <iostream>
#include <map>
#include <utility>

namespace osgcollide::tool {
namespace {

std::string flagFor(const std::string& name) {
    static const std::map<std::string, std::string> kDiffering{
        {"answerOnly", "--any"},     {"chordError", "--chord-error"},  {"clearances", "--report"},
        {"impacts", "--no-impacts"}, {"inspect", "`osgcollide info`"}, {"partEvents", "--parts"},
        {"ranges", "--vary"},        {"nearMiss", "--near-miss"},      {"mapping", "--map"}};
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

LoadOptions Console::watching(LoadOptions options) {
    options.onWarning = [this](const std::string& warning) { warn(warning); };
    options.onProgress = [this](const std::string& unit, std::size_t done, std::size_t total) {
        showIfDue({unit, done, total});
    };
    return options;
}

void Console::warn(const std::string& warning) {
    wipe();
    if (_warned.insert(warning).second) std::cerr << "osgcollide: warning: " << warning << '\n';
}

void Console::show(const AnalysisProgress& progress) {
    const auto& [unit, done, total] = progress;
    if (unit != _unit) {
        wipe();
        _unit = unit;
        _nextShow = std::chrono::steady_clock::now() + kPatience;
        if (unit == "task" && done > 0)
            std::cerr << "osgcollide: resuming with " << done << " of " << total << " tasks done\n";
    }
    showIfDue(progress);
}

void Console::showIfDue(const AnalysisProgress& progress) {
    const auto& [unit, done, total] = progress;
    const auto now = std::chrono::steady_clock::now();
    if (!_onTerminal || now < _nextShow) return;
    _nextShow = now + kPatience / 5;
    _shown = true;
    std::cerr << '\r' << unit << ' ' << done << " of " << total << " (" << 100 * done / total << "%)\033[K";
}

void Console::wipe() {
    if (std::exchange(_shown, false)) std::cerr << "\r\033[K";
}

} // namespace osgcollide::tool
