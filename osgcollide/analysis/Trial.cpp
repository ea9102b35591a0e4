#include "osgcollide/analysis/Trial.h"

#include "osgcollide/analysis/EncounterSpan.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::analysis {
namespace {

/// Measures the pairs of one frame. It finds what carries each object only once.
class ClearanceGauge {
public:
    ClearanceGauge(const Player& player, PairCache& cache) : _player(player), _world(player.world()), _cache(cache) {}

    /// The pair's clearance, or `limit` if that is less.
    double measure(const ObjectPair& pair, double limit) {
        auto [object, other] = smallerFirst(_world, pair);
        if (supportsOf(object).empty() && (!supportsOf(other).empty() || hasGround(object))) std::swap(object, other);
        if (supportsOf(object).empty() && !hasGround(other)) {
            if (_player.footing().rests(pair) || !_world.isWithin(pair.a, pair.b, limit, &_cache)) return limit;
            return std::min(limit, _world.closestPoints(pair.a, pair.b, &_cache).distance);
        }
        const bool carries =
            _player.footing().rests(pair) || _world.isWithin(pair.a, pair.b, optionsOf(_world).contactTolerance);
        const std::optional<double> distance = clearanceOf(_world, object, other, supportsOf(object), carries, limit);
        // What is touched without a collision is rested on too.
        return distance && *distance > 0 ? *distance : limit;
    }

private:
    bool hasGround(ObjectId object) const { return colliderOf(_world, object).rules->hasGround(); }

    const core::Supports& supportsOf(ObjectId object) {
        const auto [known, isNew] = _supports.try_emplace(object);
        if (isNew) known->second = _player.footing().supportsOf(_world, object);
        return known->second;
    }

    const Player& _player;
    const World& _world;
    PairCache& _cache;
    std::map<ObjectId, core::Supports> _supports;
};

using FrameNearness = std::pair<Partners::Nearness, unsigned>;

/// The likeliest frame is measured first, which spares most others.
double leastClearance(Player& player, const std::vector<FrameNearness>& frames) {
    double least = core::kInfinity;
    PairCache cache;
    const auto measure = [&](const FrameNearness& frame) {
        if (frame.first.first >= least) return;
        player.show(frame.second, player.timeOf(frame.second));
        ClearanceGauge gauge(player, cache);
        player.partners().visitInOrder(least, [&](const Partners::Pair& pair) {
            least = gauge.measure({player.objects()[pair.a], player.objects()[pair.b]}, least);
        });
    };
    measure(*std::min_element(frames.begin(), frames.end()));
    for (const FrameNearness& frame : frames) measure(frame);
    return least;
}

/// The frame's first collision of a varied object. It is an impact, or a new contact with what is no footing. The
/// contact is the one that is given, where it and an impact are the same blow.
std::optional<PlayedEvent> collisionIn(const Player& player, unsigned frame) {
    const World& world = player.world();
    const auto varies = [&](const auto& event) {
        return player.variation().varies(event.a.object.index) || player.variation().varies(event.b.object.index);
    };
    const auto impact = std::find_if(world.impacts().begin(), world.impacts().end(), varies);
    const bool isStruck = impact != world.impacts().end();
    for (const ContactEvent& event : world.events()) {
        const ObjectPair pair{event.a.object, event.b.object};
        if (event.type != ContactEvent::Type::Begin || !varies(event) || player.footing().rests(pair)) continue;
        if (isStruck && pair == ObjectPair{impact->a.object, impact->b.object} && event.normal * impact->normal > 0.9)
            return playedEvent(event, frame);
        const bool isFirst = !isStruck || event.time <= impact->time;
        if (isFirst && !player.footing().isMoreFooting(world, event)) return playedEvent(event, frame);
    }
    if (!isStruck) return std::nullopt;
    const PlayedImpact blow = playedImpact(*impact, frame);
    return PlayedEvent{true, frame, blow.time, blow.a, blow.b, blow.point, blow.normal, blow.closingSpeed};
}

} // namespace

StudyTrial playTrial(Player& player, std::uint64_t number, bool withClearance, core::FunctionRef<void()> beforeFrame) {
    player.choose(number);
    StudyTrial trial;
    std::vector<FrameNearness> frames;
    trial.encounters = playSpan(player, 0, player.frameCount(), [&](unsigned frame) {
        beforeFrame();
        if (!trial.collision) trial.collision = collisionIn(player, frame);
        if (!trial.collision && withClearance) frames.emplace_back(player.partners().nearest(), frame);
        return !trial.collision || player.options().play.nearMiss;
    });
    std::erase_if(trial.encounters, [&](const PlayedEncounter& encounter) {
        return !player.variation().varies(encounter.a.index) && !player.variation().varies(encounter.b.index);
    });
    if (!trial.collision) trial.clearance = withClearance ? leastClearance(player, frames) : core::kInfinity;
    return trial;
}

} // namespace osgcollide::analysis
