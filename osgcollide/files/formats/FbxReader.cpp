// Versions 6 and 7 of FBX, with skins in their bind pose.

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FbxRecord.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/GraphSize.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/SharedNodes.h"

#include <osg/MatrixTransform>

#include <cmath>
#include <set>

namespace osgcollide {
namespace {

/// An object's properties, and behind them those of the template for its class.
class FbxProperties {
public:
    explicit FbxProperties(const FbxRecord& object, const FbxRecord& defaults = {}) {
        for (const FbxRecord* owner : {&defaults, &object}) {
            for (const char* list : {"Properties60", "Properties70"}) {
                for (const FbxRecord& property : (*owner)[list].children) _numbers[property.word(0)] = property.numbers;
            }
        }
    }

    double number(std::string_view name, double otherwise) const {
        const auto found = _numbers.find(name);
        return found == _numbers.end() || found->second.empty() ? otherwise : found->second[0];
    }
    osg::Vec3d vector(std::string_view name, const osg::Vec3d& otherwise = {}) const {
        const auto found = _numbers.find(name);
        if (found == _numbers.end() || found->second.size() < 3) return otherwise;
        return {found->second[0], found->second[1], found->second[2]};
    }

    osg::Matrixd shift(std::string_view name, double sign = 1) const {
        return osg::Matrixd::translate(vector(name) * sign);
    }
    osg::Vec3d scale(std::string_view name) const { return vector(name, {1, 1, 1}); }
    /// Euler angles in degrees, about the axes in this order.
    osg::Matrixd turn(std::string_view name, std::string_view order = "xyz") const {
        osg::Matrixd matrix;
        for (const char letter : order) {
            osg::Vec3d axis;
            axis[letter - 'x'] = 1;
            matrix.postMultRotate({osg::DegreesToRadians(vector(name) * axis), axis});
        }
        return matrix;
    }

private:
    std::map<std::string_view, std::span<const double>> _numbers;
};

/// The pre-rotation, the post-rotation and the order count only where they are active.
osg::Matrixd localPoseOf(const FbxProperties& model) {
    constexpr std::array kOrders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    osg::Matrixd turn = model.turn("Lcl Rotation");
    if (model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0) {
        const double order = model.number("RotationOrder", 0);
        turn = osg::Matrixd::inverse(model.turn("PostRotation")) *
               model.turn("Lcl Rotation", kOrders[order >= 0 && order < 6 ? static_cast<std::size_t>(order) : 0]) *
               model.turn("PreRotation");
    }
    return model.shift("ScalingPivot", -1) * osg::Matrixd::scale(model.scale("Lcl Scaling")) *
           model.shift("ScalingPivot") * model.shift("ScalingOffset") * model.shift("RotationPivot", -1) * turn *
           model.shift("RotationPivot") * model.shift("RotationOffset") * model.shift("Lcl Translation");
}

/// A parent's scale may act along its own axes, along the child's, or not at all.
struct InheritedScale {
    osg::Vec3d received{1, 1, 1}; ///< What acts along the model's own axes.
    osg::Vec3d handedOn{1, 1, 1}; ///< That, and its own scale.

    /// Corrects the child's pose for it.
    InheritedScale passTo(const FbxProperties& child, osg::Matrixd& pose) const {
        constexpr double kAlongOwnAxes = 0;
        constexpr double kAlongParentsAxes = 1;
        constexpr double kNotAtAll = 2;
        const double type = child.number("InheritType", kAlongParentsAxes);
        const osg::Vec3d own = child.scale("Lcl Scaling");
        if ((type != kAlongOwnAxes && type != kNotAtAll) || handedOn.x() * handedOn.y() * handedOn.z() == 0)
            return {{1, 1, 1}, own};
        const osg::Vec3d passed = type == kAlongOwnAxes ? handedOn : received;
        const osg::Vec3d shift = pose.getTrans();
        pose.postMultScale(osg::componentDivide(osg::Vec3d(1, 1, 1), handedOn));
        pose.setTrans(shift);
        pose.preMultScale(passed);
        return {passed, osg::componentMultiply(own, passed)};
    }
};

/// It is out of range for what is no index.
std::uint32_t fbxIndexOf(double value) {
    return value >= 0 && value < CornerTable::kAbsent ? static_cast<std::uint32_t>(value) : CornerTable::kAbsent;
}

std::uint32_t fbxIndexAt(const std::vector<double>& indices, std::size_t at) {
    return fbxIndexOf(at < indices.size() ? indices[at] : -1);
}

/// One mesh for each of the model's materials that the faces use. A negative index ends a face.
std::map<std::uint32_t, PolygonMesh> meshesOf(const FbxRecord& geometry) {
    const FbxRecord& normals = geometry["LayerElementNormal"];
    const std::string_view mapping = normals["MappingInformationType"].word(0);
    const bool isIndirect = normals["ReferenceInformationType"].word(0) == "IndexToDirect";
    const std::vector<double>& materials = geometry["LayerElementMaterial"]["Materials"].numbers;
    const std::vector<double>& points = geometry["Vertices"].numbers;
    const std::vector<double>& directions = normals["Normals"].numbers;
    const std::vector<double>& indices = geometry["PolygonVertexIndex"].numbers;
    PolygonMesh source;
    for (std::size_t at = 0; at + 2 < points.size(); at += 3)
        source.positions.emplace_back(points[at], points[at + 1], points[at + 2]);
    for (std::size_t at = 0; at + 2 < directions.size(); at += 3)
        source.normals.emplace_back(directions[at], directions[at + 1], directions[at + 2]);

    std::map<std::uint32_t, PolygonMesh> meshes;
    std::map<std::uint32_t, CornerTable> tables;
    std::vector<std::uint32_t> corners;
    std::uint32_t face = 0;
    for (std::uint32_t at = 0; at < indices.size(); ++at) {
        const std::uint32_t material = fbxIndexAt(materials, materials.size() == 1 ? 0 : face);
        const std::uint32_t position = fbxIndexOf(indices[at] < 0 ? -indices[at] - 1 : indices[at]);
        const std::uint32_t place = mapping == "ByPolygonVertex" ? at : (mapping == "ByPolygon" ? face : position);
        const std::uint32_t normal = isIndirect ? fbxIndexAt(normals["NormalsIndex"].numbers, place) : place;
        corners.push_back(
            tables.try_emplace(material, source, meshes[material]).first->second.vertexOf({position, normal}));
        if (indices[at] >= 0 && at + 1 < indices.size()) continue;
        addFace(meshes[material], corners);
        corners.clear();
        ++face;
    }
    return meshes;
}

class FbxReader {
public:
    explicit FbxReader(const ReadRequest& request)
        : _request(request), _file(FbxRecord::parse(readModelBytes(request.file))) {
        const std::vector<double>& version = _file["FBXHeaderExtension"]["FBXVersion"].numbers;
        if (_file["Objects"].name.empty() && (version.empty() || version[0] < 6000))
            throw Error("it is no FBX file, or one of a version before 6");
        if (_file["Connections"].name.empty()) throw Error("it is cut short: it has no connections");
        std::map<std::string_view, const FbxRecord*> objects;
        for (const FbxRecord& object : _file["Objects"].children) {
            if (!object.words.empty() && !objects.emplace(object.word(0), &object).second && object.name == "Model")
                throw Error("it is damaged: two of its models have the id " + object.words[0]);
        }
        for (const FbxRecord& link : _file["Connections"].children) {
            const auto child = objects.find(link.word(1));
            if (link.word(0) == "OO" && child != objects.end()) _children.emplace(link.word(2), child->second);
        }
    }

    ImportedModel read() {
        const osg::ref_ptr<osg::Group> root = new osg::MatrixTransform;
        root->setName("RootNode");
        for (const char* id : {"0", "Model::Scene"}) {
            for (const FbxRecord* model : childrenOf(id, "Model")) addModel(*model, *root, {});
        }
        const FbxRecord& given = _file["GlobalSettings"];
        const FbxProperties settings(given.name.empty() ? _file["Objects"]["GlobalSettings"] : given);
        ModelUnits stated;
        const double axis = settings.number("UpAxis", -1);
        if (axis >= 0 && axis < 3 && settings.number("UpAxisSign", 1) == 1)
            stated.up = static_cast<UpAxis>(static_cast<int>(axis));
        const double centimetres = settings.number("UnitScaleFactor", 0);
        if (centimetres > 0 && std::isfinite(centimetres)) stated.metresPerUnit = centimetres / 100;
        return {root, {stated}};
    }

private:
    std::vector<const FbxRecord*> childrenOf(std::string_view id, std::string_view kind) const {
        std::vector<const FbxRecord*> found;
        for (auto [at, end] = _children.equal_range(id); at != end; ++at) {
            if (at->second->name == kind) found.push_back(at->second);
        }
        return found;
    }

    FbxProperties propertiesOf(const FbxRecord& object) const {
        for (const FbxRecord& type : _file["Definitions"].children) {
            if (type.word(0) == object.name) return FbxProperties(object, type["PropertyTemplate"]);
        }
        return FbxProperties(object);
    }

    /// Before version 7, the name is the id.
    static std::string nameOf(const FbxRecord& model) {
        const std::string_view given = model.word(model.words.size() > 2 ? 1 : 0);
        return std::string(given.substr(given.starts_with("Model::") ? 7 : 0));
    }

    void addModel(const FbxRecord& model, osg::Group& parent, const InheritedScale& scaleAbove) {
        if (!_open.insert(&model).second) refuseRing();
        checkNesting(_open.size());
        checkNodeCount(++_nodeCount);
        const FbxProperties properties = propertiesOf(model);
        osg::Matrixd pose = localPoseOf(properties);
        const InheritedScale scale = scaleAbove.passTo(properties, pose);
        const osg::ref_ptr<osg::MatrixTransform> node = new osg::MatrixTransform(pose);
        node->setName(nameOf(model));
        parent.addChild(node);
        try {
            std::vector<const FbxRecord*> geometries = childrenOf(model.word(0), "Geometry");
            if (geometries.empty()) geometries.push_back(&model);
            for (const FbxRecord* geometry : geometries) addGeometry(*geometry, model, properties, *node);
        } catch (const Error& error) {
            throw Error("model '" + node->getName() + "': " + error.what());
        }
        for (const FbxRecord* child : childrenOf(model.word(0), "Model")) addModel(*child, *node, scale);
        _open.erase(&model);
    }

    /// The geometric transform moves the model's meshes, and not its children.
    void addGeometry(const FbxRecord& geometry, const FbxRecord& model, const FbxProperties& properties,
                     osg::Group& node) {
        const std::string_view kind = geometry.word(geometry.words.size() - 1);
        if (kind == "NurbsSurface" || kind == "TrimNurbsSurface" || kind == "Nurb" || kind == "Patch")
            throw Error("it is a free-form surface; export it as polygons, or as STEP");
        const auto [drawn, isNew] = _drawn.try_emplace(&geometry);
        if (isNew) {
            for (const auto& [material, mesh] : meshesOf(geometry))
                drawn->second[material] = GeometryMaker().nodeOf(mesh);
        }
        const std::vector<const FbxRecord*> materials = childrenOf(model.word(0), "Material");
        for (const auto& [material, shared] : drawn->second) {
            checkNodeCount(++_nodeCount);
            const osg::ref_ptr<osg::MatrixTransform> placed = new osg::MatrixTransform(
                osg::Matrixd::scale(properties.scale("GeometricScaling")) * properties.turn("GeometricRotation") *
                properties.shift("GeometricTranslation"));
            placed->setStateSet(
                stateOfMaterial(materials.empty() ? nullptr : materials[material < materials.size() ? material : 0]));
            placed->addChild(&_holders.childFor(*shared));
            node.addChild(placed);
        }
    }

    osg::StateSet* stateOfMaterial(const FbxRecord* material) {
        osg::ref_ptr<osg::StateSet>& state = _states[material];
        const osg::Vec3d grey(0.8, 0.8, 0.8);
        if (!state)
            state = stateOf({{material ? propertiesOf(*material).vector("DiffuseColor", grey) : grey, 1}}, _request);
        return state;
    }

    const ReadRequest& _request;
    FbxRecord _file;
    std::multimap<std::string_view, const FbxRecord*> _children; ///< By the parent's id.
    std::set<const FbxRecord*> _open;                            ///< The models above the one that is being added.
    std::map<const FbxRecord*, std::map<std::uint32_t, osg::ref_ptr<osg::Node>>> _drawn; ///< By geometry and material.
    std::map<const FbxRecord*, osg::ref_ptr<osg::StateSet>> _states;
    InstanceHolders _holders;
    std::uint64_t _nodeCount = 0;
};

} // namespace

ImportedModel readFbx(const ReadRequest& request) {
    return FbxReader(request).read();
}

} // namespace osgcollide
