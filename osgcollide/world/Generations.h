#pragma once

#include <cstdint>
#include <vector>

namespace osgcollide {

/// The generations that one world gives to its ObjectIds, which no other world of the process gives.
///
/// The world reserves ranges from a counter that all worlds share, and each object index runs through those ranges in
/// order. The numbers thus depend on what other worlds have done, but their order within a world does not. A range is
/// twice as long as the one before, up to a limit, so a world takes about as many numbers as its busiest index has had
/// objects. The counter wraps after 2^32 numbers.
class Generations {
public:
    /// The generation that follows `previous`, which is one of this world's, or 0 for the first.
    std::uint32_t after(std::uint32_t previous);
    bool owns(std::uint32_t generation) const;

private:
    struct Range {
        std::uint32_t first;
        std::uint32_t size;

        bool contains(std::uint32_t generation) const { return generation - first < size; }
    };

    std::vector<Range> _ranges;
};

} // namespace osgcollide
