#include "osgcollide/files/SceneXml.h"

#include "nodevisitors/PathMaker.h"
#include "osgcollide/Isector.h"
#include "osgcollide/files/AttributeFile.h"
#include "osgcollide/files/Fleet.h"
#include "osgcollide/files/MovementXml.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/files/SharedTables.h"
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
#include <unordered_set>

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
        if (element.name() != "part") continue;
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

osg::Matrixd turnOf(const XmlElement& element) {
    const osg::Vec3d hpr = element.vector("hpr").value_or(osg::Vec3d());
    return osg::Matrixd::rotate(Attitude{hpr[0], hpr[1], hpr[2]}.rotation());
}

void readExcluded(const XmlElement& element, MeshOptions& mesh) {
    osgDB::split(element.text("exclude").value_or(""), mesh.excludedNames, ',');
    for (std::string& name : mesh.excludedNames) name = osgDB::trimEnclosingSpaces(name);
    std::erase(mesh.excludedNames, "");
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
        if (element.name() == "tracks") return addTracks(element);
        if (element.name() != "object")
            element.fail("<scene> holds <object> and <tracks> elements, not <" + element.name() + ">");
        for (const XmlElement& child : element.children()) {
            if (child.name() != "part" && child.name() != "map")
                element.fail("<object> holds no elements but <part> and <map>; is the '/' of its '/>' missing?");
        }
        element.allowOnly({"name", "model", "up", "scale", "hpr", "position", "path", "static", "solid", "continuous",
                           "group", "mask", "exclude", "ground", "maxslope", "convert", "chorderror", "from", "until"});
        const std::optional<std::string> modelFile = element.file("model");
        if (!modelFile) element.fail("<object> needs a model");
        const ObjectOptions options = optionsOf(element, *modelFile);
        const ModelSettings settings = ModelSettings::of(element).within(_settings);
        const double scale = element.number("scale").value_or(1);
        if (!(scale > 0)) element.fail("scale must be greater than zero");
        const osg::Vec3d hpr = element.vector("hpr").value_or(osg::Vec3d());
        const osg::Matrixd placement = osg::Matrixd::scale(scale, scale, scale) * turnOf(element) *
                                       osg::Matrixd::translate(element.vector("position").value_or(osg::Vec3d()));
        const auto naming = [&](const auto& work) {
            try {
                return work();
            } catch (const Error& error) {
                element.fail("object '" + options.name + "': " + error.what());
            }
        };
        const std::optional<std::string> pathFile = element.file("path");
        if (pathFile && options.isStatic) element.fail("a static object cannot have a path");
        const TrackMapping mapping = pathMappingOf(element);
        // Checkpoints list the model's files before the path.
        const Model* used = naming([&] {
            checkedPose(placement, "its placement");
            return &model(*modelFile, settings);
        });
        Movement movement;
        if (pathFile) movement.path = naming([&] { return readTable(*pathFile, mapping, TableKind::Path); });
        movement.stay = stayOf(element, movement.path.get());
        if (movement.stay && options.isStatic) element.fail("a static object cannot come or go");
        naming([&] {
            place(*used, convert(*used, settings, element.number("scale"), hpr[1] != 0 || hpr[2] != 0) * placement,
                  movement, options);
        });
        if (!options.parts.empty()) checkPartNames(element, *_parts.back(), options);
    }

    void addProduct(std::unique_ptr<const XmlFile> xml) {
        const std::string file = xml->name();
        const Model product = described(std::move(xml), _settings);
        place(product, convert(product, _settings, std::nullopt, false), {}, {.name = osgDB::getStrippedName(file)});
    }

    void addTable(const std::string& file, const TrackMapping& mapping, std::vector<VehicleType> types = {},
                  const ObjectOptions& common = {.solid = true}, std::shared_ptr<const Terrain> terrain = {}) {
        const std::shared_ptr<const TrackTable> table = readTable(file, mapping, TableKind::Tracks);
        if (_scene.objects.size() + table->tracks.size() > limits::kSceneObjects)
            throw Error("the scene is past the limit of " + std::to_string(limits::kSceneObjects) + " objects");
        _units.add(file, {1, UpAxis::Z});
        _rates.insert(table->rate.value_or(0));
        Fleet fleet(table, std::move(types), std::move(terrain));
        std::map<const osg::Node*, std::shared_ptr<const PartTree>> parts;
        for (const Track& track : table->tracks) {
            const Fleet::Vehicle vehicle = fleet.vehicleOf(track);
            ObjectOptions options = common;
            options.name = common.name.empty() ? track.name : common.name + '/' + track.name;
            if (!_vehicleNames.insert(options.name).second)
                throw Error("two objects are called '" + options.name + "'; give each <tracks> a name");
            if (vehicle.type) options.mesh = vehicle.type->mesh;
            std::shared_ptr<const PartTree>& tree = parts[vehicle.shape];
            if (!tree) tree = std::make_shared<const PartTree>(*vehicle.shape, ~0U, nullptr);
            _parts.push_back(tree);
            _scene.objects.push_back(
                {pathThrough(*vehicle.follower, *vehicle.shape, options.name), std::move(options), "", track.type});
        }
        for (const std::string& warning : fleet.warnings()) warn(_options, file + ": " + warning);
    }

    LoadedScene finish() {
        for (const SceneObject& object : _scene.objects) {
            if (!isVehicle(object) && _vehicleNames.contains(object.options.name))
                throw Error("an object and a vehicle are both called '" + object.options.name +
                            "'; give the <tracks> a name");
        }
        if (_hasNegativeTimes && _hasPlainPaths)
            throw Error("tracks that start before time 0 cannot be in a scene with paths, which would not keep in step "
                        "with them");
        if (_timetable) {
            // Of several tables, the quickest has a frame at the rows of those whose rates divide its own.
            const double rate = _rates.empty() ? 0 : *_rates.rbegin();
            const auto divides = [&](double own) { return own > 0 && std::abs(std::remainder(rate, own)) < 1e-9; };
            if (rate > 0 && std::ranges::all_of(_rates, divides)) _scene.rate = rate;
            _timetable->arrange(_scene.rate);
            _scene.duration = std::max(_scene.duration, _timetable->end());
        }
        _scene.units = _units.ofScene();
        return {std::move(_scene), std::move(_parts)};
    }

private:
    /// All of a scene's files in latitude and longitude have the origin of the first.
    std::shared_ptr<const TrackTable> readTable(const std::string& file, TrackMapping mapping, TableKind kind) {
        noteFile(_options, file);
        if (_scene.origin && mapping.origin.value_or(*_scene.origin) != *_scene.origin)
            throw Error("its origin is not that of the files before it");
        if (_scene.origin) mapping.origin = _scene.origin;
        auto table = SharedTables::next([&] { return TrackTable::read(file, mapping, kind, _options); });
        _hasNegativeTimes = _hasNegativeTimes || table->start.value_or(0) < 0;
        if (table->origin) _scene.origin = table->origin;
        return table;
    }

    VehicleType typeOf(const XmlElement& element) {
        if (element.name() != "type" || element.childCount() > 0)
            element.fail("<tracks> holds only <type> elements, which hold none");
        element.allowOnly(
            {"name", "length", "width", "height", "model", "up", "hpr", "exclude", "convert", "chorderror"});
        VehicleType type{element.required("name")};
        for (const auto& [axis, name] : {std::pair(0, "length"), std::pair(1, "width"), std::pair(2, "height")}) {
            type.size[axis] = element.number(name).value_or(0);
            if (element.text(name) && !(type.size[axis] > 0))
                element.fail(std::string(name) + " must be greater than zero");
        }
        const std::optional<std::string> file = element.file("model");
        if (!file) return type;
        const ModelSettings settings = ModelSettings::of(element).within(_settings);
        readExcluded(element, type.mesh);
        type.placement = turnOf(element);
        try {
            const Model& used = model(*file, settings);
            type.placement.preMult(convert(used, settings, 1, element.text("hpr").has_value()));
            type.model = used.loaded.node;
            type.mesh = used.parts->withIgnored(type.mesh);
        } catch (const Error& error) {
            element.fail("type '" + type.name + "': " + error.what());
        }
        return type;
    }

    /// What vehicles are clamped to carries them, so it becomes ground, unless some of its parts are.
    std::shared_ptr<const Terrain> terrainOf(const XmlElement& element) {
        const std::optional<std::string> name = element.text("clamp");
        if (!name) return nullptr;
        const auto terrain =
            std::ranges::find(_scene.objects, *name, [](const SceneObject& object) { return object.options.name; });
        if (terrain == _scene.objects.end() || followerOf(*terrain) || terrain->path[1]->getUpdateCallback())
            element.fail("clamp is '" + *name + "', but must name an object before it that stands still");
        ObjectOptions& options = terrain->options;
        if (!options.ground &&
            std::ranges::none_of(options.parts, [](const PartOptions& part) { return part.ground.has_value(); }))
            options.ground.emplace();
        const osg::NodePath& path = terrain->path;
        return std::make_shared<const Terrain>(
            Terrain{Isector(Mesh::fromNode(*path.back(), options.mesh),
                            osg::computeLocalToWorld({path.begin(), path.end() - 1})),
                    path[1]});
    }

    void addTracks(const XmlElement& element) {
        const std::optional<std::string> file = element.file("file");
        if (!file) element.fail("<tracks> needs a file");
        const TrackMapping mapping =
            mappingOf(element, _options.mapping, {"file", "name", "clamp", "continuous", "group", "mask"});
        ObjectOptions common{.name = element.text("name").value_or(""), .solid = true};
        common.continuous = element.flag("continuous").value_or(false);
        common.group = element.bits("group").value_or(common.group);
        common.mask = element.bits("mask").value_or(common.mask);
        std::vector<VehicleType> types;
        for (const XmlElement& child : element.children()) types.push_back(typeOf(child));
        const std::shared_ptr<const Terrain> terrain = terrainOf(element);
        try {
            addTable(*file, mapping, std::move(types), common, terrain);
        } catch (const Error& error) {
            element.fail(error.what());
        }
    }

    /// Puts the model into the scene, below its transform.
    osg::NodePath pathThrough(osg::MatrixTransform& transform, osg::Node& model, const std::string& name) {
        osg::NodePath nodes{_scene.root, &transform, &_holders.childFor(model)};
        if (nodes.back() != &model) nodes.push_back(&model);
        transform.setName(name);
        transform.addChild(nodes[2]);
        if (auto* follower = dynamic_cast<TrackFollower*>(&transform)) {
            if (!_timetable) _scene.root->addChild(_timetable = new Timetable);
            _timetable->add(*follower);
            nodes.insert(nodes.begin() + 1, _timetable);
        } else {
            _scene.root->addChild(&transform);
        }
        return nodes;
    }

    osg::ref_ptr<osg::MatrixTransform> transformFor(const osg::Matrixd& placement, const Movement& movement) {
        if (movement.path) _rates.insert(0);
        if (movement.stay || (movement.path && movement.path->start)) {
            const osg::ref_ptr<TrackFollower> follower = new TrackFollower;
            follower->track = movement.path
                                  ? std::shared_ptr<const Track>(movement.path, &movement.path->tracks.front())
                                  : std::make_shared<const Track>(Track{.points = {{}}});
            follower->placement = placement;
            follower->stay = movement.stay.value_or(Stay());
            if (movement.path) follower->clockStart = movement.path->start;
            return follower;
        }
        osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(placement);
        transform->setDataVariance(osg::Object::DYNAMIC);
        transform->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        if (!movement.path) return transform;
        _hasPlainPaths = true;
        const osg::ref_ptr<osg::AnimationPath> path = animationPathOf(movement.path->tracks.front());
        const osg::ref_ptr<PathCallback> callback = new PathCallback(path, placement);
        transform->setMatrix(callback->poseAt(0));
        transform->addUpdateCallback(callback);
        _scene.duration = std::max(_scene.duration, path->getLastTime());
        return transform;
    }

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
        readExcluded(element, options.mesh);
        options.ground = groundOf(element);
        for (const XmlElement& child : element.children()) {
            if (child.name() == "part") options.parts.push_back(partOptionsOf(child));
        }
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

    void place(const Model& model, const osg::Matrixd& placement, const Movement& movement, ObjectOptions options) {
        if ((_nodes += model.loaded.size.nodes) > limits::kSceneNodes)
            throw Error("the scene is past the limit of " + std::to_string(limits::kSceneNodes) +
                        " nodes, with each instance counted");
        options.mesh = model.parts->withIgnored(options.mesh);
        osg::NodePath nodes = pathThrough(*transformFor(placement, movement), *model.loaded.node, options.name);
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
    osg::ref_ptr<Timetable> _timetable;
    std::set<double> _rates; ///< Of the tables, with zero for one that has none, and for a path.
    std::unordered_set<std::string> _vehicleNames;
    bool _hasNegativeTimes = false;
    bool _hasPlainPaths = false;
};

} // namespace

LoadedScene loadSceneXml(const std::string& file, const LoadOptions& options) {
    if (isTrackFile(file)) {
        SceneBuilder builder(options, {});
        builder.addTable(file, TrackMapping::of(options.mapping));
        return builder.finish();
    }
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
    try {
        return builder.finish();
    } catch (const Error& error) {
        root.fail(error.what());
    }
}

} // namespace osgcollide
