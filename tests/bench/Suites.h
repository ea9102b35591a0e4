#pragma once

namespace bench {

void addPairContests();
void addMeshContests();

} // namespace bench
