#pragma once

#include "core/support/FunctionRef.h"

#include <cstddef>
#include <memory>

namespace osgcollide::core {

/// A bounded share of the process's threads. It changes none of the application's own oneTBB settings.
class Workers {
public:
    /// 0 for all cores. With 1, everything runs on the caller's thread.
    explicit Workers(unsigned threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    /// Calls `work` once for each index below `count`. A job of under two `grain`s is not shared out.
    void forEach(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work) const;

private:
    struct Arena;

    void share(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> work) const;

    std::unique_ptr<Arena> _arena;
};

} // namespace osgcollide::core
