// Vehicles that follow uneven terrain, crash and dent.

#include "examples/vehicles/ImpactLog.h"
#include "examples/vehicles/Window.h"
#include "osgcollide/report/OutputFile.h"
#include "osgcollide/report/RunReport.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace vehicles {
namespace {

using namespace osgcollide::report;

struct Request {
    std::string data = "data";
    std::string scenario = scenarios().front().name;
    bool noWindow = false;
    std::optional<std::string> csv;
    std::optional<std::string> report;
};

void simulate(const Request& request) {
    const auto csvFile = request.csv ? std::optional<OutputFile>(*request.csv) : std::nullopt;
    const auto reportFile = request.report ? std::optional<OutputFile>(*request.report) : std::nullopt;
    std::size_t index = 0;
    while (scenarios()[index].name != request.scenario) ++index;

    Simulation simulation(request.data);
    ImpactLog log;
    RunReport report;
    simulation.onImpact = [&](const Impact& impact) {
        log.add(scenarios()[index].name, impact);
        if (!reportFile) return;
        const osgcollide::ContactEvent& event = impact.event;
        const auto sideOf = [](const osgcollide::EventSide& side) {
            return Subject::Side{side.object, side.part, labelOf(side)};
        };
        report.addImpact(simulation.world(), {{{sideOf(event.a), sideOf(event.b)}, impact.pointAfter, event.normal},
                                              event.time,
                                              event.point,
                                              event.closingSpeed});
    };
    if (request.noWindow) {
        for (simulation.start(scenarios()[index]); simulation.time() < scenarios()[index].duration;
             simulation.advance()) {
            if (!reportFile) continue;
            for (const RunReport::Clearance& clearance : RunReport::clearancesIn(simulation.world(), simulation.time()))
                report.addClearance(simulation.world(), clearance);
        }
    } else {
        std::cout << "Tab: next scenario    arrows: drive the first car    ?: more keys    Esc: quit" << std::endl;
        showWindow(simulation, index);
    }

    std::cout << (log.size() == 0 ? "" : log.table() + '\n') << counted(log.size(), "impact") << '\n';
    if (csvFile) {
        csvFile->write(log.csv());
        std::cout << "Wrote the log " << *request.csv << '\n';
    }
    if (reportFile) {
        reportFile->write(report.page("Vehicle collision: " + request.scenario, counted(log.size(), "impact") + " in " +
                                                                                    brief(simulation.time()) +
                                                                                    " s. Lengths are in metres."));
        std::cout << "Wrote the report " << *request.report << '\n';
    }
}

} // namespace
} // namespace vehicles

int main(int argc, char** argv) try {
    std::vector<std::string> names;
    for (const vehicles::Scenario& scenario : vehicles::scenarios()) names.push_back(scenario.name);
    vehicles::Request request;
    CLI::App app("Vehicles that follow uneven terrain, crash and dent");
    app.add_option("SCENARIO", request.scenario)->check(CLI::IsMember(names));
    app.add_option("--data", request.data, "The folder with the models")->capture_default_str();
    CLI::Option* noWindow = app.add_flag("--no-window", request.noWindow, "Run the scenario once, as fast as possible");
    app.add_option("--csv", request.csv, "Log each impact to this file");
    app.add_option("--report", request.report, "Write a page with pictures to this file")->needs(noWindow);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    osgcollide::guardLoading();
    vehicles::simulate(request);
} catch (const std::exception& error) {
    std::cerr << "vehicles: " << error.what() << '\n';
    return 2;
}
