#include "osgcollide/product/ContactSurvey.h"

#include "core/geometry/Rounding.h"
#include "core/queries/BodyQueries.h"

namespace osgcollide {
namespace {

/// A gap of this share of the tolerance is a seat too: 10 micrometres, by default.
constexpr double kSeatGapOfTolerance = 0.01;

bool haveSamePieces(const core::Body& a, const core::Body& b) {
    return std::equal(
        a.pieces().begin(), a.pieces().end(), b.pieces().begin(), b.pieces().end(),
        [](const core::Piece& p, const core::Piece& q) { return p.mesh == q.mesh && p.local == q.local; });
}

} // namespace

void ContactSurvey::add(ComponentId part, const core::Body& body, const core::Affine& home, double chordError) {
    if (body.pieces().empty()) return;
    const core::Mat3 stretch = core::stretchOf(home);
    const core::TriangleMesh* const first = body.pieces().front().mesh.get();
    const auto [begin, end] = _byFirstMesh.equal_range(first);
    auto same = std::find_if(begin, end, [&](const auto& entry) {
        const Shared& known = *entry.second;
        return known.stretch == stretch && known.chordError == chordError && haveSamePieces(*known.body, body);
    });
    if (same == end) same = _byFirstMesh.emplace(first, &_shared.emplace_back(Shared{&body, stretch, chordError}));

    const double farthest = core::largestMagnitude(core::farthestCorner(home(body.bounds())));
    _parts.resize(std::max<std::size_t>(_parts.size(), part + 1));
    _parts[part] = {same->second, home, core::vertexRoundingOf(body, home) + core::kComposedPoseRounding * farthest};
    _mostRounding = std::max(_mostRounding, _parts[part].rounding);
}

const core::ContactShape& ContactSurvey::shapeOf(ComponentId part) const {
    const Shared& shared = *_parts[part].shared;
    return *shared.shape.get(
        [&] { return std::make_unique<core::ContactShape>(*shared.body, shared.stretch, shared.chordError); });
}

ContactSurvey::Rest ContactSurvey::survey(ComponentId a, ComponentId b, double tolerance) const {
    const core::BodyPair bodies(*_parts[a].shared->body, _parts[a].home, *_parts[b].shared->body, _parts[b].home);
    core::BodyWitness witness;
    Rest rest{std::max(roundingOf(a, b), kSeatGapOfTolerance * tolerance), false, {}};
    const bool meet = core::bodiesMeet(bodies, witness);
    rest.seated = meet || core::bodiesWithin(bodies, rest.seatGap, witness);
    if (meet) rest.overlap = core::RestOverlap::of({shapeOf(a), shapeOf(b), tolerance}, {shapeHome(a), shapeHome(b)});
    return rest;
}

const ContactSurvey::Rest& ContactSurvey::restOf(ComponentId a, ComponentId b, double tolerance) const {
    if (b < a) std::swap(a, b);
    const std::tuple key(a, b, tolerance);
    {
        const std::scoped_lock lock(_mutex);
        if (const auto known = _rests.find(key); known != _rests.end()) return known->second;
    }
    Rest rest = survey(a, b, tolerance);
    const std::scoped_lock lock(_mutex);
    return _rests.try_emplace(key, std::move(rest)).first->second;
}

} // namespace osgcollide
