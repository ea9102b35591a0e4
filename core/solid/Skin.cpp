// Corners at equal positions are welded first. An edge that is then left with an odd number of triangles is a border,
// and only borders are mended, so a surface that is really closed stays exactly as it is. Points of borders that are
// within a seam's width of each other are welded next. Last, each border is split at the border points that lie on it,
// which are T-junctions. Rounding leaves a crack between such an edge and its junctions, and a fan of slivers fills it.
// The invariant is that a face with its fillers has exactly its half edges as its boundary.

#include "core/solid/Skin.h"

#include "core/kernels/TreeWalk.h"
#include "core/mesh/Welding.h"
#include "core/support/DisjointSets.h"

#include <tuple>

namespace osgcollide::core {
namespace {

// The widest seam that is closed is the sum of the first two terms. They allow for angles that were summed in float, as
// OSG's shapes do, and for coordinates that were written with six digits. The third keeps fine detail apart.
constexpr double kSeamPerMeshSize = 1e-4;
constexpr double kSeamPerCoordinate = 1e-5;
constexpr double kMostSeamPerEdge = 1e-2;

/// A triangle of the mesh, wound as it is there, on points that were welded only where they are equal.
struct SourceFace {
    TriangleId id;
    Face corners;
};

struct Junction {
    std::uint64_t edge;
    double along; ///< From the edge's lower point.
    std::uint32_t point;

    bool operator<(const Junction& other) const {
        return std::tie(edge, along, point) < std::tie(other.edge, other.along, other.point);
    }
};

std::vector<SourceFace> weldEqualCorners(const TriangleMesh& mesh, std::vector<Vec3>& points) {
    Numbering<Vec3> numbering(mesh.vertices().size());
    std::vector<std::uint32_t> pointOfVertex(mesh.vertices().size(), kNoIndex);
    std::vector<SourceFace> sources;
    for (const LeafOrderIndex index : mesh.indicesInIdOrder()) {
        Face corners = mesh.faceAt(index);
        for (std::uint32_t& corner : corners) {
            if (pointOfVertex[corner] == kNoIndex) {
                const Vec3 point = mesh.vertices()[corner].cast<double>();
                pointOfVertex[corner] = numbering.numberOf(point, hashOfPoint(point));
            }
            corner = pointOfVertex[corner];
        }
        sources.push_back({mesh.idAt(index), corners});
    }
    points = std::move(numbering.values);
    return sources;
}

/// Sets the faces and their copies. Each point stands for all points in its set of `welds`.
void findFaces(Skin& skin, std::span<const SourceFace> sources, DisjointSets& welds) {
    Numbering<Face> faces(sources.size());
    skin.copies.clear();
    for (const auto& [id, corners] : sources) {
        Face face{welds.find(corners[0]), welds.find(corners[1]), welds.find(corners[2])};
        const bool moved = face != corners;
        const int turn = ((face[0] > face[1]) != (face[0] > face[2])) != (face[1] > face[2]) ? -1 : 1;
        std::sort(face.begin(), face.end());
        if (face[0] != face[1] && face[1] != face[2])
            skin.copies.push_back({id, faces.numberOf(face, hashOfFace(face)), turn, moved});
    }
    skin.faces = std::move(faces.values);
}

/// The points after `from` on the way to `to`, with `to` itself.
void findWayAlong(std::uint32_t from, std::uint32_t to, std::span<const Junction> junctions,
                  std::vector<std::uint32_t>& way) {
    const Junction start{keyOfEdge(from, to), -kInfinity, 0};
    way.clear();
    for (auto next = std::lower_bound(junctions.begin(), junctions.end(), start);
         next != junctions.end() && next->edge == start.edge; ++next)
        way.push_back(next->point);
    if (from > to) std::reverse(way.begin(), way.end());
    way.push_back(to);
}

/// Sets the half edges and the fillers, and returns the key of each edge. The junctions must be sorted.
std::vector<std::uint64_t> findOutlines(Skin& skin, std::span<const Junction> junctions) {
    Numbering<std::uint64_t> edges(3 * skin.faces.size() + junctions.size());
    skin.halfEdges.clear();
    skin.fillers.clear();
    skin.firstHalfEdges = skin.firstFillers = {0};
    std::vector<std::uint32_t> way;
    for (const Face& face : skin.faces) {
        for (int corner = 0; corner < 3; ++corner) {
            findWayAlong(face[corner], face[nextOfThree(corner)], junctions, way);
            std::uint32_t from = face[corner];
            for (const std::uint32_t to : way) {
                const std::uint64_t key = keyOfEdge(from, to);
                skin.halfEdges.push_back({edges.numberOf(key, mixedBits(key)), from < to ? 1 : -1});
                if (from != face[corner]) skin.fillers.push_back({face[corner], from, to});
                from = to;
            }
        }
        skin.firstHalfEdges.push_back(static_cast<std::uint32_t>(skin.halfEdges.size()));
        skin.firstFillers.push_back(static_cast<std::uint32_t>(skin.fillers.size()));
    }
    return std::move(edges.values);
}

/// Sets the outlines, and returns the edges that have an odd number of faces or an odd number of copies.
std::vector<std::uint64_t> findBorders(Skin& skin) {
    const std::vector<std::uint64_t> edges = findOutlines(skin, {});
    std::vector<std::uint8_t> oddness(edges.size());
    for (const Skin::HalfEdge& half : skin.halfEdges) oddness[half.edge] ^= 1U;
    for (const Skin::Copy& copy : skin.copies) {
        for (const Skin::HalfEdge& half : skin.outlineOf(copy.face)) oddness[half.edge] ^= 2U;
    }
    std::vector<std::uint64_t> borders;
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        if (oddness[edge] != 0) borders.push_back(edges[edge]);
    }
    return borders;
}

std::vector<std::uint32_t> pointsOfEdges(std::span<const std::uint64_t> edges, std::size_t pointCount) {
    std::vector<bool> taken(pointCount);
    std::vector<std::uint32_t> points;
    for (const std::uint64_t edge : edges) {
        for (const std::uint32_t point : endsOfEdge(edge)) {
            if (!taken[point]) points.push_back(point);
            taken[point] = true;
        }
    }
    return points;
}

/// For each point, the widest seam that is closed there.
std::vector<double> seamWidths(const Skin& skin, const Box& bounds) {
    const double widest =
        kSeamPerMeshSize * bounds.sizes().maxCoeff() + kSeamPerCoordinate * largestMagnitude(farthestCorner(bounds));
    std::vector<double> widths(skin.points.size());
    for (const Face& face : skin.faces) {
        const double width = std::min(widest, kMostSeamPerEdge * boundsOf(skin.triangle(face)).sizes().norm());
        for (const std::uint32_t point : face) widths[point] = std::max(widths[point], width);
    }
    return widths;
}

/// Returns whether it welded any.
bool weldNearPoints(const Skin& skin, std::span<const std::uint32_t> points, std::span<const double> widths,
                    DisjointSets& welds) {
    // Models are full of planes square to the axes, in which many points would sort alike.
    const Vec3 skew = Vec3(0.53, 0.71, 0.46).normalized();
    std::vector<std::pair<double, std::uint32_t>> order;
    order.reserve(points.size());
    for (const std::uint32_t point : points) order.emplace_back(skew.dot(skin.points[point]), point);
    std::sort(order.begin(), order.end());

    bool welded = false;
    for (std::size_t first = 0; first < order.size(); ++first) {
        const auto [height, point] = order[first];
        for (std::size_t next = first + 1; next < order.size() && order[next].first - height <= widths[point]; ++next) {
            const std::uint32_t other = order[next].second;
            if ((skin.points[other] - skin.points[point]).norm() > std::min(widths[point], widths[other])) continue;
            welds.join(point, other);
            welded = true;
        }
    }
    return welded;
}

/// Sorted. The borders go into a BVH as triangles without area, and each of their points looks for those near it.
std::vector<Junction> findJunctions(const Skin& skin, std::span<const std::uint64_t> borders,
                                    std::span<const double> widths) {
    VertexSet vertices;
    for (const Vec3& point : skin.points) vertices.offsets.emplace_back(point.cast<float>());
    std::vector<Face> needles;
    needles.reserve(borders.size());
    for (const std::uint64_t border : borders) {
        const auto [from, to] = endsOfEdge(border);
        needles.push_back({from, to, to});
    }
    const TriangleMesh tree(std::move(vertices), needles);

    std::vector<Junction> junctions;
    for (const std::uint32_t point : pointsOfEdges(borders, skin.points.size())) {
        wide::walkNearPoint(tree, skin.points[point], Vec3::Ones(), widths[point], [&](LeafOrderIndex index) {
            const Face& ends = tree.faceAt(index);
            if (ends[0] == point || ends[1] == point) return Walk::Continue;
            const Vec3 edge = skin.points[ends[1]] - skin.points[ends[0]];
            const Vec3 offset = skin.points[point] - skin.points[ends[0]];
            const double along = offset.dot(edge) / edge.squaredNorm();
            const double width = std::min({widths[point], widths[ends[0]], widths[ends[1]]});
            if (along > 0 && along < 1 && (offset - along * edge).norm() <= width)
                junctions.push_back({keyOfEdge(ends[0], ends[1]), along, point});
            return Walk::Continue;
        });
    }
    std::sort(junctions.begin(), junctions.end());
    return junctions;
}

} // namespace

Skin Skin::of(const TriangleMesh& mesh) {
    Skin skin;
    const std::vector<SourceFace> sources = weldEqualCorners(mesh, skin.points);
    DisjointSets welds(skin.points.size());
    findFaces(skin, sources, welds);
    std::vector<std::uint64_t> borders = findBorders(skin);
    if (borders.empty()) return skin;

    const std::vector<double> widths = seamWidths(skin, mesh.tree().bounds.cast<double>());
    if (weldNearPoints(skin, pointsOfEdges(borders, skin.points.size()), widths, welds)) {
        findFaces(skin, sources, welds);
        borders = findBorders(skin);
    }
    if (borders.empty()) return skin;
    if (const std::vector<Junction> junctions = findJunctions(skin, borders, widths); !junctions.empty())
        findOutlines(skin, junctions);
    return skin;
}

} // namespace osgcollide::core
