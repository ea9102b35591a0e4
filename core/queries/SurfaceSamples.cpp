#include "core/queries/SurfaceSamples.h"

#include "core/geometry/Polygon.h"
#include "core/queries/MeshQueries.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace osgcollide::core {
namespace {

/// Keeps one point in each cell of a grid for each way that a face may look, so that both sides of a plate get some.
class Thinner {
public:
    Thinner(Vec3 origin, double cell) : _origin(std::move(origin)), _cell(cell) {}

    bool admits(const Vec3& point, const Vec3& normal) {
        int axis = 0;
        normal.cwiseAbs().maxCoeff(&axis);
        std::uint64_t key = 2 * axis + (normal[axis] < 0 ? 1 : 0);
        for (const double steps : Vec3((point - _origin) / _cell))
            key = key << 16U | static_cast<std::uint16_t>(std::lround(steps));
        return _taken.insert(key).second;
    }

private:
    Vec3 _origin;
    double _cell;
    std::unordered_set<std::uint64_t> _taken;
};

/// In rows from the longest edge to the other two, so that a sliver gets one row's worth.
void sampleFace(Triangle triangle, double spacing, Thinner& thinner, std::vector<Vec3>& points) {
    const Vec3 lengths(edgeOf(triangle, 0).norm(), edgeOf(triangle, 1).norm(), edgeOf(triangle, 2).norm());
    int longest = 0;
    const double length = lengths.maxCoeff(&longest);
    if (length <= spacing) return;
    std::rotate(triangle.begin(), triangle.begin() + longest, triangle.end());

    const auto& [start, end, apex] = triangle;
    const Vec3 normal = areaNormal(triangle);
    const double apexAt = (apex - start).dot(end - start) / (length * length);
    const int rows = static_cast<int>(std::ceil(length / spacing));
    for (int row = 1; row < rows; ++row) {
        const double along = static_cast<double>(row) / rows;
        const Vec3 base = start + along * (end - start);
        const Vec3 top =
            along < apexAt ? start + along / apexAt * (apex - start) : end + (1 - along) / (1 - apexAt) * (apex - end);
        const int steps = 1 + static_cast<int>((top - base).norm() / spacing);
        for (int step = 0; step <= steps; ++step) {
            const Vec3 point = base + (top - base) * step / steps;
            if (thinner.admits(point, normal)) points.push_back(point);
        }
    }
}

} // namespace

std::vector<Triangle> surfaceWithin(const Body& body, const Affine& pose, const Box& region) {
    const Volume volume = Volume::box({}, region);
    std::vector<Triangle> triangles;
    std::vector<Vec3> polygon;
    std::vector<Vec3> scratch;
    for (const Piece& piece : body.pieces()) {
        const Affine placed = piece.mesh->vertexPose(pose * piece.local);
        std::map<TriangleId, LeafOrderIndex> indicesById; // so that the order does not depend on the tree
        visitTouching(*piece.mesh, pose * piece.local, volume, [&](LeafOrderIndex index) {
            indicesById.emplace(piece.mesh->idAt(index), index);
            return Walk::Continue;
        });
        for (const auto& [id, index] : indicesById) {
            const Triangle whole = placed(piece.mesh->triangleAt(index));
            polygon.assign(whole.begin(), whole.end());
            for (int axis = 0; axis < 3 && !region.contains(boundsOf(whole)); ++axis) {
                clipPolygon(polygon, {Vec3::Unit(axis), region.max()[axis]}, scratch);
                clipPolygon(polygon, {-Vec3::Unit(axis), -region.min()[axis]}, scratch);
            }
            for (std::size_t corner = 2; corner < polygon.size(); ++corner)
                triangles.push_back({polygon[0], polygon[corner - 1], polygon[corner]});
        }
    }
    return triangles;
}

std::vector<Vec3> samplesOf(std::span<const Triangle> triangles, double spacing) {
    std::vector<Vec3> points;
    for (const Triangle& triangle : triangles) points.insert(points.end(), triangle.begin(), triangle.end());
    std::sort(points.begin(), points.end(), [](const Vec3& a, const Vec3& b) { return lexicallyBefore(a, b); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.empty()) return points;

    Thinner thinner(points.front(), spacing);
    for (const Triangle& triangle : triangles) sampleFace(triangle, spacing, thinner, points);
    return points;
}

} // namespace osgcollide::core
