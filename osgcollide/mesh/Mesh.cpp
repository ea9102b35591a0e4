#include "osgcollide/Mesh.h"

#include "core/mesh/MeshMerger.h"
#include "core/queries/Dispatch.h"
#include "nodevisitors/ExtractedTriangles.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/mesh/MeshData.h"

#include <numeric>

namespace osgcollide {
namespace {

std::span<const core::Vec3f> checkedOffsets(std::span<const core::Vec3f> vertices) {
    if (core::allFinite(vertices)) return vertices;
    const auto bad =
        std::find_if(vertices.begin(), vertices.end(), [](const core::Vec3f& vertex) { return !vertex.allFinite(); });
    throw Error("vertex " + std::to_string(bad - vertices.begin()) +
                " is not finite: it is NaN, infinite or beyond a float's range");
}

/// Both types are three floats and nothing else.
std::span<const core::Vec3f> checkedOffsets(const std::vector<osg::Vec3f>& vertices) {
    static_assert(sizeof(osg::Vec3f) == sizeof(core::Vec3f));
    return checkedOffsets({reinterpret_cast<const core::Vec3f*>(vertices.data()), vertices.size()});
}

core::VertexSet checkedVertices(core::VertexSet set) {
    checkedOffsets(set.offsets);
    return set;
}

core::VertexSet checkedVertices(const std::vector<osg::Vec3f>& vertices) {
    const std::span<const core::Vec3f> offsets = checkedOffsets(vertices);
    core::VertexSet set;
    set.offsets.reserve(offsets.size() + 1);
    set.offsets.assign(offsets.begin(), offsets.end());
    return set;
}

/// A world that edits its mesh has lent its own.
const core::Workers& workersOf(const Mesh& mesh) {
    return core::Workers::areLent() ? core::Workers::current() : *Access::data(mesh).workers;
}

/// Only the vertices that the indices name choose the origin.
core::VertexSet checkedVertices(const std::vector<osg::Vec3d>& vertices, const std::vector<std::uint32_t>& indices) {
    std::vector<core::Vec3> points(vertices.size());
    std::transform(vertices.begin(), vertices.end(), points.begin(), [](const osg::Vec3d& v) { return toCore(v); });
    std::vector<bool> used(vertices.size());
    for (const std::uint32_t index : indices) {
        if (index < used.size()) used[index] = true;
    }
    return checkedVertices(core::VertexSet::fromDoubles(points, used));
}

void checkTriangleCount(std::size_t count) {
    if (count > core::kMostTriangles)
        throw Error("a mesh may have " + std::to_string(core::kMostTriangles) + " triangles, not " +
                    std::to_string(count));
}

core::TriangleMesh checkedMesh(core::VertexSet vertices, const std::vector<std::uint32_t>& indices, TreeLayout layout) {
    if (indices.size() % 3 != 0)
        throw Error("the number of indices, " + std::to_string(indices.size()) + ", is not a multiple of 3");
    checkTriangleCount(indices.size() / 3);
    const auto isOutside = [&](std::uint32_t index) { return index >= vertices.offsets.size(); };
    if (!indices.empty() &&
        isOutside(std::reduce(indices.begin(), indices.end(), 0U, [](auto a, auto b) { return std::max(a, b); }))) {
        const auto bad = std::find_if(indices.begin(), indices.end(), isOutside);
        throw Error("triangle " + std::to_string((bad - indices.begin()) / 3) + " has the index " +
                    std::to_string(*bad) + ", which is out of range for " + std::to_string(vertices.offsets.size()) +
                    " vertices");
    }
    return core::makeMesh(std::move(vertices),
                          {reinterpret_cast<const core::Face*>(indices.data()), indices.size() / 3}, {},
                          checkedLayout(layout));
}

void replaceVertices(std::shared_ptr<Access::MeshData>& data, std::span<const core::Vec3f> offsets,
                     const core::Vec3& origin) {
    const std::size_t count = data ? data->triangles->vertices().size() : 0;
    if (offsets.size() != count) {
        throw Error("the vertex count cannot change: the mesh has " + std::to_string(count) + " vertices, but " +
                    std::to_string(offsets.size()) + " were given");
    }
    Access::MeshData::edit(data).triangles->setVertices(offsets, origin);
}

} // namespace

Mesh::Mesh() = default;

Mesh Mesh::fromTriangles(const std::vector<osg::Vec3f>& vertices, const std::vector<std::uint32_t>& indices,
                         const MeshOptions& options) {
    Mesh mesh;
    const core::Workers::Use use(*(Data::edit(mesh._data).workers = &core::Workers::upTo(options.threads)));
    *mesh._data->triangles = checkedMesh(checkedVertices(vertices), indices, options.tree);
    return mesh;
}

Mesh Mesh::fromDoubles(const std::vector<osg::Vec3d>& vertices, const std::vector<std::uint32_t>& indices,
                       const MeshOptions& options) {
    Mesh mesh;
    const core::Workers::Use use(*(Data::edit(mesh._data).workers = &core::Workers::upTo(options.threads)));
    *mesh._data->triangles = checkedMesh(checkedVertices(vertices, indices), indices, options.tree);
    return mesh;
}

Mesh Mesh::fromNode(const osg::Node& node, const MeshOptions& options) {
    // OSG's visitors take no const nodes.
    graph::ExtractedTriangles extracted = graph::ExtractedTriangles::of(
        const_cast<osg::Node&>(node), {options.nodeMask, options.excludedNames, options.excludedPaths});
    if (extracted.drawables.empty()) throw Error(noTrianglesMessage(node, extracted.skipped));
    MeshSources sources{{}, std::move(extracted.parts), toPublic(extracted.skipped)};
    core::MeshMerger merger;
    for (const auto& [drawable, part, pose, triangles] : extracted.drawables) {
        checkTriangleCount(merger.faces().size() + triangles->faces.size());
        const bool hasGaps = triangles->numbers.back() + 1 != triangles->numbers.size();
        sources.ranges.push_back({static_cast<std::uint32_t>(merger.faces().size()), part, drawable,
                                  hasGaps ? triangles->numbers : std::vector<std::uint32_t>()});
        merger.append(triangles->vertices.offsets, triangles->faces,
                      pose * core::Affine::shift(triangles->vertices.origin));
    }
    Mesh mesh;
    Data& data = Data::edit(mesh._data);
    const core::Workers::Use use(*(data.workers = &core::Workers::upTo(options.threads)));
    *data.triangles =
        core::makeMesh(checkedVertices(merger.vertices()), merger.faces(), {}, checkedLayout(options.tree));
    data.sources = std::make_shared<const MeshSources>(std::move(sources));
    return mesh;
}

bool Mesh::empty() const {
    return trianglesOf(*this).empty();
}

std::size_t Mesh::triangleCount() const {
    return trianglesOf(*this).size();
}

osg::BoundingBoxd Mesh::bounds() const {
    return toOsg(trianglesOf(*this).bounds());
}

bool Mesh::isClosed() const {
    return trianglesOf(*this).topology().closed;
}

const std::vector<Skipped>& Mesh::skipped() const {
    static const std::vector<Skipped> none;
    return _data && _data->sources ? _data->sources->skipped : none;
}

std::vector<osg::Vec3d> Mesh::vertices() const {
    const core::TriangleMesh& triangles = trianglesOf(*this);
    std::vector<osg::Vec3d> points;
    points.reserve(triangles.vertices().size());
    for (const core::Vec3f& offset : triangles.vertices())
        points.push_back(toOsg(core::Vec3(triangles.origin() + offset.cast<double>())));
    return points;
}

std::array<std::uint32_t, 3> Mesh::vertexIndices(std::uint32_t triangle) const {
    return trianglesOf(*this).faceAt(Access::data(*this).indexOf(triangle));
}

std::array<osg::Vec3d, 3> Mesh::corners(std::uint32_t triangle) const {
    const core::TriangleMesh& triangles = trianglesOf(*this);
    return toOsg(core::shifted(triangles.triangleAt(Access::data(*this).indexOf(triangle)), triangles.origin()));
}

TriangleSource Mesh::source(std::uint32_t triangle) const {
    const Data& data = Access::data(*this);
    data.indexOf(triangle);
    if (!data.sources) return {{}, {}, data.originalOf(triangle)};
    const MeshSources::DrawableRange& range = data.rangeOf(triangle);
    const std::uint32_t offset = data.originalOf(triangle) - range.first;
    return {data.part(range.part), range.drawable, range.numbers.empty() ? offset : range.numbers[offset]};
}

std::size_t Mesh::treeBytes() const {
    return core::treeBytesOf(trianglesOf(*this));
}

std::size_t Mesh::totalBytes() const {
    return trianglesOf(*this).totalBytes();
}

void Mesh::setVertices(const std::vector<osg::Vec3f>& vertices) {
    const core::Workers::Use use(workersOf(*this));
    replaceVertices(_data, checkedOffsets(vertices), core::Vec3::Zero());
}

void Mesh::setDoubles(const std::vector<osg::Vec3d>& vertices) {
    const core::Workers::Use use(workersOf(*this));
    const core::TriangleMesh& triangles = trianglesOf(*this);
    std::vector<std::uint32_t> indices;
    for (std::uint32_t id = 0; id < triangles.idLimit(); ++id) {
        if (const core::LeafOrderIndex index = triangles.indexOf(core::TriangleId{id});
            index != core::kNoLeafOrderIndex)
            indices.insert(indices.end(), triangles.faceAt(index).begin(), triangles.faceAt(index).end());
    }
    const core::VertexSet set = checkedVertices(vertices, indices);
    replaceVertices(_data, set.offsets, set.origin);
}

void Mesh::removeTriangles(const std::vector<std::uint32_t>& triangles) {
    std::vector<core::TriangleId> ids;
    ids.reserve(triangles.size());
    for (const std::uint32_t triangle : triangles) {
        Access::data(*this).indexOf(triangle);
        ids.push_back(core::TriangleId{triangle});
    }
    const core::Workers::Use use(workersOf(*this));
    Data::edit(_data).triangles->removeTriangles(ids);
}

std::array<std::uint32_t, 3> Mesh::splitTriangle(std::uint32_t triangle, const osg::Vec3d& point) {
    Access::data(*this).indexOf(triangle);
    const core::Vec3f offset =
        (checkedPoint(point, "the point to split at") - trianglesOf(*this).origin()).cast<float>();
    if (!offset.allFinite()) throw Error("the point to split at is beyond a float's range");
    const std::uint32_t next = trianglesOf(*this).idLimit();
    checkTriangleCount(std::size_t{next} + 2);
    const core::Workers::Use use(workersOf(*this));
    Data& data = Data::edit(_data);
    data.splitFrom.insert(data.splitFrom.end(), 2, data.originalOf(triangle));
    data.triangles->splitTriangle(core::TriangleId{triangle}, offset);
    return {triangle, next, next + 1};
}

} // namespace osgcollide
