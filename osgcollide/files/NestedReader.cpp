#include "osgcollide/files/NestedReader.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/AssimpModel.h"
#include "osgcollide/files/Formats.h"
#include "osgcollide/files/GraphSize.h"
#include "osgcollide/files/Hierarchy.h"
#include "osgcollide/files/Limits.h"
#include "osgcollide/files/ModelFile.h"
#include "osgcollide/files/TextFile.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>
#include <pugixml.hpp>

#include <set>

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
                osgDB::isAbsolutePath(name) || osgDB::containsServerAddress(name) ? name
                                                                                  : osgDB::concatPaths(folder, name),
                _options);
            if (!loaded) return; // extraction reports it as not loaded
            node.osg::Group::addChild(loaded);
        }
    }

    std::string _folder;
    const osgDB::Options* _options;
    std::set<const osg::Group*> _shared;
};

/// COLLADA's reader copies a node for each instance of it. A damaged file is left for it to refuse.
void previewCollada(const std::string& file) {
    struct Linker : pugi::xml_tree_walker {
        static std::string idOf(const pugi::xml_node& node) {
            if (std::string_view(node.name()) == "visual_scene") return "";
            return node.attribute("id") ? '#' + std::string(node.attribute("id").value())
                                        : std::to_string(node.offset_debug());
        }

        bool for_each(pugi::xml_node& node) override { // NOLINT(readability-identifier-naming)
            const std::string_view name = node.name();
            if (name == "node") hierarchy.link(idOf(node.parent()), idOf(node));
            if (name == "instance_node") hierarchy.link(idOf(node.parent()), node.attribute("url").as_string("?"));
            return true;
        }

        Hierarchy hierarchy;
    } linker;
    pugi::xml_document document;
    document.load_file(file.c_str());
    document.traverse(linker);
    linker.hierarchy.checkLimits();
}

} // namespace

void NestedReader::standDown() {
    _active = false;
    _read.clear();
    _options.onFile = {};
}

NestedReader::ReadResult NestedReader::readChecked(const std::string& file, const osgDB::Options* options) {
    if (osgDB::containsServerAddress(file)) throw Error("a network address is not opened");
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

    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (extension == "collide") throw Error("a model cannot hold a view of a scene, which might include itself");
    if (extension == "dae") previewCollada(found);
    const bool needsAssimp = !found.empty() && isAssimpFormat(extension) &&
                             !osgDB::Registry::instance()->getReaderWriterForExtension(extension);
    ReadResult result = needsAssimp ? readWithAssimp(found, _options).get() : GuardedReader::readNode(file, options);
    if (!result.validNode() || !_refusal.empty()) return result;

    GraphSize::of(*result.getNode()); // before any walk that it could make endless
    DeferredChildLoader loader(osgDB::getFilePath(found), options);
    result.getNode()->accept(loader);
    GraphSize::of(*result.getNode());
    if (!found.empty()) _read[key] = result.getNode();
    return result;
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
    if (_options.textures && !osgDB::containsServerAddress(file)) return GuardedReader::readImage(file, options);
    const osg::ref_ptr<osg::Image> blank = new osg::Image;
    blank->allocateImage(1, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE);
    *blank->data() = 255;
    return blank.get();
}

} // namespace osgcollide
