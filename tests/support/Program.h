#pragma once

#include "tests/support/Support.h"

#include <nlohmann/json.hpp>

#include <sys/types.h>

namespace test {

struct Finished {
    int status;
    std::string output;
    std::string errors;

    /// Requires that the program ran, and that all its output is one document.
    nlohmann::json json() const;
};

/// A program that runs beside the test, and is ended with it.
class Process {
public:
    /// The first word is looked for in the PATH.
    explicit Process(std::vector<std::string> words);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    std::string outputSoFar() const { return readFile(_scratch.path("out")); }
    pid_t id() const { return _child; }
    Finished wait();

private:
    Scratch _scratch;
    pid_t _child = 0;
};

/// One of the programs that are built with the tests.
std::string programFile(const std::string& name);
Finished runProgram(const std::string& name, std::vector<std::string> arguments);

inline Finished runTool(const std::vector<std::string>& arguments) {
    return runProgram("osgcollide", arguments);
}

/// The tool ends with status 2, prints no result, and has `words` in its message.
void checkRefused(const std::vector<std::string>& arguments, const std::string& words);

inline osg::Vec3d vectorOf(const nlohmann::json& numbers) {
    return {numbers.at(0).get<double>(), numbers.at(1).get<double>(), numbers.at(2).get<double>()};
}

inline bool holds(const std::string& text, const std::string& words) {
    return text.find(words) != std::string::npos;
}

} // namespace test
