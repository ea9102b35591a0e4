#pragma once

#include "core/mesh/TriangleMesh.h"

namespace osgcollide::core {

/// Gathers placed triangles into one mesh, with ids in the order given.
class MeshMerger {
public:
    /// Vertices that no face uses are left out. Under a mirroring pose, faces are rewound to keep their front.
    void append(std::span<const Vec3f> vertices, std::span<const Face> faces, const Affine& pose);

    std::span<const Face> faces() const { return _faces; }
    VertexSet vertices() const { return VertexSet::fromDoubles(_points); }

private:
    std::vector<Vec3> _points;
    std::vector<Face> _faces;
};

} // namespace osgcollide::core
