#pragma once

// What the library's other parts may do to a world, beyond its public functions.

#include "core/impact/Collider.h"
#include "core/scene/Scene.h"
#include "osgcollide/World.h"
#include "osgcollide/world/EncounterMode.h"

#include <memory>

namespace osgcollide {

/// Drops all contacts with no End events, so that the next step begins anew each one that still stands. The results
/// of the last step stay as they are until then.
void forgetContacts(World& world);

/// The world's bodies. An object's `index` is its BodyId.
const core::Scene& sceneOf(const World& world);
/// The part that the pieces and features of the object's body know by this index.
Part partOf(const World& world, ObjectId object, std::uint32_t part);
/// What the world's queries would call this triangle of a body.
SurfaceRef surfaceOf(const World& world, core::BodyId body, const core::Feature& feature);

/// A present object as it stands, with the rules of its parts.
core::Collider colliderOf(const World& world, ObjectId object);
const WorldOptions& optionsOf(const World& world);

void setEncounterMode(World& world, EncounterMode mode);
/// What an encounter would count as the clearance of two objects now, if both are present and it is at most `limit`.
std::optional<double> clearanceOf(const World& world, const ObjectPair& pair, double limit);

// ---- For a product, whose parts are also the objects of a world ----

/// A world that keeps its bodies in the caller's scene, which must be empty. Its queries see each pose that the caller
/// pushes into the scene. Only its const functions may be used, since the others would read poses from the graph.
osg::ref_ptr<World> createWorldOver(std::shared_ptr<core::Scene> scene, const WorldOptions& options);
/// Adds the last node of the path. With `ownPartOnly`, the named nodes below it are left out.
ObjectId addPart(World& world, const osg::NodePath& path, const ObjectOptions& options, bool ownPartOnly);

// ---- For the overlay ----

/// Hears of a world's steps as they happen, so that what it shows does not lag a frame behind.
class StepListener {
public:
    virtual ~StepListener() = default;
    virtual void stepped(double time) = 0;
    /// After the step that the update callback makes.
    virtual void frameEnded() = 0;
};

void addListener(World& world, StepListener& listener);
void removeListener(World& world, StepListener& listener);

bool isAttachedTo(const World& world, const osg::Node* node);
bool isPlacedByHand(const World& world, ObjectId object);

/// Calls `edit` with the path to the node of an object that follows the graph, and then reads the object again. `edit`
/// may move transforms, and may put a node into the graph and into the path. Nothing is done if the path is broken.
void editPath(World& world, ObjectId object, core::FunctionRef<void(osg::NodePath& path)> edit);

} // namespace osgcollide
