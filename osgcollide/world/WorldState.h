#pragma once

#include "core/support/Workers.h"
#include "nodevisitors/AfterUpdateCallback.h"
#include "osgcollide/world/Stepper.h"

namespace osgcollide {

/// For the overlay, which must not lag a frame behind.
class StepListener {
public:
    virtual ~StepListener() = default;
    virtual void stepped(double time) = 0;
    /// After the step that the update callback makes.
    virtual void frameEnded() = 0;
};

struct World::State {
    explicit State(const WorldOptions& chosen) : options(chosen), workers(core::Workers::upTo(chosen.threads)) {}

    /// Visits the present objects that pass the filter, as LooseOctree::walk does its entries.
    template <class Bound, class Visit>
    core::Walk walkObjects(const QueryFilter& filter, const Bound& bound, const double& limit,
                           const Visit& visit) const {
        return objects.broadPhase().octree().walk(bound, limit, [&](const core::LooseOctree::Entry& entry) {
            const Object& object = objects[entry.id];
            if (!object.passes(filter)) return core::Walk::Continue;
            const double least = bound(object.bounds);
            return least > limit || least == core::kInfinity ? core::Walk::Continue : visit(object);
        });
    }

    WorldOptions options;
    const core::Workers& workers;
    ObjectTable objects;
    Stepper stepper;
    std::vector<StepListener*> listeners;
    osg::ref_ptr<graph::AfterUpdateCallback> callback;
};

} // namespace osgcollide
