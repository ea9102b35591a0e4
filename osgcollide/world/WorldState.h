#pragma once

// The inside of a World. Only this folder includes it: the others use WorldControl.h.

#include "core/support/Workers.h"
#include "nodevisitors/AfterUpdateCallback.h"
#include "osgcollide/internal/Access.h"
#include "osgcollide/world/PoseBatch.h"
#include "osgcollide/world/Stepper.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide {

struct World::State {
    explicit State(const WorldOptions& chosen)
        : options(chosen), workers(core::Workers::upTo(chosen.threads)), objects(chosen.prepareTiles) {}

    WorldOptions options;
    const core::Workers& workers;
    ObjectTable objects;
    PoseBatch poseBatch;
    Stepper stepper;
    std::vector<StepListener*> listeners;

    osg::ref_ptr<graph::AfterUpdateCallback> callback;
    std::uint64_t attachments = 0; ///< Counts the calls of `attach`.
    /// The number and the time of the frame in which a callback last made a step, since the last `attach`.
    std::optional<std::pair<unsigned, double>> lastFrame;
};

} // namespace osgcollide
