#include "osgcollide/files/formats/GeometryMaker.h"

#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Limits.h"

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/Texture2D>
#include <osgDB/ReadFile>

#include <charconv>
#include <cmath>

namespace osgcollide {
namespace {

/// From here on, floats are 0.1 mm apart if the unit is the metre.
constexpr double kLeastFileShift = 1024;
/// From here on they are 8 mm apart. It is also beyond most assemblies whose unit is the millimetre.
constexpr double kLeastMeshShift = 65536;

/// Whether it is a float, or a float printed with the nine digits that tell it from all others.
bool wasFloat(double value) {
    const auto rounded = static_cast<float>(value);
    if (rounded == value || !std::isfinite(rounded)) return true;
    std::array<char, 32> text{};
    const char* const end = std::to_chars(text.begin(), text.end(), rounded, std::chars_format::general, 9).ptr;
    double printed = 0;
    std::from_chars(text.begin(), end, printed);
    return printed == value;
}

bool wereFloats(const PolygonMesh& mesh) {
    return std::all_of(mesh.positions.begin(), mesh.positions.end(), [](const osg::Vec3d& position) {
        return wasFloat(position.x()) && wasFloat(position.y()) && wasFloat(position.z());
    });
}

/// A vertex that no triangle uses may be anywhere.
osg::BoundingBoxd boundsOfTriangles(const PolygonMesh& mesh) {
    osg::BoundingBoxd bounds;
    for (const std::uint32_t index : mesh.triangles) {
        checkIndex(mesh, index);
        if (std::isfinite(mesh.positions[index].length2())) bounds.expandBy(mesh.positions[index]);
    }
    return bounds;
}

/// Whether the box is so far from the origin, and so small beside that, that it needs a nearer one.
bool needsOwnOrigin(const osg::BoundingBoxd& bounds, const osg::Vec3d& origin, double leastShift) {
    return bounds.valid() && (bounds.center() - origin).length() > std::max(leastShift, 4 * bounds.radius());
}

osg::Vec3d originIn(const osg::BoundingBoxd& bounds) {
    return {std::round(bounds.center().x()), std::round(bounds.center().y()), std::round(bounds.center().z())};
}

/// Each is the mean of its triangles', weighted by area.
std::vector<osg::Vec3f> normalsOf(const PolygonMesh& mesh) {
    std::vector<osg::Vec3f> normals(mesh.positions.size());
    for (std::size_t first = 0; first + 2 < mesh.triangles.size(); first += 3) {
        const std::uint32_t* const corners = &mesh.triangles[first];
        const osg::Vec3d& start = mesh.positions[corners[0]];
        const osg::Vec3f normal = (mesh.positions[corners[1]] - start) ^ (mesh.positions[corners[2]] - start);
        for (int corner = 0; corner < 3; ++corner) normals[corners[corner]] += normal;
    }
    for (osg::Vec3f& normal : normals) normal.normalize();
    return normals;
}

osg::ref_ptr<osg::Geometry> geometryAbout(const PolygonMesh& mesh, const osg::Vec3d& origin) {
    const std::size_t count = mesh.positions.size();
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
    vertices->reserve(count);
    for (const osg::Vec3d& position : mesh.positions) vertices->push_back(position - origin);
    geometry->setVertexArray(vertices);

    const osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array;
    normals->asVector() = mesh.normals.size() == count ? mesh.normals : normalsOf(mesh);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    if (count > 0 && mesh.textureCoordinates.size() == count)
        geometry->setTexCoordArray(0,
                                   new osg::Vec2Array(mesh.textureCoordinates.begin(), mesh.textureCoordinates.end()));
    if (count > 0 && mesh.colours.size() == count) {
        geometry->setColorArray(new osg::Vec4Array(mesh.colours.begin(), mesh.colours.end()),
                                osg::Array::BIND_PER_VERTEX);
        const osg::ref_ptr<osg::Material> material = new osg::Material;
        material->setColorMode(osg::Material::AMBIENT_AND_DIFFUSE);
        geometry->getOrCreateStateSet()->setAttribute(material);
    }
    for (const auto& [mode, indices] :
         {std::pair(GL_TRIANGLES, &mesh.triangles), {GL_LINES, &mesh.lines}, {GL_POINTS, &mesh.points}}) {
        if (!indices->empty())
            geometry->addPrimitiveSet(new osg::DrawElementsUInt(mode, indices->begin(), indices->end()));
    }
    return geometry;
}

} // namespace

GeometryMaker::GeometryMaker(std::span<const PolygonMesh> meshes) {
    osg::BoundingBoxd bounds;
    for (const PolygonMesh& mesh : meshes) bounds.expandBy(boundsOfTriangles(mesh));
    if (needsOwnOrigin(bounds, {}, kLeastFileShift) && !std::all_of(meshes.begin(), meshes.end(), wereFloats))
        _origin = originIn(bounds);
}

bool GeometryMaker::isFarOut(const osg::Vec3d& position) {
    return position.length() > kLeastMeshShift;
}

osg::ref_ptr<osg::Node> GeometryMaker::nodeOf(const PolygonMesh& mesh) const {
    const osg::BoundingBoxd bounds = boundsOfTriangles(mesh);
    const bool hasOwn =
        needsOwnOrigin(bounds, _origin, kLeastMeshShift) && (_origin != osg::Vec3d() || !wereFloats(mesh));
    const osg::Vec3d origin = hasOwn ? originIn(bounds) : _origin;
    const osg::ref_ptr<osg::Geometry> geometry = geometryAbout(mesh, origin);
    if (origin == osg::Vec3d()) return geometry;
    const osg::ref_ptr<osg::MatrixTransform> shift = new osg::MatrixTransform(osg::Matrixd::translate(origin));
    shift->setDataVariance(osg::Object::DYNAMIC); // or OSG's Optimizer would add it to the floats
    shift->addChild(geometry);
    return shift;
}

osg::ref_ptr<osg::Group> GeometryMaker::partOf(const PolygonMesh& mesh, const std::string& name) const {
    const osg::ref_ptr<osg::Node> node = nodeOf(mesh);
    osg::ref_ptr<osg::Group> part = node->asGroup();
    if (!part) {
        part = new osg::Geode;
        part->addChild(node);
    }
    part->setName(name);
    return part;
}

osg::ref_ptr<osg::StateSet> stateOf(const Look& look, const ReadRequest& request) {
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, look.colour);
    material->setAmbient(osg::Material::FRONT_AND_BACK, look.colour);
    state->setAttribute(material);
    state->setMode(GL_NORMALIZE, osg::StateAttribute::ON);

    const std::string file = request.options.textures && !look.texture.empty() ? request.locate(look.texture) : "";
    const osg::ref_ptr<osg::Image> image =
        whyUnreadable(file, limits::kModelMegabytes) ? nullptr : osgDB::readRefImageFile(file, request.nested);
    if (image) {
        const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
        texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
        texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
        state->setTextureAttributeAndModes(0, texture);
    }
    if (look.colour.a() < 1 || (image && image->isImageTranslucent())) {
        state->setMode(GL_BLEND, osg::StateAttribute::ON);
        state->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    }
    return state;
}

} // namespace osgcollide
