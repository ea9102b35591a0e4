#include "core/geometry/Polygon.h"

#include "core/geometry/Predicates.h"

namespace osgcollide::core {
namespace {

/// Ear clipping, seen along the axis that shows the polygon largest.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> outline)
        : _outline(outline), _next(outline.size()), _previous(outline.size()) {
        const auto size = static_cast<std::uint32_t>(outline.size());
        Vec3 normal = Vec3::Zero();
        for (std::uint32_t i = 0; i < size; ++i) {
            _next[i] = (i + 1) % size;
            _previous[_next[i]] = i;
            normal += areaNormal({outline[0], outline[i], outline[_next[i]]});
        }
        normal.cwiseAbs().maxCoeff(&_axis);
        _winding = normal[_axis] < 0 ? -1 : 1;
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
        return _winding * turn(_outline[a], _outline[b], _outline[c], _axis);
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
    std::vector<std::uint32_t> _next;
    std::vector<std::uint32_t> _previous;
    std::vector<std::uint32_t> _blockers; ///< Corners that are not convex: only they can spoil an ear.
    int _axis = 0;
    int _winding = 1;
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

} // namespace osgcollide::core
