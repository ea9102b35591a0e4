#pragma once

#include "core/body/Body.h"
#include "core/solid/Solid.h"
#include "core/support/Workers.h"
#include "nodevisitors/DrawableTriangles.h"
#include "osgcollide/internal/Access.h"

namespace osgcollide {

/// Where the triangles of a mesh that was made from nodes came from.
struct MeshSources {
    /// The triangles of one drawable.
    struct DrawableRange {
        std::uint32_t first;
        std::uint32_t part;
        osg::observer_ptr<osg::Drawable> drawable;
        std::vector<std::uint32_t> numbers; ///< In the drawable; empty if they are 0, 1, 2...
    };

    std::vector<DrawableRange> ranges;
    std::vector<std::shared_ptr<const graph::PartInfo>> parts;
    std::vector<Skipped> skipped;
};

struct Mesh::Data {
    std::shared_ptr<core::TriangleMesh> triangles = std::make_shared<core::TriangleMesh>();
    std::shared_ptr<const MeshSources> sources; ///< Null for a mesh made from arrays.
    std::vector<std::uint32_t> splitFrom;       ///< For each triangle that a split added, the original one.

    const core::Workers* workers = &core::Workers::upTo(1);

    /// The mesh as one piece.
    const core::Body& body() const;
    /// With a piece for each part, so that a world can tell them apart. Triangles keep their numbers.
    const core::Body& bodyByParts() const;
    /// What it encloses. It must not be empty.
    const core::Solid& solid() const;

    Part part(std::uint32_t index) const { return sources ? Access::part(sources->parts[index]) : Part(); }
    std::uint32_t originalOf(std::uint32_t triangle) const;
    const MeshSources::DrawableRange& rangeOf(std::uint32_t triangle) const;
    /// Throws if there is no such triangle.
    core::LeafOrderIndex indexOf(std::uint32_t triangle) const;

    /// The data of `shared`, made its own and ready to be changed.
    static Data& edit(std::shared_ptr<Data>& shared);

private:
    core::Lazy<core::Body> _body;
    core::Lazy<core::Body> _bodyByParts;
    core::Lazy<core::Solid> _solidOfParts;
};

inline const core::TriangleMesh& trianglesOf(const Mesh& mesh) {
    return *Access::data(mesh).triangles;
}

} // namespace osgcollide
