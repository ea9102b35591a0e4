#include "osgcollide/Mesh.h"

#include "core/mesh/MeshMerger.h"
#include "nodevisitors/Snapshot.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {
namespace {

core::VertexSet checkedVertices(core::VertexSet set) {
    if (set.allFinite()) return set;
    const auto bad = std::find_if(set.offsets.begin(), set.offsets.end(),
                                  [](const core::Vec3f& vertex) { return !vertex.allFinite(); });
    throw Error("vertex " + std::to_string(bad - set.offsets.begin()) +
                " is not finite: it is NaN, infinite or beyond a float's range");
}

core::VertexSet checkedVertices(const std::vector<osg::Vec3f>& vertices) {
    core::VertexSet set;
    set.offsets.reserve(vertices.size() + 1);
    set.offsets.resize(vertices.size());
    std::transform(vertices.begin(), vertices.end(), set.offsets.begin(),
                   [](const osg::Vec3f& v) { return core::Vec3f(v.ptr()); });
    return checkedVertices(std::move(set));
}

core::VertexSet checkedVertices(const std::vector<osg::Vec3d>& vertices) {
    std::vector<core::Vec3> points(vertices.size());
    std::transform(vertices.begin(), vertices.end(), points.begin(), [](const osg::Vec3d& v) { return toCore(v); });
    return checkedVertices(core::VertexSet::fromDoubles(points));
}

void checkTriangleCount(std::size_t count) {
    if (count > core::kMostTriangles)
        throw Error("a mesh may have " + std::to_string(core::kMostTriangles) + " triangles, not " +
                    std::to_string(count));
}

core::TriangleMesh checkedMesh(core::VertexSet vertices, const std::vector<std::uint32_t>& indices) {
    if (indices.size() % 3 != 0)
        throw Error("the number of indices, " + std::to_string(indices.size()) + ", is not a multiple of 3");
    checkTriangleCount(indices.size() / 3);
    std::vector<core::Face> faces(indices.size() / 3);
    for (std::size_t at = 0; at < indices.size(); ++at) {
        if (indices[at] >= vertices.offsets.size()) {
            throw Error("triangle " + std::to_string(at / 3) + " has the index " + std::to_string(indices[at]) +
                        ", which is out of range for " + std::to_string(vertices.offsets.size()) + " vertices");
        }
        faces[at / 3][at % 3] = indices[at];
    }
    return {std::move(vertices), faces};
}

void replaceVertices(std::shared_ptr<Access::MeshData>& data, const core::VertexSet& vertices) {
    const std::size_t count = data ? data->triangles->vertices().size() : 0;
    if (vertices.offsets.size() != count) {
        throw Error("the vertex count cannot change: the mesh has " + std::to_string(count) + " vertices, but " +
                    std::to_string(vertices.offsets.size()) + " were given");
    }
    Access::MeshData::edit(data).triangles->setVertices(vertices.offsets, vertices.origin);
}

} // namespace

Mesh::Mesh() = default;

Mesh Mesh::fromTriangles(const std::vector<osg::Vec3f>& vertices, const std::vector<std::uint32_t>& indices) {
    Mesh mesh;
    *Data::edit(mesh._data).triangles = checkedMesh(checkedVertices(vertices), indices);
    return mesh;
}

Mesh Mesh::fromDoubles(const std::vector<osg::Vec3d>& vertices, const std::vector<std::uint32_t>& indices) {
    Mesh mesh;
    *Data::edit(mesh._data).triangles = checkedMesh(checkedVertices(vertices), indices);
    return mesh;
}

Mesh Mesh::fromNode(const osg::Node& node, const MeshOptions& options) {
    // OSG's visitors take no const nodes.
    graph::Snapshot snapshot =
        graph::Snapshot::of(const_cast<osg::Node&>(node), {options.nodeMask, options.excludedNames});
    if (snapshot.drawables.empty()) throw Error(noTrianglesMessage(node, snapshot.skipped));
    MeshSources sources{{}, std::move(snapshot.parts), toPublic(snapshot.skipped)};
    core::MeshMerger merger;
    for (const auto& [drawable, part, pose, triangles] : snapshot.drawables) {
        checkTriangleCount(merger.faces().size() + triangles->faces.size());
        const bool hasGaps = triangles->numbers.back() + 1 != triangles->numbers.size();
        sources.runs.push_back({static_cast<std::uint32_t>(merger.faces().size()), part, drawable,
                                hasGaps ? triangles->numbers : std::vector<std::uint32_t>()});
        merger.append(triangles->vertices.offsets, triangles->faces,
                      pose * core::Affine::shift(triangles->vertices.origin));
    }
    Mesh mesh;
    Data& data = Data::edit(mesh._data);
    *data.triangles = core::TriangleMesh(checkedVertices(merger.vertices()), merger.faces());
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
    return trianglesOf(*this).faces()[Access::data(*this).placeOf(triangle)];
}

std::array<osg::Vec3d, 3> Mesh::corners(std::uint32_t triangle) const {
    const core::TriangleMesh& triangles = trianglesOf(*this);
    return toOsg(core::shifted(triangles.triangleAt(Access::data(*this).placeOf(triangle)), triangles.origin()));
}

TriangleSource Mesh::source(std::uint32_t triangle) const {
    const Data& data = Access::data(*this);
    data.placeOf(triangle);
    if (!data.sources) return {{}, {}, data.originalOf(triangle)};
    const MeshSources::Run& run = data.runOf(triangle);
    const std::uint32_t offset = data.originalOf(triangle) - run.first;
    return {data.part(run.part), run.drawable, run.numbers.empty() ? offset : run.numbers[offset]};
}

std::size_t Mesh::treeBytes() const {
    return trianglesOf(*this).treeBytes();
}

std::size_t Mesh::totalBytes() const {
    return trianglesOf(*this).totalBytes();
}

void Mesh::setVertices(const std::vector<osg::Vec3f>& vertices) {
    replaceVertices(_data, checkedVertices(vertices));
}

void Mesh::setDoubles(const std::vector<osg::Vec3d>& vertices) {
    replaceVertices(_data, checkedVertices(vertices));
}

void Mesh::removeTriangles(const std::vector<std::uint32_t>& triangles) {
    for (const std::uint32_t triangle : triangles) Access::data(*this).placeOf(triangle);
    Data::edit(_data).triangles->removeTriangles(triangles);
}

std::array<std::uint32_t, 3> Mesh::splitTriangle(std::uint32_t triangle, const osg::Vec3d& point) {
    Access::data(*this).placeOf(triangle);
    const core::Vec3f offset =
        (checkedPoint(point, "the point to split at") - trianglesOf(*this).origin()).cast<float>();
    if (!offset.allFinite()) throw Error("the point to split at is beyond a float's range");
    const std::uint32_t next = trianglesOf(*this).numberLimit();
    checkTriangleCount(std::size_t{next} + 2);
    Data& data = Data::edit(_data);
    data.splitFrom.insert(data.splitFrom.end(), 2, data.originalOf(triangle));
    data.triangles->splitTriangle(triangle, offset);
    return {triangle, next, next + 1};
}

} // namespace osgcollide
