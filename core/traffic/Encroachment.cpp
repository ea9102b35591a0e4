// The post-encroachment time is the least |t - s| for which the one body at the time s touches the other at the time t.
// It is found by branch and bound on cells of the plane of (s, t), the cell of least bound first. A cell of many legs
// is bounded by the gap between its times. In a cell of one leg each, the boxes overlap in a convex polygon, since each
// separating axis leaves a strip, and a corner of that polygon is the bound. The true shapes are then tried in the
// polygon. If they are neither found to touch nor far enough apart to rule out all of it, the cell is halved.

#include "core/traffic/Conflict.h"

#include <queue>

namespace osgcollide::core {
namespace {

using Shares = Eigen::Vector2d; ///< How far along its leg each of the two bodies is.

/// A convex polygon that has been clipped from a rectangle.
class ClippedRectangle {
public:
    ClippedRectangle(const Interval& x, const Interval& y)
        : _corners{Shares(x.min, y.min), Shares(x.max, y.min), Shares(x.max, y.max), Shares(x.min, y.max)} {}

    std::span<const Shares> corners() const { return {_corners.data(), _count}; }

    /// Keeps what has normal . point <= offset, and returns whether that is anything.
    bool clip(const Shares& normal, double offset) {
        if (std::ranges::all_of(corners(), [&](const Shares& corner) { return normal.dot(corner) <= offset; }))
            return true;
        const ClippedRectangle before = *this;
        _count = 0;
        for (std::size_t index = 0; index < before._count && _count + 2 <= _corners.size(); ++index) {
            const Shares& from = before._corners[index];
            const Shares& to = before._corners[(index + 1) % before._count];
            const double fromExcess = normal.dot(from) - offset;
            const double toExcess = normal.dot(to) - offset;
            if (fromExcess <= 0) _corners[_count++] = from;
            if (fromExcess * toExcess < 0)
                _corners[_count++] = from + (to - from) * (fromExcess / (fromExcess - toExcess));
        }
        return _count > 0;
    }

private:
    std::array<Shares, 20> _corners;
    std::size_t _count = 4;
};

class EncroachmentSearch {
public:
    EncroachmentSearch(const Conflict& conflict, double limit)
        : _conflict(conflict), _routes{&conflict.body, &conflict.other}, _limit(limit) {}

    std::optional<double> run() {
        offer({{Side{_conflict.body.whole()}, Side{_conflict.other.whole()}}});
        while (!_cells.empty() && _cells.top().bound < wanted()) {
            const Cell cell = _cells.top();
            _cells.pop();
            if (!(cell.isOfLegs() ? settleLegs(cell) : areShapesApart(cell))) split(cell);
        }
        return _least;
    }

private:
    struct Side {
        Route::Span span;
        Interval share = {0, 1}; ///< Of its leg, if it has only one.
    };
    struct Cell {
        std::array<Side, 2> sides;
        double bound = 0;

        bool isOfLegs() const { return sides[0].span.isLeg() && sides[1].span.isLeg(); }
        bool operator<(const Cell& other) const { return bound > other.bound; }
    };
    /// Where, in a cell of two legs, the boxes overlap with a lag that is wanted.
    struct Overlap {
        double bound;
        Shares best; ///< It has that lag.
        Shares middle;
        double reach; ///< How far any point gets from where it is at the middle, against the other body.
    };

    /// Only lags below this are worth finding.
    double wanted() const { return _limit - 0.8 * kEncroachmentPrecision; }
    const Route::Leg& legOf(const Cell& cell, std::size_t side) const {
        return _routes[side]->legs()[cell.sides[side].span.first];
    }

    static Shares lagRateOf(const Route::Leg& own, const Route::Leg& other) {
        return {own.time.min - own.time.max, other.time.max - other.time.min};
    }
    static double lagAt(const Route::Leg& own, const Route::Leg& other, const Shares& shares) {
        return other.time.min - own.time.min + lagRateOf(own, other).dot(shares);
    }

    std::optional<Overlap> overlapIn(const Cell& cell) const {
        const Route::Leg& own = legOf(cell, 0);
        const Route::Leg& other = legOf(cell, 1);
        ClippedRectangle polygon(cell.sides[0].share, cell.sides[1].share);
        const double lagAtStart = lagAt(own, other, Shares::Zero());
        if (!polygon.clip(lagRateOf(own, other), wanted() - lagAtStart) ||
            !polygon.clip(-lagRateOf(own, other), wanted() + lagAtStart))
            return std::nullopt;

        std::array<PosedBox, 2> boxes{own.box, other.box};
        double slack = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const Route::Leg& leg = legOf(cell, side);
            const Interval& share = cell.sides[side].share;
            const double middle = (share.min + share.max) / 2;
            if (leg.turn) boxes[side] = PosedBox(leg.end->body->bounds(), leg.turn->at(middle));
            boxes[side].centre -= (leg.turn ? middle : 1) * leg.move; // as if at the leg's start
            slack += leg.spread * (share.max - share.min);
        }
        const bool meet = onAllAxes(boxes[0], boxes[1], [&](const Vec3& axis, double offset, double reach) {
            const Shares rate(-axis.dot(own.move), axis.dot(other.move));
            return polygon.clip(rate, reach + slack / 2 - offset) && polygon.clip(-rate, reach + slack / 2 + offset);
        });
        if (!meet) return std::nullopt;

        const auto [early, late] =
            std::ranges::minmax(polygon.corners(), {}, [&](const Shares& corner) { return lagAt(own, other, corner); });
        const double least = lagAt(own, other, early);
        const double most = lagAt(own, other, late);
        Overlap overlap{std::max({least, -most, 0.0}),
                        least >= 0  ? early
                        : most <= 0 ? late
                                    : Shares(early + (late - early) * (least / (least - most))),
                        Shares::Zero(), 0};
        for (const Shares& corner : polygon.corners())
            overlap.middle += corner / static_cast<double>(polygon.corners().size());
        for (const Shares& corner : polygon.corners()) {
            const Shares step = corner - overlap.middle;
            overlap.reach =
                std::max(overlap.reach, (step[1] * other.move - step[0] * own.move).norm() +
                                            std::abs(step[0]) * own.spread + std::abs(step[1]) * other.spread);
        }
        return overlap;
    }

    void offer(Cell cell) {
        const Interval own = _routes[0]->timeOf(cell.sides[0].span);
        const Interval other = _routes[1]->timeOf(cell.sides[1].span);
        cell.bound = std::max({own.min - other.max, other.min - own.max, 0.0});
        if (cell.bound >= wanted() || std::max(own.max, other.max) < _conflict.window.min ||
            std::max(own.min, other.min) > _conflict.window.max ||
            !mayBeWithin(_routes[0]->boundsOf(cell.sides[0].span), _routes[1]->boundsOf(cell.sides[1].span), 0))
            return;
        if (cell.isOfLegs()) {
            const std::optional<Overlap> overlap = overlapIn(cell);
            if (!overlap) return;
            cell.bound = overlap->bound;
        }
        _cells.push(cell);
    }

    bool areWithin(const Route::Leg& own, const Route::Leg& other, const Shares& shares, double distance) const {
        return _conflict.obstacles.partsWithin(
            {*own.end->body, own.poseAt(shares[0]), *other.end->body, other.poseAt(shares[1])},
            distance + 4 * (own.box.rounding + other.box.rounding));
    }

    /// Returns false if the cell must be halved. Each touch that is found cuts some of its polygon off.
    bool settleLegs(const Cell& cell) {
        const Route::Leg& own = legOf(cell, 0);
        const Route::Leg& other = legOf(cell, 1);
        const auto touchAt = [&](const Shares& shares) {
            const double lag = std::abs(lagAt(own, other, shares));
            if (lag >= _limit || !areWithin(own, other, shares, 0)) return false;
            _least = _limit = lag;
            return true;
        };
        // Shapes that fill their boxes touch at the bound itself, unless they turn.
        for (bool triesBound = !own.turn && !other.turn;; triesBound = false) {
            const std::optional<Overlap> overlap = overlapIn(cell);
            if (!overlap || !areWithin(own, other, overlap->middle, overlap->reach) ||
                (triesBound && touchAt(overlap->best)))
                return true;
            if (!touchAt(overlap->middle)) return false;
        }
    }

    /// How far any point gets in all of a side.
    double travelIn(const Cell& cell, std::size_t side) const {
        const Route::Leg& first = legOf(cell, side);
        const Route::Leg& last = _routes[side]->legs()[cell.sides[side].span.last - 1];
        const Interval& share = cell.sides[side].share;
        if (last.breaks != first.breaks) return kInfinity;
        return last.travel - first.travel + (first.move.norm() + first.spread) * (share.max - share.min);
    }

    /// Whether the shapes start so far apart that they are apart in all of a cell of many legs. That is worth asking
    /// where one is well within the other's box, as under a wing.
    bool areShapesApart(const Cell& cell) const {
        const Route::Leg& own = legOf(cell, 0);
        const Route::Leg& other = legOf(cell, 1);
        const double travel = travelIn(cell, 0) + travelIn(cell, 1);
        return travel < kInfinity && mayBeWithin(own.box, other.box, -travel / 2) &&
               !areWithin(own, other, {cell.sides[0].share.min, cell.sides[1].share.min}, travel);
    }

    /// The side that moves farther is halved, though not below the precision, in time or in a share of its size.
    void split(const Cell& cell) {
        const auto needOf = [&](std::size_t side) {
            const Side& own = cell.sides[side];
            if (!own.span.isLeg()) return std::pair(2, static_cast<double>(own.span.last - own.span.first));
            const Route::Leg& leg = legOf(cell, side);
            const double duration = (leg.time.max - leg.time.min) * (own.share.max - own.share.min);
            const bool isLong =
                duration > kEncroachmentPrecision / 5 && travelIn(cell, side) > 1e-4 * leg.box.halves.norm();
            return std::pair(isLong ? 1 : 0, travelIn(cell, side));
        };
        const std::size_t side = needOf(0) < needOf(1) ? 1 : 0;
        if (needOf(side).first == 0) return;
        const Side whole = cell.sides[side];
        const double middle = (whole.share.min + whole.share.max) / 2;
        for (std::size_t half = 0; half < 2; ++half) {
            Cell part{cell.sides};
            if (whole.span.isLeg()) {
                (half == 0 ? part.sides[side].share.max : part.sides[side].share.min) = middle;
            } else {
                part.sides[side].span = whole.span.halves()[half];
            }
            offer(part);
        }
    }

    const Conflict& _conflict;
    std::array<const Route*, 2> _routes;
    double _limit;
    std::optional<double> _least;
    std::priority_queue<Cell> _cells;
};

} // namespace

std::optional<double> postEncroachmentTime(const Conflict& conflict, double limit) {
    if (!conflict.body.moves() || !conflict.other.moves() || conflict.obstacles.isFooting()) return std::nullopt;
    return EncroachmentSearch(conflict, limit).run();
}

} // namespace osgcollide::core
