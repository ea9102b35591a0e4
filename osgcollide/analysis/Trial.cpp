#include "osgcollide/analysis/Trial.h"

#include "osgcollide/world/PairFilter.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::analysis {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

/// Two objects by their indices, which outlast the player's world.
using IndexPair = std::pair<std::uint32_t, std::uint32_t>;

/// The pairs that are tested, and have an object that varies.
std::vector<IndexPair> measuredPairs(const Player& player) {
    std::vector<IndexPair> pairs;
    for (const ObjectId varied : player.objects()) {
        if (!player.variation().varies(varied.index)) continue;
        for (const ObjectId object : player.objects()) {
            const ObjectPair pair{std::min(varied, object), std::max(varied, object)};
            const bool isListed = player.variation().varies(object.index) && object.index <= varied.index;
            if (!isListed && mayCollide(player.world().options(varied), player.world().options(object)))
                pairs.emplace_back(pair.a.index, pair.b.index);
        }
    }
    return pairs;
}

/// The gap between two objects' bounds, and then the distance between their middles.
using Nearness = std::pair<double, double>;

Nearness nearnessOf(const Player& player, const IndexPair& pair) {
    const osg::BoundingBoxd a = player.world().bounds(player.objects()[pair.first]);
    const osg::BoundingBoxd b = player.world().bounds(player.objects()[pair.second]);
    if (!a.valid() || !b.valid()) return {kFar, kFar};
    osg::Vec3d gap;
    for (int axis = 0; axis < 3; ++axis)
        gap[axis] = std::max({a._min[axis] - b._max[axis], b._min[axis] - a._max[axis], 0.0});
    return {gap.length(), (a.center() - b.center()).length()};
}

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
        const std::optional<double> distance =
            core::clearanceAbove(colliderOf(_world, object), colliderOf(_world, other), supportsOf(object),
                                 optionsOf(_world).contactTolerance, limit);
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

/// The likeliest frame is measured first, which spares most others.
double leastClearance(Player& player, const std::vector<IndexPair>& pairs, const std::vector<Nearness>& frames) {
    double least = kFar;
    PairCache cache;
    const auto measure = [&](unsigned frame) {
        if (frames[frame].first >= least) return;
        player.show(frame, player.timeOf(frame));
        ClearanceGauge gauge(player, cache);
        for (const IndexPair& pair : pairs) {
            if (nearnessOf(player, pair).first < least)
                least = gauge.measure({player.objects()[pair.first], player.objects()[pair.second]}, least);
        }
    };
    measure(static_cast<unsigned>(std::min_element(frames.begin(), frames.end()) - frames.begin()));
    for (unsigned frame = 0; frame < frames.size(); ++frame) measure(frame);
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

StudyTrial playTrial(Player& player, std::uint64_t number, bool withClearance) {
    player.choose(number);
    const std::vector<IndexPair> pairs = withClearance ? measuredPairs(player) : std::vector<IndexPair>();
    std::vector<Nearness> frames;
    for (unsigned frame = 0; frame < player.frameCount(); ++frame) {
        player.play(frame);
        if (std::optional<PlayedEvent> collision = collisionIn(player, frame))
            return {.collision = std::move(collision)};
        Nearness& nearest = frames.emplace_back(kFar, kFar);
        for (const IndexPair& pair : pairs) nearest = std::min(nearest, nearnessOf(player, pair));
    }
    return {.clearance = leastClearance(player, pairs, frames)};
}

} // namespace osgcollide::analysis
