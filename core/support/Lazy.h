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

    /// Null for the first `requests` calls, for a value that pays off only if it is wanted often.
    template <class Make>
    const Value* getAfter(unsigned requests, const Make& make) const {
        if (const Value* known = peek()) return known;
        return _requests.fetch_add(1, std::memory_order_relaxed) < requests ? nullptr : &get(make);
    }

    /// The value if it has been made, else null.
    const Value* peek() const { return _value.load(std::memory_order_acquire); }

    void reset() noexcept {
        _requests.store(0, std::memory_order_relaxed);
        if (peek()) delete _value.exchange(nullptr);
    }

private:
    mutable std::atomic<const Value*> _value = nullptr;
    mutable std::atomic<unsigned> _requests = 0;
};

} // namespace osgcollide::core
