#include "nodevisitors/DrawableBvh.h"

#include "core/queries/Dispatch.h"
#include "nodevisitors/VertexArrays.h"

#include <cstring>

namespace osgcollide::graph {
namespace {

/// setMode, setFirst and setCount do not move the modified count.
std::array<unsigned, 5> stateOf(const osg::PrimitiveSet* set) {
    if (!set) return {};
    int first = 0;
    if (set->getType() == osg::PrimitiveSet::DrawArraysPrimitiveType)
        first = static_cast<const osg::DrawArrays*>(set)->getFirst();
    if (set->getType() == osg::PrimitiveSet::DrawArrayLengthsPrimitiveType)
        first = static_cast<const osg::DrawArrayLengths*>(set)->getFirst();
    const bool indirect = set->getType() >= osg::PrimitiveSet::DrawArraysIndirectPrimitiveType;
    return {set->getModifiedCount(), set->getMode(), indirect ? 0 : set->getNumIndices(), static_cast<unsigned>(first),
            static_cast<unsigned>(set->getNumInstances())};
}

} // namespace

DrawableBvh::DrawableBvh(osg::Drawable& drawable, const PrimitiveRestart& restart, core::LayoutKind layout)
    : _drawable(&drawable), _restart(restart), _layout(layout) {
    refresh(true);
}

bool DrawableBvh::restampPositions(osg::Geometry& geometry) {
    const osg::Array* array = positionsOf(geometry);
    const std::array<unsigned, 5> state{array ? array->getModifiedCount() : 0, array ? array->getNumElements() : 0};
    if (_positions.matches(array, state)) return false;
    _positions = {array, state};
    return true;
}

bool DrawableBvh::restampPrimitives(const osg::Geometry& geometry) {
    const osg::Geometry::PrimitiveSetList& sets = geometry.getPrimitiveSetList();
    bool changed = sets.size() != _primitives.size();
    _primitives.resize(sets.size());
    for (std::size_t index = 0; index < sets.size(); ++index) {
        const std::array<unsigned, 5> state = stateOf(sets[index].get());
        if (_primitives[index].matches(sets[index].get(), state)) continue;
        _primitives[index] = {sets[index], state};
        changed = true;
    }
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
    if (triangles.omitted != _omitted || triangles.faces.empty() != _mesh->empty()) ++_omissionRevision;
    _omitted = triangles.omitted;
    _facesDependOnPositions = triangles.facesDependOnPositions;
    if (hasFacesOf(triangles)) return setVertices(triangles.vertices);
    std::vector<core::TriangleId> ids(triangles.numbers.size());
    std::transform(triangles.numbers.begin(), triangles.numbers.end(), ids.begin(),
                   [](std::uint32_t number) { return core::TriangleId{number}; });
    *_mesh = core::makeMesh(std::move(triangles.vertices), triangles.faces, ids, _layout);
    return true;
}

bool DrawableBvh::refresh(bool evenIfClean) {
    osg::Drawable* drawable = _drawable.get();
    if (!drawable) return false;
    osg::Geometry* geometry = geometryOf(*drawable);
    const bool positionsChanged = geometry && restampPositions(*geometry);
    const bool primitivesChanged = geometry && restampPrimitives(*geometry);
    if (!evenIfClean && !positionsChanged && !primitivesChanged) return false;

    std::optional<core::VertexSet> moved;
    if (!evenIfClean && !primitivesChanged && !_facesDependOnPositions && positionsOf(*geometry))
        moved = readPositions(*positionsOf(*geometry));
    const bool onlyMoved = moved && moved->offsets.size() == _mesh->vertices().size() && moved->allFinite();
    const bool changed = onlyMoved ? setVertices(*moved) : reread(*drawable);
    _revision += changed ? 1 : 0;
    return changed;
}

std::shared_ptr<DrawableBvh> DrawableBvhCache::get(osg::Drawable& drawable, const PrimitiveRestart& restart,
                                                   core::LayoutKind layout) {
    if (_bvhs.size() > 2 * _sizeAfterTidying + 64) {
        std::erase_if(_bvhs, [](const auto& entry) { return entry.second.expired(); });
        _sizeAfterTidying = _bvhs.size();
    }
    std::weak_ptr<DrawableBvh>& entry = _bvhs[{&drawable, restart, layout}];
    std::shared_ptr<DrawableBvh> bvh = entry.lock();
    if (!bvh || bvh->drawable().get() != &drawable)
        entry = bvh = std::make_shared<DrawableBvh>(drawable, restart, layout);
    return bvh;
}

} // namespace osgcollide::graph
