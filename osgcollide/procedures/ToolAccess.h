#pragma once

#include "osgcollide/Training.h"

#include <span>

namespace osgcollide::procedures {

/// `absent` are parts, in rising order. The fastener is taken as assembled, wherever the product has it.
ToolAccess toolAccessOf(const Product& product, ComponentId fastener, std::span<const ComponentId> absent,
                        HandTool tool);

} // namespace osgcollide::procedures
