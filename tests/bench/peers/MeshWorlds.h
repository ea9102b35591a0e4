#pragma once

// Rigid meshes on a terrain, in the engines that we are measured against.

#include "tests/bench/Workload.h"

#include <memory>

#pragma GCC visibility push(default)
namespace bench {

struct ThrownMesh {
    const Soup* soup; ///< About its centre of mass.
    float mass;
    Point inertia;
    Pose pose;
    Point velocity;
};

/// All have this friction, no bounce, gravity down z, 20 iterations of their solvers, and never sleep.
inline constexpr float kMeshFriction = 0.4F;

class MeshWorld {
public:
    virtual ~MeshWorld() = default;
    /// Returns the seconds that it has spent on collision.
    virtual double step(float duration) = 0;
    virtual Pose pose(std::size_t body) const = 0;
};

/// The soups must outlive the world.
std::unique_ptr<MeshWorld> gimpactWorld(const Soup& terrain, const std::vector<ThrownMesh>& bodies);
std::unique_ptr<MeshWorld> odeWorld(const Soup& terrain, const std::vector<ThrownMesh>& bodies);

} // namespace bench
#pragma GCC visibility pop
