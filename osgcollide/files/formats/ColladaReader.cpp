// Nodes are named and ordered as OSG's plugin has them, since attribute files hold their paths. That plugin is still
// used for a file that is animated, unless the file has something that it would misread.

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/ColladaFiles.h"
#include "osgcollide/files/formats/GraphSize.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/Scanner.h"
#include "osgcollide/files/formats/SharedNodes.h"

#include <osg/MatrixTransform>

#include <cmath>

namespace osgcollide {
namespace {

/// In COLLADA 1.4 a name cannot hold a space, so the plugin ends it at the first.
std::string firstWordOf(const char* text) {
    return std::string(Scanner(text).wordOnAnyLine());
}

/// COLLADA states the metre and y for a file that names neither.
ModelUnits unitsOfAsset(const pugi::xml_node& asset) {
    ModelUnits units;
    const std::string up = firstWordOf(childCalled(asset, "up_axis").text().as_string("Y_UP"));
    if (isKeyword(up, "x_up")) units.up = UpAxis::X;
    if (isKeyword(up, "y_up")) units.up = UpAxis::Y;
    if (isKeyword(up, "z_up")) units.up = UpAxis::Z;
    const std::optional<double> metres =
        numberIn(firstWordOf(childCalled(asset, "unit").attribute("meter").as_string("1")));
    if (metres && std::isfinite(*metres) && *metres > 0) units.metresPerUnit = metres;
    return units;
}

/// As RenderMan defines it: points shift along one axis, so that the other turns by the angle.
osg::Matrixd skewOf(double degrees, const osg::Vec3d& turned, osg::Vec3d along) {
    along.normalize();
    osg::Vec3d across = turned - along * (turned * along);
    const double width = across.normalize();
    const double angle = std::atan2(turned * along, width);
    const double shear = std::tan(angle + osg::DegreesToRadians(degrees)) - std::tan(angle);
    osg::Matrixd matrix;
    for (int entry = 0; entry < 9; ++entry)
        matrix(entry / 3, entry % 3) += shear * across[entry / 3] * along[entry % 3];
    return matrix;
}

/// Nothing for an element that is no transform.
std::optional<osg::Matrixd> transformOf(const pugi::xml_node& element) {
    static const std::map<std::string_view, std::size_t> kSizes{
        {"bind_shape_matrix", 16}, {"lookat", 9}, {"matrix", 16}, {"rotate", 4}, {"scale", 3}, {"skew", 7},
        {"translate", 3}};
    const std::string_view kind = localNameOf(element);
    const auto size = kSizes.find(kind);
    if (size == kSizes.end()) return std::nullopt;
    const std::vector<double> v = numbersIn(element.text().get(), element);
    if (v.size() != size->second)
        throw Error("a <" + std::string(kind) + "> does not have " + std::to_string(size->second) + " numbers");
    const auto from = [&](std::size_t first) { return osg::Vec3d(v[first], v[first + 1], v[first + 2]); };
    if (kind == "translate") return osg::Matrixd::translate(from(0));
    if (kind == "scale") return osg::Matrixd::scale(from(0));
    if (kind == "rotate") return osg::Matrixd::rotate(osg::DegreesToRadians(v[3]), from(0));
    if (kind == "lookat") return osg::Matrixd::inverse(osg::Matrixd::lookAt(from(0), from(3), from(6)));
    if (kind == "skew") return skewOf(v[0], from(1), from(4));
    osg::Matrixd matrix;
    for (int entry = 0; entry < 16; ++entry) matrix(entry % 4, entry / 4) = v[entry];
    return matrix;
}

/// Whether it asks for nodes that only OSG's plugin makes.
bool isAnimatedElement(const pugi::xml_node& element) {
    const std::string_view name = localNameOf(element);
    const std::string_view type = name == "extra" ? element.attribute("type").value() : "";
    return name == "channel" || name == "instance_controller" || type == "Switch" || type == "MultiSwitch" ||
           type == "LOD" || type == "DOFTransform" || type == "Sequence";
}

class ColladaReader {
public:
    explicit ColladaReader(const ReadRequest& request) : _request(request), _files(request) {}

    ImportedModel read() {
        const osg::Matrixd turn = turnToZUp(_request.keepAxes ? UpAxis::Z : _stated.up.value_or(UpAxis::Y));
        const osg::ref_ptr<osg::Group> root = turn.isIdentity() ? new osg::Group : new osg::MatrixTransform(turn);
        root->setName("Collada visual scene group");
        for (const pugi::xml_node node : childrenCalled(visualScene(), "node")) root->addChild(&nodeOf(node));
        if (!_files.root().find_node(isAnimatedElement)) return {root, {_stated, turn}};

        const std::uint64_t triangles = GraphSize::of(*root).triangles; // before the plugin copies each instance
        const osg::ref_ptr<osg::Node> animated = _suitsPlugin ? readAnimatedCollada(_request, turn) : nullptr;
        if (animated && GraphSize::of(*animated).triangles >= triangles) return {animated, {_stated, turn}};
        _request.warn("it is read at rest, without its animations, skins and switches");
        return {root, {_stated, turn}};
    }

private:
    pugi::xml_node visualScene() {
        const pugi::xml_node root = _files.root();
        if (const pugi::xml_node instance = childCalled(childCalled(root, "scene"), "instance_visual_scene"))
            return _files.follow(instance, "url", "visual_scene");
        return root.find_node([](const pugi::xml_node& element) { return localNameOf(element) == "visual_scene"; });
    }

    osg::ref_ptr<osg::Group> placed(const pugi::xml_node& node) {
        const bool holdsOnlyAView = childCalled(node, "instance_camera") || childCalled(node, "instance_light");
        std::optional<osg::Matrixd> pose;
        for (const pugi::xml_node child : node.children()) {
            const std::optional<osg::Matrixd> step = transformOf(child);
            if (!step) continue;
            pose = *step * pose.value_or(osg::Matrixd());
            const std::string_view kind = localNameOf(child);
            if (kind == "lookat" || kind == "skew" ||
                (kind == "translate" && GeometryMaker::isFarOut(step->getTrans())))
                _suitsPlugin = _suitsPlugin && holdsOnlyAView;
        }
        return pose ? new osg::MatrixTransform(*pose) : new osg::Group;
    }

    osg::Node& nodeOf(const pugi::xml_node& node) {
        return _shared.get(node.internal_object(), [&]() -> osg::ref_ptr<osg::Node> {
            checkUnitsOf(node);
            const osg::ref_ptr<osg::Group> group = placed(node);
            group->setName(firstWordOf(node.attribute("name").as_string(node.attribute("id").value())));
            for (const pugi::xml_node instance : childrenCalled(node, "instance_controller"))
                addControlled(_files.follow(instance, "url", "controller"), instance, *group);
            for (const pugi::xml_node instance : childrenCalled(node, "instance_geometry"))
                addGeometry(_files.follow(instance, "url", "geometry"), instance, *group);
            for (const pugi::xml_node instance : childrenCalled(node, "instance_node"))
                group->addChild(&nodeOf(_files.follow(instance, "url", "node")));
            for (const pugi::xml_node child : childrenCalled(node, "node")) group->addChild(&nodeOf(child));
            return group;
        });
    }

    /// A skin gives its bind shape, and a morph its base. A skin may be over a morph.
    void addControlled(const pugi::xml_node& controller, const pugi::xml_node& instance, osg::Group& parent) {
        const pugi::xml_node skin = childCalled(controller, "skin");
        const pugi::xml_node inner =
            skin ? _files.find(skin, skin.attribute("source").value(), "controller") : controller;
        const osg::ref_ptr<osg::MatrixTransform> bindShape =
            new osg::MatrixTransform(transformOf(childCalled(skin, "bind_shape_matrix")).value_or(osg::Matrixd()));
        addGeometry(_files.follow(inner ? childCalled(inner, "morph") : skin, "source", "geometry"), instance,
                    *bindShape);
        parent.addChild(bindShape);
    }

    void addGeometry(const pugi::xml_node& geometry, const pugi::xml_node& instance, osg::Group& parent) try {
        checkUnitsOf(geometry);
        if (childCalled(geometry, "brep") || childCalled(geometry, "convex_mesh"))
            throw Error("it is a <brep> or a <convex_mesh>, and only a <mesh> is read");
        for (const char* kind : {"lines", "linestrips", "polygons", "polylist", "triangles", "trifans", "tristrips"}) {
            for (const pugi::xml_node primitives : childrenCalled(childCalled(geometry, "mesh"), kind)) {
                const osg::ref_ptr<osg::Group> dressed = new osg::Group;
                dressed->setStateSet(stateBoundTo(primitives.attribute("material").value(), instance));
                dressed->addChild(&_shared.get(primitives.internal_object(), [&] { return drawn(primitives); }));
                parent.addChild(dressed);
                checkNodeCount(++_dressedCount);
            }
        }
    } catch (const Error& error) {
        throw Error(std::string("geometry '") + geometry.attribute("id").value() + "': " + error.what());
    }

    osg::ref_ptr<osg::Node> drawn(const pugi::xml_node& primitives) {
        osg::ref_ptr<osg::Node> node = GeometryMaker().nodeOf(_files.meshOf(primitives));
        node->setName(firstWordOf(primitives.attribute("material").value()));
        _suitsPlugin = _suitsPlugin && node->asDrawable() && !childCalled(primitives, "ph");
        return node;
    }

    /// A material in a file that cannot be read costs only the look. The plugin must then not try that file either.
    osg::StateSet* stateBoundTo(const char* symbol, const pugi::xml_node& instance) try {
        const pugi::xml_node binding = childCalled(childCalled(instance, "bind_material"), "technique_common")
                                           .find_child_by_attribute("symbol", symbol);
        const pugi::xml_node material = _files.find(binding, binding.attribute("target").value(), "material");
        osg::ref_ptr<osg::StateSet>& state = _states[material];
        if (!state) state = stateOf(_files.lookOf(material), _request);
        return state;
    } catch (const Error&) {
        _suitsPlugin = false;
        return nullptr;
    }

    /// A node or another file may state a unit or an axis of its own.
    void checkUnitsOf(const pugi::xml_node& element) {
        const pugi::xml_node top =
            element.root().find_child([](const pugi::xml_node& child) { return localNameOf(child) == "COLLADA"; });
        for (const pugi::xml_node& asset : {childCalled(element, "asset"), childCalled(top, "asset")}) {
            const ModelUnits own = unitsOfAsset(asset);
            const bool differs = (childCalled(asset, "unit") && own.metresPerUnit != _stated.metresPerUnit) ||
                                 (childCalled(asset, "up_axis") && own.up != _stated.up);
            if (differs && !std::exchange(_hasMixedUnits, true))
                _request.warn(std::string("'") + element.attribute("id").value() +
                              "' states another unit or up axis than the file, and is not converted");
        }
    }

    const ReadRequest& _request;
    ColladaFiles _files;
    ModelUnits _stated = unitsOfAsset(childCalled(_files.root(), "asset"));
    bool _hasMixedUnits = false;
    SharedNodes _shared;
    std::map<pugi::xml_node, osg::ref_ptr<osg::StateSet>> _states;
    std::uint64_t _dressedCount = 0;
    bool _suitsPlugin = true;
};

} // namespace

ImportedModel readCollada(const ReadRequest& request) {
    return ColladaReader(request).read();
}

} // namespace osgcollide
