#include "nodevisitors/VertexArrays.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/world/WorldState.h"

#include <map>

namespace osgcollide {
namespace {

/// The place of the triangle in its piece's mesh. Throws if the reference is stale.
std::uint32_t checkedPlace(const Object& object, const SurfaceRef& triangle) {
    const bool known =
        triangle.instance < object.body->pieces().size() &&
        (!object.follower || (triangle.drawable.valid() &&
                              object.follower->subgraph.surfaceOf(triangle.instance).drawable() == triangle.drawable));
    const std::uint32_t place =
        known ? object.body->pieces()[triangle.instance].mesh->placeOf(triangle.triangle) : core::kNoIndex;
    if (place == core::kNoIndex)
        throw Error("triangle " + std::to_string(triangle.triangle) + " is no longer in " + object.label());
    return place;
}

/// New positions, gathered and checked before any is written.
class VertexEdits {
public:
    explicit VertexEdits(const std::function<osg::Vec3d(const osg::Vec3d&)>& move) : _move(move) {}

    void add(const Object& object, const SurfaceRef& triangle) {
        const std::uint32_t place = checkedPlace(object, triangle);
        const core::Affine pose = object.piecePose(triangle.instance);
        if (!object.follower) {
            const core::TriangleMesh& mesh = trianglesOf(object.mesh);
            for (const std::uint32_t vertex : object.mesh.vertexIndices(triangle.triangle)) {
                plan(_ofMeshes[object.id], vertex, mesh.origin() + mesh.vertices()[vertex].cast<double>(), pose);
            }
            return;
        }
        osg::Geometry* geometry = triangle.drawable->asGeometry();
        const osg::Array* array = geometry ? graph::positionsOf(*geometry) : nullptr;
        const core::TriangleMesh& mesh = *object.body->pieces()[triangle.instance].mesh;
        if (!array || !graph::isWritable(*array) || array->getNumElements() != mesh.vertices().size()) {
            throw Error("part '" + triangle.part.path() + "' of " + object.label() +
                        " has no array of 3D floats or doubles to write to, or its array has been resized");
        }
        _followers.push_back(object.id);
        _geometries.push_back(geometry);
        for (const std::uint32_t vertex : mesh.faces()[place])
            plan(_ofArrays[graph::positionsOf(*geometry)], vertex, graph::readPosition(*array, vertex), pose);
    }

    void apply(ObjectTable& objects) {
        for (const auto& [array, positions] : _ofArrays) {
            for (const auto& [vertex, position] : positions) graph::writePosition(*array, vertex, position);
            array->dirty();
        }
        for (osg::Geometry* geometry : distinct(_geometries)) {
            geometry->dirtyGLObjects();
            geometry->dirtyBound();
        }
        for (const ObjectId id : distinct(_followers)) objects.refresh(objects.at(id), false);
        for (const auto& [id, positions] : _ofMeshes) {
            Object& object = objects.at(id);
            std::vector<osg::Vec3d> vertices = object.mesh.vertices();
            const bool floats = trianglesOf(object.mesh).origin().isZero(0);
            for (const auto& [vertex, position] : positions)
                vertices[vertex] = floats ? osg::Vec3d(osg::Vec3f(toOsg(position))) : toOsg(position);
            Mesh edited = std::move(object.mesh);
            edited.setVertices(vertices);
            objects.setMesh(object, std::move(edited));
        }
    }

private:
    using Positions = std::map<std::uint32_t, core::Vec3>;

    template <class Item>
    static const std::vector<Item>& distinct(std::vector<Item>& items) {
        std::sort(items.begin(), items.end(), std::less<>());
        items.erase(std::unique(items.begin(), items.end()), items.end());
        return items;
    }

    /// The move is applied as a difference, so a vertex that is not moved keeps its bits.
    void plan(Positions& positions, std::uint32_t vertex, const core::Vec3& local, const core::Affine& pose) const {
        if (positions.contains(vertex)) return;
        const core::Vec3 before = pose(local);
        const core::Vec3 after =
            local + pose.linear.inverse() * (checkedPoint(_move(toOsg(before)), "a moved vertex") - before);
        if (!after.cast<float>().allFinite()) throw Error("a moved vertex is beyond a float's range");
        positions.emplace(vertex, after);
    }

    const std::function<osg::Vec3d(const osg::Vec3d&)>& _move;
    std::map<osg::Array*, Positions> _ofArrays;
    std::map<ObjectId, Positions> _ofMeshes;
    std::vector<osg::Geometry*> _geometries;
    std::vector<ObjectId> _followers;
};

} // namespace

std::array<osg::Vec3d, 3> World::corners(const SurfaceRef& triangle) const {
    const Object& object = _state->objects.at(triangle.object);
    const std::uint32_t place = checkedPlace(object, triangle);
    const core::TriangleMesh& mesh = *object.body->pieces()[triangle.instance].mesh;
    return toOsg(mesh.vertexPose(object.piecePose(triangle.instance))(mesh.triangleAt(place)));
}

void World::moveVertices(const std::vector<SurfaceRef>& triangles,
                         const std::function<osg::Vec3d(const osg::Vec3d&)>& move) {
    VertexEdits edits(move);
    for (const SurfaceRef& triangle : triangles) edits.add(_state->objects.at(triangle.object), triangle);
    edits.apply(_state->objects);
}

} // namespace osgcollide
