// An object against another, or against all others.

#include "core/impact/Blows.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/mesh/PairMemory.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

class TwoObjects {
public:
    TwoObjects(const ObjectTable& objects, ObjectId a, ObjectId b)
        : _scene(objects.scene()), _a(objects.at(a)), _b(objects.at(b)) {
        if (a == b) throw Error(_a.label() + " is given as both objects of a pair");
    }

    /// An absent object is an empty one.
    core::BodyPair bodies() const {
        static const core::Body nothing;
        const core::PlacedBody& a = _scene[_a.id.index];
        const core::PlacedBody& b = _scene[_b.id.index];
        return a.present && b.present ? core::bodiesOf(a, b) : core::BodyPair(nothing, {}, nothing, {});
    }

    PartPair parts(const core::Parts& indices) const { return {_a.part(indices.first), _b.part(indices.second)}; }

    template <class WorldResult, class Found>
    WorldResult result(const Found& found) const {
        return {toPublic(found), _a.surface(found.features.a), _b.surface(found.features.b)};
    }

private:
    const core::Scene& _scene;
    const Object& _a;
    const Object& _b;
};

template <class WorldResult, class Answer>
std::optional<WorldResult> resultAgainst(const ObjectTable& objects, ObjectId own,
                                         const std::optional<core::WithBody<Answer>>& found) {
    if (!found) return std::nullopt;
    return TwoObjects(objects, own, objects[found->body].id).result<WorldResult>(found->answer);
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
    return cachedIsWithin(TwoObjects(_state->objects, a, b).bodies(), checkedLength(distance, "the distance"), cache);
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
    const ObjectTable& objects = _state->objects;
    const core::BodyId own = objects.at(object).id.index;
    const double limit = checkedLength(maxDistance, "the greatest distance");
    return resultAgainst<WorldClosestPoints>(
        objects, object, core::nearestBody(objects.scene(), own, limit, objects.checkedFilter(filter)));
}

std::vector<ObjectId> World::objectsWithin(ObjectId object, double distance, const QueryFilter& filter) const {
    const ObjectTable& objects = _state->objects;
    const core::BodyId own = objects.at(object).id.index;
    checkedLength(distance, "the distance");
    return objects.idsOf(core::bodiesNear(objects.scene(), own, distance, objects.checkedFilter(filter)));
}

std::optional<WorldImpact> World::firstImpact(ObjectId object, const osg::Matrixd& to,
                                              const QueryFilter& filter) const {
    const ObjectTable& objects = _state->objects;
    const core::Affine& start = objects.bodyAt(object).pose;
    const core::Affine end = checkedPose(to, "the end of the sweep");
    checkJoinable(start, end, "the sweep");
    const double tolerance = _state->options.sweep.tolerance;
    return resultAgainst<WorldImpact>(
        objects, object,
        core::firstImpactOf(objects.scene(), object.index, end, tolerance, objects.checkedFilter(filter)));
}

std::optional<WorldImpact> World::firstObstruction(ObjectId object, const osg::Matrixd& from, const osg::Matrixd& to,
                                                   const QueryFilter& filter) const {
    const ObjectTable& objects = _state->objects;
    const core::PlacedBody& own = objects.bodyAt(object);
    const core::Affine start = checkedPose(from, "the start of the sweep");
    const core::Affine end = checkedPose(to, "the end of the sweep");
    checkJoinable(start, end, "the sweep");
    const core::BodyFilter seen = objects.checkedFilter(filter);
    if (!own.present) return std::nullopt;

    static const core::PartRules anyPart;
    const double tolerance = _state->options.contactTolerance;
    const core::Collider mover{{*own.body, start, end}, &anyPart};
    std::vector<core::BodyId> near;
    objects.scene().forEachInBox(core::grown(mover.moving.sweptBounds(), tolerance), [&](core::BodyId body) {
        if (body != object.index) near.push_back(body);
    });
    std::sort(near.begin(), near.end());

    std::optional<core::WithBody<core::BodyImpact>> first;
    for (const core::BodyId body : near) {
        if (body == seen.exclude || (objects.scene()[body].group & seen.mask) == 0) continue;
        const auto neighbours = [&](bool /*ofA*/) {
            std::vector<core::Collider> others;
            for (const core::BodyId other : near) {
                if (other != body) others.push_back({objects.scene()[other].standing(), &anyPart});
            }
            return others;
        };
        const std::optional<core::BodyImpact> blow =
            core::firstObstruction(mover, {objects.scene()[body].standing(), &anyPart}, {tolerance, neighbours});
        if (blow && (!first || blow->time < first->answer.time)) first = {body, *blow};
    }
    return resultAgainst<WorldImpact>(objects, object, first);
}

} // namespace osgcollide
