// Vehicles that drive over uneven terrain, crash, roll over and dent.

#include "ImpactLog.h"
#include "Window.h"

#include <osgcollide/Error.h>
#include <osgcollide/OutputFile.h>

#include <CLI/CLI.hpp>

#include <filesystem>
#include <iostream>

namespace vehicles {
namespace {

using namespace osgcollide::report;
using osgcollide::OutputFile;

struct Request {
    std::string data = std::filesystem::exists("data/car.osgt") ? "data" : VEHICLES_DATA;
    std::string scenario = scenarios().front().name;
    bool noWindow = false;
    std::optional<std::string> csv;
    std::optional<std::string> report;
};

/// It may not be one of the models.
std::optional<OutputFile> outputFor(const std::optional<std::string>& name, const std::string& data) {
    if (!name) return std::nullopt;
    std::vector<std::string> models;
    std::error_code reportedByLoading;
    for (const auto& entry : std::filesystem::directory_iterator(data, reportedByLoading)) {
        if (entry.path().extension() == ".osgt") models.push_back(entry.path().string());
    }
    return OutputFile(*name, models);
}

void simulate(const Request& request) {
    const std::optional<OutputFile> csvFile = outputFor(request.csv, request.data);
    const std::optional<OutputFile> reportFile = outputFor(request.report, request.data);
    if (csvFile && request.report && csvFile->isSameAs(*request.report))
        throw osgcollide::Error("--csv and --report name the same file");
    std::size_t index = 0;
    while (scenarios()[index].name != request.scenario) ++index;

    Simulation simulation(request.data);
    ImpactLog log;
    RunRecorder report({.metresPerUnit = 1});
    simulation.onImpact = [&](const Impact& impact) {
        log.add(scenarios()[index].name, impact);
        const osgcollide::BulletImpact& blow = impact.event;
        if (!reportFile) return;
        report.addImpact(simulation.world(),
                         {.time = blow.time,
                          .a = blow.a,
                          .b = blow.b,
                          .point = blow.point,
                          .normal = blow.normal,
                          .closingSpeed = blow.closingSpeed},
                         blow.ownPointB * simulation.world().pose(blow.b.object));
    };
    if (request.noWindow) {
        for (simulation.start(scenarios()[index]); simulation.time() < scenarios()[index].duration;
             simulation.advance()) {
            if (reportFile) report.addClearances(simulation.world(), simulation.time());
        }
    } else {
        showWindow(simulation, index);
    }

    std::cout << (log.size() == 0 ? "" : log.table() + '\n') << counted(log.size(), "impact") << '\n';
    if (csvFile) {
        csvFile->writeCsv(log.csv());
        std::cout << "Wrote the log " << *request.csv << '\n';
    }
    if (reportFile) {
        reportFile->write(report.html("Vehicle collision: " + request.scenario,
                                      counted(log.size(), "impact") + " in " + brief(simulation.time()) + " s."));
        std::cout << "Wrote the report " << *request.report << '\n';
    }
}

} // namespace
} // namespace vehicles

int main(int argc, char** argv) try {
    std::vector<std::string> names;
    for (const vehicles::Scenario& scenario : vehicles::scenarios()) names.push_back(scenario.name);
    vehicles::Request request;
    CLI::App app("Vehicles that drive over uneven terrain, crash, roll over and dent");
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
