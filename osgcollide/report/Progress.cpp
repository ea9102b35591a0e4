#include "osgcollide/report/Progress.h"

#include <unistd.h>

#include <iostream>

namespace osgcollide::report {

using namespace std::chrono_literals;

Progress::Progress(std::string what, std::size_t total)
    : _what(std::move(what)), _total(total), _onTerminal(isatty(STDERR_FILENO) != 0),
      _next(std::chrono::steady_clock::now() + 500ms) {}

Progress::~Progress() {
    if (_shown) std::cerr << "\r\033[K";
}

void Progress::reach(std::size_t done) {
    if (!_onTerminal || std::chrono::steady_clock::now() < _next) return;
    _next = std::chrono::steady_clock::now() + 100ms;
    _shown = true;
    std::cerr << '\r' << _what << ' ' << done << " of " << _total << " (" << 100 * done / _total << "%)\033[K";
}

} // namespace osgcollide::report
