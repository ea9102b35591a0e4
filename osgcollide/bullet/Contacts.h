#pragma once

#include "osgcollide/bullet/Blows.h"

namespace osgcollide::bullet {

/// Gives Bullet's solver the manifolds of the members, and sweeps the motions that it comes up with.
///
/// A step begins with the faces that are within the margin. Their points are *speculative*: each allows the approach
/// that closes its gap. Whatever then moves farther than the margin is swept. Where a sweep meets something, the faces
/// at that moment are added as speculative points too, and the step is solved again. A pair that is in contact is swept
/// from half a margin apart, so that sliding meets nothing; it can sink by no more than that in a step.
class Contacts {
public:
    static constexpr std::size_t kMostLookAheads = 3;
    using StateBefore = std::function<const BodyState&(const btCollisionObject&)>;

    Contacts(Members& members, btCollisionDispatcher& dispatcher, btBroadphaseInterface& broadphase,
             const BulletOptions& options)
        : _members(members), _dispatcher(dispatcher), _broadphase(broadphase), _options(options),
          _blows(options.leastImpactSpeed) {}

    /// After the broad phase. Bullet's world releases the manifolds that are put into `solved`.
    void findFaces(btScalar duration, btScalar errorReduction, btAlignedObjectArray<btPersistentManifold*>& solved);
    /// Takes the members' ends from their velocities.
    void readEnds();
    /// Returns whether it has added faces. `round` counts from 0.
    bool lookAhead(std::size_t round, btAlignedObjectArray<btPersistentManifold*>& solved);
    /// The last resort: moves the ends back until no sweep meets anything.
    void holdBack();
    /// After the last solve.
    void finish(double time, const StateBefore& before);

    void forget(const btCollisionObject& object);
    std::vector<BulletImpact>& impacts() { return _blows.finished(); }

private:
    struct Face {
        const Manifold* found;
        std::array<Frame, 2> frames; ///< At which it was found.
        btPersistentManifold* solved;
    };
    /// What a point hands on to the next step.
    struct LastingPoint {
        std::uint64_t id;
        osg::Vec3d normal;
        std::array<osg::Vec3d, 2> anchors; ///< In the two frames: where it began to stick.
        btScalar impulse = 0;
    };
    struct Pair {
        Member* a = nullptr;
        Member* b = nullptr;
        std::array<ManifoldCache, 1 + kMostLookAheads> caches;
        std::vector<Face> faces;
        std::vector<Lift> lifts;          ///< Of the faces at the start, with the normals toward B.
        std::vector<LastingPoint> points; ///< Of the faces at the start, in their order.
        bool isListed = false;
        bool mayTouch = false; ///< Its last sweep in this step has met something.
    };
    /// A sweep's first touch, with B moved by `offset`.
    struct Touch {
        double time;
        osg::Vec3d offset;
    };

    void listPairs();
    Pair* pairOf(btBroadphasePair& overlap);
    void addFacesAtStart(Pair& pair, btAlignedObjectArray<btPersistentManifold*>& solved);
    btPersistentManifold& addFace(Pair& pair, const Manifold& face, const std::array<Frame, 2>& frames,
                                  btAlignedObjectArray<btPersistentManifold*>& solved);
    btManifoldPoint pointFor(const Pair& pair, const osg::Vec3d& normal, const std::array<osg::Vec3d, 2>& arms) const;
    void carryOver(Pair& pair, std::uint64_t id, const osg::Vec3d& place, btManifoldPoint& point);
    void setBounce(const Pair& pair, btManifoldPoint& point) const;
    std::optional<Touch> sweep(const Pair& pair) const;
    void addForeignBlows(double time, const StateBefore& before);

    Members& _members;
    btCollisionDispatcher& _dispatcher;
    btBroadphaseInterface& _broadphase;
    BulletOptions _options;
    btScalar _duration = 0;
    double _deepestPush = 0; ///< The overlap that the solver mends at the parting speed.
    bool _isClear = true;    ///< The last round of sweeps has met nothing.
    std::vector<const Member*> _changed;
    std::vector<LastingPoint> _lastPoints;
    std::map<std::pair<std::uint64_t, std::uint64_t>, Pair> _pairs; ///< By their members' serials.
    Blows _blows;
};

} // namespace osgcollide::bullet
