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
#include <ShapeBuild_ReShape.hxx>
#include <ShapeUpgrade_ShapeDivideClosed.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>

#include <algorithm>

namespace osgcollide::cad {
namespace {

// By default the chord error is 0.1 mm, but within these shares of the part's diagonal.
constexpr double kUsualChordError = 0.1;
constexpr std::pair kUsualChordErrorOfDiagonal{1e-5, 1e-3};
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
        return std::clamp(kUsualChordError, kUsualChordErrorOfDiagonal.first * diagonal,
                          kUsualChordErrorOfDiagonal.second * diagonal);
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

/// Whether each edge, as floats, has an even number of triangles.
bool isWatertight(const PolygonMesh& mesh) {
    std::vector<std::pair<osg::Vec3f, osg::Vec3f>> edges;
    for (std::size_t at = 0; at < mesh.triangles.size(); ++at) {
        const osg::Vec3f from = mesh.positions[mesh.triangles[at]];
        const osg::Vec3f to = mesh.positions[mesh.triangles[at % 3 == 2 ? at - 2 : at + 1]];
        if (from != to) edges.emplace_back(std::minmax(from, to));
    }
    std::sort(edges.begin(), edges.end());
    for (std::size_t at = 0; at < edges.size(); at += 2) {
        if (at + 1 == edges.size() || edges[at] != edges[at + 1]) return false;
    }
    return true;
}

bool hasOnlyClosedShells(const TopoDS_Shape& shape) {
    for (TopExp_Explorer shells(shape, TopAbs_SHELL); shells.More(); shells.Next()) {
        if (!BRep_Tool::IsClosed(shells.Current())) return false;
    }
    return !TopExp_Explorer(shape, TopAbs_FACE, TopAbs_SHELL).More();
}

/// One try at meshing a shape. Each vertex has a colour.
struct Attempt {
    enum class Outcome { FaceMissing, Leaky, Whole };

    Outcome outcome = Outcome::Whole;
    int missingFace = 0;
    PolygonMesh mesh = {};
    double deviation = 0;
};

struct MeshJob {
    const TopoDS_Shape& shape;
    const FaceColours& colours;
    osg::Vec4f plainColour;
    double deflection;
    bool isAlone;

    /// The mesher fails on some faces that close on themselves, as a cone does. They can be halved first.
    Attempt attempt(bool halvesClosedFaces, double fineness) const {
        const TopoDS_Shape copy = BRepBuilderAPI_Copy(shape, halvesClosedFaces).Shape();
        ShapeUpgrade_ShapeDivideClosed halving(copy);
        const bool isHalved = halvesClosedFaces && halving.Perform();
        const BRepMesh_IncrementalMesh mesher(isHalved ? halving.Result() : copy, fineness * deflection, false,
                                              fineness * kMostBend, !isAlone);

        Attempt result;
        int number = 1;
        for (TopExp_Explorer faces(copy, TopAbs_FACE), originals(shape, TopAbs_FACE); faces.More();
             faces.Next(), originals.Next(), ++number) {
            const TopoDS_Shape pieces = isHalved ? halving.GetContext()->Apply(faces.Current()) : faces.Current();
            for (TopExp_Explorer piece(pieces, TopAbs_FACE); piece.More(); piece.Next()) {
                if (!add(TopoDS::Face(piece.Current()), result)) return {Attempt::Outcome::FaceMissing, number};
            }
            const auto own = colours.find(originals.Current().TShape().get());
            result.mesh.colours.resize(result.mesh.positions.size(), own == colours.end() ? plainColour : own->second);
        }
        if (result.mesh.triangles.empty()) return {Attempt::Outcome::FaceMissing, 1};
        if (hasOnlyClosedShells(shape) && !isWatertight(result.mesh)) result.outcome = Attempt::Outcome::Leaky;
        return result;
    }

    /// Returns false if the face has no triangles, and needs some.
    bool add(const TopoDS_Face& face, Attempt& result) const {
        TopLoc_Location location;
        const Handle(Poly_Triangulation) triangles = BRep_Tool::Triangulation(face, location);
        if (!triangles || triangles->NbTriangles() == 0) return isSliver(face, deflection);
        const gp_Trsf& pose = location.Transformation();
        append(*triangles, pose, (face.Orientation() == TopAbs_REVERSED) != pose.IsNegative(), result.mesh);
        result.deviation = std::max(result.deviation, deviationOf(face, *triangles, pose));
        return true;
    }
};

} // namespace

bool meshShape(const TopoDS_Shape& shape, const FaceColours& colours, const CadRequest& request,
               CadModel::Definition& definition) {
    const MeshJob job{shape, colours, definition.colour.value_or(osg::Vec4f(0.8F, 0.8F, 0.8F, 1)),
                      deflectionFor(shape, request), request.isAlone};
    Attempt best = job.attempt(false, 1);
    for (const double fineness : {1.0, 0.5}) {
        if (best.outcome == Attempt::Outcome::Whole) break;
        if (Attempt next = job.attempt(true, fineness); next.outcome > best.outcome) best = std::move(next);
    }
    if (best.outcome == Attempt::Outcome::FaceMissing)
        throw Error("its face " + std::to_string(best.missingFace) +
                    " gets no triangles; its border may be open or cross itself");

    std::vector<osg::Vec4f>& painted = best.mesh.colours;
    if (std::adjacent_find(painted.begin(), painted.end(), std::not_equal_to()) == painted.end()) {
        if (painted.front() != job.plainColour) definition.colour = painted.front();
        painted = {};
    }
    definition.mesh = std::move(best.mesh);
    // A sample can stray where a surface's parameters are distorted, and would then excuse real interference.
    definition.chordError = std::min(best.deviation, 2 * job.deflection) * kMetresPerMillimetre;
    return best.outcome == Attempt::Outcome::Whole;
}

} // namespace osgcollide::cad
