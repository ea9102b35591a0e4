#include "osgcollide/files/ModelFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/NestedReader.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/XmlFile.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/Limits.h"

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
        return formatOf(file).content == Format::Content::Image
                   ? file
                   : FindFileCallback::findDataFile(file, options, sensitivity);
    }
};

std::string whyUnread(const std::string& file, const ReadResult& result) {
    if (formatOf(file).content == Format::Content::Image) return "is an image, where a model is needed";
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (!osgDB::Registry::instance()->getReaderWriterForExtension(extension)) return whyNoReader(file);
    return "cannot be read as a '." + extension + "' model: " +
           (result.message().empty() ? "it is damaged, cut short or of another format" : result.message());
}

osg::ref_ptr<osgDB::Options> osgOptionsFor(const LoadOptions& options) {
    osg::ref_ptr<osgDB::Options> reading =
        options.readerOptions ? options.readerOptions->cloneOptions() : new osgDB::Options;
    std::string words = reading->getOptionString();
    for (const Format& format : allFormats()) {
        if (!format.osgOptions.empty()) words.append(" ").append(format.osgOptions);
    }
    reading->setOptionString(words);
    if (!options.textures) reading->setFindFileCallback(new TexturesAlwaysFound);
    return reading;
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
    checkReadable(file, limits::kModelMegabytes);
    const Format& format = formatOf(file);
    if (format.content == Format::Content::Xml)
        throw Error(file + ": is a scene or an attribute file, where a model is needed");
    const osg::ref_ptr<osgDB::Options> reading = osgOptionsFor(options);
    const osg::ref_ptr<NestedReader> reader = new NestedReader(options, up.has_value());
    reading->setReadFileCallback(reader);

    const ReadResult result = reader->readNode(file, reading);
    const NestedReader::Outermost model = reader->finish();
    if (!reader->refusal().empty()) throw Error(file + ": " + reader->refusal());
    if (!model.imported.node) throw Error(file + ": " + whyUnread(file, result));
    return {model.imported, model.size, format.isAlwaysTurned ? osg::Matrixd() : turnToZUp(up)};
}

osg::ref_ptr<osg::Node> loadModel(const std::string& file, const LoadOptions& options) {
    return loadModel(file, std::nullopt, options).imported.node;
}

} // namespace osgcollide
