#include "tests/bench/peers/MeshWorlds.h"
#include "tests/bench/peers/Peers.h"

#include <ode/ode.h>

#include <algorithm>
#include <chrono>
#include <deque>

namespace bench {
namespace {

struct OdeMesh : PeerMesh {
    explicit OdeMesh(Soup given) : soup(std::move(given)) {
        [[maybe_unused]] static const bool ready =
            dInitODE2(0) != 0 && dAllocateODEDataForThread(static_cast<unsigned>(dAllocateMaskAll)) != 0;
        data = dGeomTriMeshDataCreate();
        dGeomTriMeshDataBuildSingle(data, soup.vertices.data(), sizeof(Point), static_cast<int>(soup.vertices.size()),
                                    soup.indices.data(), static_cast<int>(soup.indices.size()),
                                    3 * sizeof(std::uint32_t));
        geom = dCreateTriMesh(nullptr, data, nullptr, nullptr, nullptr);
    }
    ~OdeMesh() override {
        dGeomDestroy(geom);
        dGeomTriMeshDataDestroy(data);
    }
    OdeMesh(const OdeMesh&) = delete;
    OdeMesh& operator=(const OdeMesh&) = delete;

    Soup soup;
    dTriMeshDataID data;
    dGeomID geom;
};

void placeGeom(dGeomID geom, const Pose& pose) {
    std::array<dReal, 12> rotation{};
    for (std::size_t row = 0; row < 3; ++row) std::copy_n(pose.rotation[row].begin(), 3, &rotation[4 * row]);
    dGeomSetRotation(geom, rotation.data());
    dGeomSetPosition(geom, pose.translation[0], pose.translation[1], pose.translation[2]);
}

class OdeWorld : public MeshWorld {
public:
    OdeWorld(const Soup& terrain, const std::vector<ThrownMesh>& bodies) : _terrain(terrain) {
        dSetMessageHandler([](int /*number*/, const char* /*format*/, va_list /*arguments*/) {}); // of its full tables
        dWorldSetGravity(_world, 0, 0, -9.81);
        dWorldSetQuickStepNumIterations(_world, 20);
        dWorldSetContactMaxCorrectingVel(_world, 2); // or its deep contacts throw the bodies apart
        dSpaceSetCleanup(_space, 0);
        dSpaceAdd(_space, _terrain.geom);
        for (const ThrownMesh& thrown : bodies) {
            dGeomID geom = _meshes.emplace_back(*thrown.soup).geom;
            dBodyID body = dBodyCreate(_world);
            dMass mass;
            mass.setParameters(thrown.mass, 0, 0, 0, thrown.inertia[0], thrown.inertia[1], thrown.inertia[2], 0, 0, 0);
            dBodySetMass(body, &mass);
            dBodySetLinearVel(body, thrown.velocity[0], thrown.velocity[1], thrown.velocity[2]);
            dGeomSetBody(geom, body);
            placeGeom(geom, thrown.pose);
            dSpaceAdd(_space, geom);
        }
    }
    ~OdeWorld() override {
        dJointGroupDestroy(_contacts);
        dSpaceDestroy(_space);
        dWorldDestroy(_world);
    }
    OdeWorld(const OdeWorld&) = delete;
    OdeWorld& operator=(const OdeWorld&) = delete;

    double step(float duration) override {
        const auto start = std::chrono::steady_clock::now();
        dSpaceCollide(_space, this,
                      [](void* self, dGeomID a, dGeomID b) { static_cast<OdeWorld*>(self)->collide(a, b); });
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        dWorldQuickStep(_world, duration);
        dJointGroupEmpty(_contacts);
        return spent.count();
    }

    Pose pose(std::size_t body) const override {
        Pose found;
        for (std::size_t row = 0; row < 3; ++row) {
            found.translation[row] = static_cast<float>(dGeomGetPosition(_meshes[body].geom)[row]);
            for (std::size_t column = 0; column < 3; ++column)
                found.rotation[row][column] =
                    static_cast<float>(dGeomGetRotation(_meshes[body].geom)[4 * row + column]);
        }
        return found;
    }

private:
    void collide(dGeomID a, dGeomID b) {
        constexpr int kMostContacts = 64;
        std::array<dContactGeom, kMostContacts> found;
        const int count = dCollide(a, b, kMostContacts, found.data(), sizeof(dContactGeom));
        for (int index = 0; index < count; ++index) {
            dContact contact{};
            contact.surface.mode = dContactApprox1;
            contact.surface.mu = kMeshFriction;
            contact.geom = found[index];
            dJointAttach(dJointCreateContact(_world, _contacts, &contact), dGeomGetBody(a), dGeomGetBody(b));
        }
    }

    OdeMesh _terrain; ///< It comes first, since it starts ODE.
    std::deque<OdeMesh> _meshes;
    dWorldID _world = dWorldCreate();
    dSpaceID _space = dSimpleSpaceCreate(nullptr);
    dJointGroupID _contacts = dJointGroupCreate(0);
};

} // namespace

std::unique_ptr<MeshWorld> odeWorld(const Soup& terrain, const std::vector<ThrownMesh>& bodies) {
    return std::make_unique<OdeWorld>(terrain, bodies);
}

PeerMeshPtr odeMesh(const Soup& soup) {
    return std::make_shared<OdeMesh>(soup);
}

bool odeTouches(const PeerMesh& a, const PeerMesh& b, const Pose& poseB) {
    dGeomID moved = static_cast<const OdeMesh&>(b).geom;
    placeGeom(moved, poseB);
    dContactGeom contact;
    return dCollide(static_cast<const OdeMesh&>(a).geom, moved, static_cast<int>(1U | CONTACTS_UNIMPORTANT), &contact,
                    sizeof(contact)) > 0;
}

} // namespace bench
