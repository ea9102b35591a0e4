#include "nodevisitors/ExtractedTriangles.h"
#include "osgcollide/Error.h"
#include "osgcollide/OutputFile.h"
#include "osgcollide/files/ModelFile.h"
#include "osgcollide/files/ModelWriter.h"

#include <osg/Geometry>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

/// Copies a model's nodes so that they need no other file, and leaves out those with the excluded names. Drawables
/// are shared with the model, and instances stay instances.
class SelfContainedCopy : public osg::CopyOp {
public:
    explicit SelfContainedCopy(std::vector<std::string> excludedNames) : _excludedNames(std::move(excludedNames)) {}

    using osg::CopyOp::operator();
    osg::Node* operator()(const osg::Node* node) const override {
        if (!node || std::ranges::find(_excludedNames, node->getName()) != _excludedNames.end()) return nullptr;
        if (!node->asGroup()) return const_cast<osg::Node*>(node);
        osg::ref_ptr<osg::Node>& copy = _copies[node];
        if (!copy) copy = copyOf(*node->asGroup());
        return copy;
    }

private:
    /// A child that is left out of a switch or an LOD would shift the others, so an empty group takes its place.
    osg::ref_ptr<osg::Group> copyOf(const osg::Group& group) const {
        osg::ref_ptr<osg::Group> copy;
        if (const auto* paged = dynamic_cast<const osg::PagedLOD*>(&group)) {
            copy = new osg::LOD(*paged);
        } else if (dynamic_cast<const osg::ProxyNode*>(&group)) {
            copy = new osg::Group(group);
        } else {
            copy = osg::clone(&group, osg::CopyOp::SHALLOW_COPY);
        }
        for (unsigned index = 0; index < copy->getNumChildren(); ++index) {
            osg::Node* const child = (*this)(copy->getChild(index));
            copy->setChild(index, child ? child : new osg::Group);
        }
        return copy;
    }

    std::vector<std::string> _excludedNames;
    mutable std::map<const osg::Node*, osg::ref_ptr<osg::Node>> _copies;
};

/// An empty node of the same name takes the place of each, so that its siblings keep their paths.
osg::ref_ptr<osg::Node> withoutPaths(const osg::ref_ptr<osg::Node>& model, const std::vector<std::string>& paths) {
    if (paths.empty()) return model;
    osg::ref_ptr<osg::Node> copy = osg::clone(model.get(), osg::CopyOp::DEEP_COPY_NODES);
    const graph::ExtractedTriangles all = graph::ExtractedTriangles::of(*copy, {});
    for (auto named = all.named.rbegin(); named != all.named.rend() - 1; ++named) {
        if (std::ranges::find(paths, named->path) == paths.end()) continue;
        osg::ref_ptr<osg::Node> empty = new osg::Group;
        if (named->node->asDrawable()) empty = new osg::Geometry;
        empty->setName(named->node->getName());
        all.flattened.visits[all.flattened.visits[named->visit].parent].node->asGroup()->replaceChild(named->node,
                                                                                                      empty);
    }
    return copy;
}

/// Each object stands where it does at the start. The only object of a scene or an attribute file is the root itself.
osg::ref_ptr<osg::Node> snapshotOf(const Scene& scene, const std::string& file) {
    osg::ref_ptr<osg::Group> root = new osg::Group;
    std::map<std::vector<std::string>, SelfContainedCopy> copiers;
    std::vector<osg::ref_ptr<osg::Node>> sources; // the copiers know nodes by their addresses
    for (const SceneObject& object : scene.objects) {
        const std::vector<std::string>& excluded = object.options.mesh.excludedNames;
        const osg::ref_ptr<osg::Node>& source =
            sources.emplace_back(withoutPaths(object.path.back(), object.options.mesh.excludedPaths));
        const osg::ref_ptr<osg::Node> model = copiers.try_emplace(excluded, excluded).first->second(source.get());
        if (!model) throw Error(file + ": all of object '" + object.options.name + "' is left out");
        const osg::Matrixd placement = osg::computeLocalToWorld({object.path.begin(), object.path.end() - 1});
        if (scene.objects.size() == 1) {
            root = withNewRoot(*model, placement);
        } else {
            const osg::ref_ptr<osg::MatrixTransform> placed = new osg::MatrixTransform(placement);
            placed->setName(object.options.name);
            placed->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
            placed->addChild(model);
            root->addChild(placed);
        }
    }
    FileUnits{scene.units}.record(*root);
    return root;
}

} // namespace

ModelInfo convertModel(const std::string& input, const std::string& output, const LoadOptions& options) {
    const std::string extension = osgDB::getLowerCaseFileExtension(output);
    if (extension != "osgb" && extension != "glb") throw Error(output + ": its name must end in .osgb or .glb");
    std::vector<std::string> inputs{input};
    const OutputFile checkedBeforeLoading(output, inputs);

    LoadOptions listing = options;
    listing.onFile = [&](const std::string& file) { noteFile(options, inputs.emplace_back(file)); };
    const osg::ref_ptr<osg::Node> model = formatOf(input).content == Format::Content::Xml
                                              ? snapshotOf(loadScene(input, listing), input)
                                              : osg::ref_ptr(SelfContainedCopy({})(loadModel(input, listing).get()));
    const OutputFile file(output, inputs);
    ModelInfo info;
    std::string bytes;
    try {
        info = inspect(*model);
        bytes = modelBytesOf(*model, extension);
    } catch (const Error& error) {
        throw Error(input + ": " + error.what());
    }
    file.write(bytes);
    return info;
}

} // namespace osgcollide
