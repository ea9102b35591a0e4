#pragma once

/// Checks one of the library's own invariants, never a user's input. It is on in checked builds, which are those with
/// OSGCOLLIDE_CHECKED or without NDEBUG. In other builds the condition is compiled but not evaluated.
#if defined(OSGCOLLIDE_CHECKED) || !defined(NDEBUG)
#define OSGCOLLIDE_ASSERT(condition)                                                                                   \
    ((condition) ? static_cast<void>(0) : ::osgcollide::core::failAssertion(#condition, __FILE__, __LINE__))
#else
#define OSGCOLLIDE_ASSERT(condition) static_cast<void>(false && (condition))
#endif

namespace osgcollide::core {

/// Names the broken invariant on standard error, and aborts.
[[noreturn]] void failAssertion(const char* condition, const char* file, int line);

} // namespace osgcollide::core
