#include "osgcollide/world/ConflictLog.h"

#include "core/support/Workers.h"

namespace osgcollide {
namespace {

/// Objects that would take longer are on no collision course. Rounding alone closes a gap in the end.
constexpr double kLongestTimeToCollision = 1000;
constexpr double kLongestEncroachment = 30;
constexpr double kSecondsBetweenMeasures = 60;

} // namespace

/// An object that has no stay yet has stood in that pose since the log's start.
const std::shared_ptr<ConflictLog::Stay>& ConflictLog::stayOf(const core::Scene& scene, core::BodyId body,
                                                              const core::Affine& pose) {
    std::shared_ptr<Stay>& stay = _stays[body];
    if (!stay) stay = std::make_shared<Stay>(Stay{{*scene[body].body, pose, _start.value()}});
    return stay;
}

void ConflictLog::noteRemoved(core::BodyId body) {
    const auto stay = _stays.find(body);
    if (stay == _stays.end()) return;
    stay->second->trail.standUntil(_before);
    stay->second->isOver = true;
    _stays.erase(stay);
}

void ConflictLog::follow(const ObjectTable& objects, double time) {
    if (_start && time < _time) {
        for (const auto& [body, stay] : _stays) {
            stay->trail.standUntil(_time);
            stay->isOver = true;
        }
        _stays.clear();
        _start.reset();
    }
    _before = _start ? _time : time;
    if (!_start) _start = _measuredAt = time;
    _time = time;
    const core::Scene& scene = objects.scene();
    for (const core::BodyId body : scene.changed()) {
        const core::PlacedBody& placed = scene[body];
        if (!placed.present) {
            noteRemoved(body);
        } else if (!_stays.contains(body) && (placed.hasJumped() || time == _start)) {
            _stays[body] = std::make_shared<Stay>(Stay{{*placed.body, placed.pose, time}});
        } else {
            core::Trail& trail = stayOf(scene, body, placed.settledPose)->trail;
            trail.standUntil(_before);
            trail.add(*placed.body, placed.pose, time, placed.hasJumped());
        }
    }
    _before = time;
}

void ConflictLog::watch(const ObjectTable& objects, const RestingRule::View& view) {
    const core::Scene& scene = objects.scene();
    const ObjectPair pair{objects[std::min(view.body, view.other)].id, objects[std::max(view.body, view.other)].id};
    const auto [known, isNew] = _watches.try_emplace(pair);
    Watch& watch = known->second;
    const bool isOver = !isNew && (watch.stays[0]->isOver || watch.stays[1]->isOver);
    if (isOver) _superseded.push_back(watch);
    if (isNew || isOver || view.obstacles.hidesFaces()) {
        watch.pair = pair;
        watch.stays = {stayOf(scene, view.body, scene[view.body].pose),
                       stayOf(scene, view.other, scene[view.other].pose)};
        watch.rules = {*view.obstacles.ofBody, *view.obstacles.ofOther};
        watch.obstacles = view.obstacles;
        watch.supportedAt = scene[view.body].bounds.center();
    }
    if (isNew || isOver) watch.from = _time - kConflictSeconds;
    watch.nearAt = _time;
}

void ConflictLog::endStep(double sweepTolerance) {
    if (_time >= _measuredAt + kSecondsBetweenMeasures) catchUp(sweepTolerance);
}

void ConflictLog::catchUp(double sweepTolerance) {
    std::vector<std::pair<Watch*, ConflictTimes>> work;
    for (Watch& watch : _superseded) work.emplace_back(&watch, timesOf(watch.pair));
    for (auto& [pair, watch] : _watches) work.emplace_back(&watch, timesOf(pair));
    for (const auto& [body, stay] : _stays) stay->trail.standUntil(_time);
    for (const auto& [watch, times] : work) {
        // A pair is not looked at while it stands, but stays near.
        watch->nearAt = std::min(watch->stays[0]->trail.stillUntil(watch->nearAt),
                                 watch->stays[1]->trail.stillUntil(watch->nearAt));
        watch->obstacles.ofBody = watch->rules.data();
        watch->obstacles.ofOther = &watch->rules[1];
        for (const std::shared_ptr<Stay>& stay : watch->stays) {
            if (!stay->route) stay->route.emplace(stay->trail);
        }
    }
    core::Workers::current().forEach(work.size(), 8, [&](std::size_t index) {
        const Watch& watch = *work[index].first;
        ConflictTimes& times = work[index].second;
        const core::Conflict conflict{watch.stays[0]->route.value(),
                                      watch.stays[1]->route.value(),
                                      watch.obstacles,
                                      watch.supportedAt,
                                      {watch.from, watch.nearAt + kConflictSeconds},
                                      sweepTolerance};
        times = {core::leastTimeToCollision(conflict, times.toCollision.value_or(kLongestTimeToCollision)),
                 core::postEncroachmentTime(conflict, times.postEncroachment.value_or(kLongestEncroachment))};
    });
    for (const auto& [watch, times] : work) {
        for (const auto member : {&ConflictTimes::toCollision, &ConflictTimes::postEncroachment}) {
            if (!(times.*member)) continue;
            std::optional<double>& least = _times[watch->pair].*member;
            least = std::min(least.value_or(core::kInfinity), *(times.*member));
        }
        for (const std::shared_ptr<Stay>& stay : watch->stays) stay->route.reset();
        watch->from = _time;
    }
    _superseded.clear();
    std::erase_if(_watches, [&](const auto& entry) {
        const Watch& watch = entry.second;
        return watch.nearAt + kConflictSeconds <= _time || (watch.stays[0]->isOver && watch.stays[1]->isOver);
    });
    for (const auto& [body, stay] : _stays) stay->trail.forgetBefore(_time - kConflictSeconds - kLongestEncroachment);
    _measuredAt = _time;
}

ConflictTimes ConflictLog::timesOf(const ObjectPair& pair) const {
    const auto found = _times.find(pair);
    return found == _times.end() ? ConflictTimes() : found->second;
}

} // namespace osgcollide
