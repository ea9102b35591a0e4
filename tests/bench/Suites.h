#pragma once

namespace bench {

void addPairContests();
void addRayContests();
void addBuildContests();
void addLoadContests();
void addBroadPhaseContests();
void addWorldContests();
void addPagingFigure();
void addContactContests();
void addFrameOnTwoThreads();
void addThreadContests();
void addProductContests();
void addPlanContests();
void addVehicleFigures();
void addTrafficContests();
void addSoakFigure();

// The published experiments.
void addBumpContests();
void addLayoutContests();
void addSortContests();
void addOctreeContests();
void addSharingContests();

} // namespace bench
