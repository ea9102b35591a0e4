#include "examples/vehicles/Simulation.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

/// All of the simulation's work counts: its probes of the terrain, sweeps, contacts, dents and refits.
std::string pileUp() {
    const auto& all = vehicles::scenarios();
    const vehicles::Scenario& scenario =
        *std::find_if(all.begin(), all.end(), [](const vehicles::Scenario& one) { return one.name == "pile-up"; });
    vehicles::Simulation simulation(ownFile(""), {.threads = 1});

    std::size_t impacts = 0;
    simulation.onImpact = [&](const vehicles::Impact& /*impact*/) { ++impacts; };
    std::vector<std::vector<double>> runs(5);
    for (std::vector<double>& frames : runs) {
        impacts = 0;
        for (simulation.start(scenario); simulation.time() < scenario.duration;)
            frames.push_back(secondsOf([&] { simulation.advance(); }));
    }

    const std::vector<double> frames = medians(runs);
    const double mean = std::accumulate(frames.begin(), frames.end(), 0.0) / static_cast<double>(frames.size());
    return duration(mean) + " a frame, " + duration(*std::max_element(frames.begin(), frames.end())) + " at worst; " +
           std::to_string(scenario.starts.size()) + " objects, " + std::to_string(impacts) + " impacts";
}

} // namespace

void addVehicleFigures() {
    addFigure("vehicle simulation", "pile-up", pileUp);
}

} // namespace bench
