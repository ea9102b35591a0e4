// Corners are welded by sorting them along one direction, and edges are paired by sorting them too. Each sheet is then
// a breadth-first flood over the edges that have exactly two faces, which turns each new face to agree with the one
// that reached it. Where two faces cannot agree, as in a Moebius strip, their edge becomes a border.

#include "core/contact/Sheet.h"

#include "core/support/DisjointSets.h"

#include <cmath>
#include <numeric>

namespace osgcollide::core {
namespace {

struct Welded {
    std::vector<Vec3> points;
    std::vector<Face> faces;
};

Welded weld(std::span<const Triangle> triangles, double rounding) {
    // Models are full of planes square to the axes, in which many points would sort alike.
    const Vec3 skew = Vec3(0.53, 0.71, 0.46).normalized();
    const auto cornerAt = [&](std::uint32_t corner) -> const Vec3& { return triangles[corner / 3][corner % 3]; };
    std::vector<std::pair<double, std::uint32_t>> order(3 * triangles.size());
    for (std::uint32_t corner = 0; corner < order.size(); ++corner)
        order[corner] = {skew.dot(cornerAt(corner)), corner};
    std::sort(order.begin(), order.end());

    Welded welded{{}, std::vector<Face>(triangles.size())};
    std::vector<double> heights;
    for (const auto& [height, corner] : order) {
        std::size_t match = heights.size();
        for (std::size_t known = heights.size(); known-- > 0 && height - heights[known] <= rounding;) {
            if ((welded.points[known] - cornerAt(corner)).norm() <= rounding) match = known;
        }
        if (match == heights.size()) {
            heights.push_back(height);
            welded.points.push_back(cornerAt(corner));
        }
        welded.faces[corner / 3][corner % 3] = static_cast<std::uint32_t>(match);
    }

    for (Face& face : welded.faces) std::sort(face.begin(), face.end());
    std::sort(welded.faces.begin(), welded.faces.end());
    welded.faces.erase(std::unique(welded.faces.begin(), welded.faces.end()), welded.faces.end());
    return welded;
}

bool isCollapsed(const Face& sorted) {
    return sorted[0] == sorted[1] || sorted[1] == sorted[2];
}

std::uint64_t edgeKey(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{std::min(from, to)} << 32U | std::max(from, to);
}

/// For each half edge, numbered 3 * face + edge, the only other one on the same two points, or kNoIndex. A collapsed
/// face that lies along another face's edge, or is a point, adds nothing to the surface and is marked as `taken`.
std::vector<std::uint32_t> pairEdges(std::span<const Face> faces, std::vector<bool>& taken) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (int edge = 0; edge < 3 && !isCollapsed(faces[face]); ++edge)
            edges.emplace_back(edgeKey(faces[face][edge], faces[face][nextOfThree(edge)]), 3 * face + edge);
    }
    std::sort(edges.begin(), edges.end());

    std::vector<std::uint32_t> twins(3 * faces.size(), kNoIndex);
    for (std::size_t first = 0, end = 0; first < edges.size(); first = end) {
        while (end < edges.size() && edges[end].first == edges[first].first) ++end;
        if (end - first != 2) continue;
        twins[edges[first].second] = edges[first + 1].second;
        twins[edges[first + 1].second] = edges[first].second;
    }
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        if (!isCollapsed(faces[face])) continue;
        const std::uint64_t key = edgeKey(faces[face][0], faces[face][2]);
        const auto found = std::lower_bound(edges.begin(), edges.end(), std::pair(key, 0U));
        taken[face] = faces[face][0] == faces[face][2] || (found != edges.end() && found->first == key);
    }
    return twins;
}

/// Reverses a face, whose edges 0 and 2 then change places.
void turnFaceOver(Sheet& sheet, std::size_t face) {
    std::swap(sheet.faces[face][1], sheet.faces[face][2]);
    std::swap(sheet.neighbours[face][0], sheet.neighbours[face][2]);
}

class SheetFlood {
public:
    explicit SheetFlood(const Welded& welded)
        : _welded(welded), _taken(welded.faces.size()), _twins(pairEdges(welded.faces, _taken)),
          _turned(welded.faces.size()), _indices(welded.faces.size()) {}

    bool isTaken(std::uint32_t face) const { return _taken[face]; }

    /// Its faces still index the welded points.
    Sheet from(std::uint32_t seed) {
        Sheet sheet;
        std::vector<std::uint32_t> members{seed};
        _taken[seed] = true;
        for (std::size_t next = 0; next < members.size(); ++next) {
            const std::uint32_t face = members[next];
            sheet.faces.push_back(_welded.faces[face]);
            sheet.neighbours.push_back({kNoIndex, kNoIndex, kNoIndex});
            for (std::uint32_t edge = 0; edge < 3; ++edge) {
                const std::uint32_t twin = _twins[3 * face + edge];
                if (twin == kNoIndex) continue;
                // Faces that agree run along their edge in opposite directions.
                const bool mustTurn = _turned[face] != (_welded.faces[face][edge] == _welded.faces[twin / 3][twin % 3]);
                if (!_taken[twin / 3]) {
                    _taken[twin / 3] = true;
                    _turned[twin / 3] = mustTurn;
                    _indices[twin / 3] = static_cast<std::uint32_t>(members.size());
                    members.push_back(twin / 3);
                }
                if (_turned[twin / 3] == mustTurn) sheet.neighbours[next][edge] = _indices[twin / 3];
            }
            if (_turned[face]) turnFaceOver(sheet, next);
        }
        return sheet;
    }

private:
    const Welded& _welded;
    std::vector<bool> _taken;
    std::vector<std::uint32_t> _twins;
    std::vector<bool> _turned;
    std::vector<std::uint32_t> _indices; ///< Within the face's sheet.
};

/// Gives the sheet points of its own, one for each fan of faces about a welded point.
void adoptPoints(Sheet& sheet, std::span<const Vec3> welded) {
    DisjointSets fans(3 * sheet.faces.size());
    for (std::uint32_t corner = 0; corner < 3 * sheet.faces.size(); ++corner) {
        const std::uint32_t across = sheet.neighbours[corner / 3][corner % 3];
        if (across == kNoIndex) {
            sheet.closed = false;
            continue;
        }
        const Face& other = sheet.faces[across];
        const auto same = std::find(other.begin(), other.end(), sheet.faces[corner / 3][corner % 3]) - other.begin();
        fans.join(corner, 3 * across + static_cast<std::uint32_t>(same));
    }
    for (std::uint32_t corner = 0; corner < 3 * sheet.faces.size(); ++corner) {
        std::uint32_t& point = sheet.faces[corner / 3][corner % 3];
        if (const std::uint32_t first = fans.find(corner); first != corner) {
            point = sheet.faces[first / 3][first % 3];
            continue;
        }
        sheet.bounds.extend(sheet.points.emplace_back(welded[point]));
        point = static_cast<std::uint32_t>(sheet.points.size() - 1);
    }
}

/// Turns the sheet so that the volume which it spans about its mean point is positive, and sets the normals.
void faceOutward(Sheet& sheet, double rounding) {
    const Vec3 middle = std::accumulate(sheet.points.begin(), sheet.points.end(), Vec3(Vec3::Zero())) /
                        static_cast<double>(sheet.points.size());
    double volume = 0;
    for (std::uint32_t face = 0; face < sheet.faces.size(); ++face)
        volume += areaNormal(sheet.triangle(face)).dot(sheet.triangle(face)[0] - middle);

    for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
        if (volume < 0) turnFaceOver(sheet, face);
        const Triangle triangle = sheet.triangle(face);
        const Vec3 normal = areaNormal(triangle);
        const bool isSliver = normal.norm() <= 4 * rounding * boundsOf(triangle).sizes().norm();
        sheet.normals.emplace_back(isSliver ? Vec3::Zero() : normal.normalized());
    }
}

} // namespace

double Sheet::creaseAt(std::uint32_t face, int edge) const {
    const std::uint32_t across = neighbours[face][edge];
    if (across == kNoIndex || normals[face].isZero() || normals[across].isZero()) return 0;
    const Vec3 along = edgeOf(triangle(face), edge).normalized();
    return std::atan2(normals[face].cross(normals[across]).dot(along), normals[face].dot(normals[across]));
}

std::vector<Sheet> sheetsOf(std::span<const Triangle> triangles, double rounding) {
    const Welded welded = weld(triangles, rounding);
    SheetFlood flood(welded);
    std::vector<Sheet> sheets;
    for (std::uint32_t face = 0; face < welded.faces.size(); ++face) {
        if (flood.isTaken(face)) continue;
        Sheet& sheet = sheets.emplace_back(flood.from(face));
        adoptPoints(sheet, welded.points);
        faceOutward(sheet, rounding);
    }
    return sheets;
}

} // namespace osgcollide::core
