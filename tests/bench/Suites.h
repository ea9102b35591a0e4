#pragma once

namespace bench {

void addPairContests();
void addRayContests();
void addBuildContests();
void addBroadPhaseContests();
void addWorldContests();
void addFrameOnTwoThreads();
void addThreadContests();
void addProductContests();
void addVehicleFigures();

} // namespace bench
