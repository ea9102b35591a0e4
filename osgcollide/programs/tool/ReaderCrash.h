#pragma once

#include <csignal>
#include <string>
#include <vector>

namespace osgcollide::tool {

/// While it lives, a crash on this thread ends the program with status 2 and the file's name. The readers of OSG and
/// Assimp crash on some damaged files, and overflow the stack on some deeply nested ones. One may live at a time.
class ReaderCrashReport {
public:
    explicit ReaderCrashReport(const std::string& file);
    ~ReaderCrashReport();
    ReaderCrashReport(const ReaderCrashReport&) = delete;
    ReaderCrashReport& operator=(const ReaderCrashReport&) = delete;

private:
    std::string _message;
    std::vector<char> _stack;
    stack_t _stackBefore{};
    std::vector<struct sigaction> _actionsBefore;
};

template <class Load>
auto reportingCrashes(const std::string& file, const Load& load) {
    const ReaderCrashReport report(file);
    return load();
}

} // namespace osgcollide::tool
