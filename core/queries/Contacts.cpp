// A contact is made in three steps. The triangles that meet are streamed into an OverlapSummary, which gives the centre
// and the point. The search for the minimum translation starts from that summary, and gives the normal and the depth.
// All of it is done with the bodies in their canonical order, and the result is swapped back at the end.

#include "core/queries/Contacts.h"

#include "core/body/CanonicalOrder.h"
#include "core/geometry/TriangleOverlap.h"
#include "core/queries/MinimumTranslation.h"

namespace osgcollide::core {
namespace {

/// Curves this close, as a share of the smaller body's diagonal, belong to one region.
constexpr double kRegionReach = 0.02;

/// `segments` are in near coordinates.
BodyContact contactOf(const BodyPair& pair, const OverlapSummary& overlaps, std::vector<Segment> segments,
                      const OverlapFilter* filter) {
    const Penetration penetration = minimumTranslation(pair, overlaps, filter);
    const OverlapSummary::SurfacePoint nearest = overlaps.pointNearCentre();
    for (Segment& segment : segments) segment = {segment[0] + pair.origin(), segment[1] + pair.origin()};
    return {nearest.features,
            nearest.point + pair.origin(),
            overlaps.centre() + pair.origin(),
            penetration.normal + Vec3::Zero(),
            penetration.depth,
            std::move(segments)};
}

void swapSides(BodyContact& contact) {
    contact.features = swapped(contact.features);
    contact.normal = opposite(contact.normal);
}

std::optional<BodyContact> oneContact(const BodyPair& given, Coverage coverage) {
    const bool inOrder = isInCanonicalOrder(given);
    const BodyPair pair = inOrder ? given : given.swapped();
    OverlapSummary summary;
    std::vector<Segment> listed;
    visitOverlaps(pair, coverage, [&](const Overlap& overlap, std::span<const Segment> segments) {
        summary.add(overlap, segments);
        if (coverage == Coverage::All) listed.insert(listed.end(), segments.begin(), segments.end());
    });
    if (summary.empty()) return std::nullopt;
    BodyContact contact = contactOf(pair, summary, std::move(listed), nullptr);
    if (!inOrder) swapSides(contact);
    return contact;
}

std::vector<BodyContact> regionsInOrder(const BodyPair& pair) {
    const Overlaps all = Overlaps::of(pair, [](const PiecePair& /*pieces*/) { return true; });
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
            const Vec3 point = sharedPoint(a, b);
            const double own = extents[index].squaredExteriorDistance(point);
            return std::none_of(extents.begin(), extents.end(),
                                [&](const Box& other) { return other.squaredExteriorDistance(point) < own; });
        };
        const OverlapFilter filter = belongs;
        const Overlaps& region = regions[index];
        OverlapSummary summary;
        for (const Overlap& overlap : region.pairs) summary.add(overlap, region.segmentsOf(overlap));
        contacts.push_back(contactOf(pair, summary, region.segments, regions.size() == 1 ? nullptr : &filter));
    }
    return contacts;
}

} // namespace

std::optional<BodyContact> wholeContact(const BodyPair& pair) {
    return oneContact(pair, Coverage::All);
}

std::optional<BodyContact> boundedContact(const BodyPair& pair) {
    return oneContact(pair, Coverage::Bounded);
}

std::optional<BodyContact> partContact(const BodyPair& pair, const Parts& parts) {
    const PartBody a = pair.partOfA(parts.first);
    const PartBody b = pair.partOfB(parts.second);
    std::optional<BodyContact> contact = boundedContact(pair.withBodies(a.body, b.body));
    if (contact) contact->features = {a.inWhole(contact->features.a), b.inWhole(contact->features.b)};
    return contact;
}

std::vector<BodyContact> contactRegions(const BodyPair& pair) {
    if (isInCanonicalOrder(pair)) return regionsInOrder(pair);
    std::vector<BodyContact> contacts = regionsInOrder(pair.swapped());
    for (BodyContact& contact : contacts) swapSides(contact);
    return contacts;
}

} // namespace osgcollide::core
