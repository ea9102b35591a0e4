#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>

namespace osgcollide::core {

/// Derived data that is brought up to date in place, on first use after its source has changed. Unlike Lazy, it keeps
/// its memory. The source numbers its states with rising revisions. The const functions are safe from several threads
/// that all give the same revision. A copy starts empty.
template <class Value>
class Refreshed {
public:
    Refreshed() = default;
    Refreshed(const Refreshed& /*other*/) noexcept {}
    Refreshed(Refreshed&& other) noexcept { *this = std::move(other); }
    Refreshed& operator=(const Refreshed& other) noexcept {
        if (this != &other) *this = Refreshed();
        return *this;
    }
    Refreshed& operator=(Refreshed&& other) noexcept {
        _value = std::move(other._value);
        _revision.store(other._revision.exchange(kNever, std::memory_order_relaxed), std::memory_order_relaxed);
        return *this;
    }
    ~Refreshed() = default;

    /// `refresh` is given the value as it was last left.
    template <class Refresh>
    const Value& get(std::uint64_t revision, const Refresh& refresh) const {
        if (_revision.load(std::memory_order_acquire) == revision) return _value;
        const std::scoped_lock lock(_mutex);
        if (_revision.load(std::memory_order_relaxed) != revision) {
            refresh(_value);
            _revision.store(revision, std::memory_order_release);
        }
        return _value;
    }

    /// Null until the `worth` of the calls for this revision adds up to `cost`.
    template <class Refresh>
    const Value* getAfter(std::uint64_t revision, std::size_t cost, std::size_t worth, const Refresh& refresh) const {
        if (_revision.load(std::memory_order_acquire) == revision) return &_value;
        if (_askedRevision.exchange(revision, std::memory_order_relaxed) != revision)
            _worth.store(0, std::memory_order_relaxed);
        return _worth.fetch_add(worth, std::memory_order_relaxed) + worth < cost ? nullptr : &get(revision, refresh);
    }

private:
    static constexpr std::uint64_t kNever = ~std::uint64_t{0};

    mutable std::atomic<std::uint64_t> _revision = kNever;
    mutable Value _value;
    mutable std::mutex _mutex;
    mutable std::atomic<std::uint64_t> _askedRevision = kNever;
    mutable std::atomic<std::size_t> _worth = 0;
};

} // namespace osgcollide::core
