#pragma once

#include "PersistentContacts.h"
#include "Scenarios.h"
#include "Tyres.h"

#include <osgcollide/osgcollide.h>

#include <osg/MatrixTransform>

#include <map>

namespace vehicles {

struct Impact {
    osgcollide::ContactEvent event;
    osg::Vec3d changeA; ///< Of velocity, in m/s.
    osg::Vec3d changeB;
    osg::Vec3d pointAfter; ///< Where A has carried the point by the end of the frame.
};

struct Vehicle {
    Kind kind;
    RigidBody body;
    osgcollide::ObjectId id;
    osg::ref_ptr<osg::MatrixTransform> node;
    Pedals pedals = {};
    std::optional<osg::Vec3d> placedAt = {}; ///< The position and heading that the node has.
};

struct SimulationOptions {
    bool tyres = true; ///< Without them, nothing but impacts acts on the vehicles.
    unsigned threads = 0;
};

/// Vehicles that follow the terrain, crash and dent.
///
/// Each frame is swept once. Its impacts are then answered in their order, each at its own moment, and the vehicles
/// go on from there with their new velocities.
class Simulation {
public:
    static constexpr double kFrame = 1.0 / 60;

    explicit Simulation(const std::string& dataFolder, const SimulationOptions& options = {});

    void start(const Scenario& scenario);
    void advance();

    /// Called at the end of the frame, before the dents.
    std::function<void(const Impact&)> onImpact;

    /// What the world's steps have taken since the start.
    double stepSeconds() const { return _stepSeconds; }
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

    /// An impact, with its middle and its inward direction in each vehicle's own axes.
    struct Blow {
        Impact impact;
        std::array<osg::Vec2d, 2> centres;
        std::array<osg::Vec2d, 2> inwards;
        double closingSpeed;
    };

    Vehicle& vehicleOf(osgcollide::ObjectId id) { return *_byId.at(id); }
    Touch touchOf(osgcollide::ObjectId a, osgcollide::ObjectId b, const osg::Vec3d& point, const osg::Vec3d& normal);
    void place(Vehicle& vehicle, const RigidBody& body) const;
    void stepWorld(double ahead);
    void leanWhereTouching();
    void answerEvents(double now, std::vector<Blow>& blows);
    void land(Blow& blow);

    SimulationOptions _options;
    osg::ref_ptr<osgcollide::World> _world;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    std::map<Kind, osg::ref_ptr<osg::Node>> _models;
    std::vector<Vehicle> _vehicles;
    std::map<osgcollide::ObjectId, Vehicle*> _byId;
    PersistentContacts _contacts;
    unsigned _frames = 0;
    double _stepSeconds = 0;
};

} // namespace vehicles
