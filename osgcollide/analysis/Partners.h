#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/World.h"

#include <span>

namespace osgcollide::analysis {

/// The pairs whose clearances a study measures: those that are tested, and have an object that varies. They are found
/// through the broad phase, so the scenery that is far from the varied objects costs nothing.
class Partners {
public:
    /// Two objects by their indices, the lower first, and the gap between their bounds.
    struct Pair {
        double gap;
        std::uint32_t a;
        std::uint32_t b;
    };
    /// The gap between two objects' bounds, and then the distance between their middles.
    using Nearness = std::pair<double, double>;

    Partners() = default;
    /// `varied` is sorted. The other functions take this world, or another with the same objects.
    Partners(const World& world, std::span<const std::uint32_t> varied);

    /// Of the nearest pair; infinite if there is none.
    Nearness nearest(const World& world) const;
    /// Visits the pairs whose gap is less than `limit`, by gap and then by index. The visitor may lower `limit`.
    void visitInOrder(const World& world, const double& limit, core::FunctionRef<void(const Pair&)> visit) const;

private:
    struct OfVaried {
        std::uint32_t object;
        std::vector<bool> isPartner;
        std::vector<std::uint32_t> partners;
    };

    /// Visits the pairs whose gap is at most `limit`, in no fixed order. The visitor may lower `limit`.
    void visitWithin(const World& world, const double& limit, core::FunctionRef<void(const Pair&)> visit) const;

    std::vector<OfVaried> _varied;
};

} // namespace osgcollide::analysis
