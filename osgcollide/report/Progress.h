#pragma once

#include <chrono>
#include <cstddef>
#include <string>

namespace osgcollide::report {

/// A line on standard error, if that is a terminal and the work is slow. It is wiped when the work is done.
class Progress {
public:
    Progress(std::string what, std::size_t total);
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void reach(std::size_t done);

private:
    std::string _what;
    std::size_t _total;
    bool _onTerminal;
    bool _shown = false;
    std::chrono::steady_clock::time_point _next;
};

} // namespace osgcollide::report
