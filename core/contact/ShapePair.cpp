#include "core/contact/ShapePair.h"

#include "core/contact/Allowance.h"
#include "core/queries/MeshPairQueries.h"

#include <cmath>

namespace osgcollide::core {
namespace {

/// A sheet moves by no more than this share of its own wall, or its two faces would pass each other.
constexpr double kOffsetOfWall = 0.25;

/// A bore of eight facets reaches into its shaft by under this share of the shaft's diagonal. The facets of a much
/// larger hollow, such as a valley, excuse no more than that.
constexpr double kChordErrorOfDiagonal = 0.04;

/// The greatest top * sqrt(2)^k that is no more than `value`. Few offsets then serve all of a part's neighbours.
double onLadder(double value, double top) {
    return value > 0 ? top * std::exp2(std::floor(2 * std::log2(value / top)) / 2) : 0;
}

} // namespace

ShapePair::ShapePair(const ContactShape& a, const ContactShape& b, double tolerance)
    : _shapes{&a, &b}, _tolerance(tolerance) {
    const ContactShape& smaller = std::pair(a.diagonal(), a.wall()) <= std::pair(b.diagonal(), b.wall()) ? a : b;
    _nominal = onLadder(nominalAllowance(tolerance, smaller.diagonal(), smaller.wall()), tolerance);
    _mostChordError = onLadder(std::sqrt(2.0) * kChordErrorOfDiagonal * smaller.diagonal(), 1);
}

/// Each takes half, unless that would turn a thin wall inside out. The other then takes the rest.
Offset ShapePair::offsetOf(std::size_t which, const SheetPair& sheets) const {
    const auto shareOf = [&](std::size_t one) {
        const double thin = kOffsetOfWall * shape(one).wallOf(sheets[one]);
        return thin < _nominal / 2 ? onLadder(thin, _tolerance) : _nominal / 2;
    };
    const double own = shareOf(which);
    return {(own < _nominal / 2 ? own : _nominal - shareOf(1 - which)) + shape(which).knownError(), _mostChordError};
}

double ShapePair::allowanceAt(const SheetPair& sheets, const TriangleIdPair& faces) const {
    double allowed = allowance();
    for (std::size_t which = 0; which < 2; ++which) {
        const std::vector<double>& errors = shape(which).chordErrorsOf(sheets[which]).ofFaces[Back];
        const std::uint32_t face = raw(which == 0 ? faces.a : faces.b);
        // The face that is met may be the flat end of a bore, so those beside it count too.
        double error = errors[face];
        for (const std::uint32_t across : sheet(which, sheets).neighbours[face]) {
            if (across != kNoIndex) error = std::max(error, errors[across]);
        }
        allowed += std::min(error, _mostChordError);
    }
    return allowed;
}

std::vector<SheetPair> ShapePair::meetingSheets(const ForBoth<Affine>& poses) const {
    std::vector<SheetPair> meeting;
    for (const PiecePair& pieces :
         BodyPair(shape(0).surface(), poses[0], shape(1).surface(), poses[1]).piecesInOrder()) {
        Witness unused = kNoWitness;
        if (meshesMeet(surfacesAt(poses, {pieces.a, pieces.b}), unused)) meeting.push_back({pieces.a, pieces.b});
    }
    return meeting;
}

std::optional<SidePair> ShapePair::partingSides(const ForBoth<Affine>& poses, const SheetPair& sheets) const {
    for (const SidePair& sides : kSidePairs) {
        Witness unused = kNoWitness;
        if (!meshesMeet(offsetSurfacesAt(poses, sheets, sides), unused)) return sides;
    }
    return std::nullopt;
}

} // namespace osgcollide::core
