#include "core/geometry/Polygon.h"

#include "core/geometry/Predicates.h"

#include <numeric>

namespace osgcollide::core {
namespace {

/// Twice the area, as a vector, if the outline is flat.
Vec3 areaNormalOf(std::span<const Vec3> outline) {
    Vec3 normal = Vec3::Zero();
    for (std::size_t i = 2; i < outline.size(); ++i) normal += areaNormal({outline[0], outline[i - 1], outline[i]});
    return normal;
}

/// Sees a polygon along the axis that shows it largest, and from the side on which it runs anticlockwise.
class PolygonView {
public:
    explicit PolygonView(std::span<const Vec3> outline) {
        const Vec3 normal = areaNormalOf(outline);
        normal.cwiseAbs().maxCoeff(&_axis);
        _winding = normal[_axis] < 0 ? -1 : 1;
    }

    int turnOf(const Vec3& a, const Vec3& b, const Vec3& c) const { return _winding * turn(a, b, c, _axis); }
    bool isAnticlockwise(std::span<const Vec3> loop) const { return _winding * areaNormalOf(loop)[_axis] > 0; }
    /// One of the two coordinates that are seen.
    double across(const Vec3& point) const { return point[(_axis + 1) % 3]; }

private:
    int _axis = 0;
    int _winding = 1;
};

/// Makes one outline of a polygon and its holes, by a bridge to each hole that is walked there and back.
///
/// The holes are taken from the one that reaches farthest across. Its farthest corner then has no other hole beyond
/// it, and so can see some corner of the outline. The nearest such corner gets the bridge.
class HoleBridger {
public:
    using Loop = std::vector<std::uint32_t>;

    HoleBridger(std::span<const Vec3> corners, std::span<const std::uint32_t> holeStarts)
        : _corners(corners), _view(corners.first(holeStarts.front())), _outline(holeStarts.front()) {
        std::iota(_outline.begin(), _outline.end(), 0);
        const auto reach = [&](std::uint32_t corner) { return _view.across(corners[corner]); };
        for (std::size_t index = 0; index < holeStarts.size(); ++index) {
            const std::size_t end = index + 1 < holeStarts.size() ? holeStarts[index + 1] : corners.size();
            Loop& hole = _holes.emplace_back(end - holeStarts[index]);
            std::iota(hole.begin(), hole.end(), holeStarts[index]);
            if (_view.isAnticlockwise(corners.subspan(hole.front(), hole.size()))) std::ranges::reverse(hole);
            std::rotate(hole.begin(), std::ranges::max_element(hole, {}, reach), hole.end());
        }
        std::ranges::stable_sort(_holes, {}, [&](const Loop& hole) { return reach(hole.front()); });
    }

    Loop run() {
        for (; !_holes.empty(); _holes.pop_back()) {
            Loop bridged = _holes.back();
            const std::size_t pier = pierFor(bridged);
            bridged.insert(bridged.end(), {_holes.back().front(), _outline[pier]});
            _outline.insert(_outline.begin() + static_cast<std::ptrdiff_t>(pier) + 1, bridged.begin(), bridged.end());
        }
        return _outline;
    }

private:
    /// Whether the way from a corner of the loop to the point starts into the polygon.
    bool opensToward(const Loop& loop, std::size_t at, const Vec3& point) const {
        const Vec3& before = _corners[loop[(at + loop.size() - 1) % loop.size()]];
        const Vec3& corner = _corners[loop[at]];
        const Vec3& after = _corners[loop[(at + 1) % loop.size()]];
        const bool isLeftOfFirst = _view.turnOf(before, corner, point) > 0;
        const bool isLeftOfSecond = _view.turnOf(corner, after, point) > 0;
        return _view.turnOf(before, corner, after) >= 0 ? isLeftOfFirst && isLeftOfSecond
                                                        : isLeftOfFirst || isLeftOfSecond;
    }

    bool blocks(const Loop& loop, const Vec3& from, const Vec3& to) const {
        for (std::size_t at = 0; at < loop.size(); ++at) {
            const Vec3& a = _corners[loop[at]];
            const Vec3& b = _corners[loop[(at + 1) % loop.size()]];
            if (a == from || a == to || b == from || b == to) continue;
            if (_view.turnOf(from, to, a) != _view.turnOf(from, to, b) &&
                _view.turnOf(a, b, from) != _view.turnOf(a, b, to))
                return true;
        }
        return false;
    }

    /// The place in the outline. A hole that is not within it gets the nearest corner.
    std::size_t pierFor(const Loop& hole) const {
        const Vec3& start = _corners[hole.front()];
        std::vector<std::size_t> nearestFirst(_outline.size());
        std::iota(nearestFirst.begin(), nearestFirst.end(), 0);
        std::ranges::stable_sort(nearestFirst, {},
                                 [&](std::size_t at) { return (_corners[_outline[at]] - start).squaredNorm(); });
        const auto found = std::ranges::find_if(nearestFirst, [&](std::size_t at) {
            const Vec3& end = _corners[_outline[at]];
            const auto isInTheWay = [&](const Loop& loop) { return blocks(loop, start, end); };
            return opensToward(_outline, at, start) && opensToward(hole, 0, end) && !isInTheWay(_outline) &&
                   std::none_of(_holes.begin(), _holes.end(), isInTheWay);
        });
        return found == nearestFirst.end() ? nearestFirst.front() : *found;
    }

    std::span<const Vec3> _corners;
    PolygonView _view;
    Loop _outline;
    std::vector<Loop> _holes; ///< Those without a bridge, each clockwise from its farthest corner. The next is last.
};

class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> outline)
        : _outline(outline), _view(outline), _next(outline.size()), _previous(outline.size()) {
        const auto size = static_cast<std::uint32_t>(outline.size());
        for (std::uint32_t i = 0; i < size; ++i) {
            _next[i] = (i + 1) % size;
            _previous[_next[i]] = i;
        }
        for (std::uint32_t i = 0; i < size; ++i) {
            if (turnOf(_previous[i], i, _next[i]) <= 0) _blockers.push_back(i);
        }
        _convex = std::none_of(_blockers.begin(), _blockers.end(),
                               [&](std::uint32_t i) { return turnOf(_previous[i], i, _next[i]) < 0; }) &&
                  !hasRepeatedCorner();
    }

    std::vector<std::array<std::uint32_t, 3>> run() {
        std::vector<std::array<std::uint32_t, 3>> triangles;
        std::uint32_t tip = 1;
        for (std::size_t left = _outline.size(); left >= 3; --left) {
            // An outline that crosses itself may have no ear. After a full round, any corner has to do.
            for (std::size_t tried = 0; !_convex && tried < left && !isEar(tip); ++tried) tip = _next[tip];
            triangles.push_back({_previous[tip], tip, _next[tip]});
            _next[_previous[tip]] = _next[tip];
            _previous[_next[tip]] = _previous[tip];
            std::erase(_blockers, tip);
            tip = _next[tip];
        }
        return triangles;
    }

private:
    int turnOf(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return _view.turnOf(_outline[a], _outline[b], _outline[c]);
    }

    /// A corner given twice hides the turn that is made there.
    bool hasRepeatedCorner() const {
        return std::any_of(_blockers.begin(), _blockers.end(),
                           [&](std::uint32_t i) { return _outline[i] == _outline[_next[i]]; });
    }

    bool isEar(std::uint32_t tip) const {
        const std::uint32_t before = _previous[tip];
        const std::uint32_t after = _next[tip];
        if (const int side = turnOf(before, tip, after); side <= 0) return side == 0;
        return std::none_of(_blockers.begin(), _blockers.end(), [&](std::uint32_t other) {
            const Vec3& point = _outline[other];
            if (point == _outline[before] || point == _outline[tip] || point == _outline[after]) return false;
            return turnOf(before, tip, other) >= 0 && turnOf(tip, after, other) >= 0 &&
                   turnOf(after, before, other) >= 0;
        });
    }

    std::span<const Vec3> _outline;
    PolygonView _view;
    std::vector<std::uint32_t> _next;
    std::vector<std::uint32_t> _previous;
    std::vector<std::uint32_t> _blockers; ///< Corners that are not convex: only they can spoil an ear.
    bool _convex = false;
};

} // namespace

void clipPolygon(std::vector<Vec3>& polygon, const HalfSpace& keep, std::vector<Vec3>& scratch) {
    scratch.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3& from = polygon[i];
        const Vec3& to = polygon[(i + 1) % polygon.size()];
        const double fromHeight = keep.normal.dot(from) - keep.offset;
        const double toHeight = keep.normal.dot(to) - keep.offset;
        if (fromHeight <= 0) scratch.push_back(from);
        if ((fromHeight < 0 && toHeight > 0) || (fromHeight > 0 && toHeight < 0)) {
            scratch.emplace_back(from + fromHeight / (fromHeight - toHeight) * (to - from));
        }
    }
    polygon.swap(scratch);
}

std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec3> outline) {
    if (outline.size() < 3) return {};
    return EarClipper(outline).run();
}

std::vector<std::array<std::uint32_t, 3>> triangulate(std::span<const Vec3> corners,
                                                      std::span<const std::uint32_t> holeStarts) {
    if (holeStarts.empty()) return triangulate(corners);
    const HoleBridger::Loop loop = HoleBridger(corners, holeStarts).run();
    std::vector<Vec3> outline(loop.size());
    std::ranges::transform(loop, outline.begin(), [&](std::uint32_t corner) { return corners[corner]; });
    std::vector<std::array<std::uint32_t, 3>> triangles = triangulate(outline);
    for (auto& [a, b, c] : triangles) std::tie(a, b, c) = std::tuple(loop[a], loop[b], loop[c]);
    return triangles;
}

} // namespace osgcollide::core
