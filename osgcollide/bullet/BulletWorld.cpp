#include "osgcollide/Bullet.h"

#include "osgcollide/Error.h"
#include "osgcollide/bullet/Contacts.h"

#include <algorithm>

namespace osgcollide {
namespace {

const BulletOptions& checked(const BulletOptions& options) {
    const auto check = [](double value, const std::string& what) {
        if (!(value > 0) || !std::isfinite(value)) throw Error(what + " must be positive and finite");
    };
    check(options.margin, "the margin");
    check(options.skin, "the skin");
    check(options.leastImpactSpeed, "the least impact speed");
    check(options.partingSpeed, "the parting speed");
    if (options.skin >= options.margin) throw Error("the skin must be less than the margin");
    return options;
}

} // namespace

struct BulletWorld::State {
    State(World& world, const BulletOptions& options)
        : members(world, options.margin), contacts(members, dispatcher, broadphase, options) {}

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    bullet::Members members;
    bullet::Contacts contacts;
    std::vector<bullet::BodyState> before; ///< The solver, by the objects' indices.
    double time = 0;
};

BulletWorld::BulletWorld(World& world, const BulletOptions& options)
    : BulletWorld(std::make_unique<State>(world, checked(options))) {}

BulletWorld::BulletWorld(std::unique_ptr<State> state)
    : btDiscreteDynamicsWorld(&state->dispatcher, &state->broadphase, nullptr, &state->configuration),
      _state(std::move(state)) {
    m_gravity = {0, 0, -9.81F};
    // Overlap is mended by moving the bodies, never by speeding them up, which would add energy.
    m_solverInfo.m_splitImpulse = 1;
    m_solverInfo.m_splitImpulsePenetrationThreshold = 0;
    m_solverInfo.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
    m_solverInfo.m_warmstartingFactor = 1;
    m_solverInfo.m_numIterations = 50;
    m_solverInfo.m_leastSquaresResidualThreshold = 1e-10F; // it stops sooner when no speed changes by 0.01 mm/s
}

BulletWorld::~BulletWorld() {
    releasePredictiveContacts();
    // The broad phase goes before the base class does. Our own removal would search all pairs for each body.
    while (m_collisionObjects.size() > 0) {
        // NOLINTNEXTLINE(bugprone-parent-virtual-call)
        btCollisionWorld::removeCollisionObject(m_collisionObjects[m_collisionObjects.size() - 1]);
    }
    _state->members.forEach([&](const bullet::Member& member) {
        if (_state->members.world().has(member.id)) _state->members.world().remove(member.id);
    });
}

btRigidBody& BulletWorld::addDynamic(osg::Transform& node, const MassOptions& mass, const ObjectOptions& options) {
    btRigidBody& body = _state->members.add(node, bullet::Members::Kind::Dynamic, mass, options);
    addRigidBody(&body);
    return body;
}

btRigidBody& BulletWorld::addKinematic(osg::Node& node, const ObjectOptions& options) {
    btRigidBody& body = _state->members.add(node, bullet::Members::Kind::Kinematic, {}, options);
    addRigidBody(&body);
    return body;
}

btRigidBody& BulletWorld::addStatic(osg::Node& node, const ObjectOptions& options) {
    btRigidBody& body = _state->members.add(node, bullet::Members::Kind::Static, {}, options);
    addRigidBody(&body);
    return body;
}

void BulletWorld::remove(btRigidBody& body) {
    _state->members.own(body);
    if (body.getNumConstraintRefs() > 0) throw Error("the body still has constraints: remove those first");
    removeRigidBody(&body);
    _state->members.erase(body);
}

void BulletWorld::refresh(btRigidBody& body) {
    _state->members.refresh(_state->members.own(body));
    if (body.isStaticObject()) _state->contacts.forget(body);
}

ObjectId BulletWorld::objectOf(const btCollisionObject& body) const {
    return _state->members.own(body).id;
}

const std::vector<BulletImpact>& BulletWorld::impacts() const {
    return _state->contacts.impacts();
}

void BulletWorld::removeCollisionObject(btCollisionObject* object) {
    if (btRigidBody* body = btRigidBody::upcast(object)) return removeRigidBody(body);
    releasePredictiveContacts();
    _state->contacts.forget(*object);
    btDiscreteDynamicsWorld::removeCollisionObject(object);
    _state->members.erase(*object);
}

/// A node's body that leaves in this way is kept, so that Bullet's own `addRigidBody` can bring it back.
void BulletWorld::removeRigidBody(btRigidBody* body) {
    releasePredictiveContacts();
    _state->contacts.forget(*body);
    btDiscreteDynamicsWorld::removeRigidBody(body);
    if (const bullet::Member* member = _state->members.known(*body); !member || !member->node)
        _state->members.erase(*body);
}

int BulletWorld::stepSimulation(btScalar timeStep, int maxSubSteps, btScalar fixedTimeStep) {
    std::vector<BulletImpact>& found = _state->contacts.impacts();
    found.clear();
    const int steps = btDiscreteDynamicsWorld::stepSimulation(timeStep, maxSubSteps, fixedTimeStep);
    _state->members.writePoses();
    std::ranges::stable_sort(found, {}, &BulletImpact::time);
    return steps;
}

void BulletWorld::saveKinematicState(btScalar timeStep) {
    btDiscreteDynamicsWorld::saveKinematicState(timeStep);
    _state->members.steerKinematic(timeStep);
}

/// Bullet's world makes islands of its predictive manifolds as of the others, and releases them at the next step.
void BulletWorld::performDiscreteCollisionDetection() {
    _state->members.readStarts();
    btDiscreteDynamicsWorld::performDiscreteCollisionDetection();
    _state->contacts.findFaces(getDispatchInfo().m_timeStep, m_solverInfo.m_erp2, m_predictiveManifolds);
}

void BulletWorld::solveConstraints(btContactSolverInfo& info) {
    std::vector<bullet::BodyState>& before = _state->before;
    before.resize(m_collisionObjects.size());
    for (int index = 0; index < m_collisionObjects.size(); ++index)
        before[index] = {m_collisionObjects[index]->getWorldTransform(),
                         bullet::Velocity::of(*m_collisionObjects[index])};

    for (std::size_t round = 0;; ++round) {
        btDiscreteDynamicsWorld::solveConstraints(info);
        _state->contacts.readEnds();
        if (round == bullet::Contacts::kMostLookAheads || !_state->contacts.lookAhead(round, m_predictiveManifolds))
            break;
        for (int index = 0; index < m_nonStaticRigidBodies.size(); ++index) {
            btRigidBody& body = *m_nonStaticRigidBodies[index];
            const bullet::BodyState& state = before[body.getWorldArrayIndex()];
            body.setWorldTransform(state.transform);
            body.setLinearVelocity(state.velocity.linear);
            body.setAngularVelocity(state.velocity.angular);
        }
        calculateSimulationIslands();
    }
    _state->contacts.holdBack();
    _state->contacts.finish(_state->time, [&](const btCollisionObject& object) -> const bullet::BodyState& {
        return before[object.getWorldArrayIndex()];
    });
    _state->time += info.m_timeStep;
}

void BulletWorld::integrateTransforms(btScalar timeStep) {
    btDiscreteDynamicsWorld::integrateTransforms(timeStep);
    _state->members.forEach([&](bullet::Member& member) {
        btRigidBody* body = btRigidBody::upcast(member.object);
        if (!body || !body->isActive() || !body->isInWorld()) return;
        member.hasMoved = true;
        if (member.isHeldBack) body->proceedToTransform(member.end.transform());
        if (!member.node || !body->isKinematicObject()) return;
        btTransform next;
        body->predictIntegratedTransform(timeStep, next);
        body->setWorldTransform(next);
    });
}

} // namespace osgcollide
