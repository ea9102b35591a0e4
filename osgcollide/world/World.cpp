#include "osgcollide/World.h"

#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/world/WorldState.h"

namespace osgcollide {
namespace {

std::string labelOf(const osg::Node& node) {
    return node.getName().empty() ? "the node" : "node '" + node.getName() + "'";
}

Object& placedByHand(Object& object) {
    if (object.follower) throw Error(object.label() + " follows the scene graph: change its nodes instead");
    return object;
}

} // namespace

World::World(const WorldOptions& options) : _state(std::make_unique<State>(options)) {}

World::~World() {
    detach();
}

osg::ref_ptr<World> World::create(const WorldOptions& options) {
    checkedSize(options.sweep.tolerance, "the sweep's tolerance");
    return new World(options);
}

void World::attach(osg::Node& root) {
    detach();
    _state->callback = new graph::AfterUpdateCallback([weak = osg::observer_ptr<World>(this)](double time) {
        osg::ref_ptr<World> world;
        if (!weak.lock(world)) return;
        world->step(time);
        for (StepListener* listener : world->_state->listeners) listener->frameEnded();
    });
    _state->objects.setRoot(&root);
    root.addUpdateCallback(_state->callback);
}

void World::detach() {
    if (osg::ref_ptr<osg::Node> root; _state->objects.root().lock(root)) root->removeUpdateCallback(_state->callback);
    _state->objects.setRoot(nullptr);
    _state->callback = nullptr;
}

void World::step(double simulationTime) {
    const core::Workers::Use use(_state->workers);

    _state->stepper.step(_state->objects, checkedFinite(simulationTime, "the simulation time"),
                         _state->options.sweep.tolerance);
    for (StepListener* listener : _state->listeners) listener->stepped(simulationTime);
}

const std::vector<ContactEvent>& World::events() const {
    return _state->stepper.events();
}

const std::vector<ObjectPair>& World::touchingPairs() const {
    return _state->stepper.touchingPairs();
}

const FrameStatistics& World::statistics() const {
    return _state->stepper.statistics();
}

ObjectId World::add(osg::Node& node, const ObjectOptions& options) {
    const core::Workers::Use use(_state->workers);

    const std::vector<osg::NodePath> paths = graph::pathsTo(node, _state->objects.root().get());
    if (paths.size() > 1)
        throw Error(labelOf(node) + " is reached by several paths: add the one that is meant, as an osg::NodePath");
    return _state->objects.add(paths.front(), true, options);
}

ObjectId World::add(const osg::NodePath& path, const ObjectOptions& options) {
    const core::Workers::Use use(_state->workers);

    if (path.empty() || std::find(path.begin(), path.end(), nullptr) != path.end())
        throw Error("the node path is empty or holds a null node");
    for (std::size_t index = 1; index < path.size(); ++index) {
        const osg::Node::ParentList& parents = std::as_const(*path[index]).getParents();
        if (std::find(parents.rbegin(), parents.rend(), path[index - 1]) == parents.rend()) {
            throw Error(labelOf(*path[index]) + ", at place " + std::to_string(index) +
                        " of the path, is no child of the node before it");
        }
    }
    // A path from picking starts at the viewer's camera, whose view is no part of the scene.
    const auto camera = std::find_if(std::next(path.rbegin()), path.rend(),
                                     [](const osg::Node* node) { return node->asCamera() != nullptr; });
    return _state->objects.add(osg::NodePath(camera.base(), path.end()), false, options);
}

ObjectId World::add(const Mesh& mesh, const osg::Matrixd& pose, const ObjectOptions& options) {
    const core::Workers::Use use(_state->workers);

    return _state->objects.add(mesh, checkedPose(pose, "the pose"), options);
}

void World::remove(ObjectId object) {
    Object& removed = _state->objects.at(object);
    _state->stepper.endTouchesOf(object.index);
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
    return toOsg(_state->objects.at(object).pose);
}

void World::setPose(ObjectId object, const osg::Matrixd& pose) {
    Object& moved = placedByHand(_state->objects.at(object));
    const core::Affine placed = checkedPose(pose, "the pose");
    if (placed == moved.pose) return;
    moved.pose = placed;
    _state->objects.noteChange(moved);
}

void World::setMesh(ObjectId object, const Mesh& mesh) {
    _state->objects.setMesh(placedByHand(_state->objects.at(object)), mesh);
}

void World::teleport(ObjectId object) {
    Object& jumping = _state->objects.at(object);
    jumping.jumped = true;
    _state->objects.noteChange(jumping);
}

void World::refresh(ObjectId object) {
    const core::Workers::Use use(_state->workers);

    _state->objects.refresh(_state->objects.at(object), true);
}

bool World::isPresent(ObjectId object) const {
    return _state->objects.at(object).present;
}

osg::BoundingBoxd World::bounds(ObjectId object) const {
    return toOsg(_state->objects.at(object).bounds);
}

std::vector<Part> World::parts(ObjectId object) const {
    const Object& owner = _state->objects.at(object);
    std::vector<std::uint32_t> indices;
    for (const core::Piece& piece : owner.body->pieces()) indices.push_back(piece.part);
    std::sort(indices.begin(), indices.end());
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    std::vector<Part> found(indices.size());
    std::transform(indices.begin(), indices.end(), found.begin(),
                   [&](std::uint32_t index) { return owner.part(index); });
    return found;
}

std::vector<Skipped> World::skipped(ObjectId object) const {
    const Object& owner = _state->objects.at(object);
    if (!owner.follower) return owner.mesh.skipped();
    const graph::Omission ofWhole = owner.follower->ancestry.omission();
    return toPublic(ofWhole == graph::Omission::None ? owner.follower->subgraph.skipped()
                                                     : std::vector<graph::Skip>{{"", {ofWhole, 1}}});
}

} // namespace osgcollide
