#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

#include <osg/Transform>
#include <osgDB/FileNameUtils>

#include <sstream>

namespace osgcollide::tool {

double parseNumber(const std::string& word) {
    std::istringstream text(word);
    double number = 0;
    if (char rest = 0; !(text >> number) || text >> rest) throw Error("'" + word + "' is not a finite number");
    return number;
}

osg::Matrixd parsePose(const std::string& text, const std::string& flag) {
    std::vector<double> values;
    std::istringstream words(text);
    try {
        for (std::string word; std::getline(words, word, ',');) values.push_back(parseNumber(word));
    } catch (const Error& error) {
        throw Error(flag + ": " + error.what());
    }
    if (values.size() == 3) values.insert(values.end(), {0, 0, 0, 1});
    if (values.size() != 7) throw Error(flag + ": a pose is x,y,z or x,y,z,qx,qy,qz,qw, not '" + text + "'");
    const osg::Quat rotation(values[3], values[4], values[5], values[6]);
    if (!std::isnormal(rotation.length()))
        throw Error(flag + ": the quaternion is zero or out of range; no rotation is 0,0,0,1");
    return osg::Matrixd::rotate(rotation / rotation.length()) *
           osg::Matrixd::translate(values[0], values[1], values[2]);
}

LoadOptions listingInto(std::vector<std::string>& files) {
    return {.textures = false, .onFile = [&files](const std::string& file) { files.push_back(file); }};
}

InputModel loadInput(const std::string& file) {
    const ReaderCrashReport report(file);
    if (osgDB::getLowerCaseFileExtension(file) != "xml") return {loadModel(file, {.textures = false})};

    const Scene scene = loadScene(file, {.textures = false});
    if (scene.objects.size() > 1) return {scene.root};
    const auto& [path, options, attributeFile] = scene.objects.front();
    return {path.back(), options.mesh, osg::computeLocalToWorld({path.begin(), path.end() - 1})};
}

std::pair<Mesh, osg::Matrixd> loadMesh(const std::string& file, TreeLayout tree) {
    auto placed = withModel(file, [&](InputModel model) {
        model.options.tree = tree;
        return std::pair(Mesh::fromNode(*model.node, model.options), model.placement);
    });
    warnOnce(warningsOf(file, placed.first.skipped()));
    return placed;
}

} // namespace osgcollide::tool
