#include "core/impact/LocalShell.h"

#include "core/queries/Dispatch.h"
#include "core/queries/MeshQueries.h"

namespace osgcollide::core {

LocalShell::LocalShell(const TriangleMesh& mesh, TriangleId seed) : _mesh(&mesh), _faces{seed} {
    constexpr std::size_t kMostFaces = 5000;
    const double rounding = 8 * kFloatRounding * largestMagnitude(farthestCorner(mesh.tree().bounds.cast<double>()));
    const auto hasCorner = [&](const Triangle& face, const Vec3& point) {
        return std::any_of(face.begin(), face.end(),
                           [&](const Vec3& corner) { return largestMagnitude(corner - point) <= rounding; });
    };

    std::vector<LeafOrderIndex> waiting{mesh.indexOf(seed)};
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const Triangle face = mesh.triangleAt(waiting[next]);
        for (int edge = 0; edge < 3; ++edge) {
            const Vec3& from = face[edge];
            const Vec3& to = face[nextOfThree(edge)];
            if (largestMagnitude(to - from) <= rounding) continue;
            int sharing = 0;
            walkNearPoint(mesh, (from + to) / 2, Vec3::Ones(), 2 * rounding, [&](LeafOrderIndex index) {
                const Triangle other = mesh.triangleAt(index);
                if (!hasCorner(other, from) || !hasCorner(other, to) || areaNormal(other).isZero(0))
                    return Walk::Continue;
                ++sharing;
                if (_faces.insert(mesh.idAt(index)).second) waiting.push_back(index);
                return Walk::Continue;
            });
            if (sharing != 2 || _faces.size() > kMostFaces) return;
        }
    }
    _closed = true;
}

bool LocalShell::encloses(const Vec3& origin, const Vec3& direction) const {
    std::vector<double> crossings;
    visitRayCrossings(*_mesh, Affine::shift(-_mesh->origin()), {origin, direction}, kInfinity,
                      [&](LeafOrderIndex index, const RayCrossing& crossing) {
                          if (has(_mesh->idAt(index))) crossings.push_back(crossing.enters);
                          return Walk::Continue;
                      });
    // A ray through an edge meets both of its faces.
    std::sort(crossings.begin(), crossings.end());
    const auto end = std::unique(crossings.begin(), crossings.end(),
                                 [](double first, double second) { return second - first <= 1e-9 * second; });
    return (end - crossings.begin()) % 2 == 1;
}

} // namespace osgcollide::core
