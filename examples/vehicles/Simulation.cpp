#include "Simulation.h"

#include "Bodywork.h"
#include "Terrain.h"

#include <osgcollide/Isector.h>
#include <osgcollide/Scene.h>

#include <algorithm>

namespace vehicles {
namespace {

using namespace osgcollide;

// The groups of objects. Wheels meet vehicles and barriers, and leave the ground to their springs.
constexpr std::uint32_t kTraffic = 1;
constexpr std::uint32_t kGround = 2;
constexpr std::uint32_t kDebris = 4;

constexpr double kHighestGround = 50;

Thing* thingOf(const btCollisionObject* body) {
    return static_cast<Thing*>(body->getUserPointer());
}

double crushForceAt(const SurfaceRef& surface) {
    const osg::StateSet* finish = surface.drawable.valid() ? surface.drawable->getStateSet() : nullptr;
    return crushForceOf(finish ? finish->getName() : "");
}

} // namespace

Simulation::Simulation(const std::string& dataFolder, const SimulationOptions& options)
    : _options(options), _world(World::create({.threads = options.threads, .describeEvents = false})),
      _terrain(makeTerrain()) {
    for (const Kind kind : {Kind::Car, Kind::Truck, Kind::Barrier})
        _models[kind] = loadModel(dataFolder + '/' + specificationOf(kind).name + ".osgt");
    _models[Kind::Crate] = makeCrate();
}

osg::Matrixd Simulation::poseOnTerrain(const Start& start) const {
    const Specification& specification = specificationOf(start.kind);
    const auto [x, y] = start.position._v;
    const std::optional<Stance> stance =
        Isector(*_world, {.mask = kGround})
            .tripod(x, y, start.heading, specification.track, specification.wheelbase, kHighestGround);
    return stance ? stance->pose
                  : osg::Matrixd::rotate(osg::DegreesToRadians(start.heading), osg::Z_AXIS) *
                        osg::Matrixd::translate(x, y, 0);
}

Thing& Simulation::add(Kind kind, const osg::Matrixd& pose, double speed) {
    const Specification& specification = specificationOf(kind);
    Thing& thing = _things.emplace_back(Thing{kind, new osg::MatrixTransform(pose)});
    // The model's own root would be the first name of each part's path.
    const osg::ref_ptr<osg::Node> model = ownCopy(*_models[kind], _counts[kind]++);
    if (model->asGroup()) model->setName("");
    thing.node->addChild(model);
    _root->addChild(thing.node);

    ObjectOptions options{.name = specification.name + ' ' + std::to_string(_counts[kind]),
                          .group = kTraffic,
                          .rigid = true,
                          .mesh = {.threads = _options.threads}};
    if (specification.mass == 0) {
        thing.body = &_physics->addStatic(*thing.node, options);
    } else if (specification.axles.empty()) {
        thing.body = &_physics->addDynamic(*thing.node, {specification.mass}, options);
    } else {
        options.parts = {{.name = "wheels", .mask = ~kGround}};
        thing.body = &_physics->addDynamic(*thing.node,
                                           {specification.mass, specification.centre, specification.inertia}, options);
        thing.suspension = std::make_unique<Suspension>(specification, *model, *thing.body, *_world, kGround);
        if (_options.ground) _physics->addAction(thing.suspension.get());
    }
    thing.id = _physics->objectOf(*thing.body);
    thing.fittings = specification.fittings;
    thing.pedals.brake = speed == 0;
    thing.body->setUserPointer(&thing);
    thing.body->setFriction(static_cast<btScalar>(specification.friction));
    thing.body->setRestitution(static_cast<btScalar>(specification.restitution));
    thing.body->setLinearVelocity(toBullet(osg::Matrixd::transform3x3(osg::Vec3d(0, speed / 3.6, 0), pose)));
    thing.body->setSleepingThresholds(0.3F, 0.15F);
    return thing;
}

void Simulation::start(const Scenario& scenario) {
    _physics = std::make_unique<BulletWorld>(*_world);
    _things.clear();
    _root->removeChildren(0, _root->getNumChildren());
    _counts.clear();
    _entangled.clear();
    _debrisCount = 0;
    _frames = 0;
    if (_options.ground) {
        btRigidBody& ground = _physics->addStatic(*_terrain, {.group = kGround, .ground = GroundOptions()});
        ground.setFriction(0.9F);
        ground.setRestitution(0.3F);
    } else {
        _physics->setGravity({0, 0, 0});
    }
    for (const Start& start : scenario.starts)
        add(start.kind, poseOnTerrain(start), start.speed).actions = start.actions;
    for (std::size_t index = 0; index < scenario.starts.size(); ++index) {
        const Start& start = scenario.starts[index];
        for (const osg::Vec3d& place : start.crates)
            add(Kind::Crate, osg::Matrixd::translate(place) * _things[index].node->getMatrix(), start.speed);
    }
    _world->step(0);
}

/// The part becomes a body of its own, and springs away from the vehicle.
void Simulation::tearOff(Thing& vehicle, const Fitting& fitting) {
    constexpr double kSpringingSpeed = 3;
    const osg::ref_ptr<osg::Node> part = &partOf(*vehicle.node->getChild(0), fitting.path);
    part->getParent(0)->removeChild(part);
    const osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform(vehicle.node->getMatrix());
    node->addChild(part);
    _root->addChild(node);
    btRigidBody& body = _physics->addDynamic(*node, {fitting.mass},
                                             {.name = _world->options(vehicle.id).name + ' ' + part->getName(),
                                              .group = kDebris,
                                              .mask = kGround,
                                              .rigid = true});
    body.setLinearVelocity(vehicle.body->getLinearVelocity());
    body.setAngularVelocity(vehicle.body->getAngularVelocity());
    body.setFriction(0.7F);
    body.setRestitution(0.5F);
    if (_options.ground) body.setDamping(0.05F, 0.4F);
    vehicle.body->setMassProps(vehicle.body->getMass() - static_cast<btScalar>(fitting.mass),
                               vehicle.body->getLocalInertia());
    btVector3 away = (body.getCenterOfMassPosition() - vehicle.body->getCenterOfMassPosition()).normalized();
    away = (away + btVector3(0, 0, 0.8F)) * static_cast<btScalar>(kSpringingSpeed * fitting.mass);
    body.applyCentralImpulse(away);
    vehicle.body->applyCentralImpulse(-away);
    _entangled.push_back(_physics->objectOf(body));
    ++_debrisCount;
}

void Simulation::releaseDebris() {
    std::erase_if(_entangled, [&](ObjectId debris) {
        if (!_world->objectsWithin(debris, 0.02, {kTraffic}).empty()) return false;
        ObjectOptions options = _world->options(debris);
        options.mask = kGround | kTraffic;
        _world->setOptions(debris, options);
        return true;
    });
}

/// The two sides are crushed by the same force, so the weaker takes more of the energy. A dent is as deep as its
/// share of the energy over its material's force.
void Simulation::damage(const BulletImpact& impact) {
    constexpr double kDeepestDent = 0.45;
    constexpr double kShallowestDent = 0.02;
    const std::array weaknesses{1 / crushForceAt(impact.a), 1 / crushForceAt(impact.b)};
    for (const bool isA : {true, false}) {
        Thing* vehicle = thingOf(isA ? impact.bodyA : impact.bodyB);
        if (!vehicle || !vehicle->suspension) continue;
        const osg::Vec3d ownPoint = isA ? impact.ownPointA : impact.ownPointB;
        const double weakness = weaknesses[isA ? 0 : 1];
        const double depth = weakness == 0 ? 0 : impact.energy * weakness * weakness / (weaknesses[0] + weaknesses[1]);
        if (depth > kShallowestDent)
            dent(*_world, vehicle->id, ownPoint * vehicle->node->getMatrix(), isA ? -impact.normal : impact.normal,
                 std::min(depth, kDeepestDent));

        const std::string& struck = (isA ? impact.a : impact.b).part.path();
        const std::size_t lost = std::erase_if(vehicle->fittings, [&](const Fitting& fitting) {
            const osg::BoundingSphere& bound = partOf(*vehicle->node->getChild(0), fitting.path).getBound();
            const bool isHit = fitting.path == struck || (ownPoint - bound.center()).length() < bound.radius() + depth;
            if (!isHit || impact.closingSpeed < fitting.tearingSpeed) return false;
            tearOff(*vehicle, fitting);
            return true;
        });
        if (lost > 0 || depth > kShallowestDent) _physics->refresh(*vehicle->body);
    }
}

void Simulation::advance() {
    for (Thing& thing : _things) {
        for (; !thing.actions.empty() && thing.actions.front().time <= time();
             thing.actions.erase(thing.actions.begin()))
            thing.pedals = thing.actions.front().pedals;
        if (thing.suspension) thing.suspension->press(thing.pedals, kFrame);
    }
    _physics->stepSimulation(static_cast<btScalar>(kFrame), 0);
    ++_frames;
    for (Thing& thing : _things) {
        if (thing.suspension && thing.body->isActive()) thing.suspension->placeWheels();
        // It has gone over the terrain's edge.
        if (thing.node->getMatrix().getTrans().z() < -kHighestGround)
            thing.body->forceActivationState(DISABLE_SIMULATION);
    }
    _world->step(time());

    const auto isOfDebris = [&](const BulletImpact& impact) {
        return ((_world->options(impact.a.object).group | _world->options(impact.b.object).group) & kDebris) != 0;
    };
    for (const BulletImpact& impact : _physics->impacts()) {
        if (isOfDebris(impact)) continue;
        const auto inverseMass = [](const btCollisionObject* body) { return btRigidBody::upcast(body)->getInvMass(); };
        if (onImpact)
            onImpact({impact, -impact.impulse * inverseMass(impact.bodyA), impact.impulse * inverseMass(impact.bodyB)});
        for (Thing* thing : {thingOf(impact.bodyA), thingOf(impact.bodyB)}) {
            if (!thing) continue;
            thing->actions.clear();
            thing->pedals = {.brake = true};
        }
    }
    for (const BulletImpact& impact : _physics->impacts()) {
        if (_options.damage && !isOfDebris(impact)) damage(impact);
    }
    releaseDebris();
}

} // namespace vehicles
