#include "osgcollide/files/cad/Meshing.h"

#include "osgcollide/Error.h"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBndLib.hxx>
#include <BRepBuilderAPI_Copy.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>

namespace osgcollide::cad {
namespace {

// By default the chord error is 0.1 mm, but no more than a thousandth of the part's diagonal.
constexpr double kUsualChordError = 0.1;
constexpr double kMostChordErrorOfDiagonal = 1e-3;
/// A finer one would take a sphere past the limit of a model's triangles.
constexpr double kLeastChordErrorOfDiagonal = 1e-7;
/// In radians, between the normals of neighbouring triangles.
constexpr double kMostBend = 0.5;

osg::Vec3d pointOf(const gp_XYZ& point) {
    return {point.X(), point.Y(), point.Z()};
}

/// Two faces may give a shared corner the coordinates 0 and 1e-15, which as floats would differ and open a seam.
osg::Vec3d withoutNoise(osg::Vec3d point) {
    constexpr double kNoise = 1e-7;
    for (int axis = 0; axis < 3; ++axis) point[axis] = std::abs(point[axis]) < kNoise ? 0 : point[axis];
    return point;
}

double deflectionFor(const TopoDS_Shape& shape, const CadRequest& request) {
    Bnd_Box box;
    BRepBndLib::Add(shape, box, false);
    const double diagonal = box.IsVoid() || box.IsOpen() ? 0 : std::sqrt(box.SquareExtent());
    if (diagonal == 0) throw Error("it has no finite size");
    if (!request.chordError)
        return std::max(std::min(kUsualChordError, kMostChordErrorOfDiagonal * diagonal),
                        10 * kLeastChordErrorOfDiagonal * diagonal);
    const double asked = *request.chordError / kMetresPerMillimetre;
    if (asked < kLeastChordErrorOfDiagonal * diagonal)
        throw Error("the chord error is less than a ten-millionth of its size; it is given in metres");
    return asked;
}

/// How far the surface is from the planes of its triangles, at their middles and at those of their edges.
double deviationOf(const TopoDS_Face& face, const Poly_Triangulation& triangles, const gp_Trsf& pose) {
    const BRepAdaptor_Surface surface(face, false);
    if (surface.GetType() == GeomAbs_Plane || !triangles.HasUVNodes()) return 0;
    double farthest = 0;
    for (int index = 1; index <= triangles.NbTriangles(); ++index) {
        const Poly_Triangle& triangle = triangles.Triangle(index);
        const auto corner = [&](int which) { return pointOf(triangles.Node(triangle(which)).Transformed(pose).XYZ()); };
        const auto place = [&](int which) { return triangles.UVNode(triangle(which)).XY(); };
        osg::Vec3d normal = (corner(2) - corner(1)) ^ (corner(3) - corner(1));
        normal.normalize();
        for (const gp_XY& sample : {(place(1) + place(2)) / 2, (place(2) + place(3)) / 2, (place(3) + place(1)) / 2,
                                    (place(1) + place(2) + place(3)) / 3})
            farthest = std::max(farthest,
                                std::abs((pointOf(surface.Value(sample.X(), sample.Y()).XYZ()) - corner(1)) * normal));
    }
    return farthest;
}

void append(const Poly_Triangulation& triangles, const gp_Trsf& pose, bool isReversed, PolygonMesh& mesh) {
    const auto before = static_cast<std::uint32_t>(mesh.positions.size());
    for (int node = 1; node <= triangles.NbNodes(); ++node)
        mesh.positions.push_back(withoutNoise(pointOf(triangles.Node(node).Transformed(pose).XYZ())) *
                                 kMetresPerMillimetre);
    for (int index = 1; index <= triangles.NbTriangles(); ++index) {
        const Poly_Triangle& triangle = triangles.Triangle(index);
        const std::uint32_t a = before + triangle(1) - 1;
        const std::uint32_t b = before + triangle(isReversed ? 3 : 2) - 1;
        const std::uint32_t c = before + triangle(isReversed ? 2 : 3) - 1;
        const std::vector<osg::Vec3d>& at = mesh.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) // as they are at the pole of a sphere
            mesh.triangles.insert(mesh.triangles.end(), {a, b, c});
    }
}

/// A face that is narrower than the chord error leaves no hole that the mesh could show.
bool isSliver(const TopoDS_Face& face, double deflection) {
    GProp_GProps area;
    GProp_GProps border;
    BRepGProp::SurfaceProperties(face, area);
    BRepGProp::LinearProperties(face, border);
    return std::abs(area.Mass()) <= deflection * border.Mass() / 20;
}

} // namespace

void meshShape(const TopoDS_Shape& shape, const FaceColours& colours, const CadRequest& request,
               CadModel::Definition& definition) {
    const double deflection = deflectionFor(shape, request);
    const TopoDS_Shape copy = BRepBuilderAPI_Copy(shape, false).Shape();
    const BRepMesh_IncrementalMesh mesher(copy, deflection, false, kMostBend, !request.isAlone);

    PolygonMesh& mesh = definition.mesh;
    const osg::Vec4f plain = definition.colour.value_or(osg::Vec4f(0.8F, 0.8F, 0.8F, 1));
    bool isPatterned = false;
    double deviation = 0;
    int number = 1;
    for (TopExp_Explorer faces(copy, TopAbs_FACE), originals(shape, TopAbs_FACE); faces.More();
         faces.Next(), originals.Next(), ++number) {
        const TopoDS_Face& face = TopoDS::Face(faces.Current());
        TopLoc_Location location;
        const Handle(Poly_Triangulation) triangles = BRep_Tool::Triangulation(face, location);
        if (!triangles || triangles->NbTriangles() == 0) {
            if (isSliver(face, deflection)) continue;
            throw Error("its face " + std::to_string(number) +
                        " gets no triangles; its border may be open or cross itself");
        }
        const gp_Trsf& pose = location.Transformation();
        append(*triangles, pose, (face.Orientation() == TopAbs_REVERSED) != pose.IsNegative(), mesh);
        deviation = std::max(deviation, deviationOf(face, *triangles, pose));
        const auto own = colours.find(originals.Current().TShape().get());
        mesh.colours.resize(mesh.positions.size(), own == colours.end() ? plain : own->second);
        isPatterned = isPatterned || mesh.colours.back() != mesh.colours.front();
    }
    if (mesh.triangles.empty()) throw Error("none of its faces gets any triangles");
    if (!isPatterned && mesh.colours.front() != plain) definition.colour = mesh.colours.front();
    if (!isPatterned) mesh.colours = {};
    // A sample can stray where a surface's parameters are distorted, and would then excuse real interference.
    definition.chordError = std::min(deviation, 2 * deflection) * kMetresPerMillimetre;
}

} // namespace osgcollide::cad
