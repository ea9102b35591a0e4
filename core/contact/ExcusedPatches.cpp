// The faces that cross are taken from the offset surfaces on the sunk sides, so a face that only rests on the other
// part is not among them, and those offset surfaces are sure to be clear at rest once the marked faces are left out.

#include "core/contact/ExcusedPatches.h"

#include "core/contact/SignedDistance.h"
#include "core/kernels/OverlapWalk.h"

#include <set>

namespace osgcollide::core {
namespace {

/// A face continues a patch if it looks within 30 degrees of the crossing face that it is reached from. The cone keeps
/// the floor of a round hull from being continued by its roof.
constexpr double kContinuesCosine = 0.866;

void markContinuation(const Sheet& sheet, std::vector<bool>& marks) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> reached; // a face, and the crossing face that it continues
    for (std::uint32_t face = 0; face < marks.size(); ++face) {
        if (marks[face]) reached.emplace_back(face, face);
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto [face, seed] = reached[next];
        for (const std::uint32_t across : sheet.neighbours[face]) {
            if (across == kNoIndex || marks[across]) continue;
            if (!sheet.normals[across].isZero() && sheet.normals[across].dot(sheet.normals[seed]) < kContinuesCosine)
                continue;
            marks[across] = true;
            reached.emplace_back(across, seed);
        }
    }
}

/// Marks each region of unmarked faces of a closed sheet that has no concave edge, in it or around it.
void markPlainEnds(const Sheet& sheet, std::vector<bool>& marks) {
    constexpr double kConcave = -0.02; // radians
    std::vector<bool> seen = marks;
    for (std::uint32_t first = 0; first < marks.size(); ++first) {
        if (seen[first]) continue;
        seen[first] = true;
        std::vector<std::uint32_t> region{first};
        bool convex = true;
        for (std::size_t next = 0; next < region.size(); ++next) {
            for (int edge = 0; edge < 3; ++edge) {
                convex = convex && sheet.creaseAt(region[next], edge) > kConcave;
                const std::uint32_t across = sheet.neighbours[region[next]][edge];
                if (!seen[across]) region.push_back(across);
                seen[across] = true;
            }
        }
        for (const std::uint32_t face : region) marks[face] = convex;
    }
}

std::vector<TriangleIdPair> crossingFaces(const MeshPair& meshes) {
    std::vector<TriangleIdPair> faces;
    wide::walkOverlaps(meshes, Expect::AllPairs, [&](const LeafOrderPair& indices) {
        faces.push_back(meshes.ids(indices));
        return Walk::Continue;
    });
    return faces;
}

SheetPair sheetsOf(const Penetration& penetration, std::uint32_t intruder) {
    return penetration.owner == 0 ? SheetPair{penetration.sheet, intruder} : SheetPair{intruder, penetration.sheet};
}

} // namespace

ExcusedPatches::ExcusedPatches(const ShapePair& pair, const ForBoth<Affine>& poses,
                               std::span<const Penetration> penetrations)
    : _marks{std::vector<Marks>(pair.shape(0).sheets().size()), std::vector<Marks>(pair.shape(1).sheets().size())} {
    std::set<SheetPair> interfering;
    for (const Penetration& penetration : penetrations) {
        for (const std::uint32_t intruder : penetration.intruders) interfering.insert(sheetsOf(penetration, intruder));
    }
    for (const SheetPair& sheets : interfering) markCrossing(pair, poses, sheets, penetrations);

    for (std::size_t which = 0; which < 2; ++which) {
        for (std::uint32_t sheet = 0; sheet < _marks[which].size(); ++sheet)
            markContinuation(pair.shape(which).sheets()[sheet], _marks[which][sheet]);
    }
    for (const Penetration& penetration : penetrations) markSunk(pair, poses, penetration);

    for (const SheetPair& sheets : interfering) {
        const std::size_t smaller =
            pair.sheet(0, sheets).bounds.sizes().norm() <= pair.sheet(1, sheets).bounds.sizes().norm() ? 0 : 1;
        if (pair.sheet(0, sheets).closed && pair.sheet(1, sheets).closed)
            markPlainEnds(pair.sheet(smaller, sheets), marksOf(pair, smaller, sheets[smaller]));
    }
}

ExcusedPatches::Marks& ExcusedPatches::marksOf(const ShapePair& pair, std::size_t which, std::uint32_t sheet) {
    _marks[which][sheet].resize(pair.shape(which).sheets()[sheet].faces.size());
    return _marks[which][sheet];
}

/// A sheet draws back toward its sunk side. One that has no such side takes that on which fewer faces cross.
void ExcusedPatches::markCrossing(const ShapePair& pair, const ForBoth<Affine>& poses, const SheetPair& sheets,
                                  std::span<const Penetration> penetrations) {
    ForBoth<std::optional<Side>> sunk;
    for (const Penetration& penetration : penetrations) {
        if (penetration.sheet == sheets[penetration.owner]) sunk[penetration.owner] = penetration.sunk;
    }
    std::vector<TriangleIdPair> fewest;
    for (const SidePair& sides : kSidePairs) {
        if (sides != SidePair{sunk[0].value_or(sides[0]), sunk[1].value_or(sides[1])}) continue;
        std::vector<TriangleIdPair> faces = crossingFaces(pair.offsetSurfacesAt(poses, sheets, sides));
        if (fewest.empty() || faces.size() < fewest.size()) fewest = std::move(faces);
    }
    Marks& ofA = marksOf(pair, 0, sheets[0]);
    Marks& ofB = marksOf(pair, 1, sheets[1]);
    for (const TriangleIdPair& faces : fewest) ofA[raw(faces.a)] = ofB[raw(faces.b)] = true;
}

/// Marks each of the other part's faces that has a corner on the sunk side, whichever sheet it is in.
void ExcusedPatches::markSunk(const ShapePair& pair, const ForBoth<Affine>& poses, const Penetration& penetration) {
    const std::size_t other = 1 - penetration.owner;
    if (penetration.isEitherWay) {
        for (const std::uint32_t intruder : penetration.intruders) {
            Marks& marks = marksOf(pair, other, intruder);
            marks.assign(marks.size(), true);
        }
    }

    const ContactShape& owner = pair.shape(penetration.owner);
    const Sheet& barrier = owner.sheets()[penetration.sheet];
    const Side sunk = barrier.closed && penetration.isEitherWay ? Back : penetration.sunk;
    const Box reach = grown(barrier.bounds, barrier.closed && sunk == Back ? 0 : penetration.mostDepth);
    const Affine toOwner = relativePose(poses[other], poses[penetration.owner]);
    for (std::uint32_t index = 0; index < _marks[other].size(); ++index) {
        const Sheet& sheet = pair.shape(other).sheets()[index];
        if (!overlap(toOwner(sheet.bounds), reach)) continue;
        std::vector<bool> isSunk(sheet.points.size());
        for (std::size_t point = 0; point < isSunk.size(); ++point) {
            const Vec3 placed = toOwner(sheet.points[point]);
            isSunk[point] = reach.contains(placed) &&
                            signedDistance(owner, penetration.sheet, placed).depthOn(sunk) > pair.allowance();
        }
        for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
            const auto& [a, b, c] = sheet.faces[face];
            if (isSunk[a] || isSunk[b] || isSunk[c]) marksOf(pair, other, index)[face] = true;
        }
    }
}

} // namespace osgcollide::core
