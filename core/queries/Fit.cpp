#include "core/queries/Fit.h"

#include "core/geometry/TriangleDistance.h"
#include "core/queries/SurfaceSamples.h"

#include <algorithm>
#include <queue>

namespace osgcollide::core {
namespace {

constexpr double kProbesAlongDiagonal = 40;
constexpr int kMostPatchSplits = 20'000;

double distanceTo(const Triangle& triangle, const Vec3& point) {
    return (closestPoint(triangle, point) - point).norm();
}

Vec3 middleOf(const Triangle& triangle) {
    return (triangle[0] + triangle[1] + triangle[2]) / 3;
}

Box surroundings(const Box& box) {
    return grown(box, 0.15 * box.sizes().norm());
}

/// An open surface that has all of the other part behind it is one that faces the wrong way, or a shell around it.
bool facesAway(const Sounder& sounder, std::span<const Triangle> triangles, double tolerance) {
    return std::none_of(triangles.begin(), triangles.end(), [&](const Triangle& triangle) {
        const Sounding sounding = sounder.sound(middleOf(triangle));
        return sounding.side == Sounding::Side::Front && sounding.distance > tolerance;
    });
}

/// Finds the depth at rest by branch and bound. Probes alone could miss the deepest place, such as the middle of a
/// wall that a pin goes through, and would then come upon it while the pin is drawn.
class DepthSearch {
public:
    DepthSearch(const Sounder& sounder, double precision) : _sounder(sounder), _precision(precision) {}

    double deepestOf(std::span<const Triangle> triangles) {
        for (const Triangle& triangle : triangles) offer(triangle);
        for (int splits = 0; !_patches.empty() && _patches.top().most > _deepest + _precision; ++splits) {
            if (splits == kMostPatchSplits) return _patches.top().most;
            Triangle patch = _patches.top().triangle;
            _patches.pop();
            int longest = 0;
            Vec3(edgeOf(patch, 0).norm(), edgeOf(patch, 1).norm(), edgeOf(patch, 2).norm()).maxCoeff(&longest);
            std::rotate(patch.begin(), patch.begin() + longest, patch.end());
            const Vec3 cut = 0.5 * (patch[0] + patch[1]);
            offer({patch[0], cut, patch[2]});
            offer({cut, patch[1], patch[2]});
        }
        return _deepest;
    }

private:
    struct Patch {
        double most;
        Triangle triangle;

        bool operator<(const Patch& other) const { return most < other.most; }
    };

    void offer(const Triangle& patch) {
        const Vec3 middle = middleOf(patch);
        const Sounding sounding = _sounder.sound(middle);
        if (sounding.isBehind()) _deepest = std::max(_deepest, sounding.distance);

        double radius = 0;
        double farthest = 0; // from the one triangle; that distance is convex, so no point is beyond the corners
        for (const Vec3& corner : patch) {
            radius = std::max(radius, (corner - middle).norm());
            farthest = std::max(farthest, distanceTo(sounding.triangle, corner));
        }

        // What lies flush on the surface is not searched: it would be split along all of that surface's edges.
        const Vec3 normal = areaNormal(sounding.triangle).normalized();
        const Interval heights = project(shifted(patch, -sounding.foot), normal);
        const bool flush = std::max(-heights.min, heights.max) < _precision / 2;
        const double most = std::min(farthest, radius + (sounding.isBehind() ? sounding.distance : -sounding.distance));
        if (!flush && most > _deepest + _precision &&
            (sounding.isBehind() || std::min(-heights.min, heights.max) > _precision / 2))
            _patches.push({most, patch});
    }

    const Sounder& _sounder;
    double _precision;
    double _deepest = 0;
    std::priority_queue<Patch> _patches;
};

} // namespace

Fit::Fit(const Body& a, const Affine& poseA, const Body& b, const Affine& poseB, double tolerance)
    : _tolerance(tolerance), _smallerIsA(poseA(a.bounds()).sizes().norm() <= poseB(b.bounds()).sizes().norm()),
      _smallerBounds(_smallerIsA ? poseA(a.bounds()) : poseB(b.bounds())),
      _ofSmaller{&a, poseA, {b, poseB}}, _ofLarger{&b, poseB, {a, poseA}} {
    if (!_smallerIsA) std::swap(_ofSmaller, _ofLarger);

    const Box region = surroundings(_smallerBounds);
    double depth = 0;
    for (Probes* probes : {&_ofSmaller, &_ofLarger}) {
        if (probes == &_ofLarger && !probes->other.isClosed()) break;
        const std::vector<Triangle> triangles = surfaceWithin(*probes->body, probes->pose, region);
        if (!probes->other.isClosed() && facesAway(probes->other, triangles, tolerance)) probes->other.turnOver();
        depth = std::max(depth, DepthSearch(probes->other, tolerance / 4).deepestOf(triangles));
    }
    _limit = depth + tolerance;

    cover(_ofSmaller, region);
    firstBreach({}, {});
}

void Fit::cover(Probes& probes, const Box& region) const {
    probes.region = region;
    probes.points = samplesOf(surfaceWithin(*probes.body, probes.pose, region),
                              _smallerBounds.sizes().norm() / kProbesAlongDiagonal);
    probes.safeUntil.assign(probes.points.size(), -kInfinity);
    probes.nearest.resize(probes.points.size());
}

/// How far a point can go before it could be too deep.
double Fit::safeWay(const Sounding& sounding, bool closed) const {
    const double distance = sounding.distance;
    if (closed) return _limit + (sounding.isBehind() ? -distance : distance);
    if (distance > _limit + _tolerance) return distance;
    return sounding.isBehind() ? _limit - distance : std::max(distance, _limit - distance);
}

/// Walks one probe from `start` along `way`, up to the time `until`.
std::optional<Fit::Breach> Fit::follow(Probes& probes, std::size_t index, const Vec3& start, const Vec3& way,
                                       double until) const {
    Triangle& nearest = probes.nearest[index];
    const auto staysNear = [&](double time) { return distanceTo(nearest, start + time * way) <= _limit; };
    if (probes.safeUntil[index] != -kInfinity && staysNear(0) && staysNear(until)) return std::nullopt;

    const bool closed = probes.other.isClosed();
    const double perLength = 1 / (way.norm() + 1e-300);
    double allowed = kInfinity; // a probe that starts too deep may stay so, or come out
    double safe = 0;
    for (double time = 0;;) {
        const Vec3 point = start + time * way;
        const Sounding sounding = probes.other.sound(point);
        if (sounding.isBehind() && sounding.distance > allowed)
            return Breach{safe, sounding.foot, (point - sounding.foot).normalized(), closed};

        nearest = sounding.triangle;
        const double room = safeWay(sounding, closed);
        if (time == 0) {
            probes.safeUntil[index] = probes.odometer + room;
            allowed = std::max(_limit, sounding.isBehind() ? sounding.distance * (1 + 1e-9) : 0);
        }
        if (!closed && sounding.distance > _limit + _tolerance) allowed = kInfinity;
        if (sounding.distance <= _limit) allowed = _limit;

        safe = time + std::max(room, 0.0) * perLength;
        for (double stride = until - time;
             sounding.distance <= _limit && time + stride > safe && stride > _tolerance / 4 * perLength; stride /= 2) {
            if (staysNear(time + stride)) safe = time + stride;
        }
        if (safe >= until) return std::nullopt;
        time = std::min(std::max(safe, time + _tolerance / 4 * perLength), until);
    }
}

std::optional<Fit::Breach> Fit::firstBreach(Probes& probes, const Affine& from, const Affine& to, double until) const {
    probes.odometer += farthestMove(std::exchange(probes.last, from), from, probes.region);
    const double reach = probes.odometer + until * farthestMove(from, to, probes.region);

    std::optional<Breach> first;
    for (std::size_t index = 0; index < probes.points.size(); ++index) {
        if (probes.safeUntil[index] > reach) continue;
        const Vec3 start = from(probes.points[index]);
        const std::optional<Breach> breach =
            follow(probes, index, start, to(probes.points[index]) - start, first ? first->time : until);
        if (breach && (!first || breach->time < first->time)) first = breach;
    }
    return first;
}

std::optional<Fit::Breach> Fit::firstBreach(const Affine& from, const Affine& to, double until) {
    const std::array<std::array<Affine, 2>, 2> moves{{{from, to}, {from.inverse(), to.inverse()}}};
    if (_ofLarger.other.isClosed()) {
        const auto& [start, end] = moves[_smallerIsA ? 0 : 1];
        const Box visited = start(_smallerBounds).merged(end(_smallerBounds));
        if (!_ofLarger.region.contains(visited)) cover(_ofLarger, surroundings(visited));
    }

    std::optional<Breach> first;
    for (Probes* probes : {&_ofSmaller, &_ofLarger}) {
        if (probes->points.empty()) continue;
        const bool ofA = (probes == &_ofSmaller) == _smallerIsA;
        const auto& [start, end] = moves[ofA ? 0 : 1];
        const std::optional<Breach> breach = firstBreach(*probes, start, end, first ? first->time : until);
        if (!breach || (first && first->time <= breach->time)) continue;
        first = breach;
        if (ofA) continue;
        first->point = from(breach->point) + breach->time * (to(breach->point) - from(breach->point));
        first->normal = -from.direction(breach->normal);
    }
    return first;
}

} // namespace osgcollide::core
