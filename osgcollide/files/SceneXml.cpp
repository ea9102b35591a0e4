#include "osgcollide/files/SceneXml.h"

#include "nodevisitors/PathMaker.h"
#include "osgcollide/Isector.h"
#include "osgcollide/files/AttributeFile.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/files/XmlFile.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/PartOptions.h"

#include <osg/MatrixTransform>
#include <osgDB/FileNameUtils>

#include <osgDB/XmlParser>

#include <unordered_map>

namespace osgcollide {
namespace {

constexpr int kSceneVersion = 1;

/// Follows a path by the simulation time itself. OSG's own callback counts from its first call, so it can neither
/// be started in the middle nor run twice.
class PathCallback : public osg::AnimationPathCallback {
public:
    PathCallback(osg::AnimationPath* path, const osg::Matrixd& placement)
        : AnimationPathCallback(path), _placement(placement) {}

    osg::Matrixd poseAt(double time) const {
        osg::AnimationPath::ControlPoint point;
        getAnimationPath()->getInterpolatedControlPoint(time, point);
        return _placement * osg::Matrixd::rotate(point.getRotation()) * osg::Matrixd::translate(point.getPosition());
    }

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override {
        if (const osg::FrameStamp* stamp = visitor->getFrameStamp())
            static_cast<osg::MatrixTransform*>(node)->setMatrix(poseAt(stamp->getSimulationTime()));
        traverse(node, visitor);
    }

private:
    osg::Matrixd _placement;
};

std::optional<GroundOptions> groundOf(const XmlElement& element) {
    const std::optional<double> slope = element.number("maxslope");
    if (!element.flag("ground").value_or(false)) {
        if (slope) element.fail("maxSlope needs ground=\"true\"");
        return std::nullopt;
    }
    GroundOptions ground;
    ground.maxSlope = slope.value_or(ground.maxSlope);
    try {
        checkGround(ground);
    } catch (const Error& error) {
        element.fail(std::string("maxSlope: ") + error.what());
    }
    return ground;
}

PartOptions partOptionsOf(const XmlElement& element) {
    if (element.childCount() > 0) element.fail("<part> holds no elements; is the '/' of its '/>' missing?");
    element.allowOnly({"name", "group", "mask", "ground", "maxslope"});
    const std::string name = element.text("name").value_or("");
    if (name.empty()) element.fail("<part> needs a name");
    if (!element.flag("ground").value_or(true))
        element.fail("a <part> cannot be taken out of the ground: mark the parts that are ground, and not the object");
    return {name, element.bits("group"), element.bits("mask"), groundOf(element)};
}

/// The text up to the first slash or bracket. A name that stands for a part starts with such a word of the part's.
std::string_view firstWordOf(std::string_view path) {
    return path.substr(0, path.find_first_of("/["));
}

void checkPartNames(const XmlElement& object, const PartTree& tree, const ObjectOptions& options) {
    std::vector<Component> parts = tree.components(options.name, options.mesh.excludedNames);
    std::erase_if(parts, [](const Component& component) { return !component.isPart; });
    std::unordered_map<std::string_view, std::vector<const Component*>> byWord;
    for (const Component& part : parts) {
        byWord[firstWordOf(part.name)].push_back(&part);
        for (std::size_t at = 0; at <= part.path.size(); at = std::min(part.path.find('/', at), part.path.size()) + 1)
            byWord[firstWordOf(std::string_view(part.path).substr(at))].push_back(&part);
    }
    for (const XmlElement& element : object.children()) {
        const std::string name = element.text("name").value_or("");
        const auto isNamed = [&](const Component* part) { return namesPart(name, part->name, part->path); };
        if (const auto listed = byWord.find(firstWordOf(name));
            listed != byWord.end() && std::ranges::any_of(listed->second, isNamed))
            continue;
        std::vector<std::string> names(parts.size());
        std::ranges::transform(parts, names.begin(), &Component::name);
        element.fail("object '" + options.name + "' has no part called '" + name + "'" + closestTo(names, name));
    }
}

class SceneBuilder {
public:
    explicit SceneBuilder(const LoadOptions& options) : _options(options) { _scene.root = new osg::Group; }

    void add(const XmlElement& element) {
        if (element.name() != "object") element.fail("<scene> holds <object> elements, not <" + element.name() + ">");
        for (const XmlElement& child : element.children()) {
            if (child.name() != "part")
                element.fail("<object> holds no elements but <part>; is the '/' of its '/>' missing?");
        }
        element.allowOnly({"name", "model", "up", "scale", "hpr", "position", "path", "static", "solid", "continuous",
                           "group", "mask", "exclude", "ground", "maxslope"});
        const std::optional<std::string> modelFile = element.file("model");
        if (!modelFile) element.fail("<object> needs a model");
        const ObjectOptions options = optionsOf(element, *modelFile);
        const std::optional<UpAxis> up = upAxisOf(element);
        const double scale = element.number("scale").value_or(1);
        if (!(scale > 0)) element.fail("scale must be greater than zero");
        const osg::Vec3d hpr = element.vector("hpr").value_or(osg::Vec3d());
        const osg::Matrixd placement = osg::Matrixd::scale(scale, scale, scale) *
                                       osg::Matrixd::rotate(Attitude{hpr[0], hpr[1], hpr[2]}.rotation()) *
                                       osg::Matrixd::translate(element.vector("position").value_or(osg::Vec3d()));
        const std::optional<std::string> pathFile = element.file("path");
        if (pathFile && options.isStatic) element.fail("a static object cannot have a path");
        try {
            checkedPose(placement, "its placement");
            place(model(*modelFile, up), placement, pathFile, options);
        } catch (const Error& error) {
            element.fail("object '" + options.name + "': " + error.what());
        }
        if (!options.parts.empty()) checkPartNames(element, *_objectModels.back().parts, options);
    }

    void addProduct(std::unique_ptr<const XmlFile> xml) {
        const std::string file = xml->name();
        place(described(std::move(xml)), {}, {}, {.name = osgDB::getStrippedName(file)});
    }

    LoadedScene finish() { return {std::move(_scene), std::move(_objectModels)}; }

private:
    ObjectOptions optionsOf(const XmlElement& element, const std::string& modelFile) {
        ObjectOptions options;
        const std::string given = element.text("name").value_or("");
        options.name = _names.below("", given.empty() ? osgDB::getStrippedName(modelFile) : given);
        if (!given.empty() && options.name != given) element.fail("two objects are called '" + given + "'");
        options.isStatic = element.flag("static").value_or(false);
        options.solid = element.flag("solid").value_or(false);
        options.continuous = element.flag("continuous").value_or(false);
        options.group = element.bits("group").value_or(options.group);
        options.mask = element.bits("mask").value_or(options.mask);
        osgDB::split(element.text("exclude").value_or(""), options.mesh.excludedNames, ',');
        for (std::string& name : options.mesh.excludedNames) name = osgDB::trimEnclosingSpaces(name);
        std::erase(options.mesh.excludedNames, "");
        options.ground = groundOf(element);
        for (const XmlElement& child : element.children()) options.parts.push_back(partOptionsOf(child));
        return options;
    }

    struct Model : SceneModel {
        osg::Matrixd conversion; ///< To z up and to metres, as far as the scene or the attribute file asks.
        std::uint64_t nodes = 0;
        std::string attributeFile = {};
    };

    Model described(std::unique_ptr<const XmlFile> xml) const {
        const std::string file = xml->name();
        const auto attributes = std::make_shared<const AttributeFile>(std::move(xml));
        const osg::Matrixd toMetres = attributes->toMetres();
        const LoadedModel loaded = attributes->loadModel(_options);
        const auto parts = std::make_shared<const PartTree>(*loaded.imported.node, ~0U, attributes);
        parts->components({}, {}); // a fault in the file is reported now, even if no product is ever made
        return {{loaded.imported, parts}, loaded.turn * toMetres, loaded.size.nodes, file};
    }

    Model read(const std::string& file, std::optional<UpAxis> up) const {
        if (formatOf(file).content == Format::Content::Xml) {
            noteFile(_options, file);
            auto xml = std::make_unique<const XmlFile>(file);
            if (xml->rootName() == "scene")
                throw Error(file + ": a scene cannot be a model: it would include itself or another scene");
            if (up) throw Error("up belongs in the attribute file " + file);
            return described(std::move(xml));
        }
        const LoadedModel loaded = loadModel(file, up, _options);
        try {
            const auto parts = std::make_shared<const PartTree>(*loaded.imported.node, ~0U, nullptr);
            return {{loaded.imported, parts}, loaded.turn, loaded.size.nodes};
        } catch (const Error& error) {
            throw Error(file + ": " + error.what());
        }
    }

    /// Objects of one model share its nodes, and so its bounding volume hierarchies.
    const Model& model(const std::string& file, std::optional<UpAxis> up) {
        Model& known = _models[{file, up}];
        if (!known.parts) known = read(file, up);
        return known;
    }

    /// OSG searches a node's parents whenever one is removed, so deleting n instances would take n² steps. Past the
    /// first few hundred, a model's instances therefore reach it through shared groups. Returns null until then.
    osg::Group* holderOf(osg::Node& model) {
        constexpr unsigned kMostParents = 512;
        if (model.getNumParents() < kMostParents) return nullptr;
        osg::ref_ptr<osg::Group>& holder = _holders[&model];
        if (!holder || holder->getNumParents() == kMostParents) {
            holder = new osg::Group;
            holder->addChild(&model);
        }
        return holder;
    }

    void place(const Model& model, const osg::Matrixd& placement, const std::optional<std::string>& pathFile,
               ObjectOptions options) {
        if ((_nodes += model.nodes) > limits::kSceneNodes)
            throw Error("the scene is past the limit of " + std::to_string(limits::kSceneNodes) +
                        " nodes, with each instance counted");
        std::vector<std::string>& excluded = options.mesh.excludedNames;
        const std::vector<std::string> ignored = model.parts->withIgnored({});
        excluded.insert(excluded.end(), ignored.begin(), ignored.end());
        const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(model.conversion * placement);
        transform->setName(options.name);
        transform->setDataVariance(osg::Object::DYNAMIC);
        transform->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        osg::NodePath nodes{_scene.root, transform, model.imported.node};
        if (osg::Group* holder = holderOf(*model.imported.node)) nodes.insert(nodes.end() - 1, holder);
        transform->addChild(nodes[2]);
        if (pathFile) {
            noteFile(_options, *pathFile);
            const osg::ref_ptr<osg::AnimationPath> path = loadPath(*pathFile);
            const osg::ref_ptr<PathCallback> callback = new PathCallback(path, transform->getMatrix());
            transform->setMatrix(callback->poseAt(0));
            transform->addUpdateCallback(callback);
            _scene.duration = std::max(_scene.duration, path->getLastTime());
        }
        _scene.root->addChild(transform);
        _scene.objects.push_back({std::move(nodes), std::move(options), model.attributeFile});
        _objectModels.push_back({model.imported, model.parts});
    }

    const LoadOptions& _options;
    Scene _scene;
    std::vector<SceneModel> _objectModels;
    graph::PathMaker _names;
    std::uint64_t _nodes = 0;
    std::map<std::pair<std::string, std::optional<UpAxis>>, Model> _models;
    std::map<const osg::Node*, osg::ref_ptr<osg::Group>> _holders; ///< The latest of each model.
};

} // namespace

LoadedScene loadSceneXml(const std::string& file, const LoadOptions& options) {
    noteFile(options, file);
    auto xml = std::make_unique<const XmlFile>(file);
    SceneBuilder builder(options);
    if (xml->rootName() == AttributeFile::kRoot) {
        // The file is listed again, as the scene's model. Stored checkpoints hold this list, entry for entry.
        noteFile(options, file);
        builder.addProduct(std::move(xml));
        return builder.finish();
    }

    const XmlElement root = xml->root("scene", kSceneVersion);
    root.allowOnly({"version"});
    if (root.childCount() > limits::kSceneObjects)
        root.fail("the scene is past the limit of " + std::to_string(limits::kSceneObjects) + " objects");
    for (const XmlElement& element : root.children()) builder.add(element);
    if (root.childCount() == 0) root.fail("the scene has no objects");
    return builder.finish();
}

} // namespace osgcollide
