#include "osgcollide/world/ObjectTable.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"

namespace osgcollide {

const Object& ObjectTable::at(ObjectId id) const {
    if (has(id)) return _objects[id.index];
    if (!id) throw Error("the object id is null");
    throw Error("the id of object " + std::to_string(id.index) +
                " is stale: the object has been removed, or is not of this world");
}

Object& ObjectTable::create(const ObjectOptions& options) {
    if (_free.empty()) {
        _free.push_back(static_cast<std::uint32_t>(_objects.size()));
        _objects.emplace_back().id.index = _free.back();
    }
    Object& object = _objects[_free.back()];
    _free.pop_back();
    object.id.generation = std::max(object.id.generation + 1, 1U);
    object.alive = true;
    object.options = options;
    _continuousCount += options.continuous ? 1 : 0;
    return object;
}

ObjectId ObjectTable::add(const osg::NodePath& path, bool followsMoves, const ObjectOptions& options,
                          bool ownPartOnly) {
    osg::Node& node = *path.back();
    auto follower = std::make_unique<Follower>(
        Follower{graph::Ancestry(path, followsMoves),
                 graph::Subgraph({options.mesh.nodeMask, options.mesh.excludedNames, ownPartOnly},
                                 checkedLayout(options.mesh.tree))});
    follower->ancestry.refresh(options.mesh.nodeMask, _root.get());
    follower->subgraph.refresh(node, _tracking, false, [&] { return follower->ancestry.restartAbove(); });
    catchUpInstances();
    if (follower->subgraph.body().pieces().empty() && !follower->subgraph.mayGrow())
        throw Error(noTrianglesMessage(node, follower->subgraph.skipped()));

    ObjectOptions named = options; // `options` may be another object's, which creating this one can move
    if (named.name.empty()) named.name = node.getName();
    Object& object = create(named);
    object.follower = std::move(follower);
    object.body = &object.follower->subgraph.body();
    object.pose = object.follower->ancestry.pose();
    if (object.isWatched()) _watched.push_back(object.id.index);
    noteChange(object);
    return object.id;
}

ObjectId ObjectTable::add(const Mesh& mesh, const core::Affine& pose, const ObjectOptions& options) {
    Object& object = create(ObjectOptions(options));
    object.pose = pose;
    setMesh(object, mesh);
    return object.id;
}

void ObjectTable::remove(Object& object) {
    while (!object.ignored.empty()) setIgnored(object, at(object.ignored.back()), false);
    _continuousCount -= object.options.continuous ? 1 : 0;
    _watchedIsStale = _watchedIsStale || object.isWatched();
    ++_revision;
    _broadPhase.set(object.id.index, core::Box());
    _free.push_back(object.id.index);
    object = Object{.id = object.id, .changed = object.changed};
}

void ObjectTable::setOptions(Object& object, const ObjectOptions& options) {
    _continuousCount -= object.options.continuous ? 1 : 0;
    _continuousCount += options.continuous ? 1 : 0;
    _watchedIsStale = _watchedIsStale || options.isStatic != object.options.isStatic;
    ObjectOptions next = options;
    next.mesh = object.options.mesh;
    if (next.name.empty()) next.name = object.options.name;
    object.options = std::move(next);
    noteChange(object);
}

void ObjectTable::setIgnored(Object& a, Object& b, bool ignored) {
    for (auto [object, other] : {std::pair(&a, b.id), std::pair(&b, a.id)}) {
        const auto place = std::lower_bound(object->ignored.begin(), object->ignored.end(), other);
        const bool listed = place != object->ignored.end() && *place == other;
        if (ignored && !listed) object->ignored.insert(place, other);
        if (!ignored && listed) object->ignored.erase(place);
    }
    noteChange(a);
}

void ObjectTable::setMesh(Object& object, Mesh mesh) {
    object.body = &Access::data(mesh).bodyByParts();
    object.mesh = std::move(mesh);
    noteChange(object);
}

void ObjectTable::noteChange(Object& object) {
    const bool present = !object.body->pieces().empty() && (!object.follower || object.follower->ancestry.isPresent());
    object.jumped = object.jumped || !object.present;
    _revision += present != object.present ? 1 : 0;
    object.present = present;
    object.bounds = present ? object.pose(object.body->bounds()) : core::Box();
    _broadPhase.set(object.id.index, object.bounds, object.options.attribute, object.options.isStatic);
    if (!std::exchange(object.changed, true)) _changed.push_back(object.id.index);
}

void ObjectTable::follow(Object& object, bool below, bool thoroughly) {
    auto& [ancestry, subgraph] = *object.follower;
    const bool wasPresent = ancestry.isPresent();
    const bool wasWhole = subgraph.isWhole();
    ancestry.refresh(object.options.mesh.nodeMask, _root.get());
    bool changed = ancestry.isPresent() != wasPresent || ancestry.pose() != object.pose;
    object.pose = ancestry.pose();
    if (ancestry.isPresent() && (below || !wasPresent)) {
        changed = subgraph.refresh(*ancestry.node(), _tracking, thoroughly, [&] {
            return object.follower->ancestry.restartAbove();
        }) || changed;
    }
    _revision += subgraph.isWhole() != wasWhole ? 1 : 0;
    if (changed) noteChange(object);
}

/// Objects that are not watched, or were read earlier, may share a tree that has just been refitted.
void ObjectTable::catchUpInstances() {
    if (!std::exchange(_tracking.sharedSurfaceChanged, false)) return;
    for (Object& object : _objects) {
        if (object.follower && object.follower->subgraph.refreshBounds()) noteChange(object);
    }
}

void ObjectTable::refresh(Object& object, bool thoroughly) {
    if (!object.follower) return;
    follow(object, true, thoroughly);
    catchUpInstances();
}

std::size_t ObjectTable::watch() {
    if (std::exchange(_watchedIsStale, false)) {
        _watched.clear();
        for (const Object& object : _objects) {
            if (object.isWatched()) _watched.push_back(object.id.index);
        }
    }
    for (const std::uint32_t index : _watched) follow(_objects[index], !_objects[index].options.rigid, false);
    catchUpInstances();
    return std::exchange(_tracking.refits, 0);
}

void ObjectTable::settle() {
    for (const std::uint32_t index : _changed) {
        Object& object = _objects[index];
        object.settledPose = object.pose;
        object.changed = object.jumped = false;
        if (object.follower) object.follower->subgraph.settle();
    }
    _changed.clear();
}

} // namespace osgcollide
