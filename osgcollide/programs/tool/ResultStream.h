#pragma once

#include <cstdio>
#include <string>

namespace osgcollide::tool {

/// Keeps standard output for the result. While it lives, whatever else is printed there, as by OSG's notices and
/// several of its loaders, goes to standard error.
class ResultStream {
public:
    ResultStream();
    ~ResultStream();
    ResultStream(const ResultStream&) = delete;
    ResultStream& operator=(const ResultStream&) = delete;

    /// Throws if it cannot be written.
    void write(const std::string& text) const;

private:
    std::FILE* _result;
};

} // namespace osgcollide::tool
