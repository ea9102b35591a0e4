#include "osgcollide/world/ObjectTable.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/world/PartRules.h"

namespace osgcollide {

void ObjectTable::refuseIfForeign(ObjectId id) const {
    if (!_generations.owns(id.generation))
        throw Error("the id of object " + std::to_string(id.index) + " is not of this world");
}

const Object& ObjectTable::at(ObjectId id) const {
    if (has(id)) return _objects[id.index];
    if (!id) throw Error("the object id is null");
    refuseIfForeign(id);
    throw Error("the id of object " + std::to_string(id.index) + " is stale: the object has been removed");
}

std::vector<ObjectId> ObjectTable::idsOf(std::span<const core::BodyId> bodies) const {
    std::vector<ObjectId> ids(bodies.size());
    std::transform(bodies.begin(), bodies.end(), ids.begin(), [&](core::BodyId body) { return _objects[body].id; });
    return ids;
}

Object& ObjectTable::create(const ObjectOptions& options) {
    if (_free.empty()) {
        _free.push_back(static_cast<std::uint32_t>(_objects.size()));
        _objects.emplace_back().id.index = _free.back();
    }
    Object& object = _objects[_free.back()];
    _free.pop_back();
    object.id.generation = _generations.after(object.id.generation);
    object.alive = true;
    object.options = options;
    _continuousCount += options.continuous ? 1 : 0;
    return object;
}

ObjectId ObjectTable::add(const graph::ObservedPath& path, bool followsMoves, const ObjectOptions& options,
                          bool ownPartOnly) {
    osg::Node& node = *path.nodes.back();
    auto binding = std::make_unique<GraphBinding>(
        GraphBinding{graph::Ancestry(path, followsMoves),
                     graph::Subgraph({options.mesh.nodeMask, options.mesh.excludedNames, ownPartOnly},
                                     checkedLayout(options.mesh.tree))});
    graph::PinnedTop top;
    binding->ancestry.refresh(options.mesh.nodeMask, _root.get(), top);
    binding->subgraph.refresh(node, _tracking, false, [&] { return binding->ancestry.restartAbove(); });
    catchUpInstances();
    if (binding->subgraph.body().pieces().empty() && !binding->subgraph.mayGrow())
        throw Error(noTrianglesMessage(node, binding->subgraph.skipped()));

    checkPartOptions(options, binding->subgraph.mayGrow() ? nullptr : &binding->subgraph.parts());

    ObjectOptions named = options; // `options` may be another object's, which creating this one can move
    if (named.name.empty()) named.name = node.getName();
    Object& object = create(named);
    object.binding = std::move(binding);
    object.updateRules(true);
    if (object.isSynced()) _synced.push_back(object.id.index);
    noteChange(object);
    return object.id;
}

ObjectId ObjectTable::add(const Mesh& mesh, const core::Affine& pose, const ObjectOptions& options) {
    checkPartOptions(options, &partInfosOf(nullptr, mesh));
    Object& object = create(ObjectOptions(options));
    object.mesh = mesh;
    object.updateRules(true);
    push(object, pose);
    return object.id;
}

void ObjectTable::remove(Object& object) {
    while (!object.ignored.empty()) setIgnored(object, at(object.ignored.back()), false);
    _continuousCount -= object.options.continuous ? 1 : 0;
    _syncedIsStale = _syncedIsStale || object.isSynced();
    ++_revision;
    _scene->remove(object.id.index);
    _free.push_back(object.id.index);
    object = Object{.id = object.id};
}

void ObjectTable::setOptions(Object& object, const ObjectOptions& options) {
    const bool mayGrow = object.binding && object.binding->subgraph.mayGrow();
    checkPartOptions(options, mayGrow ? nullptr : &partInfosOf(object.binding.get(), object.mesh));
    _continuousCount -= object.options.continuous ? 1 : 0;
    _continuousCount += options.continuous ? 1 : 0;
    _syncedIsStale = _syncedIsStale || options.isStatic != object.options.isStatic;
    ObjectOptions next = options;
    next.mesh = object.options.mesh;
    if (next.name.empty()) next.name = object.options.name;
    object.options = std::move(next);
    object.updateRules(true);
    noteChange(object);
}

void ObjectTable::setIgnored(Object& a, Object& b, bool ignored) {
    for (auto [object, other] : {std::pair(&a, b.id), std::pair(&b, a.id)}) {
        const auto position = std::lower_bound(object->ignored.begin(), object->ignored.end(), other);
        const bool listed = position != object->ignored.end() && *position == other;
        if (ignored && !listed) object->ignored.insert(position, other);
        if (!ignored && listed) object->ignored.erase(position);
    }
    noteChange(a);
}

void ObjectTable::setMesh(Object& object, Mesh mesh) {
    object.mesh = std::move(mesh);
    object.updateRules(false);
    noteChange(object);
}

void ObjectTable::push(const Object& object, const core::Affine& pose) {
    const GraphBinding* binding = object.binding.get();
    core::Placement placement{.body = binding ? &binding->subgraph.body() : &Access::data(object.mesh).bodyByParts(),
                              .pose = pose,
                              .group = object.options.group,
                              .isStatic = object.options.isStatic};
    if (binding) {
        placement.chain = binding->ancestry.chain();
        placement.settledLocals = binding->subgraph.settledLocals();
        placement.shown = binding->ancestry.isPresent();
    }
    const bool wasPresent = _scene->isPresent(object.id.index);
    _scene->set(object.id.index, placement);
    _revision += _scene->isPresent(object.id.index) != wasPresent ? 1 : 0;
}

void ObjectTable::noteChange(const Object& object) {
    push(object, object.binding ? object.binding->ancestry.pose() : scene()[object.id.index].pose);
}

void ObjectTable::sync(Object& object, bool below, bool thoroughly, graph::PinnedTop& top) {
    graph::Ancestry& ancestry = object.binding->ancestry;
    graph::Subgraph& subgraph = object.binding->subgraph;
    const bool wasPresent = ancestry.isPresent();
    const bool wasWhole = subgraph.isWhole();
    ancestry.refresh(object.options.mesh.nodeMask, _root.get(), top);
    _scene->setChain(object.id.index, ancestry.chain());
    bool changed = ancestry.isPresent() != wasPresent || ancestry.pose() != scene()[object.id.index].pose;
    if (ancestry.isPresent() && (below || !wasPresent)) {
        const auto restartAbove = [&] { return ancestry.restartAbove(); };
        changed = subgraph.refresh(ancestry.node(), _tracking, thoroughly, restartAbove) || changed;
    }
    _revision += subgraph.isWhole() != wasWhole ? 1 : 0;
    if (!object.options.parts.empty()) object.updateRules(false);
    if (changed) noteChange(object);
}

/// Objects that are static, or were read earlier, may share a BVH that has just been refitted.
void ObjectTable::catchUpInstances() {
    if (!std::exchange(_tracking.sharedBvhChanged, false)) return;
    for (const Object& object : _objects) {
        if (object.binding && object.binding->subgraph.refreshBounds()) noteChange(object);
    }
}

void ObjectTable::refresh(Object& object, bool thoroughly) {
    if (!object.binding) return;
    graph::PinnedTop top;
    sync(object, true, thoroughly, top);
    catchUpInstances();
}

std::size_t ObjectTable::syncWithGraph() {
    if (std::exchange(_syncedIsStale, false)) {
        _synced.clear();
        for (const Object& object : _objects) {
            if (object.isSynced()) _synced.push_back(object.id.index);
        }
    }
    graph::PinnedTop top;
    for (const std::uint32_t index : _synced) sync(_objects[index], !_objects[index].options.rigid, false, top);
    catchUpInstances();
    return std::exchange(_tracking.refits, 0);
}

void ObjectTable::settle() {
    for (const core::BodyId index : _scene->changed()) {
        if (_objects[index].binding) _objects[index].binding->subgraph.settle();
    }
    _scene->settle();
}

} // namespace osgcollide
