// The depth is found by branch and bound over the intruding triangles, since the deepest place is often no corner:
// think of two bars that cross. A patch's middle gives a lower bound. Its upper bound is the lesser of the middle's
// distance plus the patch's radius, and its farthest corner's distance from the nearest face. The patch with the
// greatest upper bound is halved, until that bound is within the precision or the budget is spent.

#include "core/contact/Intrusion.h"

#include "core/contact/SignedDistance.h"

#include <queue>

namespace osgcollide::core {
namespace {

constexpr int kMostSplits = 1000;
constexpr double kDepthPrecision = 0.02; ///< Of the depth.
/// A wide, level bottom keeps the upper bound high until the budget is spent, though its depth has long been found.
constexpr double kUnfinishedMargin = 1.1;

// How far the other part may reach out on one side, as a share of how far it reaches on the other, for the first to be
// the sunk side beyond doubt. A closed sheet is taken for a solid unless the part is much more in it than out.
constexpr double kSurelyARoom = 0.05;
constexpr double kSurelyTheLesser = 0.25;

struct Deepest {
    double depth = 0;
    double most = 0;
    Vec3 point = Vec3::Zero();
};

class DepthSearch {
public:
    DepthSearch(const ContactShape& shape, std::uint32_t sheet, Side side, double precision)
        : _shape(shape), _sheet(sheet), _side(side), _precision(precision) {}

    /// It stops early at a depth that is `enough`.
    Deepest run(std::span<const Triangle> triangles, double enough = kInfinity) {
        // A few triangles from all over raise the lower bound early, which spares most of the others a look.
        const std::size_t stride = 1 + triangles.size() / 16;
        for (std::size_t index = 0; stride > 1 && index < triangles.size(); index += stride) offer(triangles[index]);
        for (std::size_t index = 0; index < triangles.size() && _found.depth < enough; ++index) offer(triangles[index]);

        for (int splits = 0; splits < kMostSplits && isOpen() && _found.depth < enough; ++splits) {
            Triangle patch = _patches.top().triangle;
            _patches.pop();
            int longest = 0;
            Vec3(edgeOf(patch, 0).norm(), edgeOf(patch, 1).norm(), edgeOf(patch, 2).norm()).maxCoeff(&longest);
            std::rotate(patch.begin(), patch.begin() + longest, patch.end());
            const Vec3 cut = 0.5 * (patch[0] + patch[1]);
            offer({patch[0], cut, patch[2]});
            offer({cut, patch[1], patch[2]});
        }
        _found.most = isOpen() ? std::min(_patches.top().most, kUnfinishedMargin * worthwhile()) : worthwhile();
        return _found;
    }

private:
    struct Patch {
        double most;
        Triangle triangle;

        bool operator<(const Patch& other) const { return most < other.most; }
    };

    double worthwhile() const { return _found.depth + std::max(_precision, kDepthPrecision * _found.depth); }
    bool isOpen() const { return !_patches.empty() && _patches.top().most > worthwhile(); }

    SignedDistance measure(const Vec3& point) {
        SignedDistance at = signedDistance(_shape, _sheet, point);
        _lastPoint = point;
        _lastDepth = at.side == _side ? at.distance : -at.distance;
        if (_lastDepth > _found.depth) _found = {_lastDepth, 0, point};
        return at;
    }

    void offer(const Triangle& patch) {
        const Vec3 middle = (patch[0] + patch[1] + patch[2]) / 3;
        double radius = 0;
        for (const Vec3& corner : patch) radius = std::max(radius, (corner - middle).norm());
        if (_lastDepth + (middle - _lastPoint).norm() + radius <= worthwhile()) return;

        const SignedDistance at = measure(middle);
        const Triangle nearest = _shape.sheets()[_sheet].triangle(at.face);
        const Vec3& normal = _shape.sheets()[_sheet].normals[at.face];
        const Interval heights = project(shifted(patch, -at.foot), normal);
        // What lies flush with the sheet would be split along all of the sheet's edges.
        if (!normal.isZero() && std::max(-heights.min, heights.max) < _precision) return;

        double farthest = 0;
        const Vec3* far = patch.data();
        for (const Vec3& corner : patch) {
            const double distance = distanceToTriangle(nearest, corner);
            if (distance > farthest) far = &corner;
            farthest = std::max(farthest, distance);
        }
        const double most = std::min(farthest, _lastDepth + radius);
        if (most <= worthwhile()) return;
        if (at.side == _side) measure(*far);
        _patches.push({most, patch});
    }

    const ContactShape& _shape;
    std::uint32_t _sheet;
    Side _side;
    double _precision;
    Deepest _found;
    Vec3 _lastPoint = Vec3::Zero();
    double _lastDepth = kInfinity;
    std::priority_queue<Patch> _patches;
};

/// Measures the intruders against one sheet, in the coordinates of its shape.
class Gauge {
public:
    Gauge(const ShapePair& pair, const ForBoth<Affine>& poses, const Intrusion& intrusion)
        : _shape(pair.shape(intrusion.owner)), _sheet(intrusion.sheet), _precision(pair.allowance() / 4) {
        const Affine toOwner = relativePose(poses[1 - intrusion.owner], poses[intrusion.owner]);
        for (const std::uint32_t index : intrusion.intruders) {
            const Sheet& intruder = pair.shape(1 - intrusion.owner).sheets()[index];
            for (std::uint32_t face = 0; face < intruder.faces.size(); ++face)
                _triangles.push_back(toOwner(intruder.triangle(face)));
        }
    }

    Deepest on(Side side, double enough = kInfinity) const {
        const Sheet& sheet = _shape.sheets()[_sheet];
        DepthSearch search(_shape, _sheet, side, _precision);
        if (!sheet.closed || side == Front) return search.run(_triangles, enough);
        std::vector<Triangle> near;
        std::copy_if(_triangles.begin(), _triangles.end(), std::back_inserter(near),
                     [&](const Triangle& triangle) { return overlap(boundsOf(triangle), sheet.bounds); });
        return search.run(near, enough);
    }

    /// A guess, from a few corners.
    Side lesserSide() const {
        ForBoth<double> reach{};
        for (std::size_t index = 0; index < 3 * _triangles.size(); index += 1 + _triangles.size() / 8) {
            const SignedDistance at = signedDistance(_shape, _sheet, _triangles[index / 3][index % 3]);
            if (at.side) reach[*at.side] = std::max(reach[*at.side], at.distance);
        }
        return reach[Front] < reach[Back] ? Front : Back;
    }

private:
    const ContactShape& _shape;
    std::uint32_t _sheet;
    double _precision;
    std::vector<Triangle> _triangles;
};

void measureIntrusion(const ShapePair& pair, const ForBoth<Affine>& poses, Intrusion& intrusion) {
    const Gauge gauge(pair, poses, intrusion);
    const bool closed = pair.shape(intrusion.owner).sheets()[intrusion.sheet].closed;
    const Side first = closed ? Back : gauge.lesserSide();
    const Deepest own = gauge.on(first);
    const Deepest other =
        gauge.on(otherSide(first), closed ? own.depth * kSurelyTheLesser : own.depth / kSurelyTheLesser);

    const bool swapped = other.depth < (closed ? kSurelyTheLesser : 1) * own.depth;
    const Deepest& sunk = swapped ? other : own;
    const Deepest& rest = swapped ? own : other;
    intrusion.sunk = swapped ? otherSide(first) : first;
    intrusion.isEitherWay =
        closed ? swapped && sunk.depth > kSurelyARoom * rest.depth : sunk.depth > kSurelyTheLesser * rest.depth;
    intrusion.depth = sunk.depth;
    intrusion.mostDepth = sunk.most;
    intrusion.deepest = relativePose(poses[intrusion.owner], poses[1 - intrusion.owner])(sunk.point);
}

} // namespace

std::vector<Intrusion> intrusionsOf(const ShapePair& pair, const ForBoth<Affine>& poses,
                                    std::span<const SheetPair> interfering) {
    std::map<std::pair<std::size_t, std::uint32_t>, std::vector<std::uint32_t>> intruders;
    for (const SheetPair& sheets : interfering) {
        for (std::size_t owner = 0; owner < 2; ++owner) {
            const Sheet& own = pair.sheet(owner, sheets);
            if (own.closed || own.bounds.sizes().norm() >= pair.sheet(1 - owner, sheets).bounds.sizes().norm())
                intruders[{owner, sheets[owner]}].push_back(sheets[1 - owner]);
        }
    }
    std::vector<Intrusion> intrusions;
    for (auto& [key, sheets] : intruders)
        measureIntrusion(pair, poses, intrusions.emplace_back(Intrusion{key.first, key.second, std::move(sheets)}));
    return intrusions;
}

double buriedDepth(const ShapePair& pair, const ForBoth<Affine>& poses, std::size_t outer) {
    const Affine toOuter = relativePose(poses[1 - outer], poses[outer]);
    double depth = 0;
    for (std::uint32_t sheet = 0; sheet < pair.shape(outer).sheets().size(); ++sheet) {
        const Sheet& own = pair.shape(outer).sheets()[sheet];
        Intrusion intrusion{outer, sheet, {}};
        for (std::uint32_t inner = 0; inner < pair.shape(1 - outer).sheets().size() && own.closed; ++inner) {
            if (overlap(toOuter(pair.shape(1 - outer).sheets()[inner].bounds), own.bounds))
                intrusion.intruders.push_back(inner);
        }
        depth = std::max(depth, Gauge(pair, poses, intrusion).on(Back).depth);
    }
    return depth;
}

} // namespace osgcollide::core
