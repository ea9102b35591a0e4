#pragma once

namespace bench {

void addPairContests();
void addMeshContests();
void addVehicleFigures();

} // namespace bench
