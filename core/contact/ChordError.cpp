// A circle that is cut into chords of length w, which meet at the angle a, lies w * tan(a / 4) / 2 beyond the middle of
// each. Across an edge of a mesh, w is the height of the triangles. A triangle's error is the sum for its three edges,
// which is exact on a cylinder and a little over on a sphere.
//
// A crease alone does not make a curve: the foot of a ramp and a chamfer are meant to be as they are. So a crease
// counts only if it is gentle, the faces beside it are of like width, and one of them has a second such crease.

#include "core/contact/ChordError.h"

#include "core/support/DisjointSets.h"

#include <cmath>
#include <numbers>

namespace osgcollide::core {
namespace {

constexpr double kFlatCrease = 0.002;                         ///< Radians. Less is taken for rounding.
constexpr double kGentleCrease = 46 * std::numbers::pi / 180; ///< An octagon is round, and a hexagon is not.
constexpr double kLikeWidths = 4;                             ///< The greatest ratio.
constexpr double kChordErrorMargin = 1.25;                    ///< For facets of uneven size.

/// For an angle that is positive where the curve bulges; zero unless it is a gentle one between like widths.
double sagitta(double angle, double width, double otherWidth) {
    const auto [narrow, wide] = std::minmax(width, otherWidth);
    const bool curved = angle > kFlatCrease && angle < kGentleCrease && wide <= kLikeWidths * narrow;
    return curved ? kChordErrorMargin * std::min(width, 2 * narrow) * std::tan(angle / 4) / 2 : 0;
}

double heightOver(const Triangle& triangle, const Vec3& edge) {
    return areaNormal(triangle).norm() / edge.norm();
}

/// `creases` and `facets` are by half edge and by face. A facet is a set of faces in one plane.
std::vector<double> faceErrors(const Sheet& sheet, std::span<const double> creases, DisjointSets& facets, Side side) {
    std::vector<double> ofEdges(creases.size());
    std::vector<std::uint32_t> firstNeighbour(sheet.faces.size(), kNoIndex);
    std::vector<bool> curved(sheet.faces.size());
    for (std::uint32_t half = 0; half < creases.size(); ++half) {
        if (signOf(side) * creases[half] <= kFlatCrease) continue;
        const std::uint32_t across = sheet.neighbours[half / 3][half % 3];
        const Vec3 edge = edgeOf(sheet.triangle(half / 3), static_cast<int>(half % 3));
        ofEdges[half] = sagitta(signOf(side) * creases[half], heightOver(sheet.triangle(half / 3), edge),
                                heightOver(sheet.triangle(across), edge));
        if (ofEdges[half] == 0) continue;
        const std::uint32_t facet = facets.find(half / 3);
        if (firstNeighbour[facet] == kNoIndex) firstNeighbour[facet] = facets.find(across);
        if (firstNeighbour[facet] != facets.find(across)) curved[facet] = true;
    }

    std::vector<double> errors(sheet.faces.size());
    for (std::uint32_t half = 0; half < creases.size(); ++half) {
        if (ofEdges[half] == 0) continue;
        if (curved[facets.find(half / 3)] || curved[facets.find(sheet.neighbours[half / 3][half % 3])])
            errors[half / 3] += ofEdges[half];
    }
    return errors;
}

/// A border edge is a chord of a hole if the border turns gently away from the sheet at both of its ends.
std::vector<double> borderErrors(const Sheet& sheet) {
    std::vector<std::uint32_t> leaving(sheet.points.size(), kNoIndex);
    for (std::uint32_t half = 0; half < 3 * sheet.faces.size(); ++half) {
        if (sheet.neighbours[half / 3][half % 3] == kNoIndex) leaving[sheet.faces[half / 3][half % 3]] = half;
    }
    const auto along = [&](std::uint32_t half) { return edgeOf(sheet.triangle(half / 3), static_cast<int>(half % 3)); };

    std::vector<double> atStart(3 * sheet.faces.size());
    std::vector<double> atEnd(atStart.size());
    for (const std::uint32_t half : leaving) {
        if (half == kNoIndex) continue;
        const std::uint32_t next = leaving[sheet.faces[half / 3][nextOfThree(static_cast<int>(half % 3))]];
        if (next == kNoIndex) continue;
        const double turn =
            std::atan2(along(next).cross(along(half)).dot(sheet.normals[half / 3]), along(next).dot(along(half)));
        atEnd[half] = sagitta(turn, along(half).norm(), along(next).norm());
        atStart[next] = sagitta(turn, along(next).norm(), along(half).norm());
    }
    for (std::size_t half = 0; half < atEnd.size(); ++half) atEnd[half] = std::min(atEnd[half], atStart[half]);
    return atEnd;
}

} // namespace

ChordErrors ChordErrors::of(const Sheet& sheet) {
    std::vector<double> creases(3 * sheet.faces.size());
    DisjointSets facets(sheet.faces.size());
    for (std::uint32_t half = 0; half < creases.size(); ++half) {
        creases[half] = sheet.creaseAt(half / 3, static_cast<int>(half % 3));
        const std::uint32_t across = sheet.neighbours[half / 3][half % 3];
        if (across != kNoIndex && std::abs(creases[half]) <= kFlatCrease) facets.join(half / 3, across);
    }
    return {{faceErrors(sheet, creases, facets, Back), faceErrors(sheet, creases, facets, Front)},
            sheet.closed ? std::vector<double>() : borderErrors(sheet)};
}

} // namespace osgcollide::core
