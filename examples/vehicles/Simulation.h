#pragma once

#include "Suspension.h"

#include <deque>
#include <map>

namespace vehicles {

struct Impact {
    osgcollide::BulletImpact event;
    osg::Vec3d changeA; ///< Of velocity, in m/s.
    osg::Vec3d changeB;
};

/// A vehicle, a barrier or a crate.
struct Thing {
    Kind kind;
    osg::ref_ptr<osg::MatrixTransform> node;
    btRigidBody* body = nullptr;
    osgcollide::ObjectId id = {};
    std::unique_ptr<Suspension> suspension = {};
    std::vector<Fitting> fittings = {}; ///< That it still has.
    std::vector<Action> actions = {};   ///< That are still to come.
    Pedals pedals = {};

    osg::Vec3d velocity() const { return toOsg(body->getLinearVelocity()); }
};

struct SimulationOptions {
    /// Without it there are no gravity and no tyres, so nothing but impacts acts on the vehicles.
    bool ground = true;
    bool damage = true;
    unsigned threads = 0;
};

/// Vehicles on a terrain. Bullet moves them; this gives it the bodies, and turns its impacts into damage.
/// The same scenario and pedals always give the same run.
class Simulation {
public:
    static constexpr double kFrame = 1.0 / 60;

    explicit Simulation(const std::string& dataFolder, const SimulationOptions& options = {});

    void start(const Scenario& scenario);
    void advance();

    /// Called at the end of the frame, before the damage. Those of parts that have come off are left out.
    std::function<void(const Impact&)> onImpact;

    double time() const { return _frames * kFrame; }
    unsigned frames() const { return _frames; }
    /// All but the terrain.
    osg::Group& root() const { return *_root; }
    osg::Node& terrain() const { return *_terrain; }
    osgcollide::World& world() const { return *_world; }
    osgcollide::BulletWorld& physics() const { return *_physics; }
    /// In the order of the scenario's starts, and then the crates.
    std::deque<Thing>& things() { return _things; }
    std::size_t debrisCount() const { return _debrisCount; }

private:
    osg::Matrixd poseOnTerrain(const Start& start) const;
    Thing& add(Kind kind, const osg::Matrixd& pose, double speed);
    void damage(const osgcollide::BulletImpact& impact);
    void tearOff(Thing& vehicle, const Fitting& fitting);
    void releaseDebris();

    SimulationOptions _options;
    osg::ref_ptr<osgcollide::World> _world;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osg::Node> _terrain;
    std::map<Kind, osg::ref_ptr<osg::Node>> _models;
    std::map<Kind, std::size_t> _counts;
    std::deque<Thing> _things;
    std::unique_ptr<osgcollide::BulletWorld> _physics;
    std::vector<osgcollide::ObjectId> _entangled; ///< Debris that is still within a vehicle, and so ignores them all.
    std::size_t _debrisCount = 0;
    unsigned _frames = 0;
};

} // namespace vehicles
