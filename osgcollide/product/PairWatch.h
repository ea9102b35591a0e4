#pragma once

#include "core/queries/Impacts.h"
#include "osgcollide/product/Alarms.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/product/Seat.h"

namespace osgcollide {

/// The lengths by which a removal is judged.
struct WatchLimits {
    double clearance;
    double clearAgain; ///< The clearance with its hysteresis.
    double tolerance;
    double returnReach;
};

/// A stretch of the moving component's way, with time running from 0 to 1.
struct Stretch {
    core::Motion offset;
    core::Affine start;
    core::Affine end;
    double length;   ///< No point goes farther.
    double odometer; ///< The sum of the lengths before it.
    bool solid;      ///< Whether a strike ends it.
};

/// A moving part and one that stands still.
class PairWatch {
public:
    PairWatch(const Access::ProductState& product, const WatchLimits& limits, ComponentId by, ComponentId other)
        : _product(product), _limits(limits), _by(by), _other(other) {}

    ComponentId by() const { return _by; }
    ComponentId other() const { return _other; }
    const Standing& standing() const { return _standing; }

    /// Makes a seat if the parts touch as assembled. They are seated if they still do, with the moving one at `offset`.
    void findSeat(const core::Affine& offset);
    /// For when the other part has been moved.
    void forgetGap() { _gapUntil = 0; }

    struct Contact {
        double time;
        double closingSpeed;
        core::Vec3 point;
        core::Vec3 normal; ///< The way deeper.
        bool reseats;
        std::optional<core::BodyImpact> touch = {};
    };

    /// Where the stretch makes the parts meet, or go too deep into their seat, if no later than `until`.
    std::optional<Contact> firstContact(const Stretch& stretch, double until);
    /// Works out the normal and the speed of a touch, which only the first of all needs.
    void refine(const Stretch& stretch, Contact& contact) const;
    /// With the moving part at `offset`, at or just short of the contact.
    void meet(const Contact& contact, const core::Affine& offset, bool solid);

    struct Change {
        double time;
        Standing before;
        Standing after;
        core::Vec3 point;
    };

    /// Follows the stretch up to `until`, which is before any contact, and lists how the gap changes the standing.
    std::vector<Change> follow(const Stretch& stretch, double until);

private:
    core::Affine relative(const core::Affine& offset) const;
    core::BodyPair bodiesAt(const core::Affine& offset) const;
    std::array<core::MovingBody, 2> bodiesAlong(const Stretch& stretch) const;
    bool isWithin(const core::Affine& offset, double distance);
    bool staysBeyond(const Stretch& stretch, double distance);
    Standing standingAt(const core::Affine& offset);

    const Access::ProductState& _product;
    const WatchLimits& _limits;
    ComponentId _by;
    ComponentId _other;
    Standing _standing;
    bool _through = false; ///< It has gone into the other, which then cannot stop it.
    std::unique_ptr<Seat> _seat;
    core::BodyWitness _witness;
    double _gapUntil = 0; ///< The gap is at least this less the odometer.
};

} // namespace osgcollide
