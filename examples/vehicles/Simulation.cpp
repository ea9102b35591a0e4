#include "examples/vehicles/Simulation.h"

#include "examples/vehicles/Bodywork.h"
#include "examples/vehicles/Terrain.h"

namespace vehicles {
namespace {

using namespace osgcollide;

constexpr std::uint32_t kTraffic = 1;
constexpr std::uint32_t kGround = 2;
constexpr double kHighestGround = 50;
constexpr double kGentle = 1;      ///< m/s; anything slower is no impact.
constexpr double kBackOff = 0.004; ///< m; vehicles stop this far short of an impact, so that they are swept on from it.
constexpr int kMostImpactsInFrame = 24;

struct Model {
    const char* name;
    Attributes attributes;
    double track;
    double wheelbase;
};

constexpr double kFixed = std::numeric_limits<double>::infinity();

/// By attribute index, which is the Kind.
constexpr std::array kModels{Model{"car", {1400, 2500, 0.2, 0.45, 0.014}, 1.6, 2.7},
                             Model{"truck", {9000, 48000, 0.15, 0.45, 0.005}, 2.1, 4.6},
                             Model{"barrier", {kFixed, kFixed, 0.25, 0.6, 0}, 9, 0.6}};

const Model& modelOf(Kind kind) {
    return kModels[static_cast<std::size_t>(kind)];
}

osg::Vec2d inPlan(const osg::Vec3d& vector) {
    return {vector.x(), vector.y()};
}

} // namespace

Simulation::Simulation(const std::string& dataFolder, const SimulationOptions& options)
    : _options(options), _world(World::create({.threads = options.threads})) {
    for (const Kind kind : {Kind::Car, Kind::Truck, Kind::Barrier})
        _models[kind] = loadModel(dataFolder + '/' + modelOf(kind).name + ".osgt");
    _root->addChild(makeTerrain());
    _world->add(*_root->getChild(0), {.group = kGround, .mask = 0, .isStatic = true});
}

void Simulation::start(const Scenario& scenario) {
    for (auto vehicle = _vehicles.rbegin(); vehicle != _vehicles.rend(); ++vehicle) {
        _world->remove(vehicle->id);
        _root->removeChild(vehicle->node);
    }
    _vehicles.clear();
    _vehicles.reserve(scenario.starts.size());
    _byId.clear();
    _frames = 0;
    std::map<Kind, std::size_t> counts;
    for (const Start& start : scenario.starts) {
        const Model& model = modelOf(start.kind);
        Vehicle& vehicle =
            _vehicles.emplace_back(Vehicle{start.kind,
                                           {model.attributes, start.position, osg::DegreesToRadians(start.heading)},
                                           {},
                                           new osg::MatrixTransform});
        vehicle.body.velocity = vehicle.body.forward() * (start.speed / 3.6);
        vehicle.pedals.brake = start.speed == 0;
        const osg::ref_ptr<osg::Node> shape = ownCopy(*_models[start.kind], counts[start.kind]++);
        vehicle.node->addChild(shape);
        _root->addChild(vehicle.node);
        place(vehicle, vehicle.body);
        vehicle.id = _world->add(*shape, {.name = model.name + (' ' + std::to_string(counts[start.kind])),
                                          .group = kTraffic,
                                          .mask = kTraffic,
                                          .isStatic = vehicle.body.isFixed(),
                                          .rigid = true,
                                          .continuous = true,
                                          .attribute = static_cast<std::uint32_t>(start.kind)});
        _byId[vehicle.id] = &vehicle;
    }
    _world->step(0);
}

void Simulation::place(Vehicle& vehicle, const RigidBody& body) const {
    const Model& model = modelOf(vehicle.kind);
    const auto [x, y] = body.position._v;
    const std::optional<Stance> stance =
        Isector(*_world, {.mask = kGround})
            .tripod(x, y, osg::RadiansToDegrees(body.heading), model.track, model.wheelbase, kHighestGround);
    // Beyond the terrain, a vehicle goes on at the height at which it left.
    vehicle.node->setMatrix(stance ? stance->pose
                                   : osg::Matrixd::rotate(body.heading, osg::Z_AXIS) *
                                         osg::Matrixd::translate(x, y, vehicle.node->getMatrix().getTrans().z()));
}

/// Steps the world to `time`, with the vehicles where they will be `ahead` seconds on.
void Simulation::placeAll(double ahead, double time) {
    for (Vehicle& vehicle : _vehicles) {
        if (!vehicle.body.isFixed()) place(vehicle, vehicle.body.after(ahead));
    }
    _world->step(time);
}

/// Vehicles cannot rise, so a normal that is nearly upright gives way to the line between them.
Simulation::Touch Simulation::touchOf(ObjectId a, ObjectId b, const osg::Vec3d& point, const osg::Vec3d& normal) {
    Touch touch{&vehicleOf(a), &vehicleOf(b), inPlan(point), inPlan(normal)};
    if (touch.normal.length() < 0.3) touch.normal = touch.b->body.position - touch.a->body.position;
    touch.normal.normalize();
    return touch;
}

void Simulation::findRestingContacts() {
    constexpr double kLongestShove = 0.03;
    _resting.clear();
    for (const ObjectPair& pair : _world->touchingPairs()) {
        const std::optional<WorldContact> contact = _world->contact(pair.a, pair.b);
        if (!contact) continue; // a dent has parted them
        const Touch& touch = _resting.emplace_back(touchOf(pair.a, pair.b, contact->centre, contact->normal));
        const double yieldA = 1 / touch.a->body.attributes.mass;
        const double yieldB = 1 / touch.b->body.attributes.mass;
        const osg::Vec2d shove =
            touch.normal * (std::min(contact->depth + kBackOff, kLongestShove) / (yieldA + yieldB));
        touch.a->body.position -= shove * yieldA;
        touch.b->body.position += shove * yieldB;
    }
}

/// Pairs that touch already are not swept, so they must not be left closing.
void Simulation::pressRestingContacts() {
    for (int round = 0; round < 12; ++round) {
        for (const Touch& touch : _resting) collide(touch.a->body, touch.b->body, touch.point, touch.normal, false);
    }
}

std::optional<ContactEvent> Simulation::firstImpact() {
    for (const ContactEvent& event : _world->events()) {
        if (event.type != ContactEvent::Type::Begin) continue;
        const Touch touch = touchOf(event.a.object, event.b.object, event.centre, event.normal);
        if ((touch.a->body.velocityAt(touch.point) - touch.b->body.velocityAt(touch.point)) * touch.normal > kGentle)
            return event;
    }
    return std::nullopt;
}

void Simulation::respond(const ContactEvent& event) {
    constexpr double kDeepestDent = 0.4;
    const auto [a, b, point, normal] = touchOf(event.a.object, event.b.object, event.centre, event.normal);
    const std::array before{a->body.velocity, b->body.velocity};
    const double closing = collide(a->body, b->body, point, normal, true);
    a->pedals.brake = b->pedals.brake = true;
    if (onImpact) onImpact({event, {a->body.velocity - before[0], 0}, {b->body.velocity - before[1], 0}});
    for (const auto& [side, inward] : {std::pair(&event.a, -normal), std::pair(&event.b, normal)}) {
        const double depth = std::min(kModels[side->attribute].attributes.softness * closing, kDeepestDent);
        if (depth > 0.03) dent(*_world, side->object, event.centre, {inward, 0}, depth);
    }
}

void Simulation::advance() {
    for (Vehicle& vehicle : _vehicles) {
        if (_options.tyres && !vehicle.body.isFixed())
            roll(vehicle.body, vehicle.pedals, modelOf(vehicle.kind).wheelbase, kFrame);
    }
    findRestingContacts();
    double now = time();
    ++_frames;
    // In a frame with too many impacts, the vehicles lose the rest of their way rather than go it unswept.
    for (int impacts = 0; impacts < kMostImpactsInFrame; ++impacts) {
        pressRestingContacts();
        placeAll(time() - now, time());
        const std::optional<ContactEvent> impact = firstImpact();
        const double ahead =
            impact ? std::max(impact->time - now - kBackOff / std::max(impact->closingSpeed, kGentle), 0.0)
                   : time() - now;
        for (Vehicle& vehicle : _vehicles) vehicle.body = vehicle.body.after(ahead);
        if (!impact) return;
        now = impact->time;
        placeAll(0, now); // time goes back, so nothing is swept
        respond(*impact);
    }
}

} // namespace vehicles
