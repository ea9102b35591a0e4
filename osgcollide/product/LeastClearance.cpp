#include "osgcollide/product/LeastClearance.h"

#include "core/queries/SweptDistance.h"

namespace osgcollide {

/// The parts are taken nearest first, by their bounds, so that the least distance so far rules most of them out.
std::optional<ClosestPass> closestPass(const MotionValidator& validator, std::span<const Stroke> strokes) {
    const Access::ProductState& product = validator.product();
    std::set<ComponentId> seats;
    for (const MovingPair& seat : validator.seats()) seats.insert(seat.other);

    std::optional<ClosestPass> closest;
    double below = core::kInfinity;
    double travel = 0;
    for (const Stroke& stroke : strokes) {
        const core::Box swept = stroke.sweptBounds(validator.bounds());
        std::vector<std::pair<double, ComponentId>> nearestFirst;
        for (const ComponentId other : product.partsOf(0, true)) {
            const double least = swept.exteriorDistance(product.bodyOf(other).bounds);
            if (least < below && validator.isPresent(other) && !seats.contains(other))
                nearestFirst.emplace_back(least, other);
        }
        std::sort(nearestFirst.begin(), nearestFirst.end());

        for (const auto& [least, other] : nearestFirst) {
            if (least >= below) break;
            for (const ComponentId by : validator.parts()) {
                if (stroke.sweptBounds(validator.boundsOf(by)).exteriorDistance(product.bodyOf(other).bounds) >= below)
                    continue;
                const auto [moving, still] = validator.bodiesAlong({other, by}, stroke);
                const std::optional<core::Approach> approach = core::closestApproach(moving, still, below);
                if (!approach) continue;
                below = approach->distance * (1 - core::kApproachPrecision);
                closest = {{other, by},
                           approach->distance,
                           travel + stroke.travelOf(validator.bounds().center(), approach->time),
                           approach->pointOnB};
            }
        }
        travel += stroke.travelOf(validator.bounds().center(), 1);
    }
    return closest;
}

} // namespace osgcollide
