// An object against another, or against all others.

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

class TwoObjects {
public:
    TwoObjects(const Object& a, const Object& b) : _a(a), _b(b) {}
    TwoObjects(const ObjectTable& objects, ObjectId a, ObjectId b) : TwoObjects(objects.at(a), objects.at(b)) {
        if (a == b) throw Error(_a.label() + " is given as both objects of a pair");
    }

    /// An absent object is an empty one.
    core::BodyPair bodies() const {
        static const core::Body nothing;
        return _a.present && _b.present ? bodiesOf(_a, _b) : core::BodyPair(nothing, {}, nothing, {});
    }

    PartPair parts(const core::Parts& indices) const { return {_a.part(indices.first), _b.part(indices.second)}; }

    template <class WorldResult, class Found>
    WorldResult result(const Found& found) const {
        return {toPublic(found), _a.surface(found.features.a), _b.surface(found.features.b)};
    }

private:
    const Object& _a;
    const Object& _b;
};

/// Visits the other objects that may be within `limit` of `own`, nearest first.
void walkNeighbours(const Access::WorldState& state, const Object& own, const QueryFilter& filter, const double& limit,
                    core::FunctionRef<void(const Object&)> visit) {
    if (!own.present) return;
    state.walkObjects(
        filter, [&](const core::Box& box) { return box.exteriorDistance(own.bounds); }, limit,
        [&](const Object& other) {
            if (&other != &own) visit(other);
            return core::Walk::Continue;
        });
}

} // namespace

bool World::intersects(ObjectId a, ObjectId b) const {
    const core::Workers::Use use(_state->workers);

    core::BodyWitness witness;
    return core::bodiesMeet(TwoObjects(_state->objects, a, b).bodies(), witness);
}

std::vector<PartPair> World::touchingParts(ObjectId a, ObjectId b) const {
    const TwoObjects two(_state->objects, a, b);
    std::vector<PartPair> pairs;
    for (const core::Parts& parts : core::meetingParts(two.bodies())) pairs.push_back(two.parts(parts));
    return pairs;
}

WorldClosestPoints World::closestPoints(ObjectId a, ObjectId b, PairCache* cache) const {
    const TwoObjects two(_state->objects, a, b);
    Access::Witness witness(cache);
    const std::optional<core::BodyNearest> found = core::nearestPoints(two.bodies(), core::kInfinity, witness);
    return found ? two.result<WorldClosestPoints>(*found) : WorldClosestPoints();
}

bool World::isWithin(ObjectId a, ObjectId b, double distance, PairCache* cache) const {
    Access::Witness witness(cache);
    return core::bodiesWithin(TwoObjects(_state->objects, a, b).bodies(), checkedLength(distance, "the distance"),
                              witness);
}

std::optional<WorldContact> World::contact(ObjectId a, ObjectId b) const {
    const TwoObjects two(_state->objects, a, b);
    const std::optional<core::BodyContact> whole = core::wholeContact(two.bodies());
    return whole ? std::optional(two.result<WorldContact>(*whole)) : std::nullopt;
}

std::vector<WorldContact> World::contactRegions(ObjectId a, ObjectId b) const {
    const TwoObjects two(_state->objects, a, b);
    std::vector<WorldContact> regions;
    for (const core::BodyContact& region : core::contactRegions(two.bodies()))
        regions.push_back(two.result<WorldContact>(region));
    return regions;
}

std::optional<WorldClosestPoints> World::nearest(ObjectId object, double maxDistance, const QueryFilter& filter) const {
    const Object& own = _state->objects.at(object);
    double limit = checkedLength(maxDistance, "the greatest distance");
    std::optional<WorldClosestPoints> best;
    walkNeighbours(*_state, own, filter, limit, [&](const Object& other) {
        core::BodyWitness witness;
        const std::optional<core::BodyNearest> found = core::nearestPoints(bodiesOf(own, other), limit, witness);
        if (!found || (best && found->distance == limit && best->b.object < other.id)) return;
        best = TwoObjects(own, other).result<WorldClosestPoints>(*found);
        limit = found->distance;
    });
    return best;
}

std::vector<ObjectId> World::objectsWithin(ObjectId object, double distance, const QueryFilter& filter) const {
    const Object& own = _state->objects.at(object);
    std::vector<ObjectId> found;
    walkNeighbours(*_state, own, filter, checkedLength(distance, "the distance"), [&](const Object& other) {
        if (core::BodyWitness witness; core::bodiesWithin(bodiesOf(own, other), distance, witness))
            found.push_back(other.id);
    });
    std::sort(found.begin(), found.end());
    return found;
}

std::optional<WorldImpact> World::firstImpact(ObjectId object, const osg::Matrixd& to,
                                              const QueryFilter& filter) const {
    const Object& own = _state->objects.at(object);
    const core::Affine end = checkedPose(to, "the end of the sweep");
    checkJoinable(own.pose, end, "the sweep");
    if (!own.present) return std::nullopt;
    const core::MovingBody moving(*own.body, own.pose, end);
    const double tolerance = _state->options.sweep.tolerance;
    const core::Box way = core::grown(moving.sweptBounds(), tolerance);
    std::optional<WorldImpact> best;
    _state->walkObjects(
        filter, [&](const core::Box& box) { return core::overlap(box, way) ? 0 : core::kInfinity; }, 0.0,
        [&](const Object& other) {
            const auto impact =
                &other == &own ? std::nullopt : core::firstImpact(moving, other.moving(false), tolerance);
            if (impact && (!best || std::tie(impact->time, other.id) < std::tie(best->time, best->b.object)))
                best = TwoObjects(own, other).result<WorldImpact>(*impact);
            return core::Walk::Continue;
        });
    return best;
}

} // namespace osgcollide
