#pragma once

// What a mesh encloses: the union of its shells, less its cavities.
//
// It is worked out in steps, each with a file of its own. Skin closes the seams and T-junctions. Patches finds which
// faces are on closed surfaces, and Shells divides those into bodies. Nesting tells the cavities from the rest. A query
// is then one exact ray, in ShellSet. Faces that are on no closed surface enclose nothing, but they can leave it in
// doubt whether a point is outside.

#include "core/solid/Nesting.h"

namespace osgcollide::core {

/// Points are in the mesh's vertex coordinates. All queries are safe from several threads.
class Solid {
public:
    /// The mesh must outlive this, unchanged. `partOf` gives each triangle's part, or kNoIndex.
    Solid(const TriangleMesh& mesh, FunctionRef<std::uint32_t(TriangleId)> partOf);

    /// For a mesh that is one part. The mesh keeps it until its next edit.
    static const Solid& of(const TriangleMesh& mesh);

    bool hasShells() const { return !_nests.empty(); }
    bool hasOpenFaces() const { return !_openPatches.empty(); }

    /// Whether the point is in the solid or on one of its shells. It is exact where the shells have no seams.
    bool contains(const Vec3& point) const { return byShells(point) == Enclosure::Inside; }
    /// As `contains`, but it tells the points that are in doubt from those that are outside, which takes more rays.
    Enclosure classify(const Vec3& point) const;

private:
    Solid(const TriangleMesh& mesh, const Skin& skin, FunctionRef<std::uint32_t(TriangleId)> partOf);
    Solid(const TriangleMesh& mesh, const Skin& skin, const Shells& shells,
          FunctionRef<std::uint32_t(TriangleId)> partOf);

    Enclosure byShells(const Vec3& point) const;
    bool isSurroundedByOpenFaces(const Vec3& point) const;

    const TriangleMesh* _mesh;
    ShellSet _shells;
    std::vector<Nest> _nests;
    std::vector<std::uint32_t> _openPatches; ///< By the mesh's ids, as in ShellLabel. Empty if it has no open faces.
};

} // namespace osgcollide::core
