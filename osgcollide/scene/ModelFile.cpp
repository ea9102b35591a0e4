#include "osgcollide/scene/ModelFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/scene/TextFile.h"
#include "osgcollide/scene/XmlFile.h"

#include <osg/PagedLOD>
#include <osg/PositionAttitudeTransform>
#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>
#include <osgDB/Registry>

#include <set>

namespace osgcollide {
namespace {

using ReadResult = osgDB::ReaderWriter::ReadResult;

constexpr int kDeepestNesting = 32;

/// Loads the children that OSG leaves to its pager.
class DeferredChildLoader : public osg::NodeVisitor {
public:
    DeferredChildLoader(std::string folder, const osgDB::Options* options)
        : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _folder(std::move(folder)), _options(options) {}

    void apply(osg::Group& group) override {
        if (group.getNumParents() <= 1 || _shared.insert(&group).second) traverse(group);
    }
    void apply(osg::PagedLOD& lod) override { load(lod); }
    void apply(osg::ProxyNode& proxy) override { load(proxy); }

private:
    template <class Node>
    void load(Node& node) {
        node.osg::Group::traverse(*this);
        for (unsigned child = node.getNumChildren(); child < node.getNumFileNames(); ++child) {
            const std::string& name = node.getFileName(child);
            const std::string folder = node.getDatabasePath().empty() ? _folder : node.getDatabasePath();
            const osg::ref_ptr<osg::Node> loaded =
                osgDB::readRefNodeFile(osgDB::isAbsolutePath(name) ? name : osgDB::concatPaths(folder, name), _options);
            if (!loaded) return; // extraction reports it as not loaded
            node.osg::Group::addChild(loaded);
        }
    }

    std::string _folder;
    const osgDB::Options* _options;
    std::set<const osg::Group*> _shared;
};

/// Sees the model's own file and every file that it names.
class ReadGuard : public osgDB::ReadFileCallback {
public:
    explicit ReadGuard(const LoadOptions& options) : _textures(options.textures), _onFile(options.onFile) {}

    /// Why a nested file was refused, if one was.
    const std::string& refusal() const { return _refusal; }

    /// The loaded nodes keep their options, and the pager may use them later on its own threads.
    void standDown() { _active = false; }

    ReadResult readNode(const std::string& file, const osgDB::Options* options) override {
        if (!_active) return readNext(file, options);
        if (osgDB::containsServerAddress(file)) _refusal = "it refers to the network address " + file;
        if (_depth >= kDeepestNesting)
            _refusal = "it includes itself, or its files are nested more than " + std::to_string(kDeepestNesting) +
                       " deep, through " + file;
        if (!_refusal.empty()) return {_refusal};
        if (const std::string found = osgDB::findDataFile(file, options); _onFile)
            _onFile(found.empty() ? file : found);
        ++_depth;
        ReadResult result = readNext(file, options);
        if (result.validNode()) {
            DeferredChildLoader loader(osgDB::getFilePath(osgDB::findDataFile(file, options)), options);
            result.getNode()->accept(loader);
        }
        --_depth;
        return result;
    }

    ReadResult readImage(const std::string& file, const osgDB::Options* options) override {
        if (_textures && !osgDB::containsServerAddress(file)) return next().readImage(file, options);
        const osg::ref_ptr<osg::Image> blank = new osg::Image;
        blank->allocateImage(1, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
        *blank->data() = 255;
        return blank.get();
    }

private:
    /// The application's own callback, if it has one.
    osgDB::ReadFileCallback& next() const {
        osgDB::ReadFileCallback* installed = osgDB::Registry::instance()->getReadFileCallback();
        return installed ? *installed : *_plain;
    }
    ReadResult readNext(const std::string& file, const osgDB::Options* options) const {
        return next().readNode(file, options);
    }

    osg::ref_ptr<osgDB::ReadFileCallback> _plain = new osgDB::ReadFileCallback;
    bool _textures;
    std::function<void(const std::string&)> _onFile;
    bool _active = true;
    int _depth = 0;
    std::string _refusal;
};

/// Some loaders look for a texture before they read it, and complain of each that they miss.
class TexturesAlwaysFound : public osgDB::FindFileCallback {
public:
    std::string findDataFile(const std::string& file, const osgDB::Options* options,
                             osgDB::CaseSensitivity sensitivity) override {
        static const std::set<std::string> images{"bmp", "dds",  "gif", "jpeg", "jpg", "png",
                                                  "rgb", "rgba", "sgi", "tga",  "tif", "tiff"};
        return images.contains(osgDB::getLowerCaseFileExtension(file))
                   ? file
                   : FindFileCallback::findDataFile(file, options, sensitivity);
    }
};

std::string whyUnread(const std::string& extension, const ReadResult& result) {
    if (!osgDB::Registry::instance()->getReaderWriterForExtension(extension)) {
        return "OpenSceneGraph has no reader for '." + extension +
               "' files; convert the model to OBJ, STL, PLY, DAE, AC, 3DS, OpenFlight or OSG's own formats";
    }
    return "cannot be read as a '." + extension + "' model: " +
           (result.message().empty() ? "it is damaged, cut short or of another format" : result.message());
}

} // namespace

UpAxis upAxisOf(const XmlElement& element) {
    const std::optional<std::size_t> up = element.choice("up", {"y", "z"});
    return up ? std::array{UpAxis::Y, UpAxis::Z}[*up] : UpAxis::AsLoaded;
}

osg::Matrixd turnToZUp(UpAxis up) {
    return up == UpAxis::Y ? osg::Matrixd(1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1) : osg::Matrixd();
}

LoadedModel loadModel(const std::string& file, UpAxis up, const LoadOptions& options) {
    checkReadable(file);
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (extension == "xml") throw Error(file + ": is a scene or an attribute file, where a model is needed");
    const osg::ref_ptr<osgDB::Options> reading =
        options.readerOptions ? options.readerOptions->cloneOptions() : new osgDB::Options;
    std::string words = reading->getOptionString();
    if (extension == "dae") words += " daeTessellatePolygons"; // or it fans concave ones, beyond repair
    if (extension == "obj" && up != UpAxis::AsLoaded) words += " noRotation";
    reading->setOptionString(words);
    const osg::ref_ptr<ReadGuard> guard = new ReadGuard(options);
    reading->setReadFileCallback(guard);
    if (!options.textures) reading->setFindFileCallback(new TexturesAlwaysFound);

    ReadResult result;
    try {
        result = osgDB::Registry::instance()->readNode(file, reading, false);
    } catch (const std::exception& error) {
        result = ReadResult(std::string("its reader gave up (") + error.what() + ")");
    }
    guard->standDown();
    if (!guard->refusal().empty()) throw Error(file + ": " + guard->refusal());
    if (!result.validNode()) throw Error(file + ": " + whyUnread(extension, result));

    LoadedModel model{result.getNode(), {}};
    // The COLLADA reader turns its root by the file's own tag, and the DirectX one always turns y to z.
    if (auto* turned = dynamic_cast<osg::PositionAttitudeTransform*>(model.node.get());
        turned && extension == "dae" && up != UpAxis::AsLoaded)
        turned->setAttitude({});
    if (extension != "x") model.toZUp = turnToZUp(up);
    return model;
}

osg::ref_ptr<osg::Node> loadModel(const std::string& file, const LoadOptions& options) {
    return loadModel(file, UpAxis::AsLoaded, options).node;
}

} // namespace osgcollide
