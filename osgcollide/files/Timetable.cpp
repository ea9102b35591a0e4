#include "osgcollide/files/Timetable.h"

#include "osgcollide/files/TrackTimes.h"

#include <algorithm>

namespace osgcollide {
namespace {

/// Nothing if it is off the terrain. Its own height tells on which level it is, where one road passes over another.
std::optional<osg::Matrixd> stanceOn(const TrackFollower::Clamp& clamp, const osg::Matrixd& pose) {
    constexpr double kLift = 1e-7; // or rounding would have it touch a flat road in one frame, and not in the next
    const osg::Vec3d base = clamp.base * pose;
    const double heading = osg::RadiansToDegrees(std::atan2(pose(0, 1), pose(0, 0))) - 90;
    for (const double ceiling : {base.z() + clamp.size.z(), Isector::kNoCeiling}) {
        const std::optional<Stance> stance =
            clamp.terrain->isector.tripod(base.x(), base.y(), heading, clamp.size.y(), clamp.size.x(), ceiling);
        if (!stance) continue;
        const osg::Matrixd aheadToY(0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
        return osg::Matrixd::translate(osg::Vec3d(0, 0, kLift) - clamp.base) * aheadToY * stance->pose;
    }
    return std::nullopt;
}

} // namespace

double TrackFollower::end() const {
    if (std::isfinite(stay.until)) return sceneTimeOf(stay.until);
    return sceneTimeOf(std::max(track->points.back().time, stay.from));
}

osg::Matrixd TrackFollower::changeOfPlace() const {
    const TrackPoint& first = track->points.front();
    const osg::Vec3d origin = first.position + (isVehicle ? osg::Vec3d() : first.rotation * placement.getTrans());
    osg::Matrixd matrix = osg::Matrixd::rotate(change.turn, osg::Z_AXIS);
    matrix.setTrans(origin - origin * matrix + change.shift);
    return matrix;
}

osg::Matrixd TrackFollower::poseAt(double time) const {
    const TrackPoint point = track->at(pivot() + (time - _offset - change.delay - pivot()) * change.pace);
    osg::Matrixd pose = osg::Matrixd::rotate(point.rotation);
    pose.setTrans(point.position);
    if (change.turn != 0 || change.shift != osg::Vec3d()) pose *= changeOfPlace();
    return placement * (clamp ? stanceOn(*clamp, pose).value_or(pose) : pose);
}

std::vector<osg::Vec3d> TrackFollower::route() const {
    const osg::Matrixd matrix = changeOfPlace();
    std::vector<osg::Vec3d> places(track->points.size());
    std::ranges::transform(track->points, places.begin(), [&](const TrackPoint& point) {
        return (point.position + point.rotation * placement.getTrans()) * matrix;
    });
    return places;
}

Timetable::Timetable() {
    setDataVariance(DYNAMIC);
    setNumChildrenRequiringUpdateTraversal(1);
    getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
}

void Timetable::add(TrackFollower& follower) {
    follower._index = static_cast<std::uint32_t>(_followers.size());
    follower.setDataVariance(DYNAMIC);
    follower.setMatrix(follower._posed = follower.poseAt(follower.track->points.front().time));
    follower.setNodeMask(0);
    for (const osg::Vec3d& place : follower.route()) _extent.expandBy(place);
    addChild(_followers.emplace_back(&follower));
}

/// Files whose times count from an epoch share one start. Each case begins at a round time after the one before.
void Timetable::setOffsets() {
    constexpr double kRound = 10;
    double earliest = std::numeric_limits<double>::infinity();
    for (const auto& follower : _followers) earliest = std::min(earliest, follower->clockStart.value_or(earliest));

    struct Case {
        Stay stay;
        double offset = 0;
    };
    std::vector<Case> cases;
    std::map<std::string_view, std::size_t> byName;
    for (const auto& follower : _followers) {
        const double start = follower->clockStart.value_or(0);
        follower->_offset = follower->clockStart || earliest < 0 ? start - earliest : 0;
        if (follower->track->caseName.empty()) continue;
        const Stay own = follower->presence();
        const auto [known, isNew] = byName.try_emplace(follower->track->caseName, cases.size());
        Stay& stay = isNew ? cases.emplace_back(Case{own}).stay : cases[known->second].stay;
        stay = {std::min(stay.from, own.from), std::max(stay.until, own.until)};
    }
    for (std::size_t index = 1; index < cases.size(); ++index) {
        const Case& before = cases[index - 1];
        double& offset = cases[index].offset;
        offset = kRound * std::ceil((before.offset + before.stay.until + 1 - cases[index].stay.from) / kRound);
        if (_rate) offset = std::round(offset * *_rate) / *_rate;
    }
    for (const auto& follower : _followers) {
        if (!follower->track->caseName.empty()) follower->_offset += cases[byName.at(follower->track->caseName)].offset;
    }
}

void Timetable::arrange(std::optional<double> rate) {
    _rate = rate;
    setOffsets();
    _arrivals.clear();
    _end = 0;
    for (std::uint32_t index = 0; index < _followers.size(); ++index) {
        _arrivals.emplace_back(_followers[index]->presence().from, index);
        _end = std::max(_end, _followers[index]->end());
    }
    std::sort(_arrivals.begin(), _arrivals.end());
    _busy.clear();
    for (const auto& [from, index] : _arrivals) {
        const double until = _followers[index]->presence().until;
        if (_busy.empty() || from > _busy.back().until) _busy.push_back({from, until});
        _busy.back().until = std::max(_busy.back().until, until);
    }
    _time.reset();
    dirtyBound();
    show(0);
}

void Timetable::show(double time) {
    const bool startsOver = !_time || time < *_time;
    _time = time;
    if (startsOver) _arrived = 0;
    const auto hasLeft = [&](std::uint32_t index) { return time > _followers[index]->presence().until + kSameTime; };
    std::erase_if(_present, [&](std::uint32_t index) {
        if (startsOver || hasLeft(index)) _followers[index]->setNodeMask(0);
        return _followers[index]->getNodeMask() == 0;
    });
    const std::size_t staying = _present.size();
    for (; _arrived < _arrivals.size() && _arrivals[_arrived].first <= time + kSameTime; ++_arrived) {
        const std::uint32_t index = _arrivals[_arrived].second;
        if (!hasLeft(index)) _followers[_present.emplace_back(index)]->setNodeMask(~0U);
    }
    if (_present.size() > staying) std::sort(_present.begin(), _present.end());
    for (const std::uint32_t index : _present) {
        TrackFollower& follower = *_followers[index];
        if (follower.getMatrix() == follower._posed) follower.setMatrix(follower._posed = follower.poseAt(time));
    }
}

double Timetable::nextBusyTime(double time) const {
    const auto next = std::ranges::lower_bound(_busy, time - kSameTime, {}, &Stay::until);
    return next == _busy.end() ? std::numeric_limits<double>::infinity() : std::max(time, next->from - kSameTime);
}

double Timetable::busySecondsUntil(double time) const {
    double seconds = 0;
    for (const Stay& stay : _busy) seconds += std::max(std::min(stay.until, time) - std::max(stay.from, 0.0), 0.0);
    return seconds;
}

void Timetable::traverse(osg::NodeVisitor& visitor) {
    if (visitor.getVisitorType() != osg::NodeVisitor::UPDATE_VISITOR) return Group::traverse(visitor);
    if (const osg::FrameStamp* stamp = visitor.getFrameStamp()) show(stamp->getSimulationTime());
    for (const std::uint32_t index : _present) {
        if (_followers[index]->getNumChildrenRequiringUpdateTraversal() > 0) _followers[index]->accept(visitor);
    }
}

osg::BoundingSphere Timetable::computeBound() const {
    double reach = 0;
    for (const std::uint32_t index : _present) {
        const osg::BoundingSphere& own = _followers[index]->getBound();
        reach = std::max(reach, (osg::Vec3d(own.center()) - _extent.center()).length() + own.radius());
    }
    return {_extent.center(), static_cast<float>(std::max(reach, _extent.radius() + 10))};
}

TrackFollower* followerOf(const SceneObject& object) {
    if (object.path.size() < 4 || !dynamic_cast<Timetable*>(object.path[1])) return nullptr;
    return dynamic_cast<TrackFollower*>(object.path[2]);
}

bool isVehicle(const SceneObject& object) {
    const TrackFollower* follower = followerOf(object);
    return follower && follower->isVehicle;
}

bool areClamped(const SceneObject& a, const SceneObject& b) {
    const auto isOn = [](const SceneObject& vehicle, const SceneObject& terrain) {
        const TrackFollower* follower = followerOf(vehicle);
        return follower && follower->clamp && std::ranges::count(terrain.path, follower->clamp->terrain->transform) > 0;
    };
    return isOn(a, b) || isOn(b, a);
}

Timetable* timetableOf(const Scene& scene) {
    const auto found = std::ranges::find_if(scene.objects, followerOf);
    return found == scene.objects.end() ? nullptr : static_cast<Timetable*>(found->path[1]);
}

} // namespace osgcollide
