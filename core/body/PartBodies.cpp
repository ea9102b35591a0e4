#include "core/body/PartBodies.h"

#include <numeric>

namespace osgcollide::core {

PartBody PartBodies::find(const Body& whole, std::uint32_t part) const {
    const std::span<const Piece> pieces = whole.pieces();
    if (pieces.size() == 1 && pieces.front().part == part) return {whole, {}};

    const Index& index = _index.get([&] {
        Index made{std::vector<std::uint32_t>(pieces.size()), std::vector<Lazy<Body>>(pieces.size())};
        std::iota(made.pieces.begin(), made.pieces.end(), 0U);
        std::stable_sort(made.pieces.begin(), made.pieces.end(),
                         [&](std::uint32_t p, std::uint32_t q) { return pieces[p].part < pieces[q].part; });
        return made;
    });
    const auto first = std::partition_point(index.pieces.begin(), index.pieces.end(),
                                            [&](std::uint32_t piece) { return pieces[piece].part < part; });
    const std::span<const std::uint32_t> own(
        first, std::partition_point(first, index.pieces.end(),
                                    [&](std::uint32_t piece) { return pieces[piece].part == part; }));
    if (own.size() == pieces.size()) return {whole, {}};
    if (own.empty()) {
        static const Body nothing;
        return {nothing, {}};
    }
    const auto make = [&] {
        std::vector<Piece> copies;
        copies.reserve(own.size());
        for (const std::uint32_t piece : own) copies.push_back(pieces[piece]);
        return Body(std::move(copies));
    };
    return {index.bodies[first - index.pieces.begin()].get(make), own};
}

} // namespace osgcollide::core
