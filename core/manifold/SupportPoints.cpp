#include "core/manifold/SupportPoints.h"

namespace osgcollide::core {
namespace {

double cross(const Eigen::Vector2d& u, const Eigen::Vector2d& v) {
    return u.x() * v.y() - u.y() * v.x();
}

/// Where several kinds of point coincide, as between two equal boxes, rounding must not decide which is named.
double preferenceFor(const SupportPoint& point) {
    if (point.features[1] < SupportPoint::kCornerOrEdge) return 1;
    return point.features[0] < SupportPoint::kCornerOrEdge ? 0.999 : 0.998;
}

} // namespace

void SupportPoints::start(const Vec3& normal, const Interval& range, double rounding) {
    const Vec3 across = normal.unitOrthogonal();
    _toFlat << across.transpose(), normal.cross(across).transpose(), normal.transpose();
    _range = range;
    _rounding = rounding;
    _points.clear();
}

SupportPoints::Flat SupportPoints::flattened(const Triangle& triangle) const {
    Flat flat;
    for (int corner = 0; corner < 3; ++corner) {
        const Vec3 seen = _toFlat * triangle[corner];
        flat.corners[corner] = seen.head<2>();
        flat.heights[corner] = seen.z();
    }
    return flat;
}

void SupportPoints::add(const Vec2& place, double heightOfA, double heightOfB, const NearTriangles& source,
                        const std::array<std::uint8_t, 2>& features) {
    const double separation = heightOfB - heightOfA;
    if (separation < _range.min || separation > _range.max) return;
    _least = std::min(_least, separation);
    _points.push_back(
        {{place.x(), place.y(), heightOfA}, {place.x(), place.y(), heightOfB}, separation, &source, features});
}

int SupportPoints::addCornersOver(const Flat& corners, const Flat& face, bool cornersAreOfA,
                                  const NearTriangles& source) {
    const std::array<Vec2, 3> edges{face.corners[2] - face.corners[1], face.corners[0] - face.corners[2],
                                    face.corners[1] - face.corners[0]};
    const double area = cross(edges[2], edges[0]);
    const Vec3 slack = Vec3(edges[0].lpNorm<1>(), edges[1].lpNorm<1>(), edges[2].lpNorm<1>()) * _rounding;
    if (std::abs(area) <= 16 * slack.sum()) return 0; // it is seen edge on
    int over = 0;
    const double sign = area > 0 ? 1 : -1;
    for (std::uint8_t corner = 0; corner < 3; ++corner) {
        const Vec2& place = corners.corners[corner];
        Vec3 weights;
        for (int opposite = 0; opposite < 3; ++opposite)
            weights[opposite] = sign * cross(edges[opposite], place - face.corners[nextOfThree(opposite)]);
        if ((weights + slack).minCoeff() < 0) continue;
        ++over;
        weights = weights.cwiseMax(0);
        const double height = weights.dot(Eigen::Map<const Vec3>(face.heights.data())) / weights.sum();
        if (cornersAreOfA) {
            add(place, corners.heights[corner], height, source, {corner, SupportPoint::kFace});
        } else {
            add(place, height, corners.heights[corner], source, {SupportPoint::kFace, corner});
        }
    }
    return over;
}

void SupportPoints::addCrossings(const Flat& a, const Flat& b, const NearTriangles& source) {
    constexpr double kLeastSquaredSine = 1e-12;
    for (int i = 0; i < 3; ++i) {
        const Vec2 edgeA = a.corners[nextOfThree(i)] - a.corners[i];
        for (int j = 0; j < 3; ++j) {
            const Vec2 edgeB = b.corners[nextOfThree(j)] - b.corners[j];
            const Vec2 between = b.corners[j] - a.corners[i];
            const double whole = cross(edgeA, edgeB);
            const double alongA = cross(between, edgeB) * whole;
            const double alongB = cross(between, edgeA) * whole;
            const double square = whole * whole;
            if (std::min(alongA, alongB) < 0 || std::max(alongA, alongB) > square ||
                square <= kLeastSquaredSine * edgeA.squaredNorm() * edgeB.squaredNorm())
                continue;
            add(a.corners[i] + alongA / square * edgeA,
                a.heights[i] + alongA / square * (a.heights[nextOfThree(i)] - a.heights[i]),
                b.heights[j] + alongB / square * (b.heights[nextOfThree(j)] - b.heights[j]), source,
                {static_cast<std::uint8_t>(SupportPoint::kCornerOrEdge + i),
                 static_cast<std::uint8_t>(SupportPoint::kCornerOrEdge + j)});
        }
    }
}

double SupportPoints::addOutline(const NearTriangles& source, const Triangle& b) {
    _least = kInfinity;
    const Flat flatA = flattened(source.a);
    const Flat flatB = flattened(b);
    if (addCornersOver(flatB, flatA, false, source) < 3 && addCornersOver(flatA, flatB, true, source) < 3)
        addCrossings(flatA, flatB, source);
    return _least;
}

void SupportPoints::addPoint(const NearTriangles& source, const PointPair& points) {
    _points.push_back({_toFlat * points.onA,
                       _toFlat * points.onB,
                       _toFlat.row(2).dot(points.onB - points.onA),
                       &source,
                       {SupportPoint::kFace, SupportPoint::kFace}});
}

/// A convex reach over a linear height is greatest at a corner, so a flat face gives its corners at any tilt.
template <class Reach>
bool SupportPoints::chooseFarthest(double deepest, double standOff, const Reach& reach) {
    const SupportPoint* best = nullptr;
    double bestScore = 0;
    for (const SupportPoint& point : _points) {
        const double length = reach(Vec2(point.onA.head<2>()));
        if (length <= 4 * _rounding) continue;
        const double score = preferenceFor(point) * length / (point.separation - deepest + standOff);
        if (score <= bestScore) continue;
        best = &point;
        bestScore = score;
    }
    if (best) _chosen.push_back(*best);
    return best != nullptr;
}

std::span<const SupportPoint> SupportPoints::choose(double standOff) {
    _chosen.clear();
    Eigen::AlignedBox2d bounds;
    double deepest = kInfinity;
    for (const SupportPoint& point : _points) {
        bounds.extend(Vec2(point.onA.head<2>()));
        deepest = std::min(deepest, point.separation);
    }
    const auto chosen = [&](std::size_t index) { return Vec2(_chosen[index].onA.head<2>()); };
    const auto leftOf = [&](std::size_t from, std::size_t to) {
        return [start = chosen(from), along = Vec2((chosen(to) - chosen(from)).normalized())](const Vec2& place) {
            return cross(along, place - start);
        };
    };

    // Of points that are deepest to within rounding, one on the rim.
    const double size = bounds.sizes().norm() + 8 * _rounding;
    if (chooseFarthest(deepest, _rounding,
                       [&](const Vec2& place) { return size + (place - bounds.center()).norm(); }) &&
        chooseFarthest(deepest, standOff, [&](const Vec2& place) { return (place - chosen(0)).norm(); }) &&
        chooseFarthest(deepest, standOff, [side = leftOf(0, 1)](const Vec2& place) { return std::abs(side(place)); })) {
        if (leftOf(0, 1)(chosen(2)) < 0) std::swap(_chosen[0], _chosen[1]);
        const std::array sides{leftOf(1, 0), leftOf(2, 1), leftOf(0, 2)};
        chooseFarthest(deepest, standOff, [&](const Vec2& place) {
            return std::max({sides[0](place), sides[1](place), sides[2](place)});
        });
    }
    for (SupportPoint& point : _chosen) {
        point.onA = _toFlat.transpose() * point.onA;
        point.onB = _toFlat.transpose() * point.onB;
    }
    return _chosen;
}

} // namespace osgcollide::core
