#include "osgcollide/Scene.h"

#include "nodevisitors/ExtractedTriangles.h"
#include "nodevisitors/PathMaker.h"
#include "nodevisitors/Visibility.h"
#include "osgcollide/files/ModelFile.h"
#include "osgcollide/files/SceneXml.h"
#include "osgcollide/files/Tracks.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"

namespace osgcollide {
namespace {

class DurationVisitor : public osg::NodeVisitor {
public:
    DurationVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

    void apply(osg::Node& node) override {
        for (const osg::Callback* callback = node.getUpdateCallback(); callback;
             callback = callback->getNestedCallback()) {
            const auto* follower = dynamic_cast<const osg::AnimationPathCallback*>(callback);
            if (!follower || !follower->getAnimationPath() || !(follower->getTimeMultiplier() > 0)) continue;
            duration = std::max(duration, follower->getAnimationPath()->getLastTime() / follower->getTimeMultiplier() +
                                              follower->getTimeOffset());
        }
        if (node.getNumChildrenRequiringUpdateTraversal() > 0) traverse(node);
    }

    double duration = 0;
};

/// The children of an LOD are levels of one thing.
bool holdsSeparateObjects(osg::Node& node) {
    return node.asGroup() && node.asGroup()->getNumChildren() > 0 && !dynamic_cast<osg::LOD*>(&node);
}

Scene sceneOfModel(const std::string& file, const LoadOptions& options) {
    const osg::ref_ptr<osg::Node> model = loadModel(file, ModelSettings(), options).node;
    const FileUnits units = FileUnits::of(*model);
    const osg::Matrixd conversion = units.conversionFrom(options.convert ? units.stated : ModelUnits());
    Scene scene;
    scene.root = new osg::Group;
    scene.units = FileUnits{units.stated, units.applied * conversion}.asLoaded();
    osg::NodePath toModel{scene.root};
    if (!conversion.isIdentity()) {
        const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(conversion);
        transform->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        scene.root->addChild(transform);
        toModel.push_back(transform);
    }
    toModel.back()->asGroup()->addChild(model);
    toModel.push_back(model);

    std::vector<osg::NodePath> paths;
    if (!holdsSeparateObjects(*model)) paths.push_back(toModel);
    for (unsigned child = 0; holdsSeparateObjects(*model) && child < model->asGroup()->getNumChildren(); ++child)
        paths.emplace_back(toModel).push_back(model->asGroup()->getChild(child));
    std::vector<graph::Skip> skipped;
    graph::PathMaker names;
    for (std::size_t index = 0; index < paths.size(); ++index) {
        osg::Node& node = *paths[index].back();
        const auto* level = dynamic_cast<const osg::LOD*>(&node);
        if (level && graph::hasFinerSibling(*level, *paths[index].rbegin()[1]->asGroup())) continue;
        const std::string name =
            names.below("", node.getName().empty() ? "object" + std::to_string(index + 1) : node.getName());
        const graph::ExtractedTriangles extracted = graph::ExtractedTriangles::of(node, {});
        if (node.asCamera()) {
            skipped.push_back({name, {graph::Omission::Camera, 1}});
        } else if (extracted.drawables.empty() && !extracted.mayGrow) {
            for (const graph::Skip& skip : extracted.skipped) skipped.push_back({name, skip.what});
        } else {
            scene.objects.push_back({paths[index], {.name = name}});
        }
    }
    if (scene.objects.empty()) throw Error(file + ": the scene has no triangles");
    scene.skipped = toPublic(skipped);
    DurationVisitor durations;
    model->accept(durations);
    scene.duration = durations.duration;
    return scene;
}

} // namespace

Scene loadScene(const std::string& file, const LoadOptions& options) {
    return formatOf(file).content == Format::Content::Xml || isTrackFile(file) ? loadSceneXml(file, options).scene
                                                                               : sceneOfModel(file, options);
}

} // namespace osgcollide
