#include "PersistentContacts.h"

#include <algorithm>

namespace vehicles {
namespace {

// In metres.
constexpr double kSkin = 0.015;
constexpr double kWidestGap = 0.12;
constexpr double kLongestSlide = 0.3;
constexpr double kLongestShove = 0.02;

} // namespace

void PersistentContacts::add(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal,
                             double depth) {
    _all.push_back(
        {&a, &b, a.toOwn(point - a.position), b.toOwn(point - normal * depth - b.position), a.toOwn(normal)});
}

void PersistentContacts::forget(const RigidBody& a, const RigidBody& b) {
    std::erase_if(_all, [&](const Contact& contact) { return contact.isOf(a, b); });
}

bool PersistentContacts::areSeparating(const RigidBody& a, const RigidBody& b) const {
    return std::any_of(_all.begin(), _all.end(),
                       [&](const Contact& contact) { return contact.isOf(a, b) && contact.gap() < 0; });
}

void PersistentContacts::separate() {
    std::erase_if(_all, [](const Contact& contact) {
        return contact.gap() > kWidestGap || std::abs(contact.offset() * leftOf(contact.normal)) > kLongestSlide;
    });
    for (int round = 0; round < 4; ++round) {
        for (const Contact& contact : _all) {
            const double way = std::min(kSkin - contact.gap(), kLongestShove);
            if (way < kSkin / 2) continue;
            const double yieldA = 1 / contact.a->attributes.mass;
            const double yieldB = 1 / contact.b->attributes.mass;
            const osg::Vec2d shove = contact.a->toWorld(contact.normal) * (way / (yieldA + yieldB));
            contact.a->position -= shove * yieldA;
            contact.b->position += shove * yieldB;
        }
    }
}

void PersistentContacts::press(double time) const {
    struct Stop {
        const Contact& contact;
        osg::Vec2d point;
        osg::Vec2d normal;
        double allowedSpeed;
    };
    std::vector<Stop> stops;
    for (const Contact& contact : _all) {
        const RigidBody& a = *contact.a;
        stops.push_back({contact, a.position + a.toWorld(contact.onA), a.toWorld(contact.normal),
                         std::max(contact.gap() - kSkin, 0.0) / time});
    }
    for (int round = 0; round < 24; ++round) {
        double most = 0;
        for (const Stop& stop : stops)
            most = std::max(most, slow(*stop.contact.a, *stop.contact.b, stop.point, stop.normal, stop.allowedSpeed));
        if (most * time < kSkin / 20) break;
    }
}

} // namespace vehicles
