// Uses every name that release 1.1 added for files. It takes the folder of release 1.0's samples, and one to write in.

#include <osgcollide/osgcollide.h>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace osgcollide;
    if (argc != 3) throw std::invalid_argument("usage: files SAMPLES FOLDER");
    const std::string rack = std::string(argv[1]) + "/rack.glb";
    const std::string written = std::string(argv[2]) + "/rack.osgb";

    LoadOptions options;
    options.convert = true;
    options.chordError = 0.001;
    options.threads = 1;
    options.onWarning = [](const std::string& warning) { throw std::logic_error(warning); };
    options.onProgress = [](const std::string& /*unit*/, std::size_t /*done*/, std::size_t /*total*/) {};
    const ModelInfo info = convertModel(rack, written, options);
    const AssemblySummary& member = info.assembly.members.at(0);
    if (info.stated.up != UpAxis::Y || info.stated.metresPerUnit != 1.0 || member.name != member.path ||
        member.instances != 1 || member.triangles != info.triangles || !member.bounds.valid())
        throw std::logic_error("wrong: the converted model");

    const ModelUnits units = unitsOf(*loadModel(written));
    if (units.up != UpAxis::Z || unitMismatches("a", units, "b", loadScene(rack).units).size() != 1 ||
        unitMismatches("a", units, "b", {1.0, UpAxis::X}).size() != 1)
        throw std::logic_error("wrong: the units");

    ProductSource source{rack};
    source.options = options;
    if (findClashes(source).product->bounds(0).yMax() >= 0) throw std::logic_error("wrong: the source's options");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
