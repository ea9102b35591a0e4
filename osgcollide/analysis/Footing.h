#pragma once

#include "core/impact/Supports.h"
#include "osgcollide/World.h"

#include <functional>
#include <map>
#include <set>

namespace osgcollide::analysis {

/// What the objects of a study rest on. Of two that touch, the smaller rests on the larger.
class Footing {
public:
    Footing() = default;
    /// With the world at time 0 of the unvaried scene. A vehicle of a table of tracks carries nothing, and stands on
    /// its own underside wherever it appears.
    Footing(const World& world, const std::function<bool(ObjectId)>& varies, std::vector<bool> isVehicle);

    /// The objects that touched then. Sorted.
    const std::vector<ObjectPair>& restingPairs() const { return _resting; }
    bool rests(const ObjectPair& pair) const { return std::binary_search(_resting.begin(), _resting.end(), pair); }

    /// For a pair that the world no longer tests, of which one may still come to rest on the other.
    void noteIgnored(const ObjectPair& pair);

    /// The planes that carry the object now, without those of `except`. If there are none, those that did at time 0.
    core::Supports supportsOf(const World& world, ObjectId object, ObjectId except = {}) const;

    /// Whether a contact that begins is only that of an object which has come onto more of what it rests on, such as
    /// the next tile of a road, or onto ground. If it struck that as well, there is an impact.
    bool isMoreFooting(const World& world, const ContactEvent& begin) const;

private:
    bool mayRest(const World& world, const ObjectPair& pair) const;

    std::vector<bool> _isVehicle; ///< By the index of an object.
    std::vector<ObjectPair> _resting;
    std::map<ObjectId, std::set<ObjectId>> _ignored;
    std::vector<bool> _wasStatic;                     ///< By the index of an object.
    std::map<std::uint32_t, core::Supports> _atStart; ///< By the index of an object.
};

/// The pair's smaller object, and then the other.
std::pair<ObjectId, ObjectId> smallerFirst(const World& world, const ObjectPair& pair);

/// The distance from `object` to the obstacles of `other`, as core::Obstacles has them, if it is within `limit`. Of an
/// object with a mesh of more than 20,000 triangles, only what is within ten times the first one's size is searched.
std::optional<double> clearanceOf(const World& world, ObjectId object, ObjectId other, const core::Supports& supports,
                                  bool otherCarries, double limit);

} // namespace osgcollide::analysis
