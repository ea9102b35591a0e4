// The patches are left out of the exact sweep, so their depth is watched instead, at the deepest point and at the
// patches' corners. Each such probe is followed along its path. Distance changes no faster than a point moves, so a
// probe may advance by what it has left of the allowed depth; and distance from one face is convex, so it may also
// skip any chord whose two ends are near enough to that face. Only how soon a deeper push is noticed rests on these
// samples. The part cannot pass through anything else, since all other faces are swept.

#include "core/contact/RestOverlap.h"

#include "core/contact/SignedDistance.h"
#include "core/queries/BodyQueries.h"

namespace osgcollide::core {
namespace {

/// So many of the deepest corners are probes for one sheet, and as many of the others.
constexpr std::size_t kProbesOfEachKind = 64;

} // namespace

class RestOverlap::ProbeWalk {
public:
    ProbeWalk(const ShapePair& pair, const ForBoth<Motion>& motions, const WatchedSheet& watched, double allowed)
        : _pair(pair), _motions(motions), _watched(watched), _shape(pair.shape(watched.owner)),
          _sheet(_shape.sheets()[watched.sheet]), _allowed(allowed), _leastStep(pair.allowance() / 4 + allowed / 64),
          _start(toOwnerAt(0)) {
        const Motion& own = motions[watched.owner];
        const Motion& other = motions[1 - watched.owner];
        const double radius = other.radiusOf(pair.shape(1 - watched.owner).surface().bounds());
        const double drift = (other.velocity - own.velocity).norm();
        const double reach = (other.position - own.position).norm() + drift + radius;
        _speed = drift + other.spin.norm() * radius + own.spin.norm() * reach;
        _acceleration = 2 * (own.spin.norm() + other.spin.norm()) * _speed;
        _velocity = toOwnerAt(1).translation - _start.translation;
    }

    std::optional<Interference> follow(const Probe& probe, double limit) const {
        // Far from an open sheet, a point can get behind it by going round. Only one that sinks from it counts.
        bool sinking = _sheet.closed || probe.depthAtRest > 0;
        double safe = 0;
        for (double time = 0;;) {
            const Vec3 point = pointAt(probe, time);
            const SignedDistance at = signedDistance(_shape, _watched.sheet, point);
            const bool near = at.distance <= _allowed;
            if (sinking && at.depthOn(_watched.sunk) > _allowed && partsMeetAt(time)) {
                const Affine pose = _motions[_watched.owner].at(safe);
                const Vec3 deeper = pose.direction(point - at.foot).normalized();
                return Interference{safe, safe, pose(at.foot), _watched.owner == 1 ? deeper : Vec3(-deeper)};
            }
            sinking = near;

            double room = at.side == otherSide(_watched.sunk) ? _allowed + at.distance : _allowed - at.distance;
            if (room < 0) room = -room;
            safe = time + (_speed > 0 ? room / _speed : kInfinity);
            if (near) safe = std::max(safe, lastNearFace(probe, at, {time, limit}, safe));
            if (safe >= limit) return std::nullopt;
            time = std::min(std::max(safe, time + _leastStep / _speed), limit);
        }
    }

private:
    Affine toOwnerAt(double time) const {
        return relativePose(_motions[1 - _watched.owner].at(time), _motions[_watched.owner].at(time));
    }

    Vec3 pointAt(const Probe& probe, double time) const {
        return _acceleration == 0 || time == 0 ? Vec3(_start(probe.point) + time * _velocity)
                                               : toOwnerAt(time)(probe.point);
    }

    /// A time in the span up to which the probe stays within the allowed depth of its nearest face.
    double lastNearFace(const Probe& probe, const SignedDistance& at, const Interval& span, double toBeat) const {
        const Triangle face = _sheet.triangle(at.face);
        const double least = std::max(toBeat - span.min, _leastStep / _speed);
        double stride = span.max - span.min;
        while (stride > least) {
            const double within = _allowed - _acceleration * stride * stride / 8;
            if (at.distance <= within && distanceToTriangle(face, pointAt(probe, span.min + stride)) <= within)
                return span.min + stride;
            stride /= 2;
        }
        return span.min;
    }

    bool partsMeetAt(double time) const {
        BodyWitness unused;
        return bodiesMeet(
            {_pair.shape(0).surface(), _motions[0].at(time), _pair.shape(1).surface(), _motions[1].at(time)}, unused);
    }

    const ShapePair& _pair;
    const ForBoth<Motion>& _motions;
    const WatchedSheet& _watched;
    const ContactShape& _shape;
    const Sheet& _sheet;
    double _allowed;
    double _leastStep;
    Affine _start;
    Vec3 _velocity;
    double _speed = 0; ///< These two bound the motion of any probe, as the sheet sees it.
    double _acceleration = 0;
};

std::optional<RestOverlap> RestOverlap::of(const ShapePair& pair, const ForBoth<Affine>& poses) {
    std::vector<SheetPair> sheets = pair.meetingSheets(poses);
    std::erase_if(sheets, [&](const SheetPair& one) { return pair.partingSides(poses, one).has_value(); });
    if (sheets.empty()) return std::nullopt;
    return RestOverlap(pair, poses, intrusionsOf(pair, poses, sheets));
}

RestOverlap::RestOverlap(const ShapePair& pair, const ForBoth<Affine>& poses, std::span<const Intrusion> intrusions)
    : _patches(pair, poses, intrusions), _depth(pair.allowance()) {
    for (const Intrusion& intrusion : intrusions) {
        _depth = std::max(_depth, intrusion.depth);

        if (intrusion.isEitherWay) continue;
        std::vector<Probe> probes = probesOf(pair, poses, intrusion);
        const double most = std::max(intrusion.mostDepth, probes.front().depthAtRest);
        _watched.push_back({intrusion.owner, intrusion.sheet, intrusion.sunk, std::move(probes), most});
    }
}

/// The deepest comes first.
std::vector<RestOverlap::Probe> RestOverlap::probesOf(const ShapePair& pair, const ForBoth<Affine>& poses,
                                                      const Intrusion& intrusion) const {
    constexpr std::size_t kMostMeasured = 16 * kProbesOfEachKind;
    const std::size_t other = 1 - intrusion.owner;
    std::vector<Vec3> corners;
    for (const std::uint32_t index : intrusion.intruders) {
        const Sheet& sheet = pair.shape(other).sheets()[index];
        std::vector<bool> taken(sheet.points.size());
        for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
            for (const std::uint32_t point : sheet.faces[face]) {
                if (taken[point] || !_patches.isMarked(other, index, face)) continue;
                taken[point] = true;
                corners.push_back(sheet.points[point]);
            }
        }
    }

    const Affine toOwner = relativePose(poses[other], poses[intrusion.owner]);
    std::vector<Probe> measured{{intrusion.deepest, intrusion.depth}};
    for (std::size_t index = 0; index < corners.size(); index += 1 + corners.size() / kMostMeasured) {
        const SignedDistance at = signedDistance(pair.shape(intrusion.owner), intrusion.sheet, toOwner(corners[index]));
        measured.push_back({corners[index], at.side == intrusion.sunk ? at.distance : -at.distance});
    }
    std::stable_sort(measured.begin(), measured.end(),
                     [](const Probe& a, const Probe& b) { return a.depthAtRest > b.depthAtRest; });

    std::vector<Probe> probes;
    for (std::size_t index = 0; index < measured.size();
         index += index < kProbesOfEachKind ? 1 : 1 + measured.size() / kProbesOfEachKind)
        probes.push_back(measured[index]);
    return probes;
}

std::optional<Interference> RestOverlap::firstDeeper(const ShapePair& pair, const ForBoth<Motion>& motions,
                                                     double limit) const {
    std::optional<Interference> first;
    for (const WatchedSheet& watched : _watched) {
        const ProbeWalk walk(pair, motions, watched, std::max(watched.mostDepth, _depth) + pair.allowance());
        for (const Probe& probe : watched.probes) {
            const std::optional<Interference> deeper = walk.follow(probe, first ? first->time : limit);
            if (deeper && (!first || deeper->time < first->time)) first = deeper;
        }
    }
    return first;
}

} // namespace osgcollide::core
