#pragma once

#include <string>

namespace osgcollide::report {

/// A file that is replaced whole or not at all. Both functions throw Error with its name and the cause.
class OutputFile {
public:
    /// Checks that it could be written, so that a long run does not fail at its end.
    explicit OutputFile(std::string name);

    void write(const std::string& bytes) const;

private:
    std::string _name;
};

} // namespace osgcollide::report
