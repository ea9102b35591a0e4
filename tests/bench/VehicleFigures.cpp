#include "examples/vehicles/Simulation.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Models.h"
#include "tests/bench/Suites.h"

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

/// A whole frame also has the probes of the terrain, the response, and the dents with their refits and normals.
std::string pileUp() {
    const auto& all = vehicles::scenarios();
    const vehicles::Scenario& scenario =
        *std::find_if(all.begin(), all.end(), [](const vehicles::Scenario& one) { return one.name == "pile-up"; });
    vehicles::Simulation simulation(ownFile(""), {.threads = 1});

    std::size_t impacts = 0;
    simulation.onImpact = [&](const vehicles::Impact& /*impact*/) { ++impacts; };
    std::vector<std::vector<double>> wholeRuns(9);
    std::vector<std::vector<double>> stepRuns(wholeRuns.size());
    for (std::size_t run = 0; run < wholeRuns.size(); ++run) {
        impacts = 0;
        for (simulation.start(scenario); simulation.time() < scenario.duration;) {
            const double before = simulation.stepSeconds();
            wholeRuns[run].push_back(secondsOf([&] { simulation.advance(); }));
            stepRuns[run].push_back(simulation.stepSeconds() - before);
        }
    }

    const auto summaryOf = [](const std::vector<double>& frames) {
        const double mean = std::accumulate(frames.begin(), frames.end(), 0.0) / static_cast<double>(frames.size());
        return duration(mean) + " a frame, " + duration(*std::max_element(frames.begin(), frames.end())) + " at worst";
    };
    return "collision " + summaryOf(medians(stepRuns)) + "; whole simulation " + summaryOf(medians(wholeRuns)) + "; " +
           std::to_string(scenario.starts.size()) + " objects, " + std::to_string(impacts) + " impacts";
}

} // namespace

void addVehicleFigures() {
    addFigure("vehicle simulation", "pile-up", pileUp);
}

} // namespace bench
