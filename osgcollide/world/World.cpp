#include "osgcollide/World.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

std::string labelOf(const osg::Node& node) {
    return node.getName().empty() ? "the node" : "node '" + node.getName() + "'";
}

void requireNearMiss(const WorldOptions& options) {
    if (!options.nearMiss) throw Error("the world keeps no encounters: set WorldOptions::nearMiss");
}

} // namespace

World::World(const WorldOptions& options) : _state(std::make_unique<State>(options)) {}

World::~World() {
    detach();
}

osg::ref_ptr<World> World::create(const WorldOptions& options) {
    checkedSize(options.sweep.tolerance, "the sweep's tolerance");
    checkedSize(options.contactTolerance, "the contact tolerance");
    if (options.nearMiss) checkedSize(*options.nearMiss, "the distance of a near miss");
    return new World(options);
}

/// The callbacks that run below ours may detach the world, attach it again or release it. Our callback outlives that,
/// and so decides only afterwards whether it still has a step to make.
void World::attach(osg::Node& root) {
    detach();
    const auto afterUpdate = [weak = osg::observer_ptr<World>(this),
                              attachment = ++_state->attachments](const osg::Node* node, const osg::FrameStamp* stamp) {
        osg::ref_ptr<World> world;
        if (!weak.lock(world) || !isAttachedTo(*world, node)) return;
        State& state = *world->_state;
        // The callback of a later attachment to the same node has run inside this one.
        if (attachment != state.attachments && state.lastFrame) return;
        // A node with several parents is updated once for each.
        const std::pair frame(stamp ? stamp->getFrameNumber() : 0, stamp ? stamp->getSimulationTime() : 0);
        if (std::exchange(state.lastFrame, frame) == frame && stamp) return;
        world->step(frame.second);
        for (StepListener* listener : state.listeners) listener->frameEnded();
    };
    _state->callback = new graph::AfterUpdateCallback(afterUpdate);
    _state->lastFrame.reset();
    _state->objects.setRoot(&root);
    root.addUpdateCallback(_state->callback);
}

void World::detach() {
    if (const graph::NodePin root(_state->objects.root()); root.get()) {
        const graph::ParentsLock lock; // OSG tells the root's parents that it needs no more updates
        root.get()->removeUpdateCallback(_state->callback);
    }
    _state->objects.setRoot(nullptr);
    _state->callback = nullptr;
}

void World::step(double simulationTime) {
    const core::Workers::Use use(_state->workers);

    _state->stepper.step(_state->objects, checkedFinite(simulationTime, "the simulation time"), _state->options);
    for (StepListener* listener : _state->listeners) listener->stepped(simulationTime);
}

const std::vector<ContactEvent>& World::events() const {
    return _state->stepper.events();
}

const std::vector<ImpactEvent>& World::impacts() const {
    if (!_state->options.impacts) throw Error("the world does not look for impacts: set WorldOptions::impacts");
    return _state->stepper.impacts();
}

std::vector<Encounter> World::encounters() const {
    const core::Workers::Use use(_state->workers);

    requireNearMiss(_state->options);
    return _state->stepper.encounters().encounters(_state->options);
}

void World::clearEncounters() {
    requireNearMiss(_state->options);
    _state->stepper.encounters().clear();
}

const std::vector<ObjectPair>& World::touchingPairs() const {
    return _state->stepper.touchingPairs();
}

const FrameStatistics& World::statistics() const {
    return _state->stepper.statistics();
}

ObjectId World::add(osg::Node& node, const ObjectOptions& options) {
    const core::Workers::Use use(_state->workers);

    const std::vector<graph::ObservedPath> paths = graph::pathsTo(node, _state->objects.root().get());
    if (paths.size() > 1)
        throw Error(labelOf(node) + " is reached by several paths: add the one that is meant, as an osg::NodePath");
    return _state->objects.add(paths.front(), true, options);
}

ObjectId World::add(const osg::NodePath& path, const ObjectOptions& options) {
    const core::Workers::Use use(_state->workers);

    if (path.empty() || std::find(path.begin(), path.end(), nullptr) != path.end())
        throw Error("the node path is empty or holds a null node");
    for (std::size_t index = 1; index < path.size(); ++index) {
        if (!graph::isChildOf(*path[index], *path[index - 1])) {
            throw Error(labelOf(*path[index]) + ", at place " + std::to_string(index) +
                        " of the path, is no child of the node before it");
        }
    }
    // A path from picking starts at the viewer's camera, whose view is no part of the scene.
    const auto camera = std::find_if(std::next(path.rbegin()), path.rend(),
                                     [](const osg::Node* node) { return node->asCamera() != nullptr; });
    return _state->objects.add(graph::ObservedPath::of(osg::NodePath(camera.base(), path.end())), false, options);
}

ObjectId World::add(const Mesh& mesh, const osg::Matrixd& pose, const ObjectOptions& options) {
    const core::Workers::Use use(_state->workers);

    return _state->objects.add(mesh, checkedPose(pose, "the pose"), options);
}

void World::prepare(osg::Node& node, const MeshOptions& options) const {
    _state->objects.prepare(node, options);
}

void World::remove(ObjectId object) {
    Object& removed = _state->objects.at(object);
    _state->stepper.endContactsOf(object.index);
    _state->stepper.encounters().noteRemoved(object.index);
    _state->objects.remove(removed);
}

bool World::has(ObjectId object) const {
    return _state->objects.has(object);
}

std::vector<ObjectId> World::objects() const {
    std::vector<ObjectId> ids;
    for (const Object& object : _state->objects.all()) {
        if (object.alive) ids.push_back(object.id);
    }
    return ids;
}

const ObjectOptions& World::options(ObjectId object) const {
    return _state->objects.at(object).options;
}

void World::setOptions(ObjectId object, const ObjectOptions& options) {
    _state->objects.setOptions(_state->objects.at(object), options);
}

void World::ignorePair(ObjectId a, ObjectId b, bool ignored) {
    _state->objects.setIgnored(_state->objects.at(a), _state->objects.at(b), ignored);
}

osg::Matrixd World::pose(ObjectId object) const {
    return toOsg(_state->objects.bodyAt(object).pose);
}

void World::setPose(ObjectId object, const osg::Matrixd& pose) {
    _state->objects.placedByHand(object);
    const core::Affine placed = checkedPose(pose, "the pose");
    core::Scene& scene = _state->objects.scene();
    if (placed != scene[object.index].pose) scene.move(object.index, placed);
}

void World::setPoses(const std::vector<ObjectId>& objects, const std::vector<osg::Matrixd>& poses) {
    const core::Workers::Use use(_state->workers);

    _state->poseBatch.apply(_state->objects, objects, poses);
}

void World::setMesh(ObjectId object, const Mesh& mesh) {
    _state->objects.setMesh(_state->objects.placedByHand(object), mesh);
}

void World::teleport(ObjectId object) {
    _state->objects.scene().teleport(_state->objects.at(object).id.index);
}

void World::refresh(ObjectId object) {
    const core::Workers::Use use(_state->workers);

    _state->objects.refresh(_state->objects.at(object), true);
}

bool World::isPresent(ObjectId object) const {
    return _state->objects.bodyAt(object).present;
}

osg::BoundingBoxd World::bounds(ObjectId object) const {
    return toOsg(_state->objects.bodyAt(object).bounds);
}

std::vector<Part> World::parts(ObjectId object) const {
    const Object& owner = _state->objects.at(object);
    std::vector<std::uint32_t> indices;
    for (const core::Piece& piece : _state->objects.bodyAt(object).body->pieces()) indices.push_back(piece.part);
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    std::vector<Part> found(indices.size());
    std::transform(indices.begin(), indices.end(), found.begin(),
                   [&](std::uint32_t index) { return owner.part(index); });
    return found;
}

std::vector<Skipped> World::skipped(ObjectId object) const {
    const Object& owner = _state->objects.at(object);
    if (!owner.binding) return owner.mesh.skipped();
    const graph::Omission ofWhole = owner.binding->ancestry.omission();
    return toPublic(ofWhole == graph::Omission::None ? owner.binding->subgraph.skipped()
                                                     : std::vector<graph::Skip>{{"", {ofWhole, 1}}});
}

} // namespace osgcollide
