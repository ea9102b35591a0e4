#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/World.h"

#include <map>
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
    /// The world must outlive it. `candidates` are the objects that can move and may be present, at any time.
    Partners(const World& world, std::span<const std::uint32_t> varied,
             std::function<std::vector<ObjectId>()> candidates);

    /// Of the nearest pair; infinite if there is none.
    Nearness nearest() const;
    /// Visits the pairs whose gap is less than `limit`, by gap and then by index. The visitor may lower `limit`.
    void visitInOrder(const double& limit, core::FunctionRef<void(const Pair&)> visit) const;

private:
    bool isPartner(std::uint32_t own, std::uint32_t other) const;
    /// Visits the pairs whose gap is at most `limit`, in no fixed order. The visitor may lower `limit`.
    void visitWithin(const double& limit, core::FunctionRef<void(const Pair&)> visit) const;

    const World* _world = nullptr;
    std::vector<ObjectId> _objects;
    std::vector<bool> _varies;
    std::map<std::uint32_t, std::vector<std::uint32_t>> _fewPartners; ///< Of the varied objects that have only a few.
    std::function<std::vector<ObjectId>()> _candidates;
};

} // namespace osgcollide::analysis
