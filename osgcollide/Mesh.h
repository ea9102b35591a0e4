#pragma once

#include <osgcollide/Part.h>

#include <osg/BoundingBox>
#include <osg/Drawable>
#include <osg/Vec3d>
#include <osg/Vec3f>
#include <osg/observer_ptr>

#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace osgcollide {

/// The kind of bounding volume hierarchy (BVH) over a mesh's triangles. All give the same answers, alone or against any
/// other. The default, an 8-wide tree of axis-aligned boxes (AABBs), is by far the quickest and the smallest. The
/// others are the published trees, of AABBs or of oriented boxes (OBBs), and are built in addition to the default one.
enum class TreeLayout { Wide, Binary, NoLeaf, Quantized, QuantizedNoLeaf, Compressed, Oriented };

/// Which nodes of a subgraph count, and how a mesh is built.
struct MeshOptions {
    /// A node counts if its own mask shares a bit with this.
    osg::Node::NodeMask nodeMask = ~0U;
    /// Nodes with these names are left out, with all below them: a sky dome, or a propeller's disc.
    std::vector<std::string> excludedNames = {};
    /// The most threads that a large mesh uses for its build and its refits, and a heavy query on it and another; 0 for
    /// all cores. Answers do not depend on it. In a world, the world's setting holds instead.
    unsigned threads = 0;
    TreeLayout tree = TreeLayout::Wide;
    /// As `excludedNames`, but each is the Part::path of one node.
    std::vector<std::string> excludedPaths = {};
};

/// Where one of a mesh's triangles came from.
struct TriangleSource {
    Part part;
    osg::observer_ptr<osg::Drawable> drawable; ///< Null for a mesh made from arrays.
    std::uint32_t triangle = 0;                ///< Its number in the drawable, in drawing order.
};

/// Triangles with a tree over them. A value: copies share one tree until one of them is edited.
///
/// Triangles are closed sets with no front or back, and one of zero area is the segment or point that it covers.
/// They are numbered from 0 and keep their numbers through all edits. Const use is safe from several threads.
class OSGCOLLIDE_API Mesh {
public:
    /// Empty. It never collides.
    Mesh();

    /// Three indices make a triangle. Throws for a vertex that is not finite or an index out of range.
    static Mesh fromTriangles(const std::vector<osg::Vec3f>& vertices, const std::vector<std::uint32_t>& indices,
                              const MeshOptions& options = {});

    /// Doubles are kept as float offsets from a double origin, so they may be far from their own.
    template <class Vertex, class = std::enable_if_t<std::is_same_v<Vertex, osg::Vec3d>>>
    static Mesh fromTriangles(const std::vector<Vertex>& vertices, const std::vector<std::uint32_t>& indices,
                              const MeshOptions& options = {}) {
        return fromDoubles(vertices, indices, options);
    }

    /// The subgraph as it is now, with its transforms applied, the node's own included. What cannot be collided is
    /// listed by skipped(). Throws if no triangle is left.
    static Mesh fromNode(const osg::Node& node, const MeshOptions& options = {});

    bool empty() const;
    std::size_t triangleCount() const;
    osg::BoundingBoxd bounds() const;
    /// Whether every edge borders an even number of triangles, with corners matched by position.
    bool isClosed() const;
    const std::vector<Skipped>& skipped() const;

    std::vector<osg::Vec3d> vertices() const;
    /// These three throw for a number that no triangle has.
    std::array<std::uint32_t, 3> vertexIndices(std::uint32_t triangle) const;
    std::array<osg::Vec3d, 3> corners(std::uint32_t triangle) const;
    TriangleSource source(std::uint32_t triangle) const;

    /// Of the tree that MeshOptions::tree chose.
    std::size_t treeBytes() const;
    /// The vertices, the triangles and the tree together. With a published tree, the default one counts too.
    std::size_t totalBytes() const;

    // An edit refits the tree, in time proportional to the mesh, and rebuilds it only once refits have spoiled it.

    /// Throws if the count differs or a vertex is not finite.
    void setVertices(const std::vector<osg::Vec3f>& vertices);
    template <class Vertex, class = std::enable_if_t<std::is_same_v<Vertex, osg::Vec3d>>>
    void setVertices(const std::vector<Vertex>& vertices) {
        setDoubles(vertices);
    }

    /// The other triangles keep their numbers, and all vertices stay.
    void removeTriangles(const std::vector<std::uint32_t>& triangles);

    /// Replaces a triangle by three that meet at `point`, which becomes the last vertex and need not be in the
    /// triangle's plane. Returns their numbers: the old one and two new ones.
    std::array<std::uint32_t, 3> splitTriangle(std::uint32_t triangle, const osg::Vec3d& point);

private:
    friend struct Access;
    struct OSGCOLLIDE_HIDDEN Data;

    static Mesh fromDoubles(const std::vector<osg::Vec3d>& vertices, const std::vector<std::uint32_t>& indices,
                            const MeshOptions& options);
    void setDoubles(const std::vector<osg::Vec3d>& vertices);

    std::shared_ptr<Data> _data; ///< Null when empty from birth.
};

} // namespace osgcollide
