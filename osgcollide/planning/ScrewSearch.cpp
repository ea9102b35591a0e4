// Where a face of the mover lies close against another, a motion must have no part along their normal. On a thread only
// one motion, a screw, does that everywhere, and it is found by least squares. Coarse facets can put its pitch far off,
// so that is corrected while turning, from the middle of the axial play.

#include "osgcollide/planning/ScrewSearch.h"

#include "nodevisitors/Convert.h"
#include "osgcollide/planning/StageRays.h"
#include "osgcollide/planning/Twist.h"

#include <numbers>

namespace osgcollide::planning {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

struct Helix {
    Vec3 axis;
    Vec3 pivot;
    double lead; ///< The advance for each radian.
};

std::optional<Helix> threadOf(const Task& task) {
    constexpr std::size_t kMostSamples = 3000;
    constexpr std::size_t kLeastSamples = 20;
    const Judge& judge = task.judge;
    const ContactSurvey& survey = judge.problem().product().survey();
    const Vec3 middle = judge.bounds().center();
    const double radius = judge.size() / 3;
    const double reach = 0.03 * radius;
    const StageRays rays(task);

    std::vector<std::pair<Twist, double>> samples;
    for (const ComponentId part : judge.validator().parts()) {
        const Affine pose = survey.shapeHome(part);
        for (const core::Sheet& sheet : survey.shapeOf(part).sheets()) {
            const auto stride = static_cast<std::uint32_t>(1 + sheet.faces.size() / kMostSamples);
            for (std::uint32_t face = 0; face < sheet.faces.size(); face += stride) {
                const core::Triangle triangle = pose(sheet.triangle(face));
                const Vec3 point = (triangle[0] + triangle[1] + triangle[2]) / 3;
                const Vec3 normal = pose.direction(sheet.normals[face]);
                if (normal.isZero(0)) continue;
                const auto facing = rays.cast({point - judge.allowance() * normal, normal}, judge.allowance() + reach);
                if (!facing || std::abs(facing->normal.dot(normal)) < 0.95) continue;
                samples.emplace_back(twistOf(normal, (point - middle).cross(normal) / radius),
                                     stride * core::areaNormal(triangle).norm());
            }
        }
    }
    if (samples.size() < kLeastSamples) return std::nullopt;

    const Twist twist = leastHinderedTwist(samples);
    if (twist.tail<3>().norm() < 0.5) return std::nullopt;
    const Vec3 shift = twist.head<3>();
    const Vec3 spin = twist.tail<3>() / radius;
    Helix helix{spin.normalized(), middle + spin.cross(shift) / spin.squaredNorm(),
                shift.dot(spin) / spin.squaredNorm()};
    if (std::abs(helix.lead) < 0.001 * radius) return std::nullopt;

    // The mover's own axes and its middle are exact where they are near what was estimated.
    const auto own =
        std::ranges::find_if(task.directions, [&](const Vec3& one) { return one.dot(helix.axis) > 0.9995; });
    if (own != task.directions.end()) helix.axis = *own;
    if ((helix.pivot - middle).cross(helix.axis).norm() < radius / 1000) helix.pivot = middle;
    return helix;
}

/// Follows a thread in the direction of its axis.
class Unscrewing {
public:
    Unscrewing(const Task& task, const Helix& helix)
        : _task(task), _helix(helix), _pitch(2 * kHalfTurn * std::abs(helix.lead)) {}

    FoundMoves run(Heartbeat heartbeat) {
        const std::optional<double> seated = middleOfPlay({0, 0});
        if (!seated) return std::nullopt;
        const double most = exitTravel(_task.judge.bounds(), _helix.axis, _task.bounds);
        _places = {{0, 0}};
        double lead = _helix.lead;
        for (double turn = kHalfTurn / 8; _places.back().advance < most; turn += std::min(turn, kHalfTurn)) {
            heartbeat();
            const double angle = std::copysign(turn, _helix.lead);
            const std::optional<double> advance = middleOfPlay({angle, *seated + lead * angle});
            if (!advance) return std::nullopt;
            lead = (*advance - *seated) / angle;
            if (lead / _helix.lead < 0.5) return std::nullopt;
            _places.push_back({angle, *advance});
            if (const std::optional<Move> pull = pullFrom(_places.back())) {
                std::vector<Move> moves;
                if (!sweepBetween(0, _places.size() - 1, moves, heartbeat)) return std::nullopt;
                moves.push_back(*pull);
                return moves;
            }
        }
        return std::nullopt;
    }

private:
    struct Place {
        double angle;
        double advance;
    };

    Move moveBetween(const Place& from, const Place& to) const {
        return {graph::toOsg(Vec3((to.advance - from.advance) * _helix.axis)),
                osg::RadiansToDegrees(to.angle - from.angle), graph::toOsg(_helix.axis), graph::toOsg(_helix.pivot)};
    }
    Affine offsetAt(const Place& place) const { return Stroke::of({}, moveBetween({0, 0}, place), _helix.pivot).end; }
    bool isFreeAt(const Place& place) const { return _task.judge.isFree(offsetAt(place), _task.stage); }

    /// The advance at which the mover has equal play both ways, near that of the guess. Off the thread, it is the
    /// guess.
    std::optional<double> middleOfPlay(const Place& guess) const {
        constexpr int kTries = 25;
        const double unit = _pitch / 100;
        std::optional<double> free;
        for (int attempt = 0; attempt < kTries && !free; ++attempt) {
            const double advance = guess.advance + unit * (attempt % 2 == 0 ? attempt / 2 : -(attempt + 1) / 2);
            if (isFreeAt({guess.angle, advance})) free = advance;
        }
        if (!free) return std::nullopt;

        std::array<double, 2> play{};
        for (const int side : {0, 1}) {
            const auto isFreeBy = [&](double by) { return isFreeAt({guess.angle, *free + (2 * side - 1) * by}); };
            // A longer stride could land in the next groove, since the pitch is only an estimate.
            const double stride = _pitch / 6;
            for (int strides = 1; isFreeBy(play[side] + stride); ++strides) {
                if (strides == 3) return free;
                play[side] += stride;
            }
            double blocked = play[side] + stride;
            while (blocked - play[side] > unit) {
                const double middle = (play[side] + blocked) / 2;
                (isFreeBy(middle) ? play[side] : blocked) = middle;
            }
        }
        return *free + (play[1] - play[0]) / 2;
    }

    std::optional<Move> pullFrom(const Place& place) const {
        for (const double share : {0.5, 0.25, 0.75}) {
            if (!isFreeAt({place.angle, place.advance + share * _pitch})) return std::nullopt;
        }
        const Affine offset = offsetAt(place);
        const Vec3 by = exitTravel(offset(_task.judge.bounds()), _helix.axis, _task.bounds) * _helix.axis;
        if (!_task.judge.isFree(Stroke::shift(offset, by), _task.stage)) return std::nullopt;
        return Move{graph::toOsg(by)};
    }

    /// In one move if that is free, and else in halves.
    bool sweepBetween(std::size_t first, std::size_t last, std::vector<Move>& moves, Heartbeat heartbeat) const {
        heartbeat();
        const Move move = moveBetween(_places[first], _places[last]);
        if (_task.judge.isFree(Stroke::of(offsetAt(_places[first]), move, _helix.pivot), _task.stage)) {
            moves.push_back(move);
            return true;
        }
        const std::size_t middle = (first + last) / 2;
        return middle > first && sweepBetween(first, middle, moves, heartbeat) &&
               sweepBetween(middle, last, moves, heartbeat);
    }

    const Task& _task;
    Helix _helix;
    double _pitch;
    std::vector<Place> _places;
};

} // namespace

FoundMoves findScrew(const Task& task, Heartbeat heartbeat) {
    std::optional<Helix> helix = task.goal ? std::nullopt : threadOf(task);
    if (!helix) return std::nullopt;
    // A thread has the same lead seen from either end. The nearer end is tried first.
    const auto travel = [&](const Vec3& axis) { return exitTravel(task.judge.bounds(), axis, task.bounds); };
    if (travel(-helix->axis) < travel(helix->axis)) helix->axis = -helix->axis;
    if (FoundMoves moves = Unscrewing(task, *helix).run(heartbeat)) return moves;
    helix->axis = -helix->axis;
    return Unscrewing(task, *helix).run(heartbeat);
}

} // namespace osgcollide::planning
