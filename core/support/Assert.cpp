#include "core/support/Assert.h"

#include <cstdio>
#include <cstdlib>

namespace osgcollide::core {

void failAssertion(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: assertion failed: %s\n", file, line, condition);
    std::abort();
}

} // namespace osgcollide::core
