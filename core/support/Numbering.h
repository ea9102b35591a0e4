#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace osgcollide::core {

/// A hash in which the high bits depend on all bits of the value.
constexpr std::uint64_t mixedBits(std::uint64_t value) {
    value = (value ^ value >> 31U) * 0x9e3779b97f4a7c15U;
    return (value ^ value >> 29U) * 0xbf58476d1ce4e5b9U;
}

/// Gives equal values one number, in the order in which they come. It is a hash table with open addressing, for at
/// most `most` different values.
template <class Value>
class Numbering {
public:
    explicit Numbering(std::size_t most) : _slots(std::bit_ceil(2 * most + 1), kEmpty) {}

    std::uint32_t numberOf(const Value& value, std::uint64_t hash) {
        for (std::size_t slot = hash >> 32U;; ++slot) {
            std::uint32_t& number = _slots[slot & (_slots.size() - 1)];
            if (number == kEmpty) {
                number = static_cast<std::uint32_t>(values.size());
                values.push_back(value);
            }
            if (values[number] == value) return number;
        }
    }

    std::vector<Value> values; ///< By number.

private:
    static constexpr std::uint32_t kEmpty = ~0U;

    std::vector<std::uint32_t> _slots;
};

} // namespace osgcollide::core
