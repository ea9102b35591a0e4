#include "core/support/Workers.h"

#include <algorithm>

#if __has_include(<sanitizer/tsan_interface.h>) && defined(__SANITIZE_THREAD__)
#include <sanitizer/tsan_interface.h>
#define OSGCOLLIDE_TELL_SANITIZER(event, address) __tsan_##event(address)
#else
#define OSGCOLLIDE_TELL_SANITIZER(event, address) static_cast<void>(address)
#endif

namespace osgcollide::core {
namespace {

// ThreadSanitizer is told of the fork and of the join, and of no order among the tasks.
char forkMarker = 0;
char joinMarker = 0;

thread_local const Workers* lent = nullptr;

} // namespace

constinit const Workers Workers::kAlone(1, nullptr);

const Workers& Workers::current() {
    return lent ? *lent : kAlone;
}

bool Workers::areLent() {
    return lent != nullptr;
}

Workers::Use::Use(const Workers& workers) : _outer(std::exchange(lent, &workers)) {}

Workers::Use::~Use() {
    lent = _outer;
}

void Workers::forRanges(std::size_t count, std::size_t length, FunctionRef<void(std::size_t, std::size_t)> work) const {
    forEach((count + length - 1) / length, 1,
            [&](std::size_t index) { work(index * length, std::min(count, (index + 1) * length)); });
}

void Workers::forEach(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work) const {
    if (!_arena || count < 2 * grain) {
        for (std::size_t index = 0; index < count; ++index) work(index);
        return;
    }
    const auto range = [&work](std::size_t begin, std::size_t end) {
        OSGCOLLIDE_TELL_SANITIZER(acquire, &forkMarker);
        const Use alone(kAlone);
        for (std::size_t index = begin; index < end; ++index) work(index);
        OSGCOLLIDE_TELL_SANITIZER(release, &joinMarker);
    };
    const FunctionRef<void(std::size_t, std::size_t)> task(range);
    OSGCOLLIDE_TELL_SANITIZER(release, &forkMarker);
    share(count, grain, task);
    OSGCOLLIDE_TELL_SANITIZER(acquire, &joinMarker);
}

} // namespace osgcollide::core
