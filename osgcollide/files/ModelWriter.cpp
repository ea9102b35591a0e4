#include "osgcollide/files/ModelWriter.h"

#include "nodevisitors/ExtractedTriangles.h"
#include "osgcollide/Error.h"
#include "osgcollide/Mesh.h"
#include "osgcollide/OutputFile.h"
#include "osgcollide/Scene.h"
#include "osgcollide/files/GlbWriter.h"
#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <sstream>

namespace osgcollide {
namespace {

std::string osgBytesOf(const osg::Node& model, const std::string& extension) {
    osgDB::ReaderWriter* const writer = osgDB::Registry::instance()->getReaderWriterForExtension(extension);
    if (!writer) throw Error("OSG's plugin for its own formats is missing");
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("WriteImageHint=IncludeData");
    options->setPluginStringData("fileType", extension == "osgt" ? "Ascii" : "Binary");
    std::ostringstream bytes;
    const osgDB::ReaderWriter::WriteResult result = writer->writeNode(model, bytes, options);
    if (!result.success()) throw Error("OSG cannot write it: " + result.statusMessage());
    return std::move(bytes).str();
}

/// OSG's own writer keeps six digits, which would move a surface that is far from the origin. An OBJ file has y up.
std::string objOf(const osg::Node& model) {
    const graph::ExtractedTriangles extracted = graph::ExtractedTriangles::of(const_cast<osg::Node&>(model), {});
    std::string text;
    std::size_t first = 1;
    for (const graph::ExtractedTriangles::Placed& placed : extracted.drawables) {
        std::string name = extracted.parts[placed.part]->path;
        std::ranges::replace_if(
            name, [](unsigned char letter) { return letter <= ' ' || letter == '\\'; }, '_');
        text.append("o ").append(name) += '\n';
        const core::VertexSet& vertices = placed.triangles->vertices;
        for (const core::Vec3f& offset : vertices.offsets) {
            const core::Vec3 point = placed.pose(core::Vec3(vertices.origin + offset.cast<double>()));
            text += 'v';
            for (const double coordinate : {point.x(), point.z(), -point.y()})
                text.append(" ").append(shortestText(coordinate));
            text += '\n';
        }
        for (const core::Face& face : placed.triangles->faces) {
            text += 'f';
            for (const std::uint32_t corner : face) text.append(" ").append(std::to_string(first + corner));
            text += '\n';
        }
        first += vertices.offsets.size();
    }
    return text;
}

std::string stlOf(const Mesh& mesh) {
    std::string bytes(80, ' ');
    const auto append = [&](const auto& value) { bytes.append(reinterpret_cast<const char*>(&value), sizeof value); };
    append(static_cast<std::uint32_t>(mesh.triangleCount()));
    // A float holds a coordinate to this share of itself.
    constexpr double kFloatStep = 1.2e-7;
    const osg::BoundingBoxd bounds = mesh.bounds();
    if (kFloatStep * bounds.center().length() > 1e-5 * bounds.radius())
        throw Error("it is too far from the origin for the floats of STL; write .obj, .glb or .osgb");
    for (std::uint32_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
        const auto [a, b, c] = mesh.corners(triangle);
        osg::Vec3d normal = (b - a) ^ (c - a);
        normal.normalize();
        for (const osg::Vec3d& vector : {normal, a, b, c}) append(osg::Vec3f(vector));
        append(std::uint16_t{0});
    }
    return bytes;
}

} // namespace

std::string modelBytesOf(const osg::Node& model, const std::string& extension) {
    if (extension == "osgb" || extension == "osgt") return osgBytesOf(model, extension);
    if (extension == "glb") return glbOf(const_cast<osg::Node&>(model));
    if (extension == "obj") return objOf(model);
    if (extension == "stl") return stlOf(Mesh::fromNode(model));
    throw Error("its name must end in .osgb, .osgt, .glb, .obj or .stl");
}

void saveModel(const osg::Node& model, const std::string& file) {
    const OutputFile output(file);
    std::string bytes;
    try {
        bytes = modelBytesOf(model, osgDB::getLowerCaseFileExtension(file));
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
    output.write(bytes);
}

} // namespace osgcollide
