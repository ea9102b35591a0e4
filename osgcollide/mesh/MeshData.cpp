#include "osgcollide/mesh/MeshData.h"

#include "osgcollide/Error.h"

#include <map>

namespace osgcollide {
namespace {

/// The triangles of `whole` with these rising numbers, and only the vertices that they use.
core::TriangleMesh portionOf(const core::TriangleMesh& whole, const std::vector<std::uint32_t>& numbers) {
    core::VertexSet vertices{{}, whole.origin()};
    std::map<std::uint32_t, std::uint32_t> renumbered;
    std::vector<core::Face> faces;
    for (const std::uint32_t number : numbers) {
        for (std::uint32_t& vertex : faces.emplace_back(whole.faces()[whole.placeOf(number)])) {
            const auto [entry, isNew] =
                renumbered.try_emplace(vertex, static_cast<std::uint32_t>(vertices.offsets.size()));
            if (isNew) vertices.offsets.push_back(whole.vertices()[vertex]);
            vertex = entry->second;
        }
    }
    return {std::move(vertices), faces, numbers, whole.layoutKind()};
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
        std::vector<std::vector<std::uint32_t>> numbers(sources->parts.size());
        for (std::uint32_t number = 0; number < triangles->numberLimit(); ++number) {
            if (triangles->placeOf(number) != core::kNoIndex) numbers[runOf(number).part].push_back(number);
        }
        std::vector<core::Piece> pieces;
        for (std::uint32_t index = 0; index < numbers.size(); ++index) {
            if (!numbers[index].empty())
                pieces.push_back(
                    {std::make_shared<core::TriangleMesh>(portionOf(*triangles, numbers[index])), {}, index});
        }
        return core::Body(std::move(pieces));
    });
}

std::uint32_t Mesh::Data::originalOf(std::uint32_t triangle) const {
    const std::size_t originalCount = triangles->numberLimit() - splitFrom.size();
    return triangle < originalCount ? triangle : splitFrom[triangle - originalCount];
}

const MeshSources::Run& Mesh::Data::runOf(std::uint32_t triangle) const {
    const auto startsAfter = [](std::uint32_t number, const MeshSources::Run& run) { return number < run.first; };
    return *std::prev(std::upper_bound(sources->runs.begin(), sources->runs.end(), originalOf(triangle), startsAfter));
}

std::uint32_t Mesh::Data::placeOf(std::uint32_t triangle) const {
    const std::uint32_t place = triangles->placeOf(triangle);
    if (place != core::kNoIndex) return place;
    throw Error("triangle " + std::to_string(triangle) +
                (triangle < triangles->numberLimit()
                     ? " has been removed"
                     : " is out of range: the mesh has " + std::to_string(triangles->numberLimit())));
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
    return *shared;
}

} // namespace osgcollide
