// The bodies' boxes give each moment a span of time outside which they cannot touch. The moments are then swept on the
// true shapes, those whose boxes meet soonest first, until no box meets sooner than the shapes already have.

#include "core/queries/Impacts.h"
#include "core/traffic/Conflict.h"

namespace osgcollide::core {
namespace {

/// What moves as one on a leg: a piece that moves within its body, or else all the other pieces.
struct Portion {
    const Route::Leg* leg;
    std::uint32_t piece; ///< kNoIndex for the others.
    PosedBox box;
    Vec3 velocity;

    bool has(std::uint32_t index) const { return piece == kNoIndex ? !leg->movesWithin(index) : index == piece; }
};

/// A moment at which two portions' boxes are on a collision course.
struct Course {
    Interval overlap; ///< In time from that moment.
    Portion body;
    Portion other;
};

/// The legs of a route, in turn. A body that has no point at a time stands there.
class LegCursor {
public:
    LegCursor(const Route& route, double from)
        : _leg(std::ranges::lower_bound(route.legs(), from, {}, [](const Route::Leg& leg) { return leg.time.max; })),
          _end(route.legs().end()) {}

    bool isDone() const { return _leg == _end; }
    const Route::Leg& leg() const { return *_leg; }
    void pass(double time) { _leg += _leg->time.max == time ? 1 : 0; }

    /// There are none if it is absent then, or has just jumped.
    void findPortionsAt(double time, std::vector<Portion>& portions) const {
        portions.clear();
        const Route::Leg& own = *_leg;
        if (time <= own.time.min || (time < own.time.max && (own.turn || !own.move.isZero(0) || own.isReshaped())))
            return;
        const double duration = own.time.max - own.time.min;
        portions.push_back({&own, kNoIndex, own.box, own.move / duration});
        for (std::uint32_t index = 0; own.isReshaped() && index < own.end->body->pieces().size(); ++index) {
            if (!own.movesWithin(index)) continue;
            const Piece& piece = own.end->body->pieces()[index];
            const PosedBox box(piece.mesh->bounds(), own.end->pose * piece.local);
            const Vec3 before =
                (own.start->pose * own.start->body->pieces()[index].local)(Vec3(piece.mesh->bounds().center()));
            portions.push_back({&own, index, box, (box.centre - before) / duration});
        }
    }

private:
    std::vector<Route::Leg>::const_iterator _leg;
    std::vector<Route::Leg>::const_iterator _end;
};

std::optional<Interval> overlapOfBoxes(const PosedBox& moving, const PosedBox& standing, const Vec3& velocity,
                                       double tolerance, double limit) {
    Interval overlap{0, limit};
    const bool meet = onAllAxes(moving, standing, [&](const Vec3& axis, double offset, double reach) {
        const double speed = axis.dot(velocity);
        if (speed == 0) return std::abs(offset) <= reach + tolerance;
        const double margin = std::copysign(reach + tolerance, speed);
        overlap = {std::max(overlap.min, (offset - margin) / speed), std::min(overlap.max, (offset + margin) / speed)};
        return overlap.min <= overlap.max;
    });
    return meet ? std::optional(overlap) : std::nullopt;
}

std::vector<Course> collisionCourses(const Conflict& conflict, double limit) {
    std::vector<Course> courses;
    std::vector<Portion> ofBody;
    std::vector<Portion> ofOther;
    LegCursor body(conflict.body, conflict.window.min);
    LegCursor other(conflict.other, conflict.window.min);
    while (!body.isDone() && !other.isDone()) {
        const double time = std::min(body.leg().time.max, other.leg().time.max);
        if (time > conflict.window.max) break;
        body.findPortionsAt(time, ofBody);
        other.findPortionsAt(time, ofOther);
        for (const Portion& own : ofBody) {
            for (const Portion& others : ofOther) {
                if (own.velocity == others.velocity) continue;
                if (const auto overlap = overlapOfBoxes(own.box, others.box, own.velocity - others.velocity,
                                                        conflict.sweepTolerance, limit))
                    courses.push_back({*overlap, own, others});
            }
        }
        body.pass(time);
        other.pass(time);
    }
    return courses;
}

std::optional<double> sweepCourse(const Conflict& conflict, const Course& course, double limit) {
    const Vec3 velocity = course.body.velocity - course.other.velocity;
    const double start = course.overlap.min;
    const double duration = std::min(course.overlap.max, limit) - start;
    // Both are taken to where the other's box has its centre at the origin, so that far-off scenes lose no precision.
    const Vec3 origin = course.other.leg->box.centre;
    const Affine pose = course.body.leg->end->pose.shifted(-origin);
    const Affine otherPose = course.other.leg->end->pose.shifted(-origin);
    const MovingBody body(*course.body.leg->end->body, pose.shifted(start * velocity),
                          pose.shifted((start + duration) * velocity));
    const MovingBody other(*course.other.leg->end->body, otherPose, otherPose);

    Obstacles obstacles = conflict.obstacles;
    for (HalfSpace& support : obstacles.supports)
        support.offset += support.normal.dot(course.body.leg->box.centre - conflict.supportedAt);
    std::optional<double> first;
    double latest = 1;
    walkSweptPieces(body, other, conflict.sweepTolerance, latest, [&](const PiecePair& pieces) {
        const Piece& own = body.body().pieces()[pieces.a];
        const Piece& piece = other.body().pieces()[pieces.b];
        if (own.mesh->empty() || piece.mesh->empty() || !course.body.has(pieces.a) || !course.other.has(pieces.b) ||
            !obstacles.admits({own.part, piece.part}))
            return;
        const Affine toWorld = piece.mesh->vertexPose(course.other.leg->end->pose * piece.local);
        const auto isObstacle = [&](const TriangleIdPair& ids) {
            return !obstacles.hides(toWorld(piece.mesh->triangleAt(piece.mesh->indexOf(ids.b))), piece.part,
                                    course.body.leg->box.centre);
        };
        const TriangleFilter filter = isObstacle;
        const std::optional<MeshImpact> impact =
            firstImpact(*own.mesh, body.motionOf(pieces.a), *piece.mesh, other.motionOf(pieces.b),
                        conflict.sweepTolerance, latest, {0, obstacles.hidesFaces() ? &filter : nullptr});
        if (impact) first = start + (latest = impact->time) * duration;
    });
    return first;
}

} // namespace

std::optional<double> leastTimeToCollision(const Conflict& conflict, double limit) {
    std::vector<Course> courses = collisionCourses(conflict, limit);
    std::ranges::stable_sort(courses, {}, [](const Course& course) { return course.overlap.min; });
    std::optional<double> least;
    for (const Course& course : courses) {
        if (course.overlap.min >= limit) break;
        const std::optional<double> time = sweepCourse(conflict, course, limit);
        if (time && *time < limit) least = limit = *time;
    }
    return least;
}

} // namespace osgcollide::core
