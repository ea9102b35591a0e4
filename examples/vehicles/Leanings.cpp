#include "examples/vehicles/Leanings.h"

#include <algorithm>

namespace vehicles {
namespace {

// In metres.
constexpr double kSkin = 0.015;
constexpr double kWidestGap = 0.12;
constexpr double kLongestSlide = 0.3;
constexpr double kLongestShove = 0.02;

} // namespace

void Leanings::add(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal, double depth) {
    _all.push_back(
        {&a, &b, a.toOwn(point - a.position), b.toOwn(point - normal * depth - b.position), a.toOwn(normal)});
}

void Leanings::forget(const RigidBody& a, const RigidBody& b) {
    std::erase_if(_all, [&](const Leaning& leaning) { return leaning.isOf(a, b); });
}

bool Leanings::areParting(const RigidBody& a, const RigidBody& b) const {
    return std::any_of(_all.begin(), _all.end(),
                       [&](const Leaning& leaning) { return leaning.isOf(a, b) && leaning.gap() < 0; });
}

void Leanings::part() {
    std::erase_if(_all, [](const Leaning& leaning) {
        return leaning.gap() > kWidestGap || std::abs(leaning.offset() * leftOf(leaning.normal)) > kLongestSlide;
    });
    for (int round = 0; round < 4; ++round) {
        for (const Leaning& leaning : _all) {
            const double way = std::min(kSkin - leaning.gap(), kLongestShove);
            if (way < kSkin / 2) continue;
            const double yieldA = 1 / leaning.a->attributes.mass;
            const double yieldB = 1 / leaning.b->attributes.mass;
            const osg::Vec2d shove = leaning.a->toWorld(leaning.normal) * (way / (yieldA + yieldB));
            leaning.a->position -= shove * yieldA;
            leaning.b->position += shove * yieldB;
        }
    }
}

void Leanings::press(double time) const {
    struct Stop {
        const Leaning& leaning;
        osg::Vec2d point;
        osg::Vec2d normal;
        double allowedSpeed;
    };
    std::vector<Stop> stops;
    for (const Leaning& leaning : _all) {
        const RigidBody& a = *leaning.a;
        stops.push_back({leaning, a.position + a.toWorld(leaning.onA), a.toWorld(leaning.normal),
                         std::max(leaning.gap() - kSkin, 0.0) / time});
    }
    for (int round = 0; round < 24; ++round) {
        double most = 0;
        for (const Stop& stop : stops)
            most = std::max(most, slow(*stop.leaning.a, *stop.leaning.b, stop.point, stop.normal, stop.allowedSpeed));
        if (most * time < kSkin / 20) break;
    }
}

} // namespace vehicles
