#include "core/mesh/MeshMerger.h"

namespace osgcollide::core {

void MeshMerger::append(std::span<const Vec3f> vertices, std::span<const Face> faces, const Affine& pose) {
    std::vector<std::uint32_t> renumbered(vertices.size(), kNoIndex);
    for (const Face& face : faces) {
        for (const std::uint32_t vertex : face) renumbered[vertex] = 0;
    }
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (renumbered[vertex] == kNoIndex) continue;
        renumbered[vertex] = static_cast<std::uint32_t>(_points.size());
        _points.push_back(pose(Vec3(vertices[vertex].cast<double>())));
    }
    const bool mirrored = pose.linear.determinant() < 0;
    for (const auto& [a, b, c] : faces)
        _faces.push_back({renumbered[a], renumbered[mirrored ? c : b], renumbered[mirrored ? b : c]});
}

} // namespace osgcollide::core
