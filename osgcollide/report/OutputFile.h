#pragma once

#include <string>
#include <vector>

namespace osgcollide::report {

/// A file that is replaced whole or not at all. Both functions throw Error with its name and the cause.
class OutputFile {
public:
    /// Checks that it could be written, so that a long run does not fail at its end, and that it is no input.
    explicit OutputFile(std::string name, const std::vector<std::string>& inputs = {});

    void write(const std::string& bytes) const;

private:
    std::string _name;
};

} // namespace osgcollide::report
