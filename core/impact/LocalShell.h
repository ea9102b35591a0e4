#pragma once

#include "core/mesh/TriangleMesh.h"

#include <set>

namespace osgcollide::core {

/// The faces that are joined to one face of a mesh, edge to edge. It is found by searching the mesh's tree, so that it
/// costs nothing for the rest of a large mesh, and needs nothing to be kept when the mesh deforms.
class LocalShell {
public:
    /// The mesh must outlive it.
    LocalShell(const TriangleMesh& mesh, TriangleId seed);

    /// Whether two faces meet at each of its edges. The search ends as soon as it is known not to be closed, and a
    /// shell of very many faces is taken for open.
    bool isClosed() const { return _closed; }
    bool has(TriangleId face) const { return _faces.contains(face); }
    /// For a closed shell: whether a ray, in vertex coordinates, starts inside it.
    bool encloses(const Vec3& origin, const Vec3& direction) const;

private:
    const TriangleMesh* _mesh;
    std::set<TriangleId> _faces;
    bool _closed = false;
};

} // namespace osgcollide::core
