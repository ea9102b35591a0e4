// A contact is made in three steps. All intersecting pairs of triangles give the segments of the intersection curve.
// The curve's centre gives the point. A search along likely directions gives the normal and the penetration depth, as a
// translation that has been tried and does separate the surfaces: an upper bound of the minimum translation vector
// (MTV).

#include "core/queries/Contacts.h"

#include "core/geometry/Rounding.h"
#include "core/geometry/TriangleOverlap.h"
#include "core/queries/Parting.h"
#include "core/queries/PartingDirections.h"

namespace osgcollide::core {
namespace {

/// Curves this close, as a share of the smaller body's diagonal, belong to one region.
constexpr double kRegionReach = 0.02;

constexpr auto kAllPieces = [](const PiecePair& /*pieces*/) { return true; };
constexpr auto kAllTriangles = [](const Triangle& /*a*/, const Triangle& /*b*/) { return true; };

Vec3 closestOn(const Segment& segment, const Vec3& point) {
    const Vec3 along = segment[1] - segment[0];
    const double squared = along.squaredNorm();
    return squared > 0 ? segment[0] + std::clamp((point - segment[0]).dot(along) / squared, 0.0, 1.0) * along
                       : segment[0];
}

BodyContact contactOf(const BodyPair& pair, const Overlaps& overlaps, const PartingScope& scope) {
    const Parting parting = shortestParting(pair, overlaps, scope);
    const Vec3 centre = centreOf(overlaps.segments);
    const FeaturePair& first = overlaps.pairs.front().features;
    BodyContact contact{first, centre, centre + pair.origin(), parting.normal, parting.depth, {}};
    double nearest = kInfinity;
    for (const Overlap& overlap : overlaps.pairs) {
        if (overlap.features.parts() != first.parts()) continue;
        for (const Segment& segment : overlaps.segmentsOf(overlap)) {
            const Vec3 point = closestOn(segment, centre);
            if ((point - centre).squaredNorm() >= nearest) continue;
            nearest = (point - centre).squaredNorm();
            contact.point = point + pair.origin();
            contact.features = overlap.features;
        }
    }
    contact.segments.reserve(overlaps.segments.size());
    for (const auto& [start, end] : overlaps.segments)
        contact.segments.push_back({start + pair.origin(), end + pair.origin()});
    return contact;
}

std::optional<BodyContact> contactAmong(const BodyPair& pair, FunctionRef<bool(const PiecePair&)> wanted) {
    const Overlaps overlaps = Overlaps::of(pair, wanted);
    if (overlaps.pairs.empty()) return std::nullopt;
    return contactOf(pair, overlaps, {wanted, kAllTriangles});
}

} // namespace

std::optional<BodyContact> wholeContact(const BodyPair& pair) {
    return contactAmong(pair, kAllPieces);
}

std::optional<BodyContact> partContact(const BodyPair& pair, const Parts& parts) {
    return contactAmong(pair, [&](const PiecePair& pieces) { return pair.parts(pieces) == parts; });
}

std::vector<BodyContact> contactRegions(const BodyPair& pair) {
    const Overlaps all = Overlaps::of(pair, kAllPieces);
    if (all.pairs.empty()) return {};
    const Box boundsA = pair.aToNear()(pair.a().bounds());
    const Box boundsB = pair.bToNear()(pair.b().bounds());
    const double rounding =
        kLongChainRounding * largestMagnitude(farthestCorner(boundsA.merged(boundsB))) + kTinyLength;
    const std::vector<Overlaps> regions =
        all.regions(kRegionReach * std::min(boundsA.sizes().norm(), boundsB.sizes().norm()) + rounding);

    std::vector<Box> extents(regions.size());
    for (std::size_t index = 0; index < regions.size(); ++index) {
        for (const auto& [start, end] : regions[index].segments) extents[index].extend(start).extend(end);
    }
    std::vector<BodyContact> contacts;
    for (std::size_t index = 0; index < regions.size(); ++index) {
        // As B moves, a meeting of triangles belongs to the region that it is nearest to.
        const auto belongs = [&](const Triangle& a, const Triangle& b) {
            if (regions.size() == 1) return true;
            const Vec3 point = sharedPoint(a, b);
            const double own = extents[index].squaredExteriorDistance(point);
            return std::none_of(extents.begin(), extents.end(),
                                [&](const Box& other) { return other.squaredExteriorDistance(point) < own; });
        };
        contacts.push_back(contactOf(pair, regions[index], {kAllPieces, belongs}));
    }
    return contacts;
}

} // namespace osgcollide::core
