#include "osgcollide/analysis/Trial.h"

#include "osgcollide/world/PairFilter.h"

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
            if (!isListed && mayCollide(player.world().options(varied), player.world().options(object)) &&
                !std::binary_search(player.restingPairs().begin(), player.restingPairs().end(), pair))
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

/// The likeliest frame is measured first, which spares most others.
double leastClearance(Player& player, const std::vector<IndexPair>& pairs, const std::vector<Nearness>& frames) {
    double least = kFar;
    PairCache cache;
    const auto measure = [&](unsigned frame) {
        if (frames[frame].first >= least) return;
        player.play(frame);
        const World& world = player.world();
        for (const IndexPair& pair : pairs) {
            const ObjectId a = player.objects()[pair.first];
            const ObjectId b = player.objects()[pair.second];
            if (nearnessOf(player, pair).first < least && world.isWithin(a, b, least, &cache))
                least = std::min(least, world.closestPoints(a, b, &cache).distance);
        }
    };
    measure(static_cast<unsigned>(std::min_element(frames.begin(), frames.end()) - frames.begin()));
    for (unsigned frame = 0; frame < frames.size(); ++frame) measure(frame);
    return least;
}

} // namespace

StudyTrial playTrial(Player& player, std::uint64_t number, bool withClearance) {
    player.choose(number);
    const std::vector<IndexPair> pairs = withClearance ? measuredPairs(player) : std::vector<IndexPair>();
    std::vector<Nearness> frames;
    for (unsigned frame = 0; frame < player.frameCount(); ++frame) {
        player.play(frame);
        for (const ContactEvent& event : player.world().events()) {
            if (player.variation().varies(event.a.object.index) || player.variation().varies(event.b.object.index))
                return {.collision = playedEvent(event, frame)};
        }
        Nearness& nearest = frames.emplace_back(kFar, kFar);
        for (const IndexPair& pair : pairs) nearest = std::min(nearest, nearnessOf(player, pair));
    }
    return {.clearance = leastClearance(player, pairs, frames)};
}

} // namespace osgcollide::analysis
