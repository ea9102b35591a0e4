#include "tests/bench/peers/MeshWorlds.h"
#include "tests/bench/peers/Peers.h"

#include <BulletCollision/Gimpact/btGImpactCollisionAlgorithm.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>

namespace bench {
namespace {

btVector3 vectorOf(const Point& point) {
    return {point[0], point[1], point[2]};
}

struct GimpactMesh : PeerMesh {
    explicit GimpactMesh(const Soup& soup)
        : vertices(soup.vertices), indices(soup.indices.begin(), soup.indices.end()),
          arrays(static_cast<int>(soup.triangleCount()), indices.data(), 3 * sizeof(int),
                 static_cast<int>(vertices.size()), vertices.front().data(), sizeof(Point)),
          shape(&arrays) {
        shape.updateBound();
    }

    std::vector<Point> vertices;
    std::vector<int> indices;
    btTriangleIndexVertexArray arrays;
    btGImpactMeshShape shape;
};

class TimedBulletWorld : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void performDiscreteCollisionDetection() override {
        const auto start = std::chrono::steady_clock::now();
        btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
        _spent = std::chrono::steady_clock::now() - start;
    }
    double seconds() const { return _spent.count(); }

private:
    std::chrono::duration<double> _spent{};
};

/// The terrain has Bullet's quantised tree for static meshes, and the bodies have GImpact's.
class GimpactWorld : public MeshWorld {
public:
    GimpactWorld(const Soup& terrain, const std::vector<ThrownMesh>& bodies) : _terrain(terrain) {
        btGImpactCollisionAlgorithm::registerAlgorithm(&_dispatcher);
        _world.setGravity({0, 0, -9.81F});
        _world.getSolverInfo().m_numIterations = 20;
        _ground.setFriction(std::sqrt(kMeshFriction));
        _world.addRigidBody(&_ground);
        for (const ThrownMesh& thrown : bodies) {
            btGImpactMeshShape& shape = _meshes.try_emplace(thrown.soup, *thrown.soup).first->second.shape;
            btRigidBody& body = _bodies.emplace_back(thrown.mass, nullptr, &shape, vectorOf(thrown.inertia));
            btMatrix3x3 basis;
            for (int row = 0; row < 3; ++row) basis[row] = vectorOf(thrown.pose.rotation[row]);
            body.setCenterOfMassTransform(btTransform(basis, vectorOf(thrown.pose.translation)));
            body.setLinearVelocity(vectorOf(thrown.velocity));
            body.setFriction(std::sqrt(kMeshFriction));
            body.setActivationState(DISABLE_DEACTIVATION);
            _world.addRigidBody(&body);
        }
    }

    double step(float duration) override {
        _world.stepSimulation(duration, 0);
        return _world.seconds();
    }

    Pose pose(std::size_t body) const override {
        const btTransform& transform = _bodies[body].getWorldTransform();
        Pose found;
        for (int row = 0; row < 3; ++row) {
            found.translation[row] = transform.getOrigin()[row];
            for (int column = 0; column < 3; ++column) found.rotation[row][column] = transform.getBasis()[row][column];
        }
        return found;
    }

private:
    GimpactMesh _terrain;
    btBvhTriangleMeshShape _groundShape{&_terrain.arrays, true};
    btRigidBody _ground{0, nullptr, &_groundShape};
    std::map<const Soup*, GimpactMesh> _meshes;
    std::deque<btRigidBody> _bodies;
    btDefaultCollisionConfiguration _configuration;
    btCollisionDispatcher _dispatcher{&_configuration};
    btDbvtBroadphase _broadPhase;
    TimedBulletWorld _world{&_dispatcher, &_broadPhase, nullptr, &_configuration};
};

} // namespace

std::unique_ptr<MeshWorld> gimpactWorld(const Soup& terrain, const std::vector<ThrownMesh>& bodies) {
    return std::make_unique<GimpactWorld>(terrain, bodies);
}

PeerMeshPtr gimpactMesh(const Soup& soup) {
    return std::make_shared<GimpactMesh>(soup);
}

void gimpactRefit(PeerMesh& mesh, const std::vector<Point>& vertices) {
    auto& gimpact = static_cast<GimpactMesh&>(mesh);
    std::copy(vertices.begin(), vertices.end(), gimpact.vertices.begin());
    gimpact.shape.postUpdate();
    gimpact.shape.updateBound();
}

struct BulletBroadPhase::State {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase tree;
    std::vector<btBroadphaseProxy*> proxies;
    std::vector<std::uint32_t> ids;
};

BulletBroadPhase::BulletBroadPhase(const std::vector<Bounds>& boxes) : _state(std::make_unique<State>()) {
    _state->tree.setVelocityPrediction(1);
    _state->ids.resize(boxes.size());
    for (std::uint32_t id = 0; id < boxes.size(); ++id) {
        _state->ids[id] = id;
        _state->proxies.push_back(_state->tree.createProxy(vectorOf(boxes[id].min), vectorOf(boxes[id].max),
                                                           BOX_SHAPE_PROXYTYPE, &_state->ids[id], 1, -1,
                                                           &_state->dispatcher));
    }
    _state->tree.optimize();
}

BulletBroadPhase::~BulletBroadPhase() {
    // destroyProxy searches all pairs for each proxy.
    for (btBroadphaseProxy* proxy : _state->proxies) btAlignedFree(proxy);
}

void BulletBroadPhase::move(std::uint32_t id, const Bounds& box) {
    _state->tree.setAabb(_state->proxies[id], vectorOf(box.min), vectorOf(box.max), &_state->dispatcher);
}

void BulletBroadPhase::update() {
    _state->tree.calculateOverlappingPairs(&_state->dispatcher);
}

void BulletBroadPhase::overlapping(std::vector<std::array<std::uint32_t, 2>>& pairs) const {
    pairs.clear();
    const btBroadphasePairArray& cached = _state->tree.getOverlappingPairCache()->getOverlappingPairArray();
    for (int index = 0; index < cached.size(); ++index) {
        const btBroadphaseProxy& a = *cached[index].m_pProxy0;
        const btBroadphaseProxy& b = *cached[index].m_pProxy1;
        if (!TestAabbAgainstAabb2(a.m_aabbMin, a.m_aabbMax, b.m_aabbMin, b.m_aabbMax)) continue;
        const auto [low, high] = std::minmax(*static_cast<const std::uint32_t*>(a.m_clientObject),
                                             *static_cast<const std::uint32_t*>(b.m_clientObject));
        pairs.push_back({low, high});
    }
}

} // namespace bench
