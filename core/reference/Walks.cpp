#include "core/reference/Walks.h"

#include "core/geometry/TimeWindow.h"
#include "core/reference/NodeOverlap.h"

namespace osgcollide::core::reference {
namespace {

/// Below zero where the shapes overlap, which ranks the deepest first.
double leastDistance(const ObbOrTriangle& a, const ObbOrTriangle& b, double rounding) {
    constexpr double kShortestAxis = 1e-140; // its square is still above kDoubleUnderflow
    double widest = std::numeric_limits<double>::lowest();
    const auto widen = [&](const Vec3& axis) {
        if (const double length = axis.norm(); length > kShortestAxis)
            widest = std::max(widest, gapOn(axis, a, b) / length);
        return false;
    };
    widen(b.middle() - a.middle());
    anyNormal(a, b, widen);
    return widest - 2 * rounding;
}

/// The parameters at which a ray is within all the planes given so far.
struct RaySpan : Interval {
    /// For the height `start` + t * `rate` above a plane. Returns whether nothing is left.
    bool clip(double start, double rate) {
        if (rate > 0) max = std::min(max, -start / rate);
        if (rate < 0) min = std::max(min, -start / rate);
        return (rate == 0 && start > kDoubleUnderflow) || min > max;
    }
};

template <class Bound>
Walk walkAlone(const NodeTree& tree, const Bound& bound, const double& limit, FunctionRef<Walk(LeafOrderIndex)> visit) {
    const NodeWalk walk(tree);
    return walk.from(
        walk.roots(), [&](const NodePair& nodes) { return bound(tree.shapeOf(nodes[Host])); }, limit,
        [&](const LeafOrderPair& indices) { return visit(indices[Host]); });
}

} // namespace

Walk walkOverlaps(const MeshPair& pair, const TriangleIdPair& limit, FunctionRef<Walk(const LeafOrderPair&)> visit,
                  TestCounts* counts) {
    const NodeTree host(pair.mesh(Host));
    const NodeTree guest(pair.mesh(Guest));
    const NodeOverlap overlap(host, guest, pair.guestToHost());
    const NodeWalk walk(host, &guest, scaleOf(pair.guestToHost()));
    TestCounts made;
    const auto bound = [&](const NodePair& nodes) {
        made.boxes += NodeOverlap::areBare(nodes) ? 0 : 1;
        return overlap(nodes);
    };
    const Walk end = walk.from(walk.roots(), bound, 0, [&](const LeafOrderPair& indices) {
        ++made.triangles;
        return pair.ids(indices) < limit && pair.meet(indices) ? visit(indices) : Walk::Continue;
    });
    if (counts) *counts = made;
    return end;
}

Walk walkNearPairs(const MeshPair& pair, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    const NodeTree host(pair.mesh(Host));
    const NodeTree guest(pair.mesh(Guest));
    const Affine hostToLengths = pair.hostToWorld().withoutTranslation();
    const Affine guestToLengths = hostToLengths * pair.guestToHost();
    const double rounding =
        host.roundingUnder(hostToLengths) + 3 * scaleOf(hostToLengths) * guest.roundingUnder(pair.guestToHost());
    const auto bound = [&](const NodePair& nodes) {
        return leastDistance(host.shapeOf(nodes[Host]).mapped(hostToLengths),
                             guest.shapeOf(nodes[Guest]).mapped(guestToLengths), rounding);
    };
    const NodeWalk walk(host, &guest, scaleOf(pair.guestToHost()));
    return walk.from(walk.roots(), bound, limit, visit);
}

Walk walkSweptPairs(const StraightSweep& sweep, const double& limit, FunctionRef<Walk(const LeafOrderPair&)> visit) {
    const NodeTree host(*sweep.meshes[Host]);
    const NodeTree guest(*sweep.meshes[Guest]);
    const double margin = sweep.chordDeviation[Host] + host.roundingUnder({}) +
                          guest.roundingUnder(sweep.guestToHost[0]) + guest.roundingUnder(sweep.guestToHost[1]);
    const auto bound = [&](const NodePair& nodes) {
        const ObbOrTriangle fixed = host.shapeOf(nodes[Host]);
        const ObbOrTriangle own = guest.shapeOf(nodes[Guest]);
        const ObbOrTriangle start = own.mapped(sweep.guestToHost[0]);
        const ObbOrTriangle end = own.mapped(sweep.guestToHost[1]);
        TimeWindow window;
        anyAxis(fixed, start, [&](const Vec3& axis) {
            const Interval still = fixed.projectionOn(axis);
            const double slack = margin * axis.cwiseAbs().sum() + kDoubleUnderflow;
            const auto gapsTo = [&](const Interval& moving) {
                return Eigen::Array2d(moving.min - still.max - slack, still.min - moving.max - slack);
            };
            window.narrow(gapsTo(start.projectionOn(axis)), gapsTo(end.projectionOn(axis)));
            return window.isShut();
        });
        return window.earliest();
    };
    const NodeWalk walk(host, &guest, scaleOf(sweep.guestToHost[0]));
    return walk.from(walk.roots(), bound, limit, visit);
}

Walk walkRay(const TriangleMesh& mesh, const LocalRay& ray, const double& limit,
             FunctionRef<Walk(LeafOrderIndex, const RayCrossing&)> visit) {
    const NodeTree tree(mesh);
    const double rounding = tree.roundingUnder(Affine::shift(ray.origin()));
    const auto bound = [&](const ObbOrTriangle& shape) {
        RaySpan inside{{0, kInfinity}};
        for (int face = 0; face < 3 && !shape.isTriangle; ++face) {
            const Vec3 axis = shape.normal(face);
            const Interval projection = shape.projectionOn(axis);
            const double start = axis.dot(ray.origin());
            const double rate = axis.dot(ray.direction());
            const double slack = rounding * axis.cwiseAbs().sum();
            if (inside.clip(start - projection.max - slack, rate) || inside.clip(projection.min - start - slack, -rate))
                return kInfinity;
        }
        return inside.min;
    };
    return walkAlone(tree, bound, limit, [&](LeafOrderIndex index) {
        const std::optional<RayCrossing> crossing = ray.cross(mesh.triangleAt(index));
        return crossing && crossing->enters <= limit ? visit(index, *crossing) : Walk::Continue;
    });
}

Walk walkNearPoint(const TriangleMesh& mesh, const Vec3& point, const Vec3& weights, const double& limit,
                   FunctionRef<Walk(LeafOrderIndex)> visit) {
    const NodeTree tree(mesh);
    const Affine fromPoint{weights.asDiagonal(), -weights.cwiseProduct(point)};
    const double rounding = tree.roundingUnder(fromPoint);
    const ObbOrTriangle origin = ObbOrTriangle::of({Vec3::Zero(), Vec3::Zero(), Vec3::Zero()});
    return walkAlone(
        tree, [&](const ObbOrTriangle& shape) { return leastDistance(shape.mapped(fromPoint), origin, rounding); },
        limit, visit);
}

Walk walkRegion(const TriangleMesh& mesh, std::span<const HalfSpace> region, FunctionRef<Walk(LeafOrderIndex)> visit) {
    const NodeTree tree(mesh);
    const double rounding = tree.roundingUnder({});
    const auto bound = [&](const ObbOrTriangle& shape) {
        const auto excludes = [&](const HalfSpace& half) {
            return shape.projectionOn(half.normal).min - half.offset >
                   rounding * half.normal.cwiseAbs().sum() + kComposedPoseRounding * std::abs(half.offset);
        };
        return std::any_of(region.begin(), region.end(), excludes) ? kInfinity : 0;
    };
    return walkAlone(tree, bound, 0, visit);
}

} // namespace osgcollide::core::reference
