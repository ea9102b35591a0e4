#pragma once

namespace bench {

void addPairContests();
void addMeshContests();
void addProductContests();
void addVehicleFigures();

} // namespace bench
