#include "Simulation.h"

#include "Bodywork.h"
#include "Terrain.h"

namespace vehicles {
namespace {

using namespace osgcollide;

constexpr std::uint32_t kTraffic = 1;
constexpr std::uint32_t kGround = 2;
constexpr double kHighestGround = 50;
constexpr double kGentle = 1; ///< m/s; anything slower is no impact.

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
    for (; !_vehicles.empty(); _vehicles.pop_back()) {
        _world->remove(_vehicles.back().id);
        _root->removeChild(_vehicles.back().node);
    }
    _vehicles.reserve(scenario.starts.size());
    _byId.clear();
    _contacts.clear();
    _frames = 0;
    _stepSeconds = 0;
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
    const osg::Vec3d place(body.position, body.heading);
    if (std::exchange(vehicle.placedAt, place) == place) return;

    const auto [x, y] = body.position._v;
    const std::optional<Stance> stance =
        Isector(*_world, {.mask = kGround})
            .tripod(x, y, osg::RadiansToDegrees(body.heading), model.track, model.wheelbase, kHighestGround);
    // Beyond the terrain, a vehicle goes on at the height at which it left.
    vehicle.node->setMatrix(stance ? stance->pose
                                   : osg::Matrixd::rotate(body.heading, osg::Z_AXIS) *
                                         osg::Matrixd::translate(x, y, vehicle.node->getMatrix().getTrans().z()));
}

/// Steps the world to the end of the frame, with the vehicles where they will be `ahead` seconds on.
void Simulation::stepWorld(double ahead) {
    for (Vehicle& vehicle : _vehicles) {
        if (!vehicle.body.isFixed()) place(vehicle, vehicle.body.after(ahead));
    }
    _world->step(time());
    _stepSeconds += _world->statistics().totalSeconds;
}

/// Vehicles cannot rise, so a normal that is nearly upright gives way to the line between them.
Simulation::Touch Simulation::touchOf(ObjectId a, ObjectId b, const osg::Vec3d& point, const osg::Vec3d& normal) {
    Touch touch{&vehicleOf(a), &vehicleOf(b), inPlan(point), inPlan(normal)};
    if (touch.normal.length() < 0.3) touch.normal = touch.b->body.position - touch.a->body.position;
    touch.normal.normalize();
    return touch;
}

/// For overlaps that the known places do not explain.
void Simulation::leanWhereTouching() {
    for (const ObjectPair& pair : _world->touchingPairs()) {
        if (_contacts.areSeparating(vehicleOf(pair.a).body, vehicleOf(pair.b).body)) continue;
        const std::optional<WorldContact> contact = _world->contact(pair.a, pair.b);
        if (!contact) continue; // a dent has parted them
        const auto [a, b, point, normal] = touchOf(pair.a, pair.b, contact->centre, contact->normal);
        _contacts.add(a->body, b->body, point, normal, contact->depth);
    }
}

/// Moves the vehicles on from `now` to the end of the frame, through the contacts that the last step found.
void Simulation::answerEvents(double now, std::vector<Blow>& blows) {
    const auto moveTo = [&](double time) {
        for (Vehicle& vehicle : _vehicles) vehicle.body = vehicle.body.after(time - now);
        now = time;
    };
    for (const ContactEvent& event : _world->events()) {
        if (event.type != ContactEvent::Type::Begin) continue;
        moveTo(event.time);
        const auto [a, b, point, normal] = touchOf(event.a.object, event.b.object, event.centre, event.normal);
        _contacts.add(a->body, b->body, point, normal, event.depth);

        if (const double closing = closingSpeed(a->body, b->body, point, normal); closing > kGentle) {
            const std::array before{a->body.velocity, b->body.velocity};
            collide(a->body, b->body, point, normal);
            a->pedals.brake = b->pedals.brake = true;
            blows.push_back({{event, {a->body.velocity - before[0], 0}, {b->body.velocity - before[1], 0}, {}},
                             {a->body.toOwn(point - a->body.position), b->body.toOwn(point - b->body.position)},
                             {a->body.toOwn(-normal), b->body.toOwn(normal)},
                             closing});
        }
        _contacts.press(kFrame);
    }
    moveTo(time());
}

/// Reports the impact, and dents both sides.
void Simulation::land(Blow& blow) {
    constexpr double kDeepestDent = 0.4;
    const ContactEvent& event = blow.impact.event;
    const std::array sides{&event.a, &event.b};
    const std::array bodies{&vehicleOf(event.a.object).body, &vehicleOf(event.b.object).body};
    const auto centreOn = [&](std::size_t side) {
        return osg::Vec3d(bodies[side]->position + bodies[side]->toWorld(blow.centres[side]), event.centre.z());
    };
    blow.impact.pointAfter = centreOn(0) + event.point - event.centre;
    if (onImpact) onImpact(blow.impact);

    for (std::size_t side = 0; side < 2; ++side) {
        const double depth =
            std::min(kModels[sides[side]->attribute].attributes.softness * blow.closingSpeed, kDeepestDent);
        if (depth < 0.03) continue;
        dent(*_world, sides[side]->object, sides[1 - side]->object, centreOn(side),
             {bodies[side]->toWorld(blow.inwards[side]), 0}, depth);
        _contacts.forget(*bodies[0], *bodies[1]);
    }
}

void Simulation::advance() {
    for (Vehicle& vehicle : _vehicles) {
        if (_options.tyres && !vehicle.body.isFixed())
            roll(vehicle.body, vehicle.pedals, modelOf(vehicle.kind).wheelbase, kFrame);
    }
    leanWhereTouching();
    _contacts.separate();
    _contacts.press(kFrame);

    const double start = time();
    ++_frames;
    std::vector<Blow> blows;
    stepWorld(time() - start);
    answerEvents(start, blows);
    if (blows.empty()) return;

    stepWorld(0); // time stands still, so nothing is swept
    answerEvents(time(), blows);
    for (Blow& blow : blows) land(blow);
}

} // namespace vehicles
