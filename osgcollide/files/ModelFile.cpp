#include "osgcollide/files/ModelFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/Formats.h"
#include "osgcollide/files/Limits.h"
#include "osgcollide/files/NestedReader.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/XmlFile.h"

#include <osg/PositionAttitudeTransform>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

namespace osgcollide {
namespace {

using ReadResult = osgDB::ReaderWriter::ReadResult;

/// Some loaders look for a texture before they read it, and complain of each that they miss.
class TexturesAlwaysFound : public osgDB::FindFileCallback {
public:
    std::string findDataFile(const std::string& file, const osgDB::Options* options,
                             osgDB::CaseSensitivity sensitivity) override {
        return isImageFormat(osgDB::getLowerCaseFileExtension(file))
                   ? file
                   : FindFileCallback::findDataFile(file, options, sensitivity);
    }
};

std::string whyUnread(const std::string& extension, const ReadResult& result) {
    if (isImageFormat(extension)) return "is an image, where a model is needed";
    if (!osgDB::Registry::instance()->getReaderWriterForExtension(extension)) return adviceOn(extension);
    return "cannot be read as a '." + extension + "' model: " +
           (result.message().empty() ? "it is damaged, cut short or of another format" : result.message());
}

} // namespace

std::optional<UpAxis> upAxisOf(const XmlElement& element) {
    const std::optional<std::size_t> up = element.choice("up", {"y", "z"});
    if (!up) return std::nullopt;
    return *up == 0 ? UpAxis::Y : UpAxis::Z;
}

osg::Matrixd turnToZUp(std::optional<UpAxis> up) {
    return up == UpAxis::Y ? osg::Matrixd(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1) : osg::Matrixd();
}

LoadedModel loadModel(const std::string& file, std::optional<UpAxis> up, const LoadOptions& options) {
    if (file.find("://") != std::string::npos) throw Error(file + ": a network address is not opened");
    checkReadable(file, limits::kModelMegabytes);
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (extension == "xml") throw Error(file + ": is a scene or an attribute file, where a model is needed");
    const osg::ref_ptr<osgDB::Options> reading =
        options.readerOptions ? options.readerOptions->cloneOptions() : new osgDB::Options;
    std::string words = reading->getOptionString();
    words += " daeTessellatePolygons"; // or COLLADA's reader fans concave ones, beyond repair
    if (extension == "obj" && up) words += " noRotation";
    reading->setOptionString(words);
    const osg::ref_ptr<NestedReader> reader = new NestedReader(options);
    reading->setReadFileCallback(reader);
    if (!options.textures) reading->setFindFileCallback(new TexturesAlwaysFound);

    ReadResult result = reader->readNode(file, reading);
    reader->standDown();
    if (!reader->refusal().empty()) throw Error(file + ": " + reader->refusal());
    if (!result.validNode()) throw Error(file + ": " + whyUnread(extension, result));

    LoadedModel model{{result.getNode()}, {}};
    // The COLLADA reader turns its root by the file's own tag, and the DirectX one always turns y to z.
    if (auto* turned = dynamic_cast<osg::PositionAttitudeTransform*>(model.imported.node.get());
        turned && extension == "dae" && up)
        turned->setAttitude({});
    if (extension != "x") model.turn = turnToZUp(up);
    return model;
}

osg::ref_ptr<osg::Node> loadModel(const std::string& file, const LoadOptions& options) {
    return loadModel(file, std::nullopt, options).imported.node;
}

} // namespace osgcollide
