#include "osgcollide/world/EncounterStage.h"

#include "core/support/Workers.h"
#include "nodevisitors/Convert.h"

namespace osgcollide {

void EncounterStage::clear() {
    _encounters.clear();
    _conflicts = {};
    _looksAtAll = true;
}

void EncounterStage::noteMeeting(const Encounter& meeting) {
    const auto [known, isNew] = _encounters.try_emplace({meeting.a.object, meeting.b.object}, meeting);
    if (std::pair(meeting.clearance, meeting.time) < std::pair(known->second.clearance, known->second.time))
        known->second = meeting;
    _conflicts.drop(known->first);
}

void EncounterStage::gatherAround(const ObjectTable& objects, core::BodyId body, const WorldOptions& options) {
    const core::Scene& scene = objects.scene();
    if (!scene.isPresent(body)) return;
    const double distance = options.nearMiss.value();
    _around.clear();
    scene.forEachInBox(core::grown(scene[body].bounds, distance), [&](core::BodyId other) {
        if (other > body || (other < body && !_looksAtAll && !scene[other].changed)) _around.push_back(other);
    });
    if (_around.empty()) return;
    const core::PosedBox box(scene[body].body->bounds(), scene[body].pose);
    for (const core::BodyId other : _around) {
        if (!objects[body].isTestedAgainst(objects[other])) continue;
        const core::PosedBox otherBox(scene[other].body->bounds(), scene[other].pose);
        if (!core::mayBeWithin(box, otherBox, distance)) continue;
        const core::IdPair pair{std::min(body, other), std::max(body, other)};
        const auto known = _encounters.find({objects[pair.a].id, objects[pair.b].id});
        if (known != _encounters.end() && known->second.clearance == 0) continue;
        NearPair near{_resting.viewOf(objects, pair, options.contactTolerance), distance};
        if (known != _encounters.end()) {
            _conflicts.watch(objects, near.view);
            // A pair that keeps its distance has the time at which it got there, whatever rounding does later.
            near.limit = std::max(known->second.clearance - 4 * (box.rounding + otherBox.rounding), 0.0);
            if (!core::mayBeWithin(box, otherBox, near.limit)) continue;
        }
        _near.push_back(std::move(near));
    }
}

void EncounterStage::noteNearest(const ObjectTable& objects, const NearPair& near, double time) {
    const core::BodyNearest& nearest = near.nearest.value();
    const Object& body = objects[near.view.body];
    const Object& other = objects[near.view.other];
    Encounter encounter{{body.surface(nearest.features.a), body.options.name},
                        {other.surface(nearest.features.b), other.options.name},
                        nearest.distance,
                        time,
                        graph::toOsg(nearest.points.onA),
                        graph::toOsg(nearest.points.onB)};
    if (other.id < body.id) {
        std::swap(encounter.a, encounter.b);
        std::swap(encounter.pointA, encounter.pointB);
    }
    if (nearest.distance == 0) return noteMeeting(encounter);
    _conflicts.watch(objects, near.view);
    const ObjectPair pair{encounter.a.object, encounter.b.object};
    _encounters[pair] = std::move(encounter);
}

void EncounterStage::step(const ObjectTable& objects, double time, std::span<const ContactEvent> events,
                          std::span<const ImpactEvent> impacts, const WorldOptions& options) {
    if (!_resting.hasStarted()) _resting.noteStart(objects, options.contactTolerance);
    if (_mode == EncounterMode::Off) return;
    _conflicts.follow(objects, time);
    if (_mode == EncounterMode::Trails) return _conflicts.endStep(options.sweep.tolerance);

    const core::Scene& scene = objects.scene();
    _resting.forget();
    for (const ContactEvent& event : events) {
        if (event.type != ContactEvent::Type::Begin) continue;
        const core::IdPair pair{event.a.object.index, event.b.object.index};
        if (event.inside || !_resting.viewOf(objects, pair, options.contactTolerance).obstacles.hidesFaces())
            noteMeeting({event.a, event.b, 0, event.time, event.point, event.point});
    }
    for (const ImpactEvent& impact : impacts) {
        if (_resting.viewOf(objects, {impact.a.object.index, impact.b.object.index}, options.contactTolerance)
                .obstacles.hidesFaces())
            noteMeeting({impact.a, impact.b, 0, impact.time, impact.point, impact.point});
    }

    _near.clear();
    if (_looksAtAll) {
        for (core::BodyId body = 0; body < scene.idLimit(); ++body) gatherAround(objects, body, options);
    } else {
        for (const core::BodyId body : scene.changed()) gatherAround(objects, body, options);
    }
    _looksAtAll = false;
    core::Workers::current().forEach(_near.size(), 16, [&](std::size_t index) {
        NearPair& near = _near[index];
        near.nearest =
            near.view.obstacles.nearest(core::bodiesOf(scene[near.view.body], scene[near.view.other]), near.limit);
    });
    for (const NearPair& near : _near) {
        if (near.nearest) noteNearest(objects, near, time);
    }
    _conflicts.endStep(options.sweep.tolerance);
}

std::vector<Encounter> EncounterStage::encounters(const WorldOptions& options) const {
    const std::scoped_lock lock(_mutex);
    _conflicts.catchUp(options.sweep.tolerance);
    std::vector<Encounter> all;
    all.reserve(_encounters.size());
    for (const auto& [pair, found] : _encounters) {
        Encounter& encounter = all.emplace_back(found);
        const ConflictTimes times = found.clearance == 0 ? ConflictTimes{0.0, 0.0} : _conflicts.timesOf(pair);
        encounter.timeToCollision = times.toCollision;
        encounter.postEncroachmentTime = times.postEncroachment;
    }
    std::ranges::stable_sort(all, {},
                             [](const Encounter& encounter) { return std::pair(encounter.clearance, encounter.time); });
    return all;
}

std::optional<double> EncounterStage::clearanceOf(const ObjectTable& objects, const core::IdPair& pair, double limit,
                                                  const WorldOptions& options) const {
    RestingRule resting = _resting;
    resting.forget();
    const RestingRule::View view = resting.viewOf(objects, pair, options.contactTolerance);
    const std::optional<core::BodyNearest> nearest =
        view.obstacles.nearest(core::bodiesOf(objects.scene()[view.body], objects.scene()[view.other]), limit);
    return nearest ? std::optional(nearest->distance) : std::nullopt;
}

} // namespace osgcollide
