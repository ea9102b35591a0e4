#include "tests/support/Program.h"

#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace test {

nlohmann::json Finished::json() const {
    REQUIRE_MESSAGE(status == 0, errors);
    return nlohmann::json::parse(output);
}

Process::Process(std::vector<std::string> words) {
    std::vector<char*> argv(words.size() + 1);
    std::transform(words.begin(), words.end(), argv.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, _scratch.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, _scratch.write("err", "").c_str(), O_WRONLY, 0);
    const int failure = posix_spawnp(&_child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE_MESSAGE(failure == 0, words[0]);
}

Process::~Process() {
    if (_child == 0) return;
    kill(_child, SIGTERM);
    waitpid(_child, nullptr, 0);
}

Finished Process::wait() {
    int status = 0;
    waitpid(std::exchange(_child, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, outputSoFar(), readFile(_scratch.path("err"))};
}

std::string programFile(const std::string& name) {
    return OSGCOLLIDE_BUILD_DIR "/bin/" + name;
}

Finished runProgram(const std::string& name, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), programFile(name));
    return Process(std::move(arguments)).wait();
}

void checkRefused(const std::vector<std::string>& arguments, const std::string& words) {
    const Finished finished = runTool(arguments);
    INFO(finished.errors);
    CHECK(finished.status == 2);
    CHECK(finished.output.empty());
    CHECK(holds(finished.errors, words));
}

} // namespace test
