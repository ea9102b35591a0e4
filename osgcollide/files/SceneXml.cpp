#include "osgcollide/files/SceneXml.h"

#include "nodevisitors/PathMaker.h"
#include "osgcollide/Isector.h"
#include "osgcollide/files/AttributeFile.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/files/XmlFile.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/SharedNodes.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/PartOptions.h"

#include <osg/MatrixTransform>
#include <osgDB/FileNameUtils>

#include <osgDB/XmlParser>

#include <set>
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
    std::vector<Component> parts = tree.components(options.name, options.mesh);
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

/// Takes the first unit and the first up axis that a scene's models state as the scene's, and warns of any other.
class UnitsCheck {
public:
    explicit UnitsCheck(const LoadOptions& options) : _options(options) {}

    void add(const std::string& file, const ModelUnits& units) {
        if (!_first.metresPerUnit) std::tie(_first.metresPerUnit, _unitFile) = std::pair(units.metresPerUnit, file);
        if (!_first.up) std::tie(_first.up, _axisFile) = std::pair(units.up, file);
        for (const std::string& warning : unitMismatches(_unitFile, {_first.metresPerUnit}, file, units))
            warnOnce(warning);
        for (const std::string& warning : unitMismatches(_axisFile, {.up = _first.up}, file, units)) warnOnce(warning);
    }
    void warnOnce(const std::string& warning) {
        if (_given.insert(warning).second) warn(_options, warning);
    }
    const ModelUnits& ofScene() const { return _first; }

private:
    const LoadOptions& _options;
    ModelUnits _first;
    std::string _unitFile;
    std::string _axisFile;
    std::set<std::string> _given;
};

class SceneBuilder {
public:
    /// `settings` are those of the whole scene.
    SceneBuilder(const LoadOptions& options, const ModelSettings& settings)
        : _options(options), _settings(settings), _units(options) {
        _scene.root = new osg::Group;
        if (options.convert && !_settings.convert) _settings.convert = true;
    }

    void add(const XmlElement& element) {
        if (element.name() != "object") element.fail("<scene> holds <object> elements, not <" + element.name() + ">");
        for (const XmlElement& child : element.children()) {
            if (child.name() != "part")
                element.fail("<object> holds no elements but <part>; is the '/' of its '/>' missing?");
        }
        element.allowOnly({"name", "model", "up", "scale", "hpr", "position", "path", "static", "solid", "continuous",
                           "group", "mask", "exclude", "ground", "maxslope", "convert", "chorderror"});
        const std::optional<std::string> modelFile = element.file("model");
        if (!modelFile) element.fail("<object> needs a model");
        const ObjectOptions options = optionsOf(element, *modelFile);
        const ModelSettings settings = ModelSettings::of(element).within(_settings);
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
            const Model& used = model(*modelFile, settings);
            const osg::Matrixd conversion =
                convert(used, settings, element.number("scale"), hpr[1] != 0 || hpr[2] != 0);
            place(used, conversion * placement, pathFile, options);
        } catch (const Error& error) {
            element.fail("object '" + options.name + "': " + error.what());
        }
        if (!options.parts.empty()) checkPartNames(element, *_parts.back(), options);
    }

    void addProduct(std::unique_ptr<const XmlFile> xml) {
        const std::string file = xml->name();
        const Model product = described(std::move(xml), _settings);
        place(product, convert(product, _settings, std::nullopt, false), {}, {.name = osgDB::getStrippedName(file)});
    }

    LoadedScene finish() {
        _scene.units = _units.ofScene();
        return {std::move(_scene), std::move(_parts)};
    }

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

    struct Model {
        std::string file; ///< The model's, or its attribute file.
        LoadedModel loaded;
        std::shared_ptr<const PartTree> parts;
        std::optional<ModelSettings> ofAttributeFile = {};
        FileUnits units = FileUnits::of(*loaded.node);
    };

    Model described(std::unique_ptr<const XmlFile> xml, const ModelSettings& settings) const {
        const std::string file = xml->name();
        const auto attributes = std::make_shared<const AttributeFile>(std::move(xml));
        const LoadedModel loaded = attributes->loadModel(_options, settings);
        const auto parts = std::make_shared<const PartTree>(*loaded.node, ~0U, attributes);
        parts->components({}, {}); // a fault in the file is reported now, even if no product is ever made
        return {file, loaded, parts, attributes->settings()};
    }

    Model read(const std::string& file, const ModelSettings& settings) const {
        if (formatOf(file).content == Format::Content::Xml) {
            noteFile(_options, file);
            auto xml = std::make_unique<const XmlFile>(file);
            if (xml->rootName() == "scene")
                throw Error(file + ": a scene cannot be a model: it would include itself or another scene");
            if (settings.given.up) throw Error("up belongs in the attribute file " + file);
            return described(std::move(xml), settings);
        }
        const LoadedModel loaded = loadModel(file, settings, _options);
        try {
            return {file, loaded, std::make_shared<const PartTree>(*loaded.node, ~0U, nullptr)};
        } catch (const Error& error) {
            throw Error(file + ": " + error.what());
        }
    }

    /// Objects of one model share its nodes, and so its bounding volume hierarchies.
    const Model& model(const std::string& file, const ModelSettings& settings) {
        const std::tuple key(file, settings.given.up, settings.chordError);
        const auto known = _models.find(key);
        return known != _models.end() ? known->second : _models.emplace(key, read(file, settings)).first->second;
    }

    /// Returns what takes an object's model to z up and to metres, as far as that is asked for. A scale or a tilt shows
    /// that the author has seen to the unit or the axis, and so does convert="false".
    osg::Matrixd convert(const Model& model, const ModelSettings& ofObject, std::optional<double> scale,
                         bool isTilted) {
        const ModelSettings settings = model.ofAttributeFile.value_or(ModelSettings()).within(ofObject);
        const ModelUnits applied = settings.unitsToApply(model.units);
        const osg::Matrixd conversion = model.units.conversionFrom(applied);
        const ModelUnits known = settings.convert == false ? applied : settings.within({model.units.stated}).given;
        ModelUnits placed = FileUnits{known, model.units.applied * conversion}.asLoaded();
        if (scale) placed.metresPerUnit.reset();
        if (isTilted) placed.up.reset();
        _units.add(model.file, placed);
        if (scale && scale != 1 && scale == applied.metresPerUnit && !settings.given.metresPerUnit)
            _units.warnOnce(model.file + " is converted to metres, and then scaled by its unit a second time");
        return conversion;
    }

    void place(const Model& model, const osg::Matrixd& placement, const std::optional<std::string>& pathFile,
               ObjectOptions options) {
        if ((_nodes += model.loaded.size.nodes) > limits::kSceneNodes)
            throw Error("the scene is past the limit of " + std::to_string(limits::kSceneNodes) +
                        " nodes, with each instance counted");
        options.mesh = model.parts->withIgnored(options.mesh);
        const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(placement);
        transform->setName(options.name);
        transform->setDataVariance(osg::Object::DYNAMIC);
        transform->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        osg::NodePath nodes{_scene.root, transform, &_holders.childFor(*model.loaded.node)};
        if (nodes.back() != model.loaded.node) nodes.push_back(model.loaded.node);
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
        _scene.objects.push_back({std::move(nodes), std::move(options), model.ofAttributeFile ? model.file : ""});
        _parts.push_back(model.parts);
    }

    const LoadOptions& _options;
    ModelSettings _settings;
    UnitsCheck _units;
    Scene _scene;
    std::vector<std::shared_ptr<const PartTree>> _parts;
    graph::PathMaker _names;
    std::uint64_t _nodes = 0;
    std::map<std::tuple<std::string, std::optional<UpAxis>, std::optional<double>>, Model> _models;
    InstanceHolders _holders;
};

} // namespace

LoadedScene loadSceneXml(const std::string& file, const LoadOptions& options) {
    noteFile(options, file);
    auto xml = std::make_unique<const XmlFile>(file);
    if (xml->rootName() == AttributeFile::kRoot) {
        // The file is listed again, as the scene's model. Stored checkpoints hold this list, entry for entry.
        noteFile(options, file);
        SceneBuilder builder(options, {});
        builder.addProduct(std::move(xml));
        return builder.finish();
    }

    const XmlElement root = xml->root("scene", kSceneVersion);
    root.allowOnly({"version", "convert", "chorderror"});
    SceneBuilder builder(options, ModelSettings::of(root));
    const std::size_t objects = root.childCount();
    if (objects > limits::kSceneObjects)
        root.fail("the scene is past the limit of " + std::to_string(limits::kSceneObjects) + " objects");
    std::size_t done = 0;
    for (const XmlElement& element : root.children()) {
        builder.add(element);
        noteProgress(options, "loading object", ++done, objects);
    }
    if (objects == 0) root.fail("the scene has no objects");
    return builder.finish();
}

} // namespace osgcollide
