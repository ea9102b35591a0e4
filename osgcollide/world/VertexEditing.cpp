#include "nodevisitors/VertexArrays.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/world/WorldState.h"

#include <map>

namespace osgcollide {
namespace {

/// The leaf-order index of the triangle in its piece's mesh. Throws if the reference is stale.
core::LeafOrderIndex checkedIndex(const Object& object, const SurfaceRef& triangle) {
    const bool known =
        triangle.instance < object.body->pieces().size() &&
        (!object.follower || (triangle.drawable.valid() &&
                              object.follower->subgraph.surfaceOf(triangle.instance).drawable() == triangle.drawable));
    const core::LeafOrderIndex index =
        known ? object.body->pieces()[triangle.instance].mesh->indexOf(core::TriangleId{triangle.triangle})
              : core::kNoLeafOrderIndex;
    if (index == core::kNoLeafOrderIndex)
        throw Error("triangle " + std::to_string(triangle.triangle) + " is no longer in " + object.label());
    return index;
}

/// New positions, gathered and checked before any is written.
class VertexEdits {
public:
    explicit VertexEdits(const std::function<osg::Vec3d(const osg::Vec3d&)>& move) : _move(move) {}

    void add(const Object& object, const SurfaceRef& triangle) {
        const core::LeafOrderIndex index = checkedIndex(object, triangle);
        if (&object != _piece.object || triangle.instance != _piece.index) enter(object, triangle);

        if (!_piece.array) {
            const core::TriangleMesh& mesh = trianglesOf(object.mesh);
            for (const std::uint32_t vertex : object.mesh.vertexIndices(triangle.triangle)) {
                if (_piece.positions->isNew(vertex))
                    plan(vertex, mesh.origin() + mesh.vertices()[vertex].cast<double>());
            }
            return;
        }
        for (const std::uint32_t vertex : object.body->pieces()[triangle.instance].mesh->faceAt(index)) {
            if (_piece.positions->isNew(vertex)) plan(vertex, graph::readPosition(*_piece.array, vertex));
        }
    }

    void apply(ObjectTable& objects) {
        for (const auto& [array, positions] : _ofArrays) {
            for (const auto& [vertex, position] : positions.moved) graph::writePosition(*array, vertex, position);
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
            for (const auto& [vertex, position] : positions.moved)
                vertices[vertex] = floats ? osg::Vec3d(osg::Vec3f(toOsg(position))) : toOsg(position);
            Mesh edited = std::move(object.mesh);
            edited.setVertices(vertices);
            objects.setMesh(object, std::move(edited));
        }
    }

private:
    struct Positions {
        std::vector<std::pair<std::uint32_t, core::Vec3>> moved;
        std::vector<bool> seen;

        bool isNew(std::uint32_t vertex) {
            if (vertex >= seen.size()) seen.resize(2 * std::size_t{vertex} + 1);
            const bool before = seen[vertex];
            seen[vertex] = true;
            return !before;
        }
    };

    /// That of the last triangle, and likely of the next.
    struct CurrentPiece {
        const Object* object = nullptr;
        std::uint32_t index = 0;
        core::Affine pose;
        core::Mat3 undo = core::Mat3::Identity();
        osg::Array* array = nullptr; ///< Null for an object that was added as a Mesh.
        Positions* positions = nullptr;
    };

    void enter(const Object& object, const SurfaceRef& triangle) {
        const core::Affine pose = object.piecePose(triangle.instance);
        _piece = {&object, triangle.instance, pose, pose.linear.inverse()};
        if (!object.follower) {
            _piece.positions = &_ofMeshes[object.id];
            return;
        }

        osg::Geometry* geometry = triangle.drawable->asGeometry();
        _piece.array = geometry ? graph::positionsOf(*geometry) : nullptr;
        const core::TriangleMesh& mesh = *object.body->pieces()[triangle.instance].mesh;
        if (!_piece.array || !graph::isWritable(*_piece.array) ||
            _piece.array->getNumElements() != mesh.vertices().size()) {
            throw Error("part '" + triangle.part.path() + "' of " + object.label() +
                        " has no array of 3D floats or doubles to write to, or its array has been resized");
        }
        _followers.push_back(object.id);
        _geometries.push_back(geometry);
        _piece.positions = &_ofArrays[_piece.array];
    }

    template <class Item>
    static const std::vector<Item>& distinct(std::vector<Item>& items) {
        std::sort(items.begin(), items.end(), std::less<>());
        items.erase(std::unique(items.begin(), items.end()), items.end());
        return items;
    }

    /// The move is applied as a difference, so a vertex that is not moved keeps its bits.
    void plan(std::uint32_t vertex, const core::Vec3& local) const {
        const core::Vec3 before = _piece.pose(local);
        const core::Vec3 after = local + _piece.undo * (checkedPoint(_move(toOsg(before)), "a moved vertex") - before);
        if (!after.cast<float>().allFinite()) throw Error("a moved vertex is beyond a float's range");
        _piece.positions->moved.emplace_back(vertex, after);
    }

    const std::function<osg::Vec3d(const osg::Vec3d&)>& _move;
    CurrentPiece _piece;
    std::map<osg::Array*, Positions> _ofArrays;
    std::map<ObjectId, Positions> _ofMeshes;
    std::vector<osg::Geometry*> _geometries;
    std::vector<ObjectId> _followers;
};

} // namespace

std::array<osg::Vec3d, 3> World::corners(const SurfaceRef& triangle) const {
    const Object& object = _state->objects.at(triangle.object);
    const core::LeafOrderIndex index = checkedIndex(object, triangle);
    const core::TriangleMesh& mesh = *object.body->pieces()[triangle.instance].mesh;
    return toOsg(mesh.vertexPose(object.piecePose(triangle.instance))(mesh.triangleAt(index)));
}

void World::moveVertices(const std::vector<SurfaceRef>& triangles,
                         const std::function<osg::Vec3d(const osg::Vec3d&)>& move) {
    const core::Workers::Use use(_state->workers);
    VertexEdits edits(move);
    for (const SurfaceRef& triangle : triangles) edits.add(_state->objects.at(triangle.object), triangle);
    edits.apply(_state->objects);
}

} // namespace osgcollide
