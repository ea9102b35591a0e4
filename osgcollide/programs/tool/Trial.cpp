#include "osgcollide/programs/tool/Trial.h"

namespace osgcollide::tool {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

/// The pairs that are tested, and have an object that varies.
std::vector<ObjectPair> watchedPairs(const Playback& playback) {
    std::vector<ObjectPair> pairs;
    for (const ObjectId varied : playback.objects()) {
        if (!playback.variation().varies(varied.index)) continue;
        const ObjectOptions& own = playback.world().options(varied);
        for (const ObjectId object : playback.objects()) {
            const ObjectOptions& other = playback.world().options(object);
            const ObjectPair pair{std::min(varied, object), std::max(varied, object)};
            const bool isListed = playback.variation().varies(object.index) && object.index <= varied.index;
            const bool isTested =
                (own.group & other.mask) != 0 && (other.group & own.mask) != 0 && !(own.isStatic && other.isStatic);
            if (!isListed && isTested &&
                !std::binary_search(playback.restingPairs().begin(), playback.restingPairs().end(), pair))
                pairs.push_back(pair);
        }
    }
    return pairs;
}

/// The gap between two objects' bounds, and then the distance between their middles.
using Nearness = std::pair<double, double>;

Nearness nearnessOf(const World& world, const ObjectPair& pair) {
    const osg::BoundingBoxd a = world.bounds(pair.a);
    const osg::BoundingBoxd b = world.bounds(pair.b);
    if (!a.valid() || !b.valid()) return {kFar, kFar};
    osg::Vec3d gap;
    for (int axis = 0; axis < 3; ++axis)
        gap[axis] = std::max({a._min[axis] - b._max[axis], b._min[axis] - a._max[axis], 0.0});
    return {gap.length(), (a.center() - b.center()).length()};
}

/// The likeliest frame is measured first, which spares most others.
double leastClearance(Playback& playback, const std::vector<ObjectPair>& pairs, const std::vector<Nearness>& frames) {
    double least = kFar;
    PairCache cache;
    const auto measure = [&](unsigned frame) {
        if (frames[frame].first >= least) return;
        playback.play(frame);
        const World& world = playback.world();
        for (const ObjectPair& pair : pairs) {
            if (nearnessOf(world, pair).first < least && world.isWithin(pair.a, pair.b, least, &cache))
                least = std::min(least, world.closestPoints(pair.a, pair.b, &cache).distance);
        }
    };
    measure(static_cast<unsigned>(std::min_element(frames.begin(), frames.end()) - frames.begin()));
    for (unsigned frame = 0; frame < frames.size(); ++frame) measure(frame);
    return least;
}

} // namespace

Trial Trial::play(Playback& playback, std::uint64_t number, bool withClearance) {
    playback.choose(number);
    const std::vector<ObjectPair> pairs = withClearance ? watchedPairs(playback) : std::vector<ObjectPair>();
    std::vector<Nearness> frames;
    for (unsigned frame = 0; frame < playback.frameCount(); ++frame) {
        playback.play(frame);
        for (const ContactEvent& event : playback.world().events()) {
            if (playback.variation().varies(event.a.object.index) || playback.variation().varies(event.b.object.index))
                return {PlayedEvent::of(event, frame)};
        }
        Nearness& nearest = frames.emplace_back(kFar, kFar);
        for (const ObjectPair& pair : pairs) nearest = std::min(nearest, nearnessOf(playback.world(), pair));
    }
    return {{}, leastClearance(playback, pairs, frames)};
}

} // namespace osgcollide::tool
