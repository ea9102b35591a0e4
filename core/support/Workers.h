#pragma once

#include "core/support/FunctionRef.h"

#include <cstddef>

namespace osgcollide::core {

/// A bounded share of the process's threads. It changes none of the application's own oneTBB settings.
class Workers {
public:
    /// 0 for all cores. With 1, everything runs on the caller's thread. They last as long as the process.
    /// More threads than cores are not given, unless the environment variable OSGCOLLIDE_TEST_THREADS allows that many.
    static const Workers& upTo(unsigned threads);
    /// Those of this thread's innermost Use. Outside of any, and within a job that is shared out, it works alone.
    static const Workers& current();

    /// Lends workers to the builds, refits and heavy pairs that this thread does while it lives.
    class Use {
    public:
        explicit Use(const Workers& workers);
        ~Use();
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;

    private:
        const Workers* _outer;
    };

    /// Whether a Use is in force on this thread.
    static bool areLent();

    unsigned count() const { return _count; }

    /// Calls `work` once for each index below `count`. A job of under two `grain`s is not shared out.
    void forEach(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work) const;
    /// Calls `work` for each range of `length` indices, of which the last may be shorter.
    void forRanges(std::size_t count, std::size_t length,
                   FunctionRef<void(std::size_t begin, std::size_t end)> work) const;

private:
    struct Arena;

    constexpr Workers(unsigned count, Arena* arena) : _count(count), _arena(arena) {}
    void share(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> work) const;

    static const Workers kAlone;

    unsigned _count;
    Arena* _arena;
};

} // namespace osgcollide::core
