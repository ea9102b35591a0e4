#pragma once

#include "core/body/Body.h"
#include "core/geometry/Motion.h"
#include "core/traffic/PosedBox.h"

namespace osgcollide::core {

/// Where a body has been during one stay in a scene. Between two of its points, it moves as Motion has it.
class Trail {
public:
    struct Point {
        double time;
        Affine pose;
        std::shared_ptr<const Body> body; ///< As it was then, but for edits of its meshes, which it shares.
        bool jumped;                      ///< It did not travel here from the point before.
    };

    Trail(const Body& body, const Affine& pose, double time) { add(body, pose, time, true); }

    /// A point at the time of the last one takes its place.
    void add(const Body& body, const Affine& pose, double time, bool jumped);
    /// Says that it has not changed from its last point until that time.
    void standUntil(double time);
    void forgetBefore(double time);
    /// Until when it is known to have stayed as it was at that time.
    double stillUntil(double time) const;

    const std::vector<Point>& points() const { return _points; }

private:
    std::vector<Point> _points;
    std::uint64_t _edits = 0; ///< Of the last body's meshes.
};

/// A trail, prepared for questions.
class Route {
public:
    /// The way to one of the trail's points. It has no duration if that was reached by a jump.
    struct Leg {
        Interval time;
        const Trail::Point* start; ///< Its end, if it has no duration.
        const Trail::Point* end;
        PosedBox box;                       ///< At its end.
        Vec3 move;                          ///< Of the box's centre.
        std::shared_ptr<const Motion> turn; ///< Null if it only shifts.
        double spread;                      ///< The farthest that a point moves apart from `move`.
        double travel;                      ///< At least the length of any point's way from the route's start to here.
        std::uint32_t breaks;               ///< How often it has jumped or changed its shape up to here.

        bool isReshaped() const { return start->body != end->body; }
        bool movesWithin(std::uint32_t piece) const {
            return isReshaped() && !end->body->pieces()[piece].mesh->empty() &&
                   start->body->pieces().size() == end->body->pieces().size() &&
                   start->body->pieces()[piece].mesh == end->body->pieces()[piece].mesh &&
                   start->body->pieces()[piece].local != end->body->pieces()[piece].local;
        }
        Affine poseAt(double share) const { return turn ? turn->at(share) : end->pose.shifted((share - 1) * move); }
    };

    /// The trail must stay as it is while this lives.
    explicit Route(const Trail& trail);

    const std::vector<Leg>& legs() const { return _legs; }
    bool moves() const { return _legs.back().travel > 0 || _legs.back().breaks > 0; }

    /// The legs from `first` to before `last`, as a node of a binary tree over time.
    struct Span {
        std::uint32_t node;
        std::uint32_t first;
        std::uint32_t last;

        bool isLeg() const { return last - first == 1; }
        std::array<Span, 2> halves() const {
            const std::uint32_t middle = (first + last) / 2;
            return {Span{node + 1, first, middle}, Span{node + 2 * (middle - first), middle, last}};
        }
    };
    Span whole() const { return {0, 0, static_cast<std::uint32_t>(_legs.size())}; }
    /// It is turned as the body is at the end of the span, so it is tight along a straight road in any direction.
    const PosedBox& boundsOf(const Span& span) const { return _bounds[span.node]; }
    Interval timeOf(const Span& span) const { return {_legs[span.first].time.min, _legs[span.last - 1].time.max}; }

private:
    const PosedBox& fit(const Span& span);

    std::vector<Leg> _legs;
    std::vector<PosedBox> _bounds;
};

} // namespace osgcollide::core
