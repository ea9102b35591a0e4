#include "osgcollide/programs/tool/ReaderCrash.h"

#include <unistd.h>

#include <array>

namespace osgcollide::tool {
namespace {

constexpr std::array kCrashes{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

thread_local const std::string* lastWords = nullptr;

void reportCrash(int signal) {
    if (!lastWords) { // this thread is reading no file, so the crash takes its usual course
        static_cast<void>(std::signal(signal, SIG_DFL));
        static_cast<void>(std::raise(signal));
        return;
    }
    const std::string& message = *lastWords;
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    _exit(2);
}

} // namespace

ReaderCrashReport::ReaderCrashReport(const std::string& file)
    : _message("osgcollide: " + file +
               ": cannot be read: a reader crashed on it, or on a file that it names; it is damaged, or nested far "
               "past the limit\n"),
      _stack(std::size_t{1} << 17U) {
    lastWords = &_message;
    stack_t stack{};
    stack.ss_sp = _stack.data();
    stack.ss_size = _stack.size();
    sigaltstack(&stack, &_stackBefore);

    struct sigaction action {};
    action.sa_handler = reportCrash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : kCrashes) sigaction(signal, &action, &_actionsBefore.emplace_back());
}

ReaderCrashReport::~ReaderCrashReport() {
    for (std::size_t index = 0; index < kCrashes.size(); ++index)
        sigaction(kCrashes[index], &_actionsBefore[index], nullptr);
    sigaltstack(&_stackBefore, nullptr);
    lastWords = nullptr;
}

} // namespace osgcollide::tool
