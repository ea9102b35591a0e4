#pragma once

#include "osgcollide/Plan.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/product/Stroke.h"

namespace osgcollide::planning {

struct Sweep {
    ComponentId component; ///< It gives the name.
    std::span<const ComponentId> parts;
    std::span<const Stroke> strokes;
};

/// Adds a closed surface round the sweep. The accuracy is as for envelopeOf.
void addEnvelope(const Access::ProductState& product, const Sweep& sweep, const std::optional<double>& accuracy,
                 Envelope& envelope);

} // namespace osgcollide::planning
