#include "osgcollide/bullet/Contacts.h"

#include <algorithm>
#include <utility>

namespace osgcollide::bullet {
namespace {

/// Bullet's solver bounces nothing that closes more slowly.
constexpr double kLeastBouncingSpeed = 0.2;

/// A move after which all the points are at least `clearance` apart, if there is one.
osg::Vec3d offsetFor(const std::vector<Lift>& lifts, double clearance) {
    constexpr int kRounds = 4;
    osg::Vec3d offset;
    for (int round = 0; round < kRounds; ++round) {
        for (const Lift& lift : lifts)
            offset += lift.normal * std::max(clearance - lift.separation - lift.normal * offset, 0.0);
    }
    return offset;
}

/// The member's frame at a time of its sweep, which turns about the origin of the World's object.
Frame frameAt(const Member& member, double time) {
    Frame frame;
    frame.rotation.slerp(time, member.start.rotation, member.end.rotation);
    frame.rotation /= frame.rotation.length();
    const osg::Vec3d own = member.ownToBody.getTrans();
    frame.origin = (member.start.origin + member.start.rotation * own) * (1 - time) +
                   (member.end.origin + member.end.rotation * own) * time - frame.rotation * own;
    return frame;
}

/// Of the smaller one's points, as the larger sees them.
double relativeTravel(const Member& a, const Member& b) {
    const Member& large = a.radius >= b.radius ? a : b;
    const Member& small = a.radius >= b.radius ? b : a;
    return small.start.seenFrom(large.start).travelTo(small.end.seenFrom(large.end), small.radius);
}

} // namespace

Contacts::Pair* Contacts::pairOf(btBroadphasePair& overlap) {
    auto& first = *static_cast<btCollisionObject*>(overlap.m_pProxy0->m_clientObject);
    auto& second = *static_cast<btCollisionObject*>(overlap.m_pProxy1->m_clientObject);
    const auto isNode = [](const btCollisionObject& object) {
        return dynamic_cast<const NodeShape*>(object.getCollisionShape()) != nullptr;
    };
    if ((first.isStaticOrKinematicObject() && second.isStaticOrKinematicObject()) ||
        !(isNode(first) || isNode(second)) || !first.hasContactResponse() || !second.hasContactResponse() ||
        !first.checkCollideWith(&second) || !second.checkCollideWith(&first))
        return nullptr;
    Member* a = _members.find(first);
    Member* b = _members.find(second);
    if (!a || !b) return nullptr;
    if (b->serial < a->serial) std::swap(a, b);
    Pair& pair = _pairs[{a->serial, b->serial}];
    pair.a = a;
    pair.b = b;
    return &pair;
}

void Contacts::listPairs() {
    btBroadphasePairArray& overlaps = _broadphase.getOverlappingPairCache()->getOverlappingPairArray();
    for (int index = 0; index < overlaps.size(); ++index) {
        if (Pair* pair = pairOf(overlaps[index])) pair->isListed = true;
    }
}

btPersistentManifold& Contacts::addFace(Pair& pair, const Manifold& face, const std::array<Frame, 2>& frames,
                                        btAlignedObjectArray<btPersistentManifold*>& solved) {
    btPersistentManifold* manifold = _dispatcher.getNewManifold(pair.a->object, pair.b->object);
    solved.push_back(manifold);
    pair.faces.push_back({&face, frames, manifold});
    return *manifold;
}

btManifoldPoint Contacts::pointFor(const Pair& pair, const osg::Vec3d& normal,
                                   const std::array<osg::Vec3d, 2>& arms) const {
    btManifoldPoint point(toBullet(pair.a->start.rotation.conj() * arms[0]),
                          toBullet(pair.b->start.rotation.conj() * arms[1]), toBullet(-normal), 0);
    point.m_positionWorldOnA = toBullet(pair.a->start.origin + arms[0]);
    point.m_positionWorldOnB = toBullet(pair.b->start.origin + arms[1]);
    point.m_combinedFriction = btManifoldResult::calculateCombinedFriction(pair.a->object, pair.b->object);
    point.m_combinedRollingFriction =
        btManifoldResult::calculateCombinedRollingFriction(pair.a->object, pair.b->object);
    point.m_combinedSpinningFriction =
        btManifoldResult::calculateCombinedSpinningFriction(pair.a->object, pair.b->object);
    return point;
}

/// A point bounces once its gap is closed, and then by the speed that it had before the blow was first slowed.
void Contacts::setBounce(const Pair& pair, btManifoldPoint& point) const {
    const btScalar restitution = btManifoldResult::calculateCombinedRestitution(pair.a->object, pair.b->object);
    if (restitution <= 0 || point.getDistance() > 2 * kLeastBouncingSpeed * _duration) return;
    const auto closing = [&](const Velocities& velocities) {
        return closingSpeedOf(velocities, point.m_positionWorldOnA - toBullet(pair.a->start.origin),
                              point.m_positionWorldOnB - toBullet(pair.b->start.origin), -point.m_normalWorldOnB);
    };
    const btScalar now = closing({Velocity::of(*pair.a->object), Velocity::of(*pair.b->object)});
    const Velocities* before = _blows.open({pair.a->object, pair.b->object});
    const btScalar arriving = before ? std::max(now, closing(*before)) : now;
    if (arriving <= _options.leastImpactSpeed || now <= kLeastBouncingSpeed || now * _duration <= point.getDistance())
        return;
    point.m_distance1 = std::min<btScalar>(point.m_distance1, 0);
    point.m_combinedRestitution = restitution * arriving / now;
}

/// Gives the point its last impulse to start from. Bullet starts friction from nothing in each step, so a stack would
/// creep; a point that sticks is therefore drawn back to its anchor.
void Contacts::carryOver(Pair& pair, std::uint64_t id, const osg::Vec3d& place, btManifoldPoint& point) {
    const Frame& a = pair.a->start;
    const Frame& b = pair.b->start;
    LastingPoint& now =
        pair.points.emplace_back(LastingPoint{id, -toOsg(point.m_normalWorldOnB), {a.into(place), b.into(place)}});
    const auto last = std::ranges::find_if(_lastPoints, [&](const LastingPoint& one) {
        return one.normal * now.normal > 0.9 &&
               (one.id == id || (one.anchors[1] - now.anchors[1]).length() < _options.margin);
    });
    if (last == _lastPoints.end()) return;
    point.m_appliedImpulse = std::exchange(last->impulse, 0);
    osg::Vec3d slip = a(last->anchors[0]) - b(last->anchors[1]);
    slip -= now.normal * (slip * now.normal);
    if (slip.length() > 2 * _options.skin) return;
    now.anchors = last->anchors;
    point.m_contactPointFlags |= BT_CONTACT_FLAG_FRICTION_ANCHOR;
    point.m_positionWorldOnA = toBullet(place + slip);
}

void Contacts::addFacesAtStart(Pair& pair, btAlignedObjectArray<btPersistentManifold*>& solved) {
    _lastPoints.assign(pair.points.begin(), pair.points.end());
    pair.points.clear();
    Member& a = *pair.a;
    Member& b = *pair.b;
    for (const Manifold& face : _members.world().manifolds(a.id, a.poseAt(a.start), b.id, b.poseAt(b.start),
                                                           _options.margin, pair.caches[0])) {
        btPersistentManifold& manifold = addFace(pair, face, {a.start, b.start}, solved);
        for (const ManifoldPoint& found : face) {
            // Both get the same place, so that the impulse keeps the angular momentum.
            const osg::Vec3d place = (found.pointA + found.pointB) / 2;
            btManifoldPoint point = pointFor(pair, face.normal, {place - a.start.origin, place - b.start.origin});
            // Between three quarters of the skin and the whole, a point is neither let down nor pushed up.
            point.m_distance1 = toBullet(std::max(found.separation - _options.skin, 0.0) +
                                         std::clamp(found.separation - 0.75 * _options.skin, -_deepestPush, 0.0));
            setBounce(pair, point);
            carryOver(pair, found.id, place, point);
            manifold.addManifoldPoint(point, true);

            pair.lifts.push_back({face.normal, found.separation});
            if (a.object->isStaticObject()) b.onScenery.push_back({face.normal, found.separation});
            if (b.object->isStaticObject()) a.onScenery.push_back({-face.normal, found.separation});
        }
    }
}

void Contacts::findFaces(btScalar duration, btScalar errorReduction,
                         btAlignedObjectArray<btPersistentManifold*>& solved) {
    _duration = duration;
    _deepestPush = _options.partingSpeed * duration / errorReduction;
    for (auto& [serials, pair] : _pairs) pair.isListed = false;
    listPairs();
    std::erase_if(_pairs, [](const auto& entry) { return !entry.second.isListed; });
    for (auto& [serials, pair] : _pairs) {
        pair.faces.clear();
        pair.lifts.clear();
        addFacesAtStart(pair, solved);
    }
}

void Contacts::readEnds() {
    _changed.clear();
    _members.forEach([&](Member& member) {
        btRigidBody* body = btRigidBody::upcast(member.object);
        const bool moves = body && body->isInWorld() && body->isActive() &&
                           (member.isDynamic() || (member.node && body->isKinematicObject()));
        btTransform predicted = member.object->getWorldTransform();
        if (moves) body->predictIntegratedTransform(_duration, predicted);
        const Frame end = Frame::of(predicted);
        member.endHasChanged = member.end.travelTo(end, member.radius) > _options.skin / 8;
        if (!member.endHasChanged) return;
        member.end = end;
        _changed.push_back(&member);
    });

    // The margin is in the shapes' own boxes, so only what moves farther can have new neighbours.
    std::erase_if(_changed, [&](const Member* member) {
        return member->start.travelTo(member->end, member->radius) <= _options.margin;
    });
    if (_changed.empty()) return;
    std::ranges::sort(_changed, {}, &Member::serial);
    for (const Member* member : _changed) {
        std::array<btVector3, 4> corners;
        const btCollisionShape& shape = *member->object->getCollisionShape();
        shape.getAabb(member->start.transform(), corners[0], corners[1]);
        shape.getAabb(member->end.transform(), corners[2], corners[3]);
        corners[0].setMin(corners[2]);
        corners[1].setMax(corners[3]);
        const double arc = Frame{{}, member->start.rotation}.travelTo({{}, member->end.rotation}, member->radius) / 4;
        const btVector3 bulge = toBullet(osg::Vec3d(arc, arc, arc));
        _broadphase.setAabb(member->object->getBroadphaseHandle(), corners[0] - bulge, corners[1] + bulge,
                            &_dispatcher);
    }
    _broadphase.calculateOverlappingPairs(&_dispatcher);
    listPairs();
}

std::optional<Contacts::Touch> Contacts::sweep(const Pair& pair) const {
    const Member& a = *pair.a;
    const Member& b = *pair.b;
    if (relativeTravel(a, b) <= _options.margin) return std::nullopt;
    const auto timeWith = [&](const osg::Matrixd& shrink, const osg::Vec3d& offset) {
        const osg::Matrixd shift = osg::Matrixd::translate(offset);
        const osg::Matrixd ownA = a.radius < b.radius ? a.ownToBody * shrink : a.ownToBody;
        const osg::Matrixd ownB = a.radius < b.radius ? b.ownToBody : b.ownToBody * shrink;
        return _members.world().timeOfImpact(a.id, {ownA * a.start.matrix(), ownA * a.end.matrix()}, b.id,
                                             {ownB * b.start.matrix() * shift, ownB * b.end.matrix() * shift});
    };
    // On scenery, the lift that clears one tile clears the next too.
    for (const double clearance : {_options.margin / 2, _options.skin / 8}) {
        const osg::Vec3d offset = a.object->isStaticObject()   ? offsetFor(b.onScenery, clearance)
                                  : b.object->isStaticObject() ? -offsetFor(a.onScenery, clearance)
                                                               : offsetFor(pair.lifts, clearance);
        const std::optional<double> time = timeWith({}, offset);
        if (!time) return std::nullopt;
        if (*time > 0) return Touch{*time, offset};
    }
    // It is wedged between faces that no move clears.
    const std::optional<double> time = timeWith(osg::Matrixd::scale(0.98, 0.98, 0.98), {});
    return time && *time > 0 ? std::optional(Touch{*time, {}}) : std::nullopt;
}

bool Contacts::lookAhead(std::size_t round, btAlignedObjectArray<btPersistentManifold*>& solved) {
    const int before = solved.size();
    _isClear = true;
    for (auto& [serials, pair] : _pairs) {
        if (!pair.a->endHasChanged && !pair.b->endHasChanged && !pair.mayTouch) continue;
        const std::optional<Touch> touch = sweep(pair);
        pair.mayTouch = touch.has_value();
        if (!touch) continue;
        _isClear = false;

        // Just before the touch, the surfaces are still apart.
        const double time = std::max(touch->time - _options.skin / relativeTravel(*pair.a, *pair.b), 0.0);
        const Frame frameA = frameAt(*pair.a, time);
        Frame frameB = frameAt(*pair.b, time);
        frameB.origin += touch->offset;
        const Velocities velocities{Velocity::of(*pair.a->object), Velocity::of(*pair.b->object)};
        for (const Manifold& face :
             _members.world().manifolds(pair.a->id, pair.a->poseAt(frameA), pair.b->id, pair.b->poseAt(frameB),
                                        _options.margin, pair.caches[1 + round])) {
            btPersistentManifold& manifold = addFace(pair, face, {frameA, frameB}, solved);
            for (const ManifoldPoint& found : face) {
                const std::array arms{found.pointA - frameA.origin, found.pointB - frameB.origin};
                btManifoldPoint point = pointFor(pair, face.normal, arms);
                // The gap that these velocities close by then, and what is left.
                const double closed =
                    closingSpeedOf(velocities, toBullet(arms[0]), toBullet(arms[1]), toBullet(face.normal)) * time *
                    _duration;
                point.m_distance1 =
                    toBullet(std::max(closed + found.separation - touch->offset * face.normal - _options.skin, 0.0));
                manifold.addManifoldPoint(point, true);
            }
        }
    }
    return solved.size() > before;
}

void Contacts::holdBack() {
    // After a few rounds, what still meets anything stays where it is, which must come to an end.
    constexpr int kMostGentleRounds = 4;
    bool again = !_isClear;
    for (int round = 0; again; ++round) {
        again = false;
        for (auto& [serials, pair] : _pairs) {
            const auto isDue = [&](const Member& member) { return member.endHasChanged || member.isHeldBack; };
            if (!isDue(*pair.a) && !isDue(*pair.b) && !pair.mayTouch) continue;
            const std::optional<Touch> touch = sweep(pair);
            for (Member* member : {pair.a, pair.b}) {
                if (!touch || !member->isDynamic() ||
                    member->start.travelTo(member->end, member->radius) < 1e-6 * _options.skin)
                    continue;
                member->end = round < kMostGentleRounds ? frameAt(*member, 0.98 * touch->time) : member->start;
                member->isHeldBack = again = true;
            }
        }
    }
}

/// Those of a node against one of Bullet's own convex shapes.
void Contacts::addForeignBlows(double time, const StateBefore& before) {
    for (int index = 0; index < _dispatcher.getNumManifolds(); ++index) {
        const btPersistentManifold& manifold = *_dispatcher.getManifoldByIndexInternal(index);
        const std::array objects{manifold.getBody0(), manifold.getBody1()};
        const std::array members{_members.known(*objects[0]), _members.known(*objects[1])};
        const bool isFirst = members[0] != nullptr;
        const Member* own = isFirst ? members[0] : members[1];
        if (!own || !own->node || (members[0] && members[1])) continue;
        const auto name = [&](int position, BulletImpact& impact) {
            const btManifoldPoint& point = manifold.getContactPoint(position);
            const ObjectOptions& options = _members.world().options(own->id);
            EventSide& side = isFirst ? impact.a : impact.b;
            side = {{own->id, options.attribute, {}, {}}, options.name};
            const auto triangle = static_cast<std::uint32_t>(isFirst ? point.m_index0 : point.m_index1);
            if (triangle < own->shape->mesh().triangleCount()) {
                const TriangleSource source = own->shape->mesh().source(triangle);
                side.part = source.part;
                side.drawable = source.drawable;
                side.triangle = source.triangle;
            }
            impact.point = toOsg(isFirst ? point.m_positionWorldOnA : point.m_positionWorldOnB);
            (isFirst ? impact.ownPointA : impact.ownPointB) =
                impact.point * osg::Matrixd::inverse(own->poseAt(own->start));
        };
        _blows.add(manifold, {&before(*objects[0]), &before(*objects[1])}, time, name);
    }
}

void Contacts::finish(double time, const StateBefore& before) {
    for (auto& entry : _pairs) {
        Pair& pair = entry.second;
        pair.mayTouch = false;
        for (const Face& face : pair.faces) {
            const auto name = [&](int index, BulletImpact& impact) {
                const ManifoldPoint& found = face.found->points[index];
                impact.a = {found.a, _members.world().options(pair.a->id).name};
                impact.b = {found.b, _members.world().options(pair.b->id).name};
                impact.point = found.pointA;
                impact.ownPointA = found.pointA * osg::Matrixd::inverse(pair.a->poseAt(face.frames[0]));
                impact.ownPointB = found.pointB * osg::Matrixd::inverse(pair.b->poseAt(face.frames[1]));
            };
            _blows.add(*face.solved, {&before(*pair.a->object), &before(*pair.b->object)}, time, std::cref(name));
        }
        // The impulses of a blow say nothing of the next step's.
        if (pair.points.empty() || _blows.open({pair.a->object, pair.b->object})) continue;
        auto point = pair.points.begin();
        for (const Face& face : pair.faces) {
            for (int index = 0; index < face.solved->getNumContacts() && point != pair.points.end(); ++index)
                (point++)->impulse = face.solved->getContactPoint(index).m_appliedImpulse;
        }
    }
    addForeignBlows(time, before);
    _blows.endStep();
}

void Contacts::forget(const btCollisionObject& object) {
    std::erase_if(_pairs, [&](const auto& entry) {
        const Pair& pair = entry.second;
        if (pair.a->object != &object && pair.b->object != &object) return false;
        // What it has carried must wake to fall.
        if (!pair.faces.empty()) (pair.a->object == &object ? pair.b : pair.a)->object->activate();
        return true;
    });
    _blows.forget(object);
}

} // namespace osgcollide::bullet
