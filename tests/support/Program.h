#pragma once

#include <nlohmann/json.hpp>
#include <osg/Vec3d>

#include <string>
#include <vector>

namespace test {

struct Finished {
    int status;
    std::string output;
    std::string errors;

    /// Requires that the program ran, and that all its output is one document.
    nlohmann::json json() const;
};

/// Runs one of the programs that are built with the tests.
Finished runProgram(const std::string& name, const std::vector<std::string>& arguments);

inline Finished runTool(const std::vector<std::string>& arguments) {
    return runProgram("osgcollide", arguments);
}

inline osg::Vec3d vectorOf(const nlohmann::json& numbers) {
    return {numbers.at(0).get<double>(), numbers.at(1).get<double>(), numbers.at(2).get<double>()};
}

} // namespace test
