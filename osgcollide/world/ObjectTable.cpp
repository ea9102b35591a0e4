#include "osgcollide/world/ObjectTable.h"

#include "nodevisitors/Convert.h"
#include "nodevisitors/PathLaps.h"
#include "nodevisitors/TileHook.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/world/PartRules.h"

#include <mutex>

namespace osgcollide {

using graph::WatchList;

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

Object& ObjectTable::placedByHand(ObjectId id) {
    Object& object = at(id);
    if (object.binding) throw Error(object.label() + " follows the scene graph: change its nodes instead");
    return object;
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
        _handGenerations.emplace_back();
        _chains.emplace_back();
    }
    Object& object = _objects[_free.back()];
    _free.pop_back();
    object.id.generation = _generations.after(object.id.generation);
    object.alive = true;
    object.options = options;
    countOptions(object);
    return object;
}

void ObjectTable::countOptions(const Object& object) {
    _continuousCount += object.options.continuous ? 1 : 0;
    if (object.options.manifoldMargin) _withManifolds.push_back(object.id.index);
}

void ObjectTable::uncountOptions(const Object& object) {
    _continuousCount -= object.options.continuous ? 1 : 0;
    if (object.options.manifoldMargin) std::erase(_withManifolds, object.id.index);
}

ObjectId ObjectTable::add(const graph::ObservedPath& path, bool followsMoves, const ObjectOptions& options,
                          bool ownPartOnly) {
    osg::Node& node = *path.nodes.back();
    auto binding = std::make_unique<GraphBinding>(GraphBinding{
        graph::Ancestry(path, followsMoves),
        graph::Subgraph({options.mesh.nodeMask, options.mesh.excludedNames, options.mesh.excludedPaths, ownPartOnly},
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
    push(object, object.binding->ancestry.pose());
    watchAfterReading(object, true);
    top.release();
    _watchList.commit();
    return object.id;
}

ObjectId ObjectTable::add(const Mesh& mesh, const core::Affine& pose, const ObjectOptions& options) {
    checkPartOptions(options, &partInfosOf(nullptr, mesh));
    Object& object = create(ObjectOptions(options));
    object.mesh = mesh;
    _handGenerations[object.id.index] = object.id.generation;
    object.updateRules(true);
    push(object, pose);
    return object.id;
}

void ObjectTable::prepare(osg::Node& node, const MeshOptions& options) const {
    _tracking.bvhs->dropUnwanted();
    graph::prepareBvhs(
        node,
        {_tracking.bvhs, {options.nodeMask, options.excludedNames}, checkedLayout(options.tree), _tracking.hooksTiles});
}

void ObjectTable::remove(Object& object) {
    while (!object.ignored.empty()) setIgnored(object, at(object.ignored.back()), false);
    uncountOptions(object);
    for (const WatchList::Side side : {WatchList::Above, WatchList::Below}) _watchList.narrow(object.id.index, side, 0);
    _watchList.commit();
    _handGenerations[object.id.index] = 0;
    ++_revision;
    _scene->remove(object.id.index);
    _free.push_back(object.id.index);
    object = Object{.id = object.id};
}

/// For an object that is to be static or rigid, or no longer is.
void ObjectTable::changeWatch(const Object& object, const ObjectOptions& options) {
    const std::uint32_t index = object.id.index;
    if (options.isStatic) {
        _watchList.narrow(index, WatchList::Above, 0);
    } else {
        _watchList.mark(index, WatchList::Above, graph::aspect::kOwn);
    }
    if (options.isStatic || options.rigid) {
        _watchList.narrow(index, WatchList::Below, graph::aspect::kTiles);
    } else {
        _watchList.mark(index, WatchList::Below, graph::aspect::kOwn);
    }
    _watchList.commit();
}

void ObjectTable::setOptions(Object& object, const ObjectOptions& options) {
    const bool mayGrow = object.binding && object.binding->subgraph.mayGrow();
    checkPartOptions(options, mayGrow ? nullptr : &partInfosOf(object.binding.get(), object.mesh));
    uncountOptions(object);
    if (object.binding && (options.isStatic != object.options.isStatic || options.rigid != object.options.rigid))
        changeWatch(object, options);
    ObjectOptions next = options;
    next.mesh = object.options.mesh;
    if (next.name.empty()) next.name = object.options.name;
    object.options = std::move(next);
    countOptions(object);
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
    GraphBinding* binding = object.binding.get();
    core::Placement placement{.body = binding ? &binding->subgraph.body() : &Access::data(object.mesh).bodyByParts(),
                              .pose = pose,
                              .group = object.options.group,
                              .isStatic = object.options.isStatic};
    if (binding) {
        placement.chain = _chains[object.id.index] = binding->ancestry.chain();
        placement.settledLocals = binding->subgraph.settledLocals();
        if (!placement.settledLocals.empty()) _reshaped.push_back(object.id.index);
        placement.shown = binding->ancestry.isPresent();
    }
    const bool wasPresent = _scene->isPresent(object.id.index);
    _scene->set(object.id.index, placement);
    _revision += _scene->isPresent(object.id.index) != wasPresent ? 1 : 0;
}

void ObjectTable::noteChange(const Object& object) {
    push(object, scene()[object.id.index].pose);
}

/// Returns whether the object has come, gone or moved. The scene is yet to be told.
bool ObjectTable::readPath(Object& object, graph::PinnedTop& top) {
    graph::Ancestry& ancestry = object.binding->ancestry;
    const bool wasPresent = ancestry.isPresent();
    ancestry.refresh(object.options.mesh.nodeMask, _root.get(), top);
    _scene->setChain(object.id.index, _chains[object.id.index] = ancestry.chain());
    return ancestry.isPresent() != wasPresent || (wasPresent && ancestry.pose() != scene()[object.id.index].pose);
}

/// For an object that `readPath` has just found present. Returns whether its body has changed.
bool ObjectTable::readSubgraph(Object& object, bool thoroughly) {
    const graph::Ancestry& ancestry = object.binding->ancestry;
    graph::Subgraph& subgraph = object.binding->subgraph;
    const bool wasWhole = subgraph.isWhole();
    const bool changed =
        subgraph.refresh(ancestry.node(), _tracking, thoroughly, [&] { return ancestry.restartAbove(); });
    _revision += subgraph.isWhole() != wasWhole ? 1 : 0;
    if (!object.options.parts.empty()) object.updateRules(false);
    return changed;
}

void ObjectTable::watchPath(const Object& object) {
    const bool isWatched = object.binding->ancestry.listDependencies(_dependencies);
    _watchList.watch(object.id.index, WatchList::Above, _dependencies);
    if (!isWatched) _watchList.mark(object.id.index, WatchList::Above, graph::aspect::kOwn);
}

/// Right after the subgraph has been read.
void ObjectTable::watchSubgraph(const Object& object) {
    const bool all = !object.options.isStatic && !object.options.rigid;
    object.binding->isPolled = !object.binding->subgraph.listDependencies(_tracking, all, _dependencies);
    if (!all && !_followsTiles) _dependencies.clear();
    _watchList.watch(object.id.index, WatchList::Below, _dependencies);
}

/// For a reading between steps. The path is left to the next step, since checking it now would cost all its siblings.
void ObjectTable::watchAfterReading(const Object& object, bool readBelow) {
    if (!object.options.isStatic) _watchList.mark(object.id.index, WatchList::Above, graph::aspect::kOwn);
    if (!readBelow) return;
    for (const graph::NodeRead& read : _tracking.visitor.reads()) _watchList.recheck(*read.node);
    watchSubgraph(object);
    if (object.binding->isPolled) _watchList.mark(object.id.index, WatchList::Below, graph::aspect::kArrays);
}

void ObjectTable::sync(Object& object, WatchList::Marks marks, graph::PinnedTop& top) {
    using namespace graph::aspect;
    GraphBinding& binding = *object.binding;
    const bool wasPresent = binding.ancestry.isPresent();
    bool changed = readPath(object, top);
    const graph::Aspects above = marks[WatchList::Above];
    const bool isPresent = binding.ancestry.isPresent();
    if (!object.options.isStatic && ((above & ~kMatrix) != 0 || isPresent != wasPresent)) watchPath(object);
    // Nothing else would tell that a static object, which was hidden as a tile came or went, is shown again.
    if (object.options.isStatic && !isPresent) _watchList.mark(object.id.index, WatchList::Below, kTiles);

    const graph::Aspects below = wasPresent ? marks[WatchList::Below] : kAll;
    if (isPresent && below != 0) {
        const std::uint32_t listings = binding.subgraph.listings();
        changed = readSubgraph(object, false) || changed;
        if ((below & ~(kMatrix | kArrays)) != 0 || binding.subgraph.listings() != listings) watchSubgraph(object);
        if (binding.isPolled) _watchList.mark(object.id.index, WatchList::Below, kArrays);
    }
    if (changed) push(object, isPresent ? binding.ancestry.pose() : scene()[object.id.index].pose);
}

/// The common change, which needs no node to be read: the last transform of a path has a new matrix.
void ObjectTable::applyMoves(const WatchList::Moves& moves) {
    std::mutex mutex;
    _scene->moveAll(moves.watchers, [&](std::size_t index) -> const double* {
        const std::span<core::Affine> chain = _chains[moves.watchers[index]];
        const osg::Matrixd* pose = moves.matrices[index];
        if (chain.size() > 1 && graph::isAffine(*pose)) {
            chain.back() = graph::toCore(*pose);
            thread_local osg::Matrixd product;
            product = graph::toOsg(core::productOfChain(chain));
            pose = &product;
        }
        if (graph::isUsablePose(*pose)) return pose->ptr();
        const std::scoped_lock lock(mutex);
        _watchList.mark(moves.watchers[index], WatchList::Above, graph::aspect::kMatrix);
        return nullptr;
    });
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
    const graph::Ancestry& ancestry = object.binding->ancestry;
    bool changed = readPath(object, top);
    if (ancestry.isPresent()) changed = readSubgraph(object, thoroughly) || changed;
    if (changed) push(object, ancestry.isPresent() ? ancestry.pose() : scene()[object.id.index].pose);
    watchAfterReading(object, ancestry.isPresent());
    top.release();
    _watchList.commit();
    catchUpInstances();
}

std::size_t ObjectTable::syncWithGraph() {
    applyMoves(_watchList.check());
    graph::PinnedTop top;
    _watchList.takeMarks([&](std::uint32_t index, WatchList::Marks marks) { sync(_objects[index], marks, top); });
    top.release();
    _watchList.commit();
    catchUpInstances();
    return std::exchange(_tracking.refits, 0);
}

void ObjectTable::teleportWrapped() {
    graph::PinnedTop top;
    for (const core::BodyId body : scene().changed()) {
        GraphBinding* binding = _objects[body].binding.get();
        const std::optional<double> above = binding ? binding->ancestry.laps(top) : std::nullopt;
        if (!above) continue;
        const std::array now{*above, graph::lapsBelow(binding->ancestry.node())};
        const std::array before = binding->laps.value_or(now);
        binding->laps = now;
        if (now[0] != before[0]) _scene->teleport(body);
        if (now[1] == before[1]) continue;
        binding->subgraph.settle();
        noteChange(_objects[body]);
    }
}

void ObjectTable::settle() {
    for (const std::uint32_t index : _reshaped) {
        if (_objects[index].binding) _objects[index].binding->subgraph.settle();
    }
    _reshaped.clear();
    _scene->settle();
}

} // namespace osgcollide
