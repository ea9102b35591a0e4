#include "osgcollide/mesh/MeshData.h"

#include "core/queries/Dispatch.h"
#include "osgcollide/Error.h"

#include <map>

namespace osgcollide {
namespace {

/// The triangles of `whole` with these rising ids, and only the vertices that they use.
core::TriangleMesh portionOf(const core::TriangleMesh& whole, const std::vector<core::TriangleId>& ids) {
    core::VertexSet vertices{{}, whole.origin()};
    std::map<std::uint32_t, std::uint32_t> renumbered;
    std::vector<core::Face> faces;
    for (const core::TriangleId id : ids) {
        for (std::uint32_t& vertex : faces.emplace_back(whole.faceAt(whole.indexOf(id)))) {
            const auto [entry, isNew] =
                renumbered.try_emplace(vertex, static_cast<std::uint32_t>(vertices.offsets.size()));
            if (isNew) vertices.offsets.push_back(whole.vertices()[vertex]);
            vertex = entry->second;
        }
    }
    return core::makeMesh(std::move(vertices), faces, ids, core::layoutOf(whole));
}

} // namespace

const Access::MeshData& Access::data(const Mesh& mesh) {
    static const MeshData empty;
    return mesh._data ? *mesh._data : empty;
}

const core::Body& Mesh::Data::body() const {
    return _body.get([&] { return core::Body(triangles); });
}

const core::Body& Mesh::Data::bodyByParts() const {
    if (!sources || sources->parts.size() == 1) return body();
    return _bodyByParts.get([&] {
        std::vector<std::vector<core::TriangleId>> ids(sources->parts.size());
        for (std::uint32_t triangle = 0; triangle < triangles->idLimit(); ++triangle) {
            const core::TriangleId id{triangle};
            if (triangles->indexOf(id) != core::kNoLeafOrderIndex) ids[rangeOf(triangle).part].push_back(id);
        }
        std::vector<core::Piece> pieces;
        for (std::uint32_t index = 0; index < ids.size(); ++index) {
            if (!ids[index].empty())
                pieces.push_back({std::make_shared<core::TriangleMesh>(portionOf(*triangles, ids[index])), {}, index});
        }
        return core::Body(std::move(pieces));
    });
}

const core::Solid& Mesh::Data::solid() const {
    if (!sources || sources->parts.size() == 1) return core::Solid::of(*triangles);
    return _solidOfParts.get(
        [&] { return core::Solid(*triangles, [&](core::TriangleId id) { return rangeOf(raw(id)).part; }); });
}

std::uint32_t Mesh::Data::originalOf(std::uint32_t triangle) const {
    const std::size_t originalCount = triangles->idLimit() - splitFrom.size();
    return triangle < originalCount ? triangle : splitFrom[triangle - originalCount];
}

const MeshSources::DrawableRange& Mesh::Data::rangeOf(std::uint32_t triangle) const {
    const auto startsAfter = [](std::uint32_t id, const MeshSources::DrawableRange& range) { return id < range.first; };
    return *std::prev(
        std::upper_bound(sources->ranges.begin(), sources->ranges.end(), originalOf(triangle), startsAfter));
}

core::LeafOrderIndex Mesh::Data::indexOf(std::uint32_t triangle) const {
    const core::LeafOrderIndex index = triangles->indexOf(core::TriangleId{triangle});
    if (index != core::kNoLeafOrderIndex) return index;
    throw Error("triangle " + std::to_string(triangle) +
                (triangle < triangles->idLimit()
                     ? " has been removed"
                     : " is out of range: the mesh has " + std::to_string(triangles->idLimit())));
}

Mesh::Data& Mesh::Data::edit(std::shared_ptr<Data>& shared) {
    if (!shared) shared = std::make_shared<Data>();
    if (shared.use_count() > 1) {
        auto own = std::make_shared<Data>(*shared);
        own->triangles = std::make_shared<core::TriangleMesh>(*shared->triangles);
        shared = std::move(own);
    }
    shared->_body.reset();
    shared->_bodyByParts.reset();
    shared->_solidOfParts.reset();
    return *shared;
}

} // namespace osgcollide
