// The only file that sees oneTBB. It is built without ThreadSanitizer, which cannot see the packaged library's own
// synchronisation and would report its every task.

#include "core/support/Workers.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace osgcollide::core {

struct Workers::Arena : tbb::task_arena {
    using tbb::task_arena::task_arena;
};

Workers::Workers(unsigned threads) {
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    const unsigned used = threads == 0 ? cores : std::min(threads, cores);
    if (used > 1) _arena = std::make_unique<Arena>(static_cast<int>(used));
}

Workers::~Workers() = default;

void Workers::share(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> work) const {
    _arena->execute([&] {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                          [&](const tbb::blocked_range<std::size_t>& range) { work(range.begin(), range.end()); });
    });
}

} // namespace osgcollide::core
