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

// ODE's trimesh collider, OPCODE. It reports contacts, not triangle pairs, and never stops at the first.
PeerMeshPtr odeMesh(const Soup& soup);
bool odeTouches(const PeerMesh& a, const PeerMesh& b, const Pose& poseB);

// Embree at its default quality, on one thread.
PeerMeshPtr embreeScene(const Soup& soup, bool forRefits = false);
/// Infinite for a miss.
float embreeNearest(const PeerMesh& scene, const Beam& beam);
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
