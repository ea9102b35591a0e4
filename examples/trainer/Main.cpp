// A maintenance trainer: pick a part, read its attributes, take it out without striking anything, and put it back.

#include "Window.h"

#include <osgcollide/OutputFile.h>

#include <CLI/CLI.hpp>

#include <iostream>

namespace trainer {
namespace {

using namespace osgcollide::report;

struct Request {
    std::string model = "data/hangar.xml";
    osgcollide::RemovalOptions options{.clearance = 0.02};
    std::optional<std::string> record;
    std::optional<std::string> replay;
};

void train(const Request& request) {
    const Task task = request.replay ? readTask(*request.replay) : Task();
    std::vector<std::string> inputs;
    const auto noteInput = [&](const std::string& file) { inputs.push_back(file); };
    Training training(*osgcollide::Product::load(request.model, {.textures = !request.replay, .onFile = noteInput}),
                      request.options);
    std::optional<osgcollide::OutputFile> record;
    if (request.record) record.emplace(*request.record, inputs);
    const auto save = [&] {
        if (record) record->write(toJson(training.task()));
    };

    if (request.replay) {
        training.replay(task);
    } else {
        showWindow(training, save);
    }

    if (training.log().size() > 1) std::cout << table(training.log()) << '\n';
    std::cout << counted(training.strikes(), "strike") << " in " << counted(training.task().size(), "step") << '\n';
    save();
}

} // namespace
} // namespace trainer

int main(int argc, char** argv) try {
    trainer::Request request;
    CLI::App app("Take parts out of a model and put them back, and be told of what they strike");
    app.add_option("MODEL", request.model, "A model, its attribute file, or scene XML")->capture_default_str();
    app.add_option("--clearance", request.options.clearance, "Warn of parts that come this near")
        ->capture_default_str();
    CLI::Option* record = app.add_option("--record", request.record, "Write what is done to this file");
    app.add_option("--replay", request.replay, "Do a recorded task again, without a window")->excludes(record);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    osgcollide::guardLoading();
    trainer::train(request);
} catch (const std::exception& error) {
    std::cerr << "trainer: " << error.what() << '\n';
    return 2;
}
