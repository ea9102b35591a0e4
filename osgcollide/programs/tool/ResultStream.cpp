#include "osgcollide/programs/tool/ResultStream.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace osgcollide::tool {

ResultStream::ResultStream() : _result(fdopen(dup(STDOUT_FILENO), "w")) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

ResultStream::~ResultStream() {
    if (_result) static_cast<void>(std::fclose(_result));
}

void ResultStream::write(const std::string& text) const {
    if (!_result || std::fwrite(text.data(), 1, text.size(), _result) != text.size() || std::fflush(_result) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
}

} // namespace osgcollide::tool
