#include "osgcollide/tool/Input.h"

#include <osg/Transform>
#include <osgDB/FileNameUtils>

#include <sstream>

namespace osgcollide::tool {

osg::Matrixd parsePose(const std::string& text, const std::string& flag) {
    std::vector<double> values;
    std::istringstream words(text);
    for (std::string word; std::getline(words, word, ',');) {
        std::istringstream number(word);
        if (char rest = 0; !(number >> values.emplace_back()) || number >> rest)
            throw Error(flag + ": '" + word + "' is not a finite number");
    }
    if (values.size() == 3) values.insert(values.end(), {0, 0, 0, 1});
    if (values.size() != 7) throw Error(flag + ": a pose is x,y,z or x,y,z,qx,qy,qz,qw, not '" + text + "'");
    const osg::Quat rotation(values[3], values[4], values[5], values[6]);
    if (!std::isnormal(rotation.length()))
        throw Error(flag + ": the quaternion is zero or out of range; no rotation is 0,0,0,1");
    return osg::Matrixd::rotate(rotation / rotation.length()) *
           osg::Matrixd::translate(values[0], values[1], values[2]);
}

InputModel loadInput(const std::string& file) {
    if (osgDB::getLowerCaseFileExtension(file) != "xml") return {loadModel(file, {.textures = false})};

    const Scene scene = loadScene(file, {.textures = false});
    if (scene.objects.size() > 1) return {scene.root};
    const auto& [path, options, attributeFile] = scene.objects.front();
    return {path.back(), options.mesh, osg::computeLocalToWorld({path.begin(), path.end() - 1})};
}

} // namespace osgcollide::tool
