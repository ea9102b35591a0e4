#include "osgcollide/overlay/Grip.h"

#include "nodevisitors/NodePin.h"
#include "osgcollide/world/WorldControl.h"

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

/// The index in the path of a transform that moves this object and no other. One is put in if there is none.
std::optional<std::size_t> ownTransform(const World& world, osg::NodePath& path) {
    const auto isShared = [](const osg::Node* node) { return node->getNumParents() > 1; };
    std::size_t index = path.size() - 1;
    for (;; --index) {
        const osg::Transform* transform = path[index]->asTransform();
        const bool alone =
            std::none_of(path.begin() + 1, path.begin() + static_cast<std::ptrdiff_t>(index) + 1, isShared);
        if (alone && transform && !isAttachedTo(world, transform) &&
            (transform->asMatrixTransform() || transform->asPositionAttitudeTransform()))
            return index;
        if (index == 0 || path[index - 1]->asGroup()->getNumChildren() > 1) break;
    }
    index = path.size() - 1;
    if (index == 0 || std::any_of(path.begin() + 1, path.end() - 1, isShared)) return std::nullopt;
    const osg::ref_ptr<osg::MatrixTransform> inserted = new osg::MatrixTransform;
    inserted->addChild(path[index]);
    path[index - 1]->asGroup()->replaceChild(path[index], inserted);
    path.insert(path.end() - 1, inserted);
    return index;
}

} // namespace

void Grip::move(ObjectId object, const osg::Matrixd& change) {
    if (isPlacedByHand(_world, object)) {
        _taken.try_emplace(object, Taken{_world.pose(object), {}, {}});
        return _world.setPose(object, _world.pose(object) * change);
    }
    editPath(_world, object, [&](osg::NodePath& path) {
        const std::optional<std::size_t> index = ownTransform(_world, path);
        if (!index) return;
        osg::Transform& transform = *path[*index]->asTransform();
        if (_taken.try_emplace(object, Taken{matrixOf(transform), &transform, transform.getUpdateCallback()}).second)
            transform.setUpdateCallback(nullptr);
        const osg::Matrixd above =
            osg::computeLocalToWorld(osg::NodePath(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(*index)));
        setMatrix(transform, matrixOf(transform) * above * change * osg::Matrixd::inverse(above));
    });
}

void Grip::putBack() {
    for (const auto& [object, taken] : std::exchange(_taken, {})) {
        if (const graph::NodePin transform(taken.transform); transform.get()) {
            const graph::ParentsLock lock; // OSG passes both changes on to the parents
            setMatrix(*transform.get()->asTransform(), taken.before);
            transform.get()->addUpdateCallback(taken.animation);
        }
        if (!_world.has(object)) continue;
        if (isPlacedByHand(_world, object)) _world.setPose(object, taken.before);
        _world.refresh(object);
        _world.teleport(object);
    }
}

} // namespace osgcollide::overlay
