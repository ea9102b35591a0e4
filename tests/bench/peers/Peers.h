#pragma once

// The packaged libraries that we are measured against, each at its best settings. They are built for this very
// processor, in a library of their own, so that none of that code can end up in ours.

#include "tests/bench/Workload.h"

#include <memory>

#pragma GCC visibility push(default)
namespace bench {

/// A peer's tree over one mesh.
class PeerMesh {
public:
    virtual ~PeerMesh() = default;
};
using PeerMeshPtr = std::shared_ptr<PeerMesh>;

// FCL's header templates in float, which are twice as fast as its packaged double build.
PeerMeshPtr fclObb(const Soup& soup);
PeerMeshPtr fclObbRss(const Soup& soup);
/// Stops at the first pair unless `all`. For two meshes of one kind.
std::size_t fclPairs(const PeerMesh& a, const Pose& poseA, const PeerMesh& b, const Pose& poseB, bool all);
/// For fclObbRss meshes, the first at the origin. It looks no farther than `limit`, and gives that for more.
float fclDistance(const PeerMesh& a, const PeerMesh& b, const Pose& poseB, float limit = 1e30F);

/// Whether OMPL's RRTConnect takes a mover from the origin to the goal in time, with FCL's meshes as its test of poses.
/// Its longest step is `rangeOfRoom` times the extent of the poses; its own default is 0.2.
bool omplConnects(const PeerMesh& still, const PeerMesh& mover, const Point& goal, const Bounds& room,
                  double rangeOfRoom, double seconds);

// ODE's trimesh collider, OPCODE. It reports contacts, not triangle pairs, and never stops at the first.
PeerMeshPtr odeMesh(const Soup& soup);
bool odeTouches(const PeerMesh& a, const PeerMesh& b, const Pose& poseB);

struct Instance {
    std::size_t mesh;
    Pose pose;
};

// Embree, on one thread.
/// At its default quality.
PeerMeshPtr embreeScene(const Soup& soup, bool forRefits = false);
/// In its robust mode, in which it is watertight, and with its best trees.
PeerMeshPtr embreeRobustScene(const Soup& soup);
/// Likewise, with an instance of one of the meshes at each pose.
PeerMeshPtr embreeRobustInstances(const std::vector<Soup>& meshes, const std::vector<Instance>& instances);
/// Infinite for a miss.
float embreeNearest(const PeerMesh& scene, const Beam& beam);
/// Casts the directions from a pose, one by one or in coherent packets of 16. A miss has an infinite range.
void embreeScan(const PeerMesh& scene, const std::vector<Point>& directions, const Pose& pose, float maxRange,
                bool inPackets, std::vector<float>& ranges, std::vector<std::uint32_t>& instances);
void embreeRefit(PeerMesh& scene, const std::vector<Point>& vertices);

PeerMeshPtr gimpactMesh(const Soup& soup);
void gimpactRefit(PeerMesh& mesh, const std::vector<Point>& vertices);

/// Bullet's dynamic tree, with velocity prediction.
class BulletBroadPhase {
public:
    explicit BulletBroadPhase(const std::vector<Bounds>& boxes);
    ~BulletBroadPhase();
    BulletBroadPhase(const BulletBroadPhase&) = delete;
    BulletBroadPhase& operator=(const BulletBroadPhase&) = delete;

    void move(std::uint32_t id, const Bounds& box);
    void update();
    /// Those of its pairs whose boxes overlap, the lower id first.
    void overlapping(std::vector<std::array<std::uint32_t, 2>>& pairs) const;

private:
    struct State;
    std::unique_ptr<State> _state;
};

} // namespace bench
#pragma GCC visibility pop
