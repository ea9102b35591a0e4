#include "osgcollide/world/WorldControl.h"

#include "osgcollide/world/WorldState.h"

namespace osgcollide {

void forgetContacts(World& world) {
    Access::WorldState& state = Access::state(world);
    state.stepper.forgetContacts(state.objects);
}

const core::Scene& sceneOf(const World& world) {
    return Access::state(world).objects.scene();
}

Part partOf(const World& world, ObjectId object, std::uint32_t part) {
    return Access::state(world).objects.at(object).part(part);
}

SurfaceRef surfaceOf(const World& world, core::BodyId body, const core::Feature& feature) {
    return Access::state(world).objects[body].surface(feature);
}

core::Collider colliderOf(const World& world, ObjectId object) {
    const ObjectTable& objects = Access::state(world).objects;
    return {objects.bodyAt(object).standing(), &objects.at(object).rules};
}

const WorldOptions& optionsOf(const World& world) {
    return Access::state(world).options;
}

void setEncounterMode(World& world, EncounterMode mode) {
    Access::state(world).stepper.encounters().setMode(mode);
}

std::optional<double> clearanceOf(const World& world, const ObjectPair& pair, double limit) {
    const Access::WorldState& state = Access::state(world);
    if (!world.isPresent(pair.a) || !world.isPresent(pair.b)) return std::nullopt;
    return state.stepper.encounters().clearanceOf(state.objects, {pair.a.index, pair.b.index}, limit, state.options);
}

osg::ref_ptr<World> createWorldOver(std::shared_ptr<core::Scene> scene, const WorldOptions& options) {
    osg::ref_ptr<World> world = World::create(options);
    Access::state(*world).objects.useScene(std::move(scene));
    return world;
}

ObjectId addPart(World& world, const osg::NodePath& path, const ObjectOptions& options, bool ownPartOnly) {
    return Access::state(world).objects.add(graph::ObservedPath::of(path), false, options, ownPartOnly);
}

void addListener(World& world, StepListener& listener) {
    Access::state(world).listeners.push_back(&listener);
}

void removeListener(World& world, StepListener& listener) {
    std::erase(Access::state(world).listeners, &listener);
}

bool isAttachedTo(const World& world, const osg::Node* node) {
    return Access::state(world).objects.root().get() == node;
}

bool isPlacedByHand(const World& world, ObjectId object) {
    return !Access::state(world).objects.at(object).binding;
}

void editPath(World& world, ObjectId object, core::FunctionRef<void(osg::NodePath& path)> edit) {
    ObjectTable& objects = Access::state(world).objects;
    graph::Ancestry& ancestry = objects.at(object).binding->ancestry;
    graph::PinnedTop top;
    osg::NodePath path = ancestry.path(top);
    if (path.empty()) return;
    edit(path);
    ancestry.setPath(graph::ObservedPath::of(path));
    top.release();
    objects.refresh(objects.at(object), false);
}

} // namespace osgcollide
