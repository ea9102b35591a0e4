#include "tests/support/Program.h"

#include "tests/support/Support.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace test {

nlohmann::json Finished::json() const {
    REQUIRE_MESSAGE(status == 0, errors);
    return nlohmann::json::parse(output);
}

Finished runProgram(const std::string& name, const std::vector<std::string>& arguments) {
    const Scratch scratch;
    std::vector<std::string> words{OSGCOLLIDE_PROGRAM_DIR "/" + name};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> argv(words.size() + 1);
    std::transform(words.begin(), words.end(), argv.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, scratch.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, scratch.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int failure = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE_MESSAGE(failure == 0, words[0]);
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(scratch.path("out")), readFile(scratch.path("err"))};
}

} // namespace test
