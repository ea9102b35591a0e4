// Shares one overlap walk among threads. The caller walks alone for some steps, which finishes most pairs. The box
// pairs left on its list become tasks; each walks for a bounded number of steps and hands back its own remainder, round
// after round. The box pairs of a round cover disjoint pairs of triangles, so none is found twice.

#include "core/queries/SplitWalk.h"

#include "core/support/Workers.h"

#include <atomic>

namespace osgcollide::core::wide {
namespace {

// A step takes about a microsecond.
constexpr std::uint32_t kStepsAlone = 300;
constexpr std::uint32_t kStepsInTask = 500;

struct Yield {
    std::vector<LeafOrderPair> found;
    std::vector<BoxPair> rest;
};

} // namespace

Walk walkOverlapsShared(const MeshPair& pair, Expect expect, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    const Workers& workers = Workers::current();
    if (workers.count() == 1) return wide::walkOverlaps(pair, expect, visit);

    std::vector<BoxPair> tasks;
    if (wide::walkOverlaps(pair, expect, visit, {nullptr, kStepsAlone, &tasks}) == Walk::Stop) return Walk::Stop;
    for (std::atomic<bool> settled = false; !tasks.empty();) {
        std::vector<Yield> yields(tasks.size());
        workers.forEach(tasks.size(), 1, [&](std::size_t index) {
            if (settled.load(std::memory_order_relaxed)) return;
            const auto keep = [&](const LeafOrderPair& indices) {
                yields[index].found.push_back(indices);
                return expect == Expect::FirstPair ? Walk::Stop : Walk::Continue;
            };
            if (wide::walkOverlaps(pair, Expect::AllPairs, keep, {&tasks[index], kStepsInTask, &yields[index].rest}) ==
                Walk::Stop)
                settled.store(true, std::memory_order_relaxed);
        });

        tasks.clear();
        for (const Yield& yield : yields) {
            for (const LeafOrderPair& indices : yield.found) {
                if (visit(indices) == Walk::Stop) return Walk::Stop;
            }
            tasks.insert(tasks.end(), yield.rest.begin(), yield.rest.end());
        }
    }
    return Walk::Continue;
}

} // namespace osgcollide::core::wide
