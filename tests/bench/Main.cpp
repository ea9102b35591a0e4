#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"

#include <benchmark/benchmark.h>

#include <iostream>

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 2) {
        std::cerr << "usage: osgcollide_bench MODEL_FOLDER [--benchmark_filter=REGEX]\n";
        return 2;
    }
    bench::setModelFolder(argv[1]);
    // These two come before Embree, which limits all of oneTBB to its own one thread.
    bench::addThreadContests();
    bench::addPlanContests();
    bench::addPairContests();
    bench::addRayContests();
    bench::addBuildContests();
    bench::addLoadContests();
    bench::addBroadPhaseContests();
    bench::addWorldContests();
    bench::addContactContests();
    bench::addProductContests();
    bench::addVehicleFigures();
    bench::addTrafficContests();
    bench::addSoakFigure();
    bench::addBumpContests();
    bench::addLayoutContests();
    bench::addSortContests();
    bench::addOctreeContests();
    bench::addSharingContests();
    return bench::runContests() ? 0 : 1;
}
