#include "nodevisitors/DrawableBvh.h"

#include "core/queries/Dispatch.h"
#include "nodevisitors/VertexArrays.h"

#include <cstring>

namespace osgcollide::graph {

DrawableBvh::DrawableBvh(osg::Drawable& drawable, const PrimitiveRestart& restart, core::LayoutKind layout)
    : _drawable(&drawable), _restart(restart), _layout(layout) {
    refresh(true);
}

bool DrawableBvh::HeldStamp::renew(const DataStamp& now) {
    if (stamp == now) return false;
    stamp = now;
    data = now.data;
    return true;
}

bool DrawableBvh::restampPrimitives(const osg::Geometry& geometry) {
    const osg::Geometry::PrimitiveSetList& sets = geometry.getPrimitiveSetList();
    bool changed = sets.size() != _primitives.size();
    _primitives.resize(sets.size());
    for (std::size_t index = 0; index < sets.size(); ++index)
        changed = _primitives[index].renew(DataStamp::of(sets[index].get())) || changed;
    return changed;
}

/// A skin dirties its array in every frame, moving or not.
bool DrawableBvh::setVertices(const core::VertexSet& vertices) {
    const std::span<const core::Vec3f> known = _mesh->vertices();
    if (known.empty() || (vertices.origin == _mesh->origin() &&
                          std::memcmp(known.data(), vertices.offsets.data(), known.size_bytes()) == 0))
        return false;
    _mesh->setVertices(vertices.offsets, vertices.origin);
    return true;
}

bool DrawableBvh::hasFacesOf(const DrawableTriangles& triangles) const {
    if (triangles.faces.size() != _mesh->size() || triangles.vertices.offsets.size() != _mesh->vertices().size())
        return false;
    for (std::size_t index = 0; index < triangles.faces.size(); ++index) {
        const core::LeafOrderIndex stored = _mesh->indexOf(core::TriangleId{triangles.numbers[index]});
        if (stored == core::kNoLeafOrderIndex || _mesh->faceAt(stored) != triangles.faces[index]) return false;
    }
    return true;
}

bool DrawableBvh::reread(osg::Drawable& drawable) {
    DrawableTriangles triangles = DrawableTriangles::of(drawable, _restart);
    if (triangles.omitted != _omitted) ++_listingRevision;
    _omitted = triangles.omitted;
    _facesDependOnPositions = triangles.facesDependOnPositions;
    if (hasFacesOf(triangles)) return setVertices(triangles.vertices);
    std::vector<core::TriangleId> ids(triangles.numbers.size());
    std::transform(triangles.numbers.begin(), triangles.numbers.end(), ids.begin(),
                   [](std::uint32_t number) { return core::TriangleId{number}; });
    _mesh = std::make_shared<core::TriangleMesh>(
        core::makeMesh(std::move(triangles.vertices), triangles.faces, ids, _layout));
    ++_listingRevision;
    return true;
}

bool DrawableBvh::refresh(bool evenIfClean) {
    osg::Drawable* drawable = _drawable.get();
    if (!drawable) return false;
    osg::Geometry* geometry = geometryOf(*drawable);
    const bool positionsChanged = geometry && _positions.renew(DataStamp::of(positionsOf(*geometry)));
    const bool primitivesChanged = geometry && restampPrimitives(*geometry);
    if (!evenIfClean && !positionsChanged && !primitivesChanged) return false;

    std::optional<core::VertexSet> moved;
    if (!evenIfClean && !primitivesChanged && !_facesDependOnPositions && positionsOf(*geometry))
        moved = readPositions(*positionsOf(*geometry), *geometry);
    const bool onlyMoved = moved && moved->offsets.size() == _mesh->vertices().size() && moved->allFinite();
    const bool changed = onlyMoved ? setVertices(*moved) : reread(*drawable);
    _revision += changed ? 1 : 0;
    return changed;
}

std::shared_ptr<DrawableBvh> DrawableBvhCache::find(const Key& key) {
    const std::scoped_lock lock(_mutex);
    const auto known = _bvhs.find(key);
    std::shared_ptr<DrawableBvh> bvh = known == _bvhs.end() ? nullptr : known->second.lock();
    return bvh && bvh->drawable().get() == std::get<0>(key) ? bvh : nullptr;
}

void DrawableBvhCache::insert(const Key& key, const std::shared_ptr<DrawableBvh>& bvh) {
    const std::scoped_lock lock(_mutex);
    if (_bvhs.size() > 2 * _sizeAfterTidying + 64) {
        std::erase_if(_bvhs, [](const auto& entry) { return entry.second.expired(); });
        _sizeAfterTidying = _bvhs.size();
    }
    _bvhs[key] = bvh;
}

std::shared_ptr<DrawableBvh> DrawableBvhCache::get(osg::Drawable& drawable, const PrimitiveRestart& restart,
                                                   core::LayoutKind layout) {
    const Key key{&drawable, restart, layout};
    std::shared_ptr<DrawableBvh> bvh = find(key);
    if (!bvh) insert(key, bvh = std::make_shared<DrawableBvh>(drawable, restart, layout));
    return bvh;
}

void DrawableBvhCache::prepare(osg::Drawable& drawable, const PrimitiveRestart& restart, core::LayoutKind layout) {
    const Key key{&drawable, restart, layout};
    if (find(key)) return;
    const auto bvh = std::make_shared<DrawableBvh>(drawable, restart, layout);
    // A mesh makes its slabs once it has been asked often enough, which would be in the middle of some frame.
    const core::TriangleMesh& mesh = *bvh->mesh();
    while (!mesh.empty() && !mesh.detail(mesh.size())) {
    }
    insert(key, bvh);
    const std::scoped_lock lock(_preparedMutex);
    _prepared.push_back(bvh);
}

void DrawableBvhCache::dropUnwanted() {
    const std::scoped_lock lock(_preparedMutex);
    std::erase_if(_prepared, [](const auto& bvh) { return !bvh->drawable().valid(); });
}

} // namespace osgcollide::graph
