#include "osgcollide/internal/Results.h"

#include "osgcollide/internal/Access.h"

namespace osgcollide {
namespace {

TrianglePair trianglesOf(const core::FeaturePair& features) {
    return {raw(features.a.triangle), raw(features.b.triangle)};
}

} // namespace

ClosestPoints toPublic(const core::BodyNearest& nearest) {
    return {nearest.distance, toOsg(nearest.points.onA), toOsg(nearest.points.onB), trianglesOf(nearest.features)};
}

Contact toPublic(const core::BodyContact& contact) {
    Contact result{toOsg(contact.point), toOsg(contact.centre),         toOsg(contact.normal),
                   contact.depth,        trianglesOf(contact.features), {}};
    result.segments.reserve(contact.segments.size());
    for (const auto& [start, end] : contact.segments) result.segments.push_back({toOsg(start), toOsg(end)});
    return result;
}

Impact toPublic(const core::BodyImpact& impact) {
    return {impact.time,          toOsg(impact.point), toOsg(impact.centre),
            toOsg(impact.normal), impact.closingSpeed, trianglesOf(impact.features)};
}

std::vector<Skipped> toPublic(const std::vector<graph::Skip>& skipped) {
    std::vector<Skipped> result;
    result.reserve(skipped.size());
    for (const graph::Skip& skip : skipped)
        result.push_back({skip.path, graph::describe(skip.what.reason), skip.what.count});
    return result;
}

} // namespace osgcollide
