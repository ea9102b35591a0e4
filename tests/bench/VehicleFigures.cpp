#include "examples/vehicles/Bodywork.h"
#include "examples/vehicles/Simulation.h"
#include "examples/vehicles/Terrain.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/MeshWorlds.h"

#include <osgcollide/ReportKit.h>

#include <osg/ShapeDrawable>

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

constexpr float kPhysicsStep = 1.0F / 60;

/// Adds up the time that Bullet's solver takes.
class TimedSolver : public btSequentialImpulseConstraintSolver {
public:
    btScalar solveGroup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds, int manifoldCount,
                        btTypedConstraint** constraints, int constraintCount, const btContactSolverInfo& info,
                        btIDebugDraw* drawer, btDispatcher* dispatcher) override {
        _seconds += secondsOf([&] {
            btSequentialImpulseConstraintSolver::solveGroup(bodies, bodyCount, manifolds, manifoldCount, constraints,
                                                            constraintCount, info, drawer, dispatcher);
        });
        return 0;
    }
    double takeSeconds() { return std::exchange(_seconds, 0); }

private:
    double _seconds = 0;
};

/// Vehicles as rigid meshes, which slide toward the middle of the terrain and crash there.
struct Heap {
    struct Model {
        osg::ref_ptr<osg::Node> node; ///< About the middle of its bounds, with y ahead.
        Soup soup;
        osgcollide::Mesh mesh;
    };

    Heap(const std::vector<std::string>& files, double speed) {
        constexpr int kBodies = 12;
        for (const std::string& file : files) {
            const osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform;
            node->addChild(osgcollide::loadModel(file, {.textures = false}));
            if (file.ends_with(".ac"))
                node->setMatrix(osg::Matrixd::rotate(osg::PI_2, osg::X_AXIS) *
                                osg::Matrixd::rotate(-osg::PI_2, osg::Z_AXIS));
            node->postMult(osg::Matrixd::translate(-osgcollide::Mesh::fromNode(*node).bounds().center()));
            models.push_back({node, soupOf(file, *node), osgcollide::Mesh::fromNode(*node)});
        }
        for (int index = 0; index < kBodies; ++index) {
            const Model& model = models[index % models.size()];
            const osg::Vec3d size = model.mesh.bounds()._max * 2;
            const osg::Matrixd turn = osg::Matrixd::rotate(2 * osg::PI * index / kBodies, osg::Z_AXIS);
            osg::Matrixd pose =
                turn * osg::Matrixd::translate(osg::Vec3d(std::sin(3.0 * index), -14 - index % 3, 0) * turn);
            pose.postMultTranslate(osg::Vec3d(0, 0, 10));
            const double drop =
                osgcollide::firstImpact(groundMesh, {}, model.mesh, {pose, pose * osg::Matrixd::translate(0, 0, -20)})
                    .value()
                    .time;
            pose.postMultTranslate(osg::Vec3d(0, 0, 0.02 - 20 * drop));
            const double mass = 120 * size.x() * size.y() * size.z();
            const osg::Vec3d squares = osg::componentMultiply(size, size) * (mass / 12);
            const double sum = squares.x() + squares.y() + squares.z();
            bodies.push_back({&model.soup, static_cast<float>(mass), pointOf(osg::Vec3d(sum, sum, sum) - squares),
                              poseOf(pose), pointOf(osg::Vec3d(0, speed, 0) * turn)});
        }
    }

    const Model& modelOf(std::size_t body) const { return models[body % models.size()]; }

    osg::ref_ptr<osg::Node> ground = vehicles::makeTerrain();
    Soup groundSoup = soupOf("terrain", *ground);
    osgcollide::Mesh groundMesh = osgcollide::Mesh::fromNode(*ground);
    std::vector<Model> models;
    std::vector<ThrownMesh> bodies;
};

/// All of its step but the solver counts as collision: the sweeps, the islands and writing poses to the graph too.
class BridgedWorld : public MeshWorld {
public:
    explicit BridgedWorld(const Heap& heap) : _world(osgcollide::World::create({.threads = 1})), _physics(*_world) {
        _physics.setConstraintSolver(&_solver);
        _physics.getSolverInfo().m_numIterations = 20;
        _physics.addStatic(*heap.ground).setFriction(std::sqrt(kMeshFriction));
        for (std::size_t index = 0; index < heap.bodies.size(); ++index) {
            const ThrownMesh& thrown = heap.bodies[index];
            osg::MatrixTransform& node = *_nodes.emplace_back(new osg::MatrixTransform(matrixOf(thrown.pose)));
            node.addChild(heap.modelOf(index).node);
            btRigidBody& body = _physics.addDynamic(node, {thrown.mass, osg::Vec3d(), vectorOf(thrown.inertia)});
            body.setLinearVelocity(vehicles::toBullet(vectorOf(thrown.velocity)));
            body.setFriction(std::sqrt(kMeshFriction));
            body.setActivationState(DISABLE_DEACTIVATION);
        }
    }

    double step(float duration) override {
        const double whole = secondsOf([&] { _physics.stepSimulation(duration, 0); });
        return whole - _solver.takeSeconds();
    }
    Pose pose(std::size_t body) const override { return poseOf(_nodes[body]->getMatrix()); }

private:
    TimedSolver _solver;
    osg::ref_ptr<osgcollide::World> _world;
    osgcollide::BulletWorld _physics;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> _nodes;
};

/// Each engine follows its own course, so what is compared is how deep its bodies get into each other.
struct Course {
    std::vector<std::vector<Pose>> samples;
    double wholeSeconds = 0;

    double run(MeshWorld& world, std::size_t bodies, int steps) {
        samples.clear();
        double collision = wholeSeconds = 0;
        for (int step = 0; step < steps; ++step) {
            wholeSeconds += secondsOf([&] { collision += world.step(kPhysicsStep); });
            if (step % 4 != 0) continue;
            samples.emplace_back();
            for (std::size_t body = 0; body < bodies; ++body) samples.back().push_back(world.pose(body));
        }
        return collision;
    }

    /// Over the samples, the mean and the greatest of the deepest overlap.
    std::array<double, 2> depths(const Heap& heap) const {
        std::array<double, 2> found{};
        for (const std::vector<Pose>& poses : samples) {
            double deepest = 0;
            for (std::size_t a = 0; a < poses.size(); ++a) {
                for (std::size_t b = 0; b <= a; ++b) {
                    const std::optional<osgcollide::Contact> contact = osgcollide::contact(
                        heap.modelOf(a).mesh, matrixOf(poses[a]), a == b ? heap.groundMesh : heap.modelOf(b).mesh,
                        a == b ? osg::Matrixd() : matrixOf(poses[b]));
                    if (contact) deepest = std::max(deepest, contact->depth);
                }
            }
            found = {found[0] + deepest / static_cast<double>(samples.size()), std::max(found[1], deepest)};
        }
        return found;
    }
};

Contest heapContest(const std::vector<std::string>& files, double speed) {
    constexpr int kSteps = 180;
    const auto heap = std::make_shared<const Heap>(files, speed);
    const auto courses = std::make_shared<std::array<Course, 3>>();
    const auto contender = [=](const char* name, std::size_t index,
                               const std::function<std::unique_ptr<MeshWorld>()>& make) {
        return Contender{.name = name,
                         .timedJob = [=] { return (*courses)[index].run(*make(), heap->bodies.size(), kSteps); }};
    };
    const auto compare = [=] {
        std::string text = "deepest overlap, mean and worst, and whole step:";
        std::array<std::array<double, 2>, 3> depths{};
        for (std::size_t index = 0; index < 3; ++index) {
            depths[index] = (*courses)[index].depths(*heap);
            text += std::array{" ours ", "; GImpact ", "; ODE "}[index] +
                    osgcollide::report::fixed(1000 * depths[index][0], 1) + " and " +
                    osgcollide::report::fixed(1000 * depths[index][1], 1) + " mm, " +
                    duration((*courses)[index].wholeSeconds / kSteps);
        }
        for (const std::size_t figure : {0, 1}) {
            if (depths[0][figure] > std::min(depths[1][figure], depths[2][figure])) throw std::runtime_error(text);
        }
        return text;
    };
    return {kSteps,
            contender("ours", 0, [=] { return std::make_unique<BridgedWorld>(*heap); }),
            {contender("GImpact", 1, [=] { return gimpactWorld(heap->groundSoup, heap->bodies); }),
             contender("ODE", 2, [=] { return odeWorld(heap->groundSoup, heap->bodies); })},
            compare,
            3};
}

/// A whole frame also has the wheels' rays, the solver, the World's own step, and the dents with their refits.
std::string timePileUp(int copies) {
    vehicles::Scenario scenario = *std::ranges::find(vehicles::scenarios(), "pile-up", &vehicles::Scenario::name);
    const std::vector<vehicles::Start> once = scenario.starts;
    for (int copy = 1; copy < copies; ++copy) {
        for (vehicles::Start start : once) {
            start.position.x() += 25 * (copy % 2 == 0 ? copy / 2 : -(copy + 1) / 2);
            scenario.starts.push_back(start);
        }
    }
    vehicles::Simulation simulation(ownFile(""), {.threads = 1});

    std::size_t impacts = 0;
    simulation.onImpact = [&](const vehicles::Impact& /*impact*/) { ++impacts; };
    std::vector<std::vector<double>> runs(copies == 1 ? 5 : 1);
    for (std::vector<double>& run : runs) {
        impacts = 0;
        for (simulation.start(scenario); simulation.time() < scenario.duration;)
            run.push_back(secondsOf([&] { simulation.advance(); }));
    }
    const std::vector<double> frames = medians(runs);
    const auto late =
        std::ranges::count_if(frames, [](double seconds) { return seconds > vehicles::Simulation::kFrame; });
    return duration(std::accumulate(frames.begin(), frames.end(), 0.0) / static_cast<double>(frames.size())) +
           " a frame, " + duration(std::ranges::max(frames)) + " at worst, " + std::to_string(late) + " of " +
           std::to_string(frames.size()) + " late; " + std::to_string(scenario.starts.size()) + " objects, " +
           std::to_string(impacts) + " impacts";
}

/// A thousand crates on a floor shake by a solver's noise, and then slide.
std::string timeRestingCrates() {
    const osg::ref_ptr<osgcollide::World> world = osgcollide::World::create({.threads = 1});
    const osg::ref_ptr<osg::Node> floor = new osg::ShapeDrawable(new osg::Box({0, 0, -1}, 200, 200, 2));
    world->add(*floor, {.isStatic = true});
    const osgcollide::Mesh crate = osgcollide::Mesh::fromNode(*vehicles::makeCrate());
    std::vector<osgcollide::ObjectId> crates(1000);
    for (osgcollide::ObjectId& one : crates) one = world->add(crate, {}, {.manifoldMargin = 0.005});
    int frame = 0;
    const auto secondsForEach = [&](double shake) {
        const auto step = [&] {
            ++frame;
            for (const osgcollide::ObjectId one : crates)
                world->setPose(one, osg::Matrixd::translate(2.0 * (one.index % 32) + shake * (frame % 2),
                                                            one.index / 16.0, 0.001));
            world->step(frame);
        };
        const double seconds = medianSecondsOf(step, 21);
        if (world->manifolds().size() != crates.size()) throw std::runtime_error("a crate has no face of contact");
        return duration(seconds / static_cast<double>(crates.size()));
    };
    const std::string resting = secondsForEach(1e-5);
    return resting + " a crate at rest, " + secondsForEach(0.01) + " while it slides";
}

} // namespace

void addVehicleFigures() {
    addContest("a physics step's collision", "tugs and forklifts crash", [] {
        return heapContest({modelFile("Goldhofert.ac"), modelFile("Forklift.ac")}, 14);
    });
    addContest("a physics step's collision", "tugs and forklifts stand", [] {
        return heapContest({modelFile("Goldhofert.ac"), modelFile("Forklift.ac")}, 0);
    });
    addContest("a physics step's collision", "cars and trucks crash", [] {
        return heapContest({ownFile("car.osgt"), ownFile("car.osgt"), ownFile("truck.osgt")}, 14);
    });
    addFigure("a step with manifolds", "1,000 crates", timeRestingCrates);
    addFigure("vehicle simulation", "pile-up", [] { return timePileUp(1); });
    addFigure("vehicle simulation", "ten pile-ups", [] { return timePileUp(10); });
}

} // namespace bench
