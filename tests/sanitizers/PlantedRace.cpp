// Two tasks of one job write the same variable. ThreadSanitizer must report that, or else what it is told about the
// workers, and its suppression of oneTBB's own calls, have made it blind to races in our tasks.

#include "core/support/Workers.h"

#include <atomic>
#include <chrono>
#include <thread>

int main() {
    std::size_t unguarded = 0;
    std::atomic<int> started = 0;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    osgcollide::core::Workers::upTo(2).forEach(2, 1, [&](std::size_t index) {
        // Each task waits for the other, so that they are on two threads. Relaxed atomics order nothing else.
        started.fetch_add(1, std::memory_order_relaxed);
        while (started.load(std::memory_order_relaxed) < 2 && std::chrono::steady_clock::now() < deadline)
            std::this_thread::yield();
        unguarded += index + 1;
    });
    return unguarded == 0 ? 1 : 0;
}
