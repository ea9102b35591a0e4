#pragma once

#include "core/scene/SceneRays.h"
#include "osgcollide/planning/Search.h"

namespace osgcollide::planning {

/// Casts rays among what a task's mover must pass. They only guide a search, so what has been opened is left out. It is
/// safe from several threads.
class StageRays {
public:
    explicit StageRays(const Task& task);

    struct Hit {
        double distance;
        Vec3 normal; ///< To either side.
    };
    /// The nearest, for a ray with a unit direction.
    std::optional<Hit> cast(const core::RayQuery& ray, double length) const;

private:
    const core::Scene& _scene;
    core::SceneRays _rays;
    std::vector<bool> _isPresent; ///< By body.
};

} // namespace osgcollide::planning
