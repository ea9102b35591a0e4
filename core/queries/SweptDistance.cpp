// Conservative advancement on the bodies' whole distance covers the stretches in which they are far apart, and the
// sweep of triangles with a margin covers the rest. The closest approach alternates a descent to a local minimum with
// a sweep that looks for anything nearer.

#include "core/queries/SweptDistance.h"

#include "core/queries/BodyQueries.h"
#include "core/queries/Impacts.h"

namespace osgcollide::core {
namespace {

/// Of the distance that is looked for. Bodies that pass within this much more may count as within it.
constexpr double kDistanceGraze = 1e-6;

class DistanceProbe {
public:
    DistanceProbe(const MovingBody& a, const MovingBody& b) : _a(a), _b(b) {}

    /// The distance is infinite if it is more than `limit`.
    Approach at(double time, double limit) {
        const BodyPair pair(_a.body(), _a.motion().at(time), _b.body(), _b.motion().at(time));
        const std::optional<BodyNearest> nearest = nearestPoints(pair, limit, _witness);
        return nearest ? Approach{time, nearest->distance, nearest->points.onB}
                       : Approach{time, kInfinity, Vec3::Zero()};
    }

    /// Strides on from `start` while the distance falls, and then narrows the last stride down.
    Approach descend(const Approach& start, double stride) {
        constexpr int kNarrowings = 24;
        Approach best = start;
        const auto improves = [&](double time) {
            const Approach there = at(time, best.distance);
            if (there.distance >= best.distance) return false;
            best = there;
            return true;
        };
        while (best.time < 1 && improves(std::min(best.time + stride, 1.0))) stride *= 2;
        stride = std::min(stride, 1.0);
        for (int round = 0; round < kNarrowings && best.distance > 0; ++round) {
            stride /= 2;
            if (!improves(std::max(best.time - stride, start.time))) improves(std::min(best.time + stride, 1.0));
        }
        return best;
    }

private:
    const MovingBody& _a;
    const MovingBody& _b;
    BodyWitness _witness;
};

std::optional<Approach> sweepWithMargin(const MovingBody& a, const MovingBody& b, double margin, const Interval& span) {
    const double rest = 1 - span.min;
    const MovingBody restOfA(a.body(), a.motion().after(span.min));
    const MovingBody restOfB(b.body(), b.motion().after(span.min));
    double limit = (span.max - span.min) / rest;
    std::optional<double> first;
    walkSweptPieces(restOfA, restOfB, margin * (1 + kDistanceGraze), limit, [&](const PiecePair& pieces) {
        const std::optional<MeshImpact> impact = firstImpact(
            *a.body().pieces()[pieces.a].mesh, restOfA.motionOf(pieces.a), *b.body().pieces()[pieces.b].mesh,
            restOfB.motionOf(pieces.b), margin * kDistanceGraze, limit, {.margin = margin});
        if (impact) first = limit = impact->time;
    });
    return first ? std::optional(DistanceProbe(a, b).at(span.min + *first * rest, kInfinity)) : std::nullopt;
}

} // namespace

double speedBound(const MovingBody& a, const MovingBody& b) {
    return (a.motion().velocity - b.motion().velocity).norm() +
           a.motion().spin.norm() * a.motion().radiusOf(a.body().bounds()) +
           b.motion().spin.norm() * b.motion().radiusOf(b.body().bounds());
}

std::optional<Approach> firstWithin(const MovingBody& a, const MovingBody& b, double distance, const Interval& span) {
    constexpr int kMostAdvances = 8;
    const double speed = speedBound(a, b);
    DistanceProbe probe(a, b);
    double time = span.min;
    for (int advance = 0; advance < kMostAdvances; ++advance) {
        const Approach now = probe.at(time, distance + speed * (span.max - time));
        if (now.distance <= distance) return now;
        const double safe = (now.distance - distance) / speed;
        if (time + safe >= span.max)
            return now.distance == kInfinity ? std::nullopt : sweepWithMargin(a, b, distance, {time, span.max});
        if (safe < (span.max - time) / (8 * kMostAdvances)) break;
        time += safe;
    }
    return sweepWithMargin(a, b, distance, {time, span.max});
}

std::optional<Approach> closestApproach(const MovingBody& a, const MovingBody& b, double below) {
    DistanceProbe probe(a, b);
    std::optional<Approach> best;
    const auto offer = [&](const Approach& approach) {
        if (approach.distance >= below) return;
        best = approach;
        below = approach.distance * (1 - kApproachPrecision);
    };
    offer(probe.at(0, below));
    for (double from = 0; below > 0 && from < 1;) {
        const std::optional<Approach> nearer = firstWithin(a, b, below, {from, 1});
        if (!nearer) break;
        const double before = below;
        offer(probe.descend(*nearer, nearer->distance / 16 / speedBound(a, b)));
        if (below == before) below *= 1 - kApproachPrecision; // it only grazed
        from = nearer->time;
    }
    return best;
}

} // namespace osgcollide::core
