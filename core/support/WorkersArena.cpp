// The only file that sees oneTBB. It is built without ThreadSanitizer, which cannot see the packaged library's own
// synchronisation and would report its every task.

#include "core/support/Workers.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

namespace osgcollide::core {
namespace {

/// The cores, or more if a test asks for that, so that it can run many threads on a small machine. Only then is
/// oneTBB's own limit for the process raised.
unsigned mostThreads(unsigned cores) {
    const char* const text = std::getenv("OSGCOLLIDE_TEST_THREADS");
    const auto asked = static_cast<unsigned>(text ? std::clamp(std::strtol(text, nullptr, 10), 0L, 256L) : 0);
    if (asked <= cores) return cores;
    static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, asked);
    return asked;
}

} // namespace

struct Workers::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

const Workers& Workers::upTo(unsigned threads) {
    if (threads == 1) return kAlone;
    static const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    static const unsigned most = mostThreads(cores);
    const unsigned used = threads == 0 ? cores : std::min(threads, most);
    if (used == 1) return kAlone;

    // Never destroyed: meshes and worlds may outlive any static.
    static std::mutex mutex;
    static auto& known = *new std::map<unsigned, Workers>;
    const std::scoped_lock lock(mutex);
    if (!known.contains(used)) known.emplace(used, Workers(used, new Arena(static_cast<int>(used))));
    return known.at(used);
}

void Workers::share(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> work) const {
    // Isolated, or a waiting caller could take on another's task while its own scratch memory is in use.
    _arena->execute([&] {
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                              [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); });
        });
    });
}

} // namespace osgcollide::core
