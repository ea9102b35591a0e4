#include "osgcollide/Error.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/GltfData.h"
#include "osgcollide/files/formats/GraphSize.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/SharedNodes.h"

#include <osg/MatrixTransform>

#include <cmath>
#include <numeric>

namespace osgcollide {
namespace {

using nlohmann::json;

/// Those that are read, and those that change only how a surface looks or is animated.
void checkRequiredExtensions(const json& file) {
    constexpr std::array kKnown{"CESIUM_RTC",
                                "EXT_lights_",
                                "EXT_mesh_gpu_instancing",
                                "EXT_meshopt_compression",
                                "EXT_texture_",
                                "KHR_animation_pointer",
                                "KHR_draco_mesh_compression",
                                "KHR_lights_",
                                "KHR_materials_",
                                "KHR_mesh_quantization",
                                "KHR_technique",
                                "KHR_texture_",
                                "KHR_xmp",
                                "MSFT_texture_"};
    for (const json& required : memberOf(file, "extensionsRequired")) {
        const auto name = required.get<std::string>();
        if (std::none_of(kKnown.begin(), kKnown.end(), [&](const char* known) { return name.starts_with(known); }))
            throw Error("it needs the extension " + name + ", which is not supported");
    }
}

template <std::size_t Size>
std::array<double, Size> numbersOr(const json& object, const char* name, const std::array<double, Size>& otherwise) {
    const json& given = memberOf(object, name);
    if (!given.is_null() && given.size() != Size)
        throw Error(std::string("it is damaged: a ") + name + " does not have " + std::to_string(Size) + " numbers");
    return given.is_null() ? otherwise : given.get<std::array<double, Size>>();
}

osg::Matrixd poseFrom(const double* shift, const double* turn, const double* scale) {
    const osg::Quat rotation(turn[0], turn[1], turn[2], turn[3]);
    return osg::Matrixd::scale(scale[0], scale[1], scale[2]) *
           osg::Matrixd::rotate(rotation.length2() > 0 ? rotation : osg::Quat()) *
           osg::Matrixd::translate(shift[0], shift[1], shift[2]);
}

constexpr std::array<double, 3> kNoShift{0, 0, 0};
constexpr std::array<double, 4> kNoTurn{0, 0, 0, 1};
constexpr std::array<double, 3> kNoScale{1, 1, 1};

osg::Matrixd localPoseOf(const json& node) {
    if (node.contains("matrix")) return osg::Matrixd(numbersOr<16>(node, "matrix", {}).data());
    return poseFrom(numbersOr(node, "translation", kNoShift).data(), numbersOr(node, "rotation", kNoTurn).data(),
                    numbersOr(node, "scale", kNoScale).data());
}

/// glTF's colours are linear, and OSG's are as they are shown.
osg::Vec4f shownColourOf(const osg::Vec3d& linear, double opacity) {
    osg::Vec4d colour(linear, opacity);
    for (int channel = 0; channel < 3; ++channel) colour[channel] = std::pow(std::max(linear[channel], 0.0), 1 / 2.2);
    return colour;
}

void addTriangles(PolygonMesh& mesh, const GltfArrays& arrays, int mode, const ReadRequest& request) {
    std::vector<std::uint32_t> corners(mesh.positions.size());
    std::iota(corners.begin(), corners.end(), 0);
    if (const auto indices = arrays.find("indices"); indices != arrays.end()) {
        corners.clear();
        for (const double index : indices->second.values)
            corners.push_back(index >= 0 && index < CornerTable::kAbsent ? static_cast<std::uint32_t>(index)
                                                                         : CornerTable::kAbsent);
    }
    if (mode == GL_TRIANGLE_STRIP) return addStrip(mesh, corners);
    if (mode == GL_TRIANGLE_FAN) return addFan(mesh, corners);
    if (corners.size() % 3 != 0) request.warn("the last indices of a primitive do not make a whole triangle");
    corners.resize(corners.size() - corners.size() % 3);
    mesh.triangles = std::move(corners);
}

/// Moves each vertex by the weighted mean of its joints.
void applySkin(PolygonMesh& mesh, const GltfArrays& arrays, const std::vector<osg::Matrixd>& joints) {
    std::vector<osg::Vec4d> sums(mesh.positions.size());
    for (int set = 0; arrays.contains("JOINTS_" + std::to_string(set)); ++set) {
        const GltfArray& indices = arrays.at("JOINTS_" + std::to_string(set));
        const auto weights = arrays.find("WEIGHTS_" + std::to_string(set));
        if (weights == arrays.end() || indices.count() < sums.size() || weights->second.count() < sums.size())
            throw Error("it is damaged: a skinned primitive lacks joints or weights for some vertices");
        for (std::size_t entry = 0; entry < 4 * sums.size(); ++entry) {
            const double joint = indices[entry / 4][entry % 4];
            const double weight = weights->second[entry / 4][entry % 4];
            if (weight == 0) continue;
            if (!(joint >= 0 && joint < static_cast<double>(joints.size())))
                throw Error("it is damaged: a vertex has a joint that its skin lacks");
            sums[entry / 4] +=
                osg::Vec4d(mesh.positions[entry / 4] * joints[static_cast<std::size_t>(joint)], 1) * weight;
        }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        const osg::Vec4d& sum = sums[vertex];
        if (sum.w() > 0) mesh.positions[vertex] = osg::Vec3d(sum.x(), sum.y(), sum.z()) / sum.w();
    }
    mesh.normals.clear();
}

/// Builds the default scene, with skins and morphs in the pose that the file gives them before any animation.
class GltfReader {
public:
    GltfReader(GltfData& data, const ReadRequest& request)
        : _data(data), _request(request),
          _own(memberOf(memberOf(memberOf(data.json(), "asset"), "extras"), "osgcollide")) {
        for (const json& node : memberOf(data.json(), "nodes")) {
            for (const json& child : memberOf(node, "children")) _parents[&data.entry("nodes", child)] = &node;
        }
    }

    ImportedModel read() {
        const json& file = _data.json();
        checkRequiredExtensions(file);
        std::vector<const json*> tops;
        if (memberOf(file, "scenes").empty()) {
            for (const json& node : memberOf(file, "nodes")) {
                if (!_parents.contains(&node)) tops.push_back(&node);
            }
        } else {
            for (const json& top : memberOf(_data.entry("scenes", file.value("scene", 0)), "nodes"))
                tops.push_back(&_data.entry("nodes", top));
        }

        osg::ref_ptr<osg::MatrixTransform> root = new osg::MatrixTransform;
        if (tops.size() == 1) {
            root = build(*tops.front(), false, false);
        } else {
            root->setName("ROOT");
            for (const json* top : tops) root->addChild(&nodeOf(*top, false));
        }
        // That centre is given with z up.
        const auto [x, y, z] = numbersOr(extensionOf(file, "CESIUM_RTC"), "center", kNoShift);
        root->postMult(osg::Matrixd::translate(x, z, -y));
        return {root, {units()}};
    }

private:
    /// A file that convertModel has written keeps its model's own.
    ModelUnits units() const {
        if (_own.is_null()) return {1, UpAxis::Y};
        ModelUnits units;
        if (const json& metres = memberOf(_own, "metresPerUnit"); metres.is_number() && metres > 0)
            units.metresPerUnit = metres.get<double>();
        for (const UpAxis axis : {UpAxis::X, UpAxis::Y, UpAxis::Z}) {
            if (memberOf(_own, "up") == letterOf(axis)) units.up = axis;
        }
        return units;
    }

    /// Assimp writes such names as "nodes_7" for nodes that have none.
    std::string givenNameOf(const json& node) const {
        const std::string name = node.value("name", "");
        const bool isSerial = (name.starts_with("nodes[") || name.starts_with("nodes_")) &&
                              name.find_first_not_of("0123456789]", 6) == std::string::npos;
        return isSerial && _own.is_null() ? "" : name;
    }

    std::string nameOfMesh(const json& node) const {
        const json& mesh = _data.entry("meshes", node.at("mesh"));
        const std::string name = mesh.value("name", "");
        return (name.empty() ? "meshes[" + node.at("mesh").dump() + ']' : name) +
               (memberOf(mesh, "primitives").size() > 1 ? "-0" : "");
    }

    osg::Node& nodeOf(const json& node, bool isInNamed) {
        return _shared.get(&node, [&]() -> osg::ref_ptr<osg::Node> { return build(node, isInNamed, true); });
    }

    /// A node without a name belongs to the named one above it, or else goes by the name of its mesh.
    osg::ref_ptr<osg::MatrixTransform> build(const json& node, bool isInNamed, bool isBelowRoot) {
        osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(localPoseOf(node));
        transform->setName(givenNameOf(node));
        if (const json& error = memberOf(memberOf(node, "extras"), "chordError"); !_own.is_null() && error.is_number())
            setChordError(*transform, error.get<double>());
        if (node.contains("mesh")) {
            if (transform->getName().empty() && !isInNamed && _own.is_null()) transform->setName(nameOfMesh(node));
            addInstances(node, *transform);
        }
        isInNamed = isInNamed || (isBelowRoot && !transform->getName().empty());
        for (const json& child : memberOf(node, "children"))
            transform->addChild(&nodeOf(_data.entry("nodes", child), isInNamed));
        return transform;
    }

    /// Each copy that the GPU would draw is a part of its own.
    void addInstances(const json& node, osg::Group& parent) {
        const json& attributes = memberOf(extensionOf(node, "EXT_mesh_gpu_instancing"), "attributes");
        if (attributes.empty()) {
            parent.addChild(&contentOf(node));
            return;
        }
        const std::size_t count = _data.entry("accessors", *attributes.begin()).at("count").get<std::size_t>();
        checkNodeCount(count);
        checkNodeCount(_instanceCount += count);
        const auto arrayOf = [&](const char* name, std::size_t width) {
            GltfArray array = attributes.contains(name) ? _data.read(attributes.at(name), width) : GltfArray();
            if (attributes.contains(name) && array.count() != count)
                throw Error("it is damaged: the attributes of a node's instances differ in number");
            return array;
        };
        const GltfArray shifts = arrayOf("TRANSLATION", 3);
        const GltfArray turns = arrayOf("ROTATION", 4);
        const GltfArray scales = arrayOf("SCALE", 3);
        for (std::size_t at = 0; at < count; ++at) {
            const osg::ref_ptr<osg::MatrixTransform> instance = new osg::MatrixTransform(poseFrom(
                shifts.values.empty() ? kNoShift.data() : shifts[at], turns.values.empty() ? kNoTurn.data() : turns[at],
                scales.values.empty() ? kNoScale.data() : scales[at]));
            instance->setName(nameOfMesh(node));
            instance->addChild(&contentOf(node));
            parent.addChild(instance);
        }
    }

    osg::Matrixd worldPoseOf(const json* node) const {
        osg::Matrixd pose = localPoseOf(*node);
        for (std::uint64_t level = 1; _parents.contains(node); ++level) {
            checkNesting(level);
            pose.postMult(localPoseOf(*(node = _parents.at(node))));
        }
        return pose;
    }

    /// Each takes a vertex into the frame of the skinned node, whose own transform must not count.
    std::vector<osg::Matrixd> jointsOf(const json& node) {
        if (!node.contains("skin")) return {};
        const json& skin = _data.entry("skins", node.at("skin"));
        const GltfArray binds =
            skin.contains("inverseBindMatrices") ? _data.read(skin.at("inverseBindMatrices"), 16) : GltfArray();
        const osg::Matrixd intoNode = osg::Matrixd::inverse(worldPoseOf(&node));
        std::vector<osg::Matrixd> joints;
        for (const json& joint : skin.at("joints")) {
            const osg::Matrixd bind =
                joints.size() < binds.count() ? osg::Matrixd(binds[joints.size()]) : osg::Matrixd();
            joints.push_back(bind * worldPoseOf(&_data.entry("nodes", joint)) * intoNode);
        }
        return joints;
    }

    /// Nodes share a mesh, unless they deform it.
    osg::Node& contentOf(const json& node) {
        const json& mesh = _data.entry("meshes", node.at("mesh"));
        const json& owner = node.contains("skin") || node.contains("weights") ? node.at("mesh") : mesh;
        return _shared.get(&owner, [&]() -> osg::ref_ptr<osg::Node> {
            const std::vector<osg::Matrixd> joints = jointsOf(node);
            const json& weights = memberOf(node.contains("weights") ? node : mesh, "weights");
            const osg::ref_ptr<osg::Group> content = new osg::Group;
            for (const json& primitive : mesh.at("primitives")) {
                const int mode = primitive.value("mode", GL_TRIANGLES);
                if (mode > GL_TRIANGLE_FAN) throw Error("a primitive has the unknown mode " + std::to_string(mode));
                if (mode < GL_TRIANGLES || !primitive.at("attributes").contains("POSITION")) continue;
                const osg::ref_ptr<osg::Node> drawn = GeometryMaker().nodeOf(meshOf(primitive, mode, weights, joints));
                if (!drawn->getStateSet()) drawn->setStateSet(stateOfMaterial(memberOf(primitive, "material")));
                content->addChild(drawn);
            }
            return content->getNumChildren() == 1 ? content->getChild(0) : content.get();
        });
    }

    PolygonMesh meshOf(const json& primitive, int mode, const json& weights, const std::vector<osg::Matrixd>& joints) {
        GltfArrays arrays = _data.arraysOf(primitive);
        PolygonMesh mesh;
        const GltfArray& positions = arrays["POSITION"];
        const GltfArray& normals = arrays["NORMAL"];
        const GltfArray& colours = arrays["COLOR_0"];
        for (std::size_t at = 0; at < positions.count(); ++at) mesh.positions.push_back(positions.vector(at));
        for (std::size_t at = 0; at < normals.count(); ++at) mesh.normals.emplace_back(normals.vector(at));
        for (std::size_t at = 0; at < colours.count(); ++at)
            mesh.colours.push_back(shownColourOf(colours.vector(at), 1));
        addTriangles(mesh, arrays, mode, _request);
        checkTriangleTotal(_triangleCount += mesh.triangles.size() / 3);

        const json& targets = memberOf(primitive, "targets");
        for (std::size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
            const auto weight = weights.at(target).get<double>();
            if (weight == 0 || !targets.at(target).contains("POSITION")) continue;
            const GltfArray shifts = _data.read(targets.at(target).at("POSITION"), 3);
            if (shifts.count() != positions.count())
                throw Error("it is damaged: a morph target has other vertices than its mesh");
            for (std::size_t at = 0; at < shifts.count(); ++at) mesh.positions[at] += shifts.vector(at) * weight;
        }
        if (!joints.empty()) applySkin(mesh, arrays, joints);
        return mesh;
    }

    osg::StateSet* stateOfMaterial(const json& index) {
        const json* const material = index.is_null() ? nullptr : &_data.entry("materials", index);
        osg::ref_ptr<osg::StateSet>& state = _states[material];
        if (state) return state;
        Look look;
        if (material) {
            const auto [r, g, b, a] =
                numbersOr<4>(memberOf(*material, "pbrMetallicRoughness"), "baseColorFactor", {1, 1, 1, 1});
            look.colour = shownColourOf({r, g, b}, memberOf(*material, "alphaMode") == "BLEND" ? a : 1);
        }
        return state = stateOf(look, _request);
    }

    GltfData& _data;
    const ReadRequest& _request;
    const json& _own; ///< Null unless convertModel has written the file.
    std::map<const json*, const json*> _parents;
    std::map<const json*, osg::ref_ptr<osg::StateSet>> _states;
    SharedNodes _shared;
    std::uint64_t _instanceCount = 0;
    std::uint64_t _triangleCount = 0;
};

} // namespace

ImportedModel readGltf(const ReadRequest& request) try {
    GltfData data(request);
    // Version 1 names its nodes where version 2 numbers them.
    if (!memberOf(data.json(), "nodes").is_object()) return GltfReader(data, request).read();
#if OSGCOLLIDE_WITH_ASSIMP
    return readGltf1(request);
#else
    throw Error("it is of glTF's version 1, and this osgcollide was built without Assimp");
#endif
} catch (const nlohmann::json::exception& error) {
    const std::string cause = error.what(); // after the name of the exception
    throw Error("it is damaged, cut short or no glTF: " + cause.substr(cause.find(']') + 2, 200));
}

} // namespace osgcollide
