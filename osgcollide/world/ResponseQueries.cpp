// The queries of Response.h.

#include "core/manifold/Slider.h"
#include "core/manifold/TimeOfTouch.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/PartOptions.h"
#include "osgcollide/world/PartRules.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

bool mayMeet(const ObjectTable& objects, const Object& a, const Object& b) {
    if (a.id == b.id) throw Error(a.label() + " is given as both objects of a pair");
    return objects.scene()[a.id.index].present && objects.scene()[b.id.index].present && a.isTestedAgainst(b);
}

core::MovingBody movingBodyOf(const ObjectTable& objects, ObjectId object, const Sweep& sweep) {
    const core::Affine from = checkedPose(sweep.from, "the start of the sweep");
    const core::Affine to = checkedPose(sweep.to, "the end of the sweep");
    checkJoinable(from, to, "the sweep");
    return {*objects.bodyAt(object).body, from, to};
}

core::RoundedBody moverOf(const Capsule& capsule) {
    return core::RoundedBody::capsule(
        {checkedPoint(capsule.start, "the shape's position"), checkedPoint(capsule.end, "the shape's position")},
        checkedSize(capsule.radius, "the radius"));
}

CastHit castHitOf(const ObjectTable& objects, const core::CastHit& hit) {
    return {hit.distance, toOsg(hit.point), toOsg(hit.normal), objects[hit.surface.first].surface(hit.surface.second)};
}

Slide slideOf(const ObjectTable& objects, const std::optional<core::RoundedBody>& mover, const osg::Vec3d& move,
              const SlideOptions& options, const QueryFilter& filter) {
    if (checkedSize(options.skin, "the skin") == 0) throw Error("the skin must be above zero");
    checkGround(options.ground);
    if (checkedSize(options.stepHeight, "the step height") > 0 && !options.ground)
        throw Error("a step height needs SlideOptions::ground, which says where up is");
    const core::Vec3 wished = checkedPoint(move, "the move");
    const core::BodyFilter seen = objects.checkedFilter(filter);
    if (!mover) return {move, false, {}};

    const core::Slid slid = core::moveAndSlide(objects.scene(), seen, *mover, wished,
                                               {options.skin, groundRuleOf(options.ground), options.stepHeight});
    Slide slide{toOsg(slid.moved), slid.onGround, {}};
    for (const core::CastHit& hit : slid.hits) slide.hits.push_back(castHitOf(objects, hit));
    return slide;
}

} // namespace

const std::vector<Manifold>& World::manifolds() const {
    return _state->stepper.manifolds();
}

const std::vector<Manifold>& World::manifolds(ObjectId a, const osg::Matrixd& poseA, ObjectId b,
                                              const osg::Matrixd& poseB, double margin, ManifoldCache& cache) const {
    const ObjectTable& objects = _state->objects;
    const core::BodyPair bodies(*objects.bodyAt(a).body, checkedPose(poseA, "the first pose"), *objects.bodyAt(b).body,
                                checkedPose(poseB, "the second pose"));
    checkedSize(margin, "the margin");
    std::any& state = Access::state(cache);
    PairManifolds& kept = state.has_value() ? std::any_cast<PairManifolds&>(state) : state.emplace<PairManifolds>();
    if (!mayMeet(objects, objects[a.index], objects[b.index])) return kept.clear();
    return kept.update(objects, objects[a.index], objects[b.index], bodies, margin);
}

std::optional<double> World::timeOfImpact(ObjectId a, const Sweep& sweepA, ObjectId b, const Sweep& sweepB) const {
    const ObjectTable& objects = _state->objects;
    const core::MovingBody movingA = movingBodyOf(objects, a, sweepA);
    const core::MovingBody movingB = movingBodyOf(objects, b, sweepB);
    if (!mayMeet(objects, objects[a.index], objects[b.index])) return std::nullopt;
    const auto wanted = [&](const core::Parts& parts) {
        return objects[a.index].rules[parts.first].admits(objects[b.index].rules[parts.second]);
    };
    return core::timeOfTouch(movingA, movingB, _state->options.sweep.tolerance, wanted);
}

std::optional<CastHit> World::cast(const Sphere& sphere, const osg::Vec3d& move, const QueryFilter& filter) const {
    return cast(Capsule{sphere.centre, sphere.centre, sphere.radius}, move, filter);
}

std::optional<CastHit> World::cast(const Capsule& capsule, const osg::Vec3d& move, const QueryFilter& filter) const {
    const ObjectTable& objects = _state->objects;
    const std::optional<core::CastHit> hit = core::castMover(objects.scene(), objects.checkedFilter(filter),
                                                             moverOf(capsule), checkedPoint(move, "the move"));
    return hit ? std::optional(castHitOf(objects, *hit)) : std::nullopt;
}

Slide World::moveAndSlide(const Sphere& sphere, const osg::Vec3d& move, const SlideOptions& options,
                          const QueryFilter& filter) const {
    return moveAndSlide(Capsule{sphere.centre, sphere.centre, sphere.radius}, move, options, filter);
}

Slide World::moveAndSlide(const Capsule& capsule, const osg::Vec3d& move, const SlideOptions& options,
                          const QueryFilter& filter) const {
    return slideOf(_state->objects, moverOf(capsule), move, options, filter);
}

Slide World::moveAndSlide(ObjectId object, const osg::Vec3d& move, const SlideOptions& options,
                          const QueryFilter& filter) const {
    const core::PlacedBody& own = _state->objects.bodyAt(object);
    return slideOf(_state->objects,
                   own.present ? std::optional(core::RoundedBody{*own.body, own.pose, 0, object.index}) : std::nullopt,
                   move, options, filter);
}

} // namespace osgcollide
