#pragma once

// The core's answers in the public types.

#include "core/queries/BodyQueries.h"
#include "core/queries/Contacts.h"
#include "core/queries/Impacts.h"
#include "nodevisitors/Omission.h"
#include "osgcollide/PairQueries.h"

namespace osgcollide {

ClosestPoints toPublic(const core::BodyNearest& nearest);
Contact toPublic(const core::BodyContact& contact);
Impact toPublic(const core::BodyImpact& impact);
std::vector<Skipped> toPublic(const std::vector<graph::Skip>& skipped);

} // namespace osgcollide
