#include "nodevisitors/VertexArrays.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/world/WorldState.h"

#include <map>
#include <set>

namespace osgcollide {
namespace {

/// The leaf-order index of the triangle in its piece's mesh. Throws if the reference is stale.
core::LeafOrderIndex checkedIndex(const ObjectTable& objects, const SurfaceRef& triangle) {
    const Object& object = objects.at(triangle.object);
    const std::span<const core::Piece> pieces = objects.scene()[object.id.index].body->pieces();
    const bool known =
        triangle.instance < pieces.size() &&
        (!object.binding || (triangle.drawable.valid() &&
                             object.binding->subgraph.bvhOf(triangle.instance).drawable() == triangle.drawable));
    const core::LeafOrderIndex index =
        known ? pieces[triangle.instance].mesh->indexOf(core::TriangleId{triangle.triangle}) : core::kNoLeafOrderIndex;
    if (index == core::kNoLeafOrderIndex)
        throw Error("triangle " + std::to_string(triangle.triangle) + " is no longer in " + object.label());
    return index;
}

/// The array that the drawable's positions can be written to; null if there is none, or if the drawable is gone.
osg::ref_ptr<osg::Array> writablePositionsOf(const osg::observer_ptr<osg::Drawable>& drawable) {
    const graph::NodePin pin(drawable);
    osg::Geometry* geometry = pin.get() ? pin.get()->asGeometry() : nullptr;
    osg::Array* array = geometry ? graph::positionsOf(*geometry) : nullptr;
    return array && graph::isWritable(*array) ? array : nullptr;
}

/// Moves vertices in four passes: gather, move, check and write.
///
/// The user's function runs only in the second pass, and may do anything to the world or the graph. So no pointer into
/// either is kept over that pass, and the third makes sure that all that was gathered is still there. Only the last
/// pass writes, so an error leaves everything as it was.
class VertexEdits {
public:
    explicit VertexEdits(ObjectTable& objects) : _objects(objects) {}

    void gather(const SurfaceRef& triangle) {
        const core::LeafOrderIndex index = checkedIndex(_objects, triangle);
        if (_pieces.empty() || _pieces.back().object != triangle.object || _pieces.back().index != triangle.instance)
            enter(triangle);
        const PieceEdit& piece = _pieces.back();
        const auto note = [&](std::uint32_t vertex, const core::Vec3& local) {
            piece.target->seen[vertex] = true;
            _vertices.push_back({_pieces.size() - 1, vertex, local});
        };

        if (!piece.target->array) {
            const Mesh& mesh = _objects[triangle.object.index].mesh;
            const core::TriangleMesh& whole = trianglesOf(mesh);
            for (const std::uint32_t vertex : mesh.vertexIndices(triangle.triangle)) {
                if (!piece.target->seen[vertex]) note(vertex, whole.origin() + whole.vertices()[vertex].cast<double>());
            }
            return;
        }
        for (const std::uint32_t vertex : meshOf(triangle).faceAt(index)) {
            if (!piece.target->seen[vertex]) note(vertex, graph::readPosition(*piece.target->array, vertex));
        }
    }

    /// The move is applied as a difference, so a vertex that is not moved keeps its bits.
    void move(const std::function<osg::Vec3d(const osg::Vec3d&)>& where) {
        for (const Vertex& vertex : _vertices) {
            const PieceEdit& piece = _pieces[vertex.piece];
            const core::Vec3 before = piece.pose(vertex.local);
            const core::Vec3 after =
                vertex.local + piece.undo * (checkedPoint(where(toOsg(before)), "a moved vertex") - before);
            if (!after.cast<float>().allFinite()) throw Error("a moved vertex is beyond a float's range");
            piece.target->moved.emplace_back(vertex.index, after);
        }
    }

    void check() const {
        for (const PieceEdit& piece : _pieces) {
            const Object& object = _objects.at(piece.object);
            const Target& target = *piece.target;
            const bool same = target.array ? writablePositionsOf(piece.drawable) == target.array &&
                                                 target.array->getNumElements() == target.seen.size()
                                           : &Access::data(object.mesh) == &Access::data(target.mesh);
            if (!same) throw Error(object.label() + " has changed while its vertices were being moved");
        }
    }

    void write() {
        for (const auto& [array, target] : _ofArrays) {
            for (const auto& [vertex, position] : target.moved) graph::writePosition(*array, vertex, position);
            array->dirty();
        }
        std::set<ObjectId> bound;
        for (const PieceEdit& piece : _pieces) {
            const graph::NodePin drawable(piece.drawable);
            if (!drawable.get()) continue;
            bound.insert(piece.object);
            drawable.get()->asDrawable()->dirtyGLObjects();
            const graph::ParentsLock lock; // a shared drawable may have a parent in a tile that is being deleted
            drawable.get()->dirtyBound();
        }
        for (const ObjectId id : bound) _objects.refresh(_objects.at(id), false);
        for (auto& [id, target] : _ofMeshes) writeMesh(_objects.at(id), target);
    }

private:
    /// A drawable's array of positions, or the mesh of an object that was placed by hand.
    struct Target {
        osg::ref_ptr<osg::Array> array;
        Mesh mesh;
        std::vector<bool> seen; ///< For each vertex.
        std::vector<std::pair<std::uint32_t, core::Vec3>> moved;
    };

    /// The piece of one or more consecutive triangles.
    struct PieceEdit {
        ObjectId object;
        std::uint32_t index;
        core::Affine pose;
        core::Mat3 undo;
        Target* target = nullptr;
        osg::observer_ptr<osg::Drawable> drawable = {}; ///< Null for an object that was placed by hand.
    };

    struct Vertex {
        std::size_t piece; ///< In `_pieces`.
        std::uint32_t index;
        core::Vec3 local;
    };

    const core::TriangleMesh& meshOf(const SurfaceRef& triangle) const {
        return *_objects.scene()[triangle.object.index].body->pieces()[triangle.instance].mesh;
    }

    void enter(const SurfaceRef& triangle) {
        const Object& object = _objects[triangle.object.index];
        const core::Affine pose = _objects.scene()[object.id.index].piecePose(triangle.instance);
        PieceEdit& piece = _pieces.emplace_back(PieceEdit{object.id, triangle.instance, pose, pose.linear.inverse()});
        if (!object.binding) {
            piece.target = &_ofMeshes[object.id];
            piece.target->mesh = object.mesh;
            piece.target->seen.resize(trianglesOf(object.mesh).vertices().size());
            return;
        }

        piece.drawable = triangle.drawable;
        const osg::ref_ptr<osg::Array> array = writablePositionsOf(piece.drawable);
        if (!array || array->getNumElements() != meshOf(triangle).vertices().size()) {
            throw Error("part '" + triangle.part.path() + "' of " + object.label() +
                        " has no array of 3D floats or doubles to write to, or its array has been resized");
        }
        piece.target = &_ofArrays[array.get()];
        piece.target->array = array;
        piece.target->seen.resize(array->getNumElements());
    }

    /// Our own copy of the mesh is dropped first, so that a mesh that nobody shares is edited in place.
    void writeMesh(Object& object, Target& target) {
        target.mesh = Mesh();
        std::vector<osg::Vec3d> vertices = object.mesh.vertices();
        const bool floats = trianglesOf(object.mesh).origin().isZero(0);
        for (const auto& [vertex, position] : target.moved)
            vertices[vertex] = floats ? osg::Vec3d(osg::Vec3f(toOsg(position))) : toOsg(position);
        Mesh edited = std::move(object.mesh);
        edited.setVertices(vertices);
        _objects.setMesh(object, std::move(edited));
    }

    ObjectTable& _objects;
    std::map<osg::Array*, Target> _ofArrays;
    std::map<ObjectId, Target> _ofMeshes;
    std::vector<PieceEdit> _pieces;
    std::vector<Vertex> _vertices;
};

} // namespace

std::array<osg::Vec3d, 3> World::corners(const SurfaceRef& triangle) const {
    const core::LeafOrderIndex index = checkedIndex(_state->objects, triangle);
    const core::PlacedBody& placed = _state->objects.bodyAt(triangle.object);
    const core::TriangleMesh& mesh = *placed.body->pieces()[triangle.instance].mesh;
    return toOsg(mesh.vertexPose(placed.piecePose(triangle.instance))(mesh.triangleAt(index)));
}

void World::moveVertices(const std::vector<SurfaceRef>& triangles,
                         const std::function<osg::Vec3d(const osg::Vec3d&)>& move) {
    osg::ref_ptr<World> kept; // in case `move` releases the world
    osg::observer_ptr<World>(this).lock(kept);
    const core::Workers::Use use(_state->workers);
    VertexEdits edits(_state->objects);
    for (const SurfaceRef& triangle : triangles) edits.gather(triangle);
    edits.move(move);
    edits.check();
    edits.write();
}

} // namespace osgcollide
