#include "osgcollide/planning/StageRays.h"

namespace osgcollide::planning {

StageRays::StageRays(const Task& task)
    : _scene(task.judge.problem().product().scene()), _rays(_scene, {}, 1000),
      _isPresent(task.judge.problem().product().breakdown().components().size()) {
    const Problem& problem = task.judge.problem();
    for (const Placed& other : task.stage) {
        for (const ComponentId part : problem[other.id].parts)
            _isPresent[problem.product()[part].object.index] = !other.opened && !task.judge.moves(other.id);
    }
}

std::optional<StageRays::Hit> StageRays::cast(const core::RayQuery& ray, double length) const {
    std::optional<core::BodyCrossing> nearest;
    const auto rankOf = [](const core::BodyCrossing& one) { return std::tie(one.enters, one.body, one.feature); };
    _rays.visitCrossings(ray, length, [&](const core::BodyCrossing& crossing) {
        if (_isPresent[crossing.body] && (!nearest || rankOf(crossing) < rankOf(*nearest))) {
            nearest = crossing;
            length = crossing.enters;
        }
        return core::Walk::Continue;
    });
    if (!nearest) return std::nullopt;
    return Hit{length, core::frontNormal(*nearest->mesh, _scene[nearest->body].piecePose(nearest->feature.piece),
                                         nearest->index)};
}

} // namespace osgcollide::planning
