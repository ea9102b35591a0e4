#pragma once

#include "RigidBody.h"

#include <vector>

namespace vehicles {

/// The places where bodies have met, remembered for as long as they stay near each other there. Holding them a little
/// apart at each lets a jam of vehicles push and slide without meeting anew in every frame.
class PersistentContacts {
public:
    /// With the bodies as they are now, overlapping by `depth` along `normal`, which is from A to B.
    void add(RigidBody& a, RigidBody& b, const osg::Vec2d& point, const osg::Vec2d& normal, double depth);
    /// For two bodies whose shapes have changed.
    void forget(const RigidBody& a, const RigidBody& b);
    void clear() { _all.clear(); }
    /// Whether the bodies are being pushed out of an overlap.
    bool areSeparating(const RigidBody& a, const RigidBody& b) const;

    /// Moves apart those that are too near, and forgets those that have left each other.
    void separate();
    /// Exchanges the impulses that keep the bodies from closing their gaps within `time`.
    void press(double time) const;

private:
    struct Contact {
        RigidBody* a;
        RigidBody* b;
        osg::Vec2d onA;    ///< In A's own axes.
        osg::Vec2d onB;    ///< In B's.
        osg::Vec2d normal; ///< In A's.

        /// From A's point to B's, in A's axes.
        osg::Vec2d offset() const { return a->toOwn(b->position + b->toWorld(onB) - a->position) - onA; }
        double gap() const { return offset() * normal; }
        bool isOf(const RigidBody& first, const RigidBody& second) const { return a == &first && b == &second; }
    };

    std::vector<Contact> _all;
};

} // namespace vehicles
