#include "osgcollide/Viewing.h"

#include "core/geometry/Volume.h"
#include "osgcollide/world/WorldState.h"

#include <osgUtil/CullVisitor>

#include <mutex>
#include <unordered_map>

namespace osgcollide {
namespace {

/// Which of a group's children are wholly collided objects, whose bounds in the scene can decide whether to draw them.
struct ChildMap {
    std::uint64_t revision;
    std::vector<const osg::Node*> children;
    std::vector<std::uint32_t> childOfObject;
    std::vector<std::uint32_t> others;

    ChildMap(const ObjectTable& objects, const osg::Group& group)
        : revision(objects.revision()), childOfObject(objects.all().size(), core::kNoIndex) {
        std::vector<bool> isObject(group.getNumChildren());
        std::unordered_map<const osg::Node*, unsigned> indices;
        for (unsigned child = 0; child < group.getNumChildren(); ++child) indices.emplace(group.getChild(child), child);
        const auto indexOf = [&](const osg::Node* child) {
            const auto known = indices.find(child);
            return known == indices.end() ? std::nullopt : std::optional(known->second);
        };
        for (const Object& object : objects.all()) {
            if (!objects.scene().isPresent(object.id.index) || !object.binding || !object.binding->subgraph.isWhole())
                continue;
            if (const std::optional<unsigned> child = object.binding->ancestry.childIndexIn(group, indexOf))
                isObject[childOfObject[object.id.index] = *child] = true;
        }
        for (unsigned child = 0; child < group.getNumChildren(); ++child) {
            children.push_back(group.getChild(child));
            if (!isObject[child]) others.push_back(child);
        }
    }

    bool isCurrent(const ObjectTable& objects, const osg::Group& group) const {
        if (revision != objects.revision() || children.size() != group.getNumChildren()) return false;
        for (unsigned child = 0; child < children.size(); ++child) {
            if (children[child] != group.getChild(child)) return false;
        }
        return true;
    }
};

/// Draws the children whose objects the broad phase finds in the view frustum, and every child that it cannot answer
/// for, in the group's own order. The map from objects to children is kept until the objects or the children change.
class OctreeCullCallback : public osg::NodeCallback {
public:
    explicit OctreeCullCallback(const World& world) : _world(&world) {}

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override {
        osg::ref_ptr<const World> world;
        osg::Group* group = node->asGroup();
        if (!group || !visitor->asCullVisitor() || getNestedCallback() || choosesChildren(*group) ||
            !_world.lock(world)) {
            traverse(node, visitor);
            return;
        }

        const Access::WorldState& state = Access::state(*world);
        const std::shared_ptr<const ChildMap> map = mapOf(state.objects, *group);
        const core::Volume frustum = frustumOf(*visitor->asCullVisitor());
        std::vector<std::uint32_t> drawn = map->others;
        const auto inView = [&](const core::Box& box) { return frustum.mayTouch({}, box) ? 0 : core::kInfinity; };
        state.objects.scene().walk(
            inView, 0.0, [&](core::BodyId id) { return map->childOfObject[id] != core::kNoIndex; },
            [&](core::BodyId id) {
                drawn.push_back(map->childOfObject[id]);
                return core::Walk::Continue;
            });

        std::sort(drawn.begin(), drawn.end());
        drawn.erase(std::unique(drawn.begin(), drawn.end()), drawn.end());
        // A child's own callback may remove children, or this callback, so no member is used from here on.
        for (const std::uint32_t child : drawn) {
            if (child < group->getNumChildren()) group->getChild(child)->accept(*visitor);
        }
    }

private:
    static bool choosesChildren(const osg::Group& group) {
        return typeid(group) != typeid(osg::Group) && !group.asTransform();
    }

    /// The sides only: OSG moves the near and far planes to fit what is drawn.
    static core::Volume frustumOf(osgUtil::CullVisitor& visitor) {
        const osg::Matrixd worldToClip = osg::computeWorldToLocal(visitor.getNodePath()) *
                                         *visitor.getModelViewMatrix() * *visitor.getProjectionMatrix();
        std::vector<core::HalfSpace> sides;
        for (int axis = 0; axis < 2; ++axis) {
            for (const double sign : {-1.0, 1.0}) {
                const auto term = [&](int row) { return sign * worldToClip(row, axis) - worldToClip(row, 3); };
                sides.push_back({{term(0), term(1), term(2)}, -term(3)});
            }
        }
        return core::Volume::intersection(std::move(sides));
    }

    /// Several cameras may be culled at once.
    std::shared_ptr<const ChildMap> mapOf(const ObjectTable& objects, const osg::Group& group) {
        const std::scoped_lock lock(_mutex);
        if (!_map || !_map->isCurrent(objects, group)) _map = std::make_shared<const ChildMap>(objects, group);
        return _map;
    }

    osg::observer_ptr<const World> _world;
    std::mutex _mutex;
    std::shared_ptr<const ChildMap> _map;
};

} // namespace

Ray rayThrough(const osg::Camera& camera, double x, double y) {
    // The projection is undone in eye space, where the numbers are small wherever the scene is.
    const osg::Matrixd unproject = osg::Matrixd::inverse(camera.getProjectionMatrix());
    const osg::Vec3d near = osg::Vec3d(x, y, -1) * unproject;
    const osg::Vec3d along = osg::Vec3d(x, y, 0) * unproject - near;
    const bool perspective = camera.getProjectionMatrix()(3, 3) == 0;
    const osg::Matrixd eyeToWorld = camera.getInverseViewMatrix();
    return {(perspective ? osg::Vec3d() : near) * eyeToWorld, osg::Matrixd::transform3x3(along, eyeToWorld)};
}

osg::ref_ptr<osg::Callback> createCullCallback(const World& world) {
    return new OctreeCullCallback(world);
}

} // namespace osgcollide
