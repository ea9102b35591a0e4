#include "osgcollide/overlay/Grip.h"

#include "osgcollide/world/WorldState.h"

#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>

namespace osgcollide::overlay {
namespace {

osg::Matrixd matrixOf(const osg::Transform& transform) {
    osg::Matrixd matrix;
    transform.computeLocalToWorldMatrix(matrix, nullptr);
    return matrix;
}

void setMatrix(osg::Transform& transform, const osg::Matrixd& matrix) {
    if (osg::MatrixTransform* plain = transform.asMatrixTransform()) return plain->setMatrix(matrix);
    osg::PositionAttitudeTransform& placed = *transform.asPositionAttitudeTransform();
    const osg::Matrixd rigid = osg::Matrixd::inverse(osg::Matrixd::translate(-placed.getPivotPoint()) *
                                                     osg::Matrixd::scale(placed.getScale())) *
                               matrix;
    placed.setAttitude(rigid.getRotate());
    placed.setPosition(rigid.getTrans());
}

/// The place in the path of a transform that moves this object and no other. One is put in if there is none.
std::optional<std::size_t> ownTransform(graph::Ancestry& ancestry, osg::NodePath& path, const osg::Node* attached) {
    const auto isShared = [](const osg::Node* node) { return node->getNumParents() > 1; };
    std::size_t place = path.size() - 1;
    for (;; --place) {
        const osg::Transform* transform = path[place]->asTransform();
        const bool alone =
            std::none_of(path.begin() + 1, path.begin() + static_cast<std::ptrdiff_t>(place) + 1, isShared);
        if (alone && transform && transform != attached &&
            (transform->asMatrixTransform() || transform->asPositionAttitudeTransform()))
            return place;
        if (place == 0 || path[place - 1]->asGroup()->getNumChildren() > 1) break;
    }
    place = path.size() - 1;
    if (place == 0 || std::any_of(path.begin() + 1, path.end() - 1, isShared)) return std::nullopt;
    const osg::ref_ptr<osg::MatrixTransform> inserted = new osg::MatrixTransform;
    inserted->addChild(path[place]);
    path[place - 1]->asGroup()->replaceChild(path[place], inserted);
    path.insert(path.end() - 1, inserted);
    ancestry.setPath(path);
    return place;
}

} // namespace

void Grip::move(ObjectId object, const osg::Matrixd& change) {
    ObjectTable& objects = Access::state(_world).objects;
    Follower* follower = objects.at(object).follower.get();
    if (!follower) {
        _taken.try_emplace(object, Taken{_world.pose(object), {}, {}});
        return _world.setPose(object, _world.pose(object) * change);
    }
    osg::NodePath path = follower->ancestry.path();
    const std::optional<std::size_t> place =
        path.empty() ? std::nullopt : ownTransform(follower->ancestry, path, objects.root().get());
    if (!place) return;
    osg::Transform& transform = *path[*place]->asTransform();
    if (_taken.try_emplace(object, Taken{matrixOf(transform), &transform, transform.getUpdateCallback()}).second)
        transform.setUpdateCallback(nullptr);
    path.resize(*place);
    const osg::Matrixd above = osg::computeLocalToWorld(path);
    setMatrix(transform, matrixOf(transform) * above * change * osg::Matrixd::inverse(above));
    objects.refresh(objects.at(object), false);
}

void Grip::putBack() {
    for (const auto& [object, taken] : std::exchange(_taken, {})) {
        if (taken.transform.valid()) {
            setMatrix(*taken.transform, taken.before);
            taken.transform->addUpdateCallback(taken.animation);
        }
        if (!_world.has(object)) continue;
        if (!Access::state(_world).objects.at(object).follower) _world.setPose(object, taken.before);
        _world.refresh(object);
        _world.teleport(object);
    }
}

} // namespace osgcollide::overlay
