// Small models in the formats that the tests read, as text.
#pragma once

#include "tests/support/Program.h"

#include <bit>
#include <iomanip>
#include <sstream>

namespace test::samples {

inline constexpr bool kHasAssimp = OSGCOLLIDE_WITH_ASSIMP;
inline constexpr bool kHasDraco = OSGCOLLIDE_WITH_DRACO;
inline constexpr bool kHasLibzip = OSGCOLLIDE_WITH_LIBZIP;
inline constexpr bool kHasMeshoptimizer = OSGCOLLIDE_WITH_MESHOPTIMIZER;

inline bool canRead(const std::string& file) {
    return (kHasAssimp || !file.ends_with(".x")) && (kHasLibzip || !file.ends_with(".3mf"));
}

struct Polygons {
    std::vector<osg::Vec3d> points;
    std::vector<std::vector<unsigned>> faces;
};

/// Its area is 9, and its bounds reach from 0 to (1, 2, 3).
inline Polygons tetrahedron(const osg::Vec3d& corner = {}, double scale = 1) {
    return {{corner, corner + osg::Vec3d(scale, 0, 0), corner + osg::Vec3d(0, 2 * scale, 0),
             corner + osg::Vec3d(0, 0, 3 * scale)},
            {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
}

inline std::string pointRows(const Polygons& model, const std::string& head = "") {
    std::ostringstream text;
    for (const osg::Vec3d& point : model.points) text << head << std::setprecision(17) << point << '\n';
    return text.str();
}

/// Each row starts with `head`, or else with the number of its corners.
inline std::string faceRows(const Polygons& model, const std::optional<std::string>& head, unsigned first = 0) {
    std::string text;
    for (const std::vector<unsigned>& face : model.faces) {
        text += head.value_or(std::to_string(face.size()));
        for (const unsigned corner : face) text.append(" ").append(std::to_string(corner + first));
        text += '\n';
    }
    return text;
}

inline std::string obj(const Polygons& model) {
    return pointRows(model, "v ") + faceRows(model, "f", 1);
}

inline std::string off(const Polygons& model) {
    return "OFF\n" + std::to_string(model.points.size()) + ' ' + std::to_string(model.faces.size()) + " 0\n" +
           pointRows(model) + faceRows(model, {});
}

inline std::string plyHeader(const Polygons& model, const std::string& format) {
    return "ply\nformat " + format + " 1.0\nelement vertex " + std::to_string(model.points.size()) +
           "\nproperty float64 x\nproperty float64 y\nproperty float64 z\nelement face " +
           std::to_string(model.faces.size()) + "\nproperty list uint16 uint32 vertex_indices\nend_header\n";
}

inline std::string ply(const Polygons& model) {
    return plyHeader(model, "ascii") + pointRows(model) + faceRows(model, {});
}

inline std::string bigEndianPly(const Polygons& model) {
    std::string bytes = plyHeader(model, "binary_big_endian");
    const auto append = [&](auto number) {
        const auto raw = std::bit_cast<std::array<char, sizeof(number)>>(number);
        bytes.append(raw.rbegin(), raw.rend());
    };
    for (const osg::Vec3d& point : model.points) std::for_each(point.ptr(), point.ptr() + 3, append);
    for (const std::vector<unsigned>& face : model.faces) {
        append(static_cast<std::uint16_t>(face.size()));
        std::for_each(face.begin(), face.end(), append);
    }
    return bytes;
}

inline std::string stl(const Polygons& model) {
    std::string text = "solid sample\n";
    for (const std::vector<unsigned>& face : model.faces) {
        Polygons corners;
        for (const unsigned corner : face) corners.points.push_back(model.points[corner]);
        text += "facet normal 0 0 0\nouter loop\n" + pointRows(corners, "vertex ") + "endloop\nendfacet\n";
    }
    return text + "endsolid sample\n";
}

struct ColladaExtras {
    std::string asset = "<up_axis>Z_UP</up_axis>";
    std::string transforms = {};
    std::string libraries = {};
    std::optional<std::string> polygons = {}; ///< In place of the model's faces.
};

inline std::string collada(const Polygons& model, const ColladaExtras& extras = {}) {
    std::string faces;
    for (const std::vector<unsigned>& face : model.faces) faces += "<p>" + faceRows({{}, {face}}, "") + "</p>";
    return "<?xml version='1.0'?><COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' "
           "version='1.4.1'><asset>" +
           extras.asset + "</asset>" + extras.libraries +
           "<library_geometries><geometry id='g'><mesh><source id='p'><float_array id='a' count='" +
           std::to_string(3 * model.points.size()) + "'>" + pointRows(model) +
           "</float_array><technique_common><accessor source='#a' stride='3' count='" +
           std::to_string(model.points.size()) +
           "'><param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/></accessor>"
           "</technique_common></source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
           "<polygons count='1' material='steel'><input semantic='VERTEX' source='#v' offset='0'/>" +
           extras.polygons.value_or(faces) +
           "</polygons></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'><node id='n' "
           "name='part'>" +
           extras.transforms +
           "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
           "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

/// The tetrahedron twice: as a model with these properties, and as its child with those.
inline std::string fbx(const std::string& settings, const std::string& ofParent = "", const std::string& ofChild = "") {
    const auto model = [](const std::string& head, const std::string& properties) {
        return "Model: " + head + ", \"Mesh\" {\nVersion: 232\nProperties70: {\n" + properties + "}\n}\n";
    };
    return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}\n"
           "GlobalSettings: {\nVersion: 1000\nProperties70: {\n" +
           settings +
           "}\n}\nObjects: {\nGeometry: 10, \"Geometry::\", \"Mesh\" {\nVertices: *12 {\na: "
           "0,0,0,1,0,0,0,2,0,0,0,3\n}\n"
           "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n}\n" +
           model("1, \"Model::parent\"", ofParent) + model("2, \"Model::child\"", ofChild) +
           "}\nConnections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\nC: \"OO\",10,1\nC: \"OO\",10,2\n}\n";
}

inline std::string fbxProperty(const std::string& name, const std::string& type, const std::string& value) {
    return "P: \"" + name + "\", \"" + type + "\", \"\", \"\"," + value + '\n';
}

inline std::string directX(const std::string& frames = "", const std::string& ends = "") {
    return "xof 0303txt 0032\n" + frames +
           "Mesh {\n4;\n0.0;0.0;0.0;,\n1.0;0.0;0.0;,\n0.0;2.0;0.0;,\n0.0;0.0;3.0;;\n"
           "4;\n3;0,2,1;,\n3;0,1,3;,\n3;0,3,2;,\n3;1,2,3;;\n}\n" +
           ends;
}

inline std::string ac3d() {
    return "AC3Db\nMATERIAL \"m\" rgb 1 1 1 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 0 trans 0\nOBJECT poly\nnumvert 3\n0 0 "
           "0\n"
           "0.5 0 0\n0 1.5 0\nnumsurf 1\nSURF 0x0\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n";
}

inline std::string knownFile(const std::string& name) {
    return sourceFile("tests/cases/files/" + name);
}

/// With the bounds and the area of the tetrahedron, unless others are given.
inline void checkShape(const ModelInfo& info, const osg::Vec3d& min = {}, const osg::Vec3d& max = {1, 2, 3},
                       double area = 9, double tolerance = 1e-6) {
    CHECK_MESSAGE(near(info.bounds._min, min, tolerance), info.bounds._min);
    CHECK_MESSAGE(near(info.bounds._max, max, tolerance), info.bounds._max);
    CHECK(info.area == doctest::Approx(area).epsilon(1e-4).scale(0));
}

inline std::vector<std::string> pathsOf(const ModelInfo& info) {
    std::vector<std::string> paths;
    paths.reserve(info.parts.size());
    for (const PartSummary& part : info.parts) paths.push_back(part.part.path());
    return paths;
}

} // namespace test::samples
