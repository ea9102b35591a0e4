#include "osgcollide/bullet/Members.h"

#include "osgcollide/Error.h"
#include "osgcollide/bullet/MassProperties.h"

#include <osg/MatrixTransform>
#include <osg/PositionAttitudeTransform>

namespace osgcollide::bullet {
namespace {

std::string labelOf(const osg::Node& node) {
    return node.getName().empty() ? "the body" : "body '" + node.getName() + "'";
}

/// From the node's own coordinates, or from its parent's, to the world.
osg::Matrixd poseOf(osg::Node& node, bool ofParent = false) {
    osg::NodePath path;
    for (osg::Node* above = &node; above; above = above->getNumParents() > 0 ? above->getParent(0) : nullptr)
        path.insert(path.begin(), above);
    if (ofParent) path.pop_back();
    return osg::computeLocalToWorld(path);
}

/// A pose is `scale` and then `frame`.
struct SplitPose {
    osg::Matrixd scale;
    Frame frame;
};

SplitPose split(const osg::Matrixd& pose, const osg::Node& node) {
    std::array<osg::Vec3d, 3> axes;
    osg::Vec3d lengths;
    for (int row = 0; row < 3; ++row) {
        axes[row] = {pose(row, 0), pose(row, 1), pose(row, 2)};
        lengths[row] = axes[row].normalize();
    }
    const double handedness = (axes[0] ^ axes[1]) * axes[2];
    if (handedness < 0) throw Error(labelOf(node) + " is mirrored, so it cannot move as a rigid body");
    if (!(handedness > 0) ||
        std::abs(axes[0] * axes[1]) + std::abs(axes[1] * axes[2]) + std::abs(axes[2] * axes[0]) > 1e-4)
        throw Error(labelOf(node) + " is sheared, so it cannot move as a rigid body");
    const osg::Matrixd scale = osg::Matrixd::scale(lengths);
    const osg::Quat rotation = (osg::Matrixd::inverse(scale) * pose).getRotate();
    return {scale, {pose.getTrans(), rotation / rotation.length()}};
}

/// The frame of a moving body whose node has this pose.
Frame frameOf(const Member& member, const osg::Matrixd& pose) {
    const osg::Vec3d scale = split(pose, *member.node).scale.getScale();
    if ((scale - split(member.ownToBody, *member.node).scale.getScale()).length() > 1e-4 * scale.length())
        throw Error(labelOf(*member.node) + " has been scaled since it was added: remove it, and add it again");
    return split(osg::Matrixd::inverse(member.ownToBody) * pose, *member.node).frame;
}

void checkWritable(osg::Node& node) {
    osg::Transform& transform = *node.asTransform();
    if (!transform.asMatrixTransform() && !transform.asPositionAttitudeTransform())
        throw Error(labelOf(node) + " must be a MatrixTransform or a PositionAttitudeTransform to be dynamic");
    if (transform.getReferenceFrame() != osg::Transform::RELATIVE_RF)
        throw Error(labelOf(node) + " has an absolute reference frame, so it cannot be dynamic");
    // Such a transform has no shear with which to make up for an uneven scale above it.
    const osg::Vec3d above = poseOf(node, true).getScale();
    if (transform.asPositionAttitudeTransform() &&
        std::abs(above.x() - above.y()) + std::abs(above.y() - above.z()) > 1e-6 * above.x())
        throw Error(labelOf(node) + " would be sheared by the uneven scale above it as it turns");
}

void writePose(osg::Transform& node, const osg::Matrixd& pose) {
    const osg::Matrixd own = pose * osg::Matrixd::inverse(poseOf(node, true));
    if (osg::MatrixTransform* matrix = node.asMatrixTransform()) return matrix->setMatrix(own);
    osg::PositionAttitudeTransform& placed = *node.asPositionAttitudeTransform();
    placed.setAttitude((osg::Matrixd::inverse(osg::Matrixd::scale(placed.getScale())) * own).getRotate());
    placed.setPosition(placed.getPivotPoint() * own);
}

osg::BoundingBoxd mapped(const osg::BoundingBoxd& box, const osg::Matrixd& map) {
    osg::BoundingBoxd image;
    for (unsigned corner = 0; corner < 8 && box.valid(); ++corner) image.expandBy(box.corner(corner) * map);
    return image;
}

} // namespace

void Members::readShape(Member& member) const {
    member.shape->reset(member.ownToBody);
    if (member.body->isStaticObject()) return;
    osg::BoundingBoxd bounds;
    const osg::Matrixd toBody = member.shape->meshToOwn() * member.ownToBody;
    for (const osg::Vec3d& vertex : member.shape->mesh().vertices()) bounds.expandBy(vertex * toBody);
    member.shape->setBounds(bounds);
    member.radius = member.shape->radius();
}

btRigidBody& Members::add(osg::Node& node, Kind kind, const MassOptions& mass, ObjectOptions options) {
    if (kind == Kind::Dynamic) checkWritable(node);
    options.isStatic = kind == Kind::Static;
    Member member{.id = _world->add(node, options), .serial = ++_serials, .node = &node};
    try {
        member.shape = std::make_unique<NodeShape>(node, options.mesh, _margin);
        const osg::Matrixd pose = _world->pose(member.id);
        Frame frame{toOsg(toBullet(pose.getTrans())), {}};
        MassProperties properties;
        if (kind == Kind::Static) {
            member.ownToBody = pose * osg::Matrixd::translate(-frame.origin);
        } else {
            const osg::Matrixd scale = split(pose, node).scale;
            MassOptions scaled = mass;
            if (mass.centre) scaled.centre = *mass.centre * scale;
            if (kind == Kind::Dynamic)
                properties =
                    massPropertiesOf(member.shape->mesh(), member.shape->meshToOwn() * scale, scaled, labelOf(node));
            member.ownToBody = scale * osg::Matrixd::inverse(properties.principal.matrix());
            frame = frameOf(member, pose);
        }
        btRigidBody::btRigidBodyConstructionInfo info(kind == Kind::Dynamic ? toBullet(mass.mass) : 0, nullptr,
                                                      member.shape.get(), toBullet(properties.moments));
        info.m_startWorldTransform = frame.transform();
        member.body = std::make_unique<btRigidBody>(info);
        if (kind == Kind::Kinematic) member.body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        readShape(member);
    } catch (...) {
        _world->remove(member.id);
        throw;
    }
    if (kind == Kind::Static)
        member.shape->setBounds(mapped(_world->bounds(member.id),
                                       osg::Matrixd::inverse(Frame::of(member.body->getWorldTransform()).matrix())));
    member.object = member.body.get();
    return *_members.emplace(member.object, std::move(member)).first->second.body;
}

Member* Members::find(btCollisionObject& object) {
    const auto [entry, isNew] = _members.try_emplace(&object);
    Member& member = entry->second;
    if (isNew) {
        member.object = &object;
        member.serial = ++_serials;
        member.start = member.end = Frame::of(object.getWorldTransform());
        if (const Mesh mesh = concavePartOf(*object.getCollisionShape()); !mesh.empty()) {
            member.id =
                _world->add(mesh, member.start.matrix(),
                            {.name = object.getCollisionShape()->getName(), .isStatic = object.isStaticObject()});
            member.radius = mesh.bounds().center().length() + mesh.bounds().radius();
        }
    }
    return member.id ? &member : nullptr;
}

const Member* Members::known(const btCollisionObject& object) const {
    const auto entry = _members.find(&object);
    return entry != _members.end() && entry->second.id ? &entry->second : nullptr;
}

Member& Members::own(const btCollisionObject& body) {
    const auto entry = _members.find(&body);
    if (entry == _members.end() || !entry->second.node) throw Error("the body was not made from a node of this world");
    return entry->second;
}

void Members::refresh(Member& member) {
    _world->refresh(member.id);
    const osg::Matrixd pose = _world->pose(member.id);
    if (member.body->isStaticObject()) {
        member.ownToBody = pose * osg::Matrixd::inverse(Frame::of(member.body->getWorldTransform()).matrix());
    } else {
        member.body->setCenterOfMassTransform(frameOf(member, pose).transform());
        member.body->activate();
    }
    readShape(member);
}

void Members::erase(const btCollisionObject& object) {
    const auto entry = _members.find(&object);
    if (entry == _members.end()) return;
    if (_world->has(entry->second.id)) _world->remove(entry->second.id);
    _members.erase(entry);
}

void Members::readStarts() {
    forEach([&](Member& member) {
        member.start = member.end = Frame::of(member.object->getWorldTransform());
        member.isHeldBack = false;
        member.onScenery.clear();
        if (!member.node) {
            _world->setPose(member.id, member.start.matrix());
        } else if (member.body->isStaticObject()) {
            // It grows as its tiles are paged in.
            member.shape->setBounds(mapped(_world->bounds(member.id), osg::Matrixd::translate(-member.start.origin)));
            member.radius = member.shape->radius();
        }
    });
}

void Members::steerKinematic(btScalar duration) {
    forEach([&](Member& member) {
        if (!member.node || !member.body->isKinematicObject()) return;
        const Frame now = Frame::of(member.body->getWorldTransform());
        const Frame wished = frameOf(member, poseOf(*member.node));
        const bool moves = now.travelTo(wished, member.radius) > 1e-6 * (member.radius + now.origin.length());
        osg::Quat turn = now.rotation.conj() * wished.rotation;
        if (turn.w() < 0) turn = -turn;
        osg::Vec3d axis = turn.asVec3();
        const double angle = 2 * std::atan2(axis.normalize(), turn.w());
        const double rate = moves ? 1.0 / duration : 0;
        member.body->setLinearVelocity(toBullet((wished.origin - now.origin) * rate));
        member.body->setAngularVelocity(toBullet(axis * (angle * rate)));
        member.body->forceActivationState(moves ? ACTIVE_TAG : ISLAND_SLEEPING);
    });
}

void Members::writePoses() {
    forEach([](Member& member) {
        if (member.node && member.isDynamic() && member.hasMoved) {
            writePose(*member.node->asTransform(), member.poseAt(Frame::of(member.body->getWorldTransform())));
            member.hasMoved = false;
        }
    });
}

} // namespace osgcollide::bullet
