#pragma once

#include "examples/vehicles/Scenarios.h"
#include "examples/vehicles/Tyres.h"

#include <osgcollide/osgcollide.h>

#include <osg/MatrixTransform>

#include <map>

namespace vehicles {

struct Impact {
    osgcollide::ContactEvent event;
    osg::Vec3d changeA; ///< Of velocity, in m/s.
    osg::Vec3d changeB;
};

struct Vehicle {
    Kind kind;
    RigidBody body;
    osgcollide::ObjectId id;
    osg::ref_ptr<osg::MatrixTransform> node;
    Pedals pedals = {};
};

struct SimulationOptions {
    bool tyres = true; ///< Without them, nothing but impacts acts on the vehicles.
    unsigned threads = 0;
};

/// Vehicles that follow the terrain, crash and dent.
///
/// A frame is swept up to its first impact. There all vehicles stop, the two exchange impulses, and the rest of the
/// frame is swept again. Gentler contacts are left to overlap a little, and are pushed apart at the next frame.
class Simulation {
public:
    static constexpr double kFrame = 1.0 / 60;

    explicit Simulation(const std::string& dataFolder, const SimulationOptions& options = {});

    void start(const Scenario& scenario);
    void advance();

    /// Called with the world posed as at the impact, before the dents.
    std::function<void(const Impact&)> onImpact;

    double time() const { return _frames * kFrame; }
    osg::Group& root() const { return *_root; }
    osgcollide::World& world() const { return *_world; }
    std::vector<Vehicle>& vehicles() { return _vehicles; }

private:
    struct Touch {
        Vehicle* a;
        Vehicle* b;
        osg::Vec2d point;
        osg::Vec2d normal;
    };

    Vehicle& vehicleOf(osgcollide::ObjectId id) { return *_byId.at(id); }
    Touch touchOf(osgcollide::ObjectId a, osgcollide::ObjectId b, const osg::Vec3d& point, const osg::Vec3d& normal);
    void place(Vehicle& vehicle, const RigidBody& body) const;
    void placeAll(double ahead, double time);
    void findRestingContacts();
    void pressRestingContacts();
    std::optional<osgcollide::ContactEvent> firstImpact();
    void respond(const osgcollide::ContactEvent& event);

    SimulationOptions _options;
    osg::ref_ptr<osgcollide::World> _world;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    std::map<Kind, osg::ref_ptr<osg::Node>> _models;
    std::vector<Vehicle> _vehicles;
    std::map<osgcollide::ObjectId, Vehicle*> _byId;
    std::vector<Touch> _resting;
    unsigned _frames = 0;
};

} // namespace vehicles
