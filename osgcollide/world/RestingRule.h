#pragma once

#include "core/traffic/Obstacles.h"
#include "osgcollide/world/ObjectTable.h"

#include <map>

namespace osgcollide {

/// Says what the objects of a world rest on, for their clearances.
///
/// An object rests on a larger or a static one where that touches it from below, which is from -z or from the side on
/// which something did in the world's first step. Nothing rests on a solid that can move, such as a vehicle of a table.
/// Apart from those sides, it depends on the present poses alone.
class RestingRule {
public:
    /// In the first step.
    void noteStart(const ObjectTable& objects, double tolerance);
    bool hasStarted() const { return _hasStarted; }
    /// When anything may have moved.
    void forget() { _footings.clear(); }

    /// A pair, seen from the one of its objects that may rest on the other.
    struct View {
        core::BodyId body;
        core::BodyId other;
        core::Obstacles obstacles;
    };
    View viewOf(const ObjectTable& objects, const core::IdPair& pair, double tolerance);

private:
    struct Footing {
        core::Supports supports;
        std::vector<core::BodyId> carriers;
    };
    Footing footingOf(const ObjectTable& objects, core::BodyId body, double tolerance, bool isAtStart = false) const;

    bool _hasStarted = false;
    std::map<ObjectId, core::Supports> _atStart;
    std::map<core::BodyId, Footing> _footings;
};

} // namespace osgcollide
