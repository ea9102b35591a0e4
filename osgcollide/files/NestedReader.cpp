#include "osgcollide/files/NestedReader.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/NetworkName.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>

#include <set>
#include <utility>

namespace osgcollide {
namespace {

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
            const osg::ref_ptr<osg::Node> loaded = osgDB::readRefNodeFile(
                osgDB::isAbsolutePath(name) || isNetworkName(name) ? name : osgDB::concatPaths(folder, name), _options);
            if (!loaded) return; // extraction reports it as not loaded
            node.osg::Group::addChild(loaded);
        }
    }

    std::string _folder;
    const osgDB::Options* _options;
    std::set<const osg::Group*> _shared;
};

/// Some readers name the root after the file, with the folder from which it happened to be read.
void dropFolderFromName(osg::Node& root, const std::string& file) {
    const std::string simple = osgDB::getSimpleFileName(file);
    if (root.getName().ends_with('/' + simple)) root.setName(simple);
}

} // namespace

NestedReader::Outermost NestedReader::finish() {
    _active = false;
    _read.clear();
    _measured.clear();
    _options = {.textures = _options.textures};
    return std::exchange(_outermost, {});
}

NestedReader::ReadResult NestedReader::readChecked(const std::string& file, const osgDB::Options* options) {
    if (const std::optional<std::string> cause = whyRemote(file)) throw Error(*cause);
    if (const std::optional<std::string> cause = whyForbidden(file)) throw Error(*cause);
    if (_depth > limits::kFileNesting)
        throw Error("it includes itself, or files are nested past the limit of " +
                    std::to_string(limits::kFileNesting));

    const std::string found = osgDB::findDataFile(file, options);
    const std::string key = osgDB::getRealPath(found);
    if (const auto known = _read.find(key); known != _read.end()) return known->second.get();
    noteFile(_options, found.empty() ? file : found);
    if (const auto cause = found.empty() ? std::nullopt : whyUnreadable(found, limits::kModelMegabytes))
        throw Error(*cause);

    ReadResult ofPlugin;
    const auto readWithOsg = [&]() -> osg::ref_ptr<osg::Node> {
        ofPlugin = GuardedReader::readNode(file, options);
        return ofPlugin.getNode();
    };
    const bool isOutermost = _depth == 1;
    const osg::ref_ptr<osg::Node> model =
        importModel(file, {found, _options, options, _keepAxes && isOutermost, readWithOsg});
    if (!model || !_refusal.empty()) return ofPlugin;
    dropFolderFromName(*model, file);

    GraphSize size = GraphSize::of(*model, _measured); // before any walk that it could make endless
    if (size.hasUnloadedChildren) {
        DeferredChildLoader loader(osgDB::getFilePath(found), options);
        model->accept(loader);
        size = GraphSize::of(*model, _measured);
    }
    if (!found.empty()) {
        _read[key] = model;
        if (!size.hasUnloadedChildren) _measured[model.get()] = size;
    }
    if (isOutermost) _outermost = {model, size};
    return model.get();
}

NestedReader::ReadResult NestedReader::readNode(const std::string& file, const osgDB::Options* options) {
    if (!_active) return GuardedReader::readNode(file, options);
    ReadResult result;
    const auto refuse = [&](const std::string& cause) {
        if (_refusal.empty()) _refusal = _depth == 1 ? cause : "it refers to " + file + ": " + cause;
    };
    ++_depth;
    try {
        if (_refusal.empty()) result = readChecked(file, options);
    } catch (const Error& error) {
        refuse(error.what());
    } catch (const std::exception& error) {
        refuse(std::string("cannot be read: its reader gave up (") + error.what() + ')');
    }
    --_depth;
    return _refusal.empty() ? result : ReadResult(_refusal);
}

NestedReader::ReadResult NestedReader::readImage(const std::string& file, const osgDB::Options* options) {
    if (_options.textures && !isNetworkName(file)) return GuardedReader::readImage(file, options);
    const osg::ref_ptr<osg::Image> blank = new osg::Image;
    blank->allocateImage(1, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
    *blank->data() = 255;
    return blank.get();
}

} // namespace osgcollide
