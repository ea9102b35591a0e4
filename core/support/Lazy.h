#pragma once

#include <atomic>
#include <memory>

namespace osgcollide::core {

/// Derived data, made on first use. `get` is safe from several threads; a copy starts empty.
template <class Value>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy& /*other*/) noexcept {}
    Lazy& operator=(const Lazy& other) noexcept {
        if (this != &other) reset();
        return *this;
    }
    ~Lazy() { reset(); }

    template <class Make>
    const Value& get(const Make& make) const {
        if (const Value* known = _value.load(std::memory_order_acquire)) return *known;
        auto made = std::make_unique<const Value>(make());
        const Value* rival = nullptr;
        if (_value.compare_exchange_strong(rival, made.get(), std::memory_order_acq_rel)) return *made.release();
        return *rival;
    }

    /// Null until the calls' `worth` adds up to `cost`, for a value that pays off only if it is wanted often.
    template <class Make>
    const Value* getAfter(unsigned cost, unsigned worth, const Make& make) const {
        if (const Value* known = peek()) return known;
        return _worth.fetch_add(worth, std::memory_order_relaxed) < cost ? nullptr : &get(make);
    }

    /// The value if it has been made, else null.
    const Value* peek() const { return _value.load(std::memory_order_acquire); }

    void reset() noexcept {
        _worth.store(0, std::memory_order_relaxed);
        if (peek()) delete _value.exchange(nullptr);
    }

private:
    mutable std::atomic<const Value*> _value = nullptr;
    mutable std::atomic<unsigned> _worth = 0;
};

} // namespace osgcollide::core
