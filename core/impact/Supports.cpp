#include "core/impact/Supports.h"

#include "core/impact/Rolling.h"

namespace osgcollide::core {

void addSupports(const Collider& body, const Collider& carrier, double tolerance, Supports& supports) {
    const BodyApproach approach(body, carrier, tolerance);
    const Affine frame = approach.frameAt(0);
    const Vec3 centre = approach.moverCentreAt(0);
    const std::vector<Touch> touches = touchesAt(approach, 0);
    for (const Touch& touch : touches) {
        // A face that is met edge-on, or that is buried under another, is the side of a tile.
        const auto buries = [&](const Touch& other) {
            return std::abs(other.up.dot(touch.up)) < kAlikeCosine && (centre - other.point).dot(other.up) > 0 &&
                   project(touch.face, other.up).max <= other.point.dot(other.up) + approach.allowance() &&
                   std::abs((centre - other.point).dot(other.up)) < std::abs((centre - touch.point).dot(touch.up));
        };
        if (std::abs(touch.normal.dot(touch.up)) < kAlikeCosine) continue;
        const HalfSpace plane{frame.direction(touch.up), frame.direction(touch.up).dot(frame(touch.point))};
        const auto isSame = [&](const HalfSpace& known) {
            return known.normal.dot(plane.normal) > 0.9999 &&
                   std::abs(known.normal.dot(frame(touch.point)) - known.offset) <= approach.allowance();
        };
        if (std::none_of(supports.begin(), supports.end(), isSame) &&
            std::none_of(touches.begin(), touches.end(), buries))
            supports.push_back(plane);
    }
}

} // namespace osgcollide::core
