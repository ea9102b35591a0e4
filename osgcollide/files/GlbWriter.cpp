#include "osgcollide/files/GlbWriter.h"

#include "nodevisitors/Convert.h"
#include "nodevisitors/ExtractedTriangles.h"
#include "nodevisitors/VertexArrays.h"
#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileUnits.h"
#include "osgcollide/files/formats/Limits.h"

#include <nlohmann/json.hpp>
#include <osg/AnimationPath>
#include <osg/Material>
#include <osg/Transform>

#include <bit>
#include <map>

namespace osgcollide {
namespace {

static_assert(std::endian::native == std::endian::little, "buffers are written as they lie in memory");

/// glTF's colours are linear, and OSG's are as they are shown.
osg::Vec4f linearColourOf(osg::Vec4f colour) {
    for (int channel = 0; channel < 3; ++channel)
        colour[channel] = std::pow(std::clamp(colour[channel], 0.0F, 1.0F), 2.2F);
    return colour;
}

class GlbWriter {
public:
    explicit GlbWriter(osg::Node& model) : _extracted(graph::ExtractedTriangles::of(model, {})) {
        const ModelUnits units = unitsOf(model);
        nlohmann::json& own = _json["asset"]["extras"]["osgcollide"] = nlohmann::json::object();
        if (units.metresPerUnit) own["metresPerUnit"] = *units.metresPerUnit;
        if (units.up) own["up"] = letterOf(*units.up);
        _json["asset"]["version"] = "2.0";
        _json["asset"]["generator"] = "osgcollide";
        _json["scenes"][0]["nodes"] = {0};
        _json["scene"] = 0;
        for (const graph::ExtractedTriangles::Placed& placed : _extracted.drawables)
            _triangles[placed.drawable] = placed.triangles.get();
        addNodes();
    }

    std::string bytes() {
        _json["buffers"][0]["byteLength"] = _buffer.size();
        std::string text = _json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        text.append((4 - text.size() % 4) % 4, ' ');
        const std::size_t length = 28 + text.size() + _buffer.size();
        if (length > limits::kModelMegabytes * 1'000'000)
            throw Error("it would be larger than the limit of " + std::to_string(limits::kModelMegabytes) + " MB");
        const auto word = [](std::size_t value) {
            const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
            return std::string(bytes.begin(), bytes.end());
        };
        return "glTF" + word(2) + word(length) + word(text.size()) + "JSON" + text + word(_buffer.size()) + "BIN" +
               '\0' + _buffer;
    }

private:
    /// One for each visit that leads to triangles. A drawable without a name is the mesh of its parent, if it can be.
    void addNodes() {
        const std::vector<graph::Visit>& visits = _extracted.flattened.visits;
        std::vector<bool> leads(visits.size());
        for (std::size_t index = visits.size(); index-- > 0;) {
            const graph::Visit& visit = visits[index];
            leads[index] = leads[index] || (!visit.hidden && _triangles.contains(visit.node->asDrawable()));
            if (index > 0 && leads[index]) leads[visit.parent] = true;
        }
        nlohmann::json& nodes = _json["nodes"];
        std::vector<std::size_t> nodeOf(visits.size());
        std::vector<osg::Vec4f> colours(visits.size());
        for (std::size_t index = 0; index < visits.size(); ++index) {
            if (!leads[index]) continue;
            osg::Node& source = *visits[index].node;
            colours[index] =
                colourOf(source, index == 0 ? osg::Vec4f(0.8F, 0.8F, 0.8F, 1) : colours[visits[index].parent]);
            nlohmann::json node = nodeFor(source, colours[index]);
            if (index > 0) {
                nlohmann::json& parent = nodes[nodeOf[visits[index].parent]];
                if (node.size() == 1 && node.contains("mesh") && !parent.contains("mesh") &&
                    !parent.contains("children")) {
                    parent["mesh"] = node["mesh"];
                    continue;
                }
                parent["children"].push_back(nodes.size());
            }
            nodeOf[index] = nodes.size();
            nodes.push_back(std::move(node));
        }
    }

    static osg::Vec4f colourOf(const osg::Node& node, const osg::Vec4f& above) {
        const osg::StateSet* state = node.getStateSet();
        const auto* material =
            state ? dynamic_cast<const osg::Material*>(state->getAttribute(osg::StateAttribute::MATERIAL)) : nullptr;
        const auto* own =
            node.asGeometry() ? dynamic_cast<const osg::Vec4Array*>(node.asGeometry()->getColorArray()) : nullptr;
        if (own && !own->empty() && (!material || material->getColorMode() != osg::Material::OFF))
            return own->getBinding() == osg::Array::BIND_PER_VERTEX ? osg::Vec4f(1, 1, 1, 1) : own->front();
        return material ? material->getDiffuse(osg::Material::FRONT) : above;
    }

    nlohmann::json nodeFor(osg::Node& source, const osg::Vec4f& colour) {
        nlohmann::json node = nlohmann::json::object();
        if (!source.getName().empty()) node["name"] = source.getName();
        if (chordErrorOf(source) > 0) node["extras"]["chordError"] = chordErrorOf(source);
        osg::Matrixd matrix;
        if (source.asTransform() && !source.asCamera())
            source.asTransform()->computeLocalToWorldMatrix(matrix, nullptr);
        if (osg::Drawable* drawable = source.asDrawable()) {
            matrix.makeTranslate(graph::toOsg(_triangles.at(drawable)->vertices.origin));
            node["mesh"] = meshOf(*drawable, colour);
        }
        const auto* follower = dynamic_cast<const osg::AnimationPathCallback*>(source.getUpdateCallback());
        if (source.asTransform() && follower && follower->getAnimationPath()) {
            addAnimation(*follower->getAnimationPath(), node);
        } else if (!matrix.isIdentity()) {
            node["matrix"] = std::vector(matrix.ptr(), matrix.ptr() + 16);
        }
        return node;
    }

    /// For the node that is added next, which rests at the path's start.
    void addAnimation(const osg::AnimationPath& path, nlohmann::json& node) {
        std::vector<float> times;
        std::vector<osg::Vec3f> positions;
        std::vector<osg::Vec4f> rotations;
        std::vector<osg::Vec3f> scales;
        for (const auto& [time, key] : path.getTimeControlPointMap()) {
            if (!times.empty() && static_cast<float>(time) <= times.back()) continue;
            const osg::Vec4f rotation = key.getRotation().asVec4();
            rotations.push_back(!times.empty() && rotation * rotations.back() < 0 ? -rotation : rotation);
            times.push_back(static_cast<float>(time));
            positions.emplace_back(key.getPosition());
            scales.emplace_back(key.getScale());
        }
        if (times.empty()) return;
        const osg::Vec3d start = path.getTimeControlPointMap().begin()->second.getPosition();
        node.update({{"translation", start._v}, {"rotation", rotations[0]._v}, {"scale", scales[0]._v}});
        const std::size_t input = addAccessor(times, "SCALAR", GL_FLOAT);
        _json["accessors"].back().update({{"min", {times.front()}}, {"max", {times.back()}}});
        const auto addChannel = [&](const char* property, std::size_t output) {
            nlohmann::json& animation = _json["animations"][0];
            animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                             {"target", {{"node", _json["nodes"].size()}, {"path", property}}}});
            animation["samplers"].push_back({{"input", input}, {"output", output}});
        };
        addChannel("translation", addAccessor(positions, "VEC3", GL_FLOAT));
        addChannel("rotation", addAccessor(rotations, "VEC4", GL_FLOAT));
        addChannel("scale", addAccessor(scales, "VEC3", GL_FLOAT));
    }

    std::size_t meshOf(osg::Drawable& drawable, const osg::Vec4f& colour) {
        const auto [mesh, isNew] = _meshes.try_emplace({&drawable, colour}, _meshes.size());
        if (!isNew) return mesh->second;
        const auto [material, isNewColour] = _materials.try_emplace(colour, _materials.size());
        if (isNewColour) {
            const osg::Vec4f linear = linearColourOf(colour);
            _json["materials"].push_back(
                {{"pbrMetallicRoughness", {{"baseColorFactor", linear._v}, {"metallicFactor", 0}}},
                 {"alphaMode", colour.a() < 1 ? "BLEND" : "OPAQUE"},
                 {"doubleSided", true}});
        }
        nlohmann::json& arrays = _primitives[&drawable];
        if (arrays.is_null()) arrays = primitiveOf(drawable);
        nlohmann::json primitive = arrays;
        primitive["material"] = material->second;
        _json["meshes"][mesh->second]["primitives"].push_back(primitive);
        return mesh->second;
    }

    /// With only the vertices that the triangles use.
    nlohmann::json primitiveOf(osg::Drawable& drawable) {
        const graph::DrawableTriangles& triangles = *_triangles.at(&drawable);
        const std::size_t count = triangles.vertices.offsets.size();
        std::vector<std::uint32_t> renumbered(count, core::kNoIndex);
        std::vector<std::uint32_t> used;
        std::vector<std::uint32_t> indices;
        for (const core::Face& face : triangles.faces) {
            for (const std::uint32_t vertex : face) {
                if (renumbered[vertex] == core::kNoIndex) {
                    renumbered[vertex] = static_cast<std::uint32_t>(used.size());
                    used.push_back(vertex);
                }
                indices.push_back(renumbered[vertex]);
            }
        }
        nlohmann::json primitive{{"indices", addAccessor(indices, "SCALAR", GL_UNSIGNED_INT)}};
        const auto addAttribute = [&](const char* name, const auto& valueOf) {
            std::vector<osg::Vec3f> values(used.size());
            std::transform(used.begin(), used.end(), values.begin(), valueOf);
            primitive["attributes"][name] = addAccessor(values, "VEC3", GL_FLOAT);
        };
        osg::BoundingBoxf bounds;
        addAttribute("POSITION", [&](std::uint32_t vertex) {
            const core::Vec3f& offset = triangles.vertices.offsets[vertex];
            bounds.expandBy(offset.x(), offset.y(), offset.z());
            return osg::Vec3f(offset.x(), offset.y(), offset.z());
        });
        _json["accessors"].back().update({{"min", bounds._min._v}, {"max", bounds._max._v}});

        const osg::Geometry* geometry = graph::geometryOf(drawable);
        const auto* normals = geometry ? dynamic_cast<const osg::Vec3Array*>(geometry->getNormalArray()) : nullptr;
        const auto* colours = geometry ? dynamic_cast<const osg::Vec4Array*>(geometry->getColorArray()) : nullptr;
        if (normals && normals->size() == count) {
            addAttribute("NORMAL", [&](std::uint32_t vertex) {
                osg::Vec3f normal = (*normals)[vertex];
                return normal.normalize() > 0 ? normal : osg::Z_AXIS;
            });
        }
        if (colours && colours->size() == count) {
            addAttribute("COLOR_0", [&](std::uint32_t vertex) {
                const osg::Vec4f linear = linearColourOf((*colours)[vertex]);
                return osg::Vec3f(linear.r(), linear.g(), linear.b());
            });
        }
        return primitive;
    }

    template <class Value>
    std::size_t addAccessor(const std::vector<Value>& values, const char* type, int component) {
        const std::size_t index = _json["accessors"].size();
        const std::size_t length = values.size() * sizeof(Value);
        _json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", _buffer.size()}, {"byteLength", length}});
        _json["accessors"].push_back(
            {{"bufferView", index}, {"componentType", component}, {"count", values.size()}, {"type", type}});
        _buffer.append(reinterpret_cast<const char*>(values.data()), length);
        return index;
    }

    graph::ExtractedTriangles _extracted;
    std::map<const osg::Drawable*, const graph::DrawableTriangles*> _triangles;
    std::map<const osg::Drawable*, nlohmann::json> _primitives;
    std::map<std::pair<const osg::Drawable*, osg::Vec4f>, std::size_t> _meshes;
    std::map<osg::Vec4f, std::size_t> _materials;
    nlohmann::json _json;
    std::string _buffer;
};

} // namespace

std::string glbOf(osg::Node& model) {
    return GlbWriter(model).bytes();
}

} // namespace osgcollide
