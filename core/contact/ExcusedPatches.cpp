// The faces that cross are taken from the offset surfaces on the sunk sides, so a face that only rests on the other
// part is not among them, and those offset surfaces are sure to be clear at rest once the marked faces are left out.

#include "core/contact/ExcusedPatches.h"

#include "core/contact/SignedDistance.h"
#include "core/queries/MeshPairQueries.h"

#include <numbers>

namespace osgcollide::core {
namespace {

/// A face continues a patch if it looks within 30 degrees of the crossing face that it is reached from. The cone keeps
/// the floor of a round hull from being continued by its roof.
constexpr double kContinuesCosine = 0.866;

/// Each marked face, paired with itself as the face that a flood has started from.
std::vector<std::pair<std::uint32_t, std::uint32_t>> seedsOf(const std::vector<bool>& marks) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> seeds;
    for (std::uint32_t face = 0; face < marks.size(); ++face) {
        if (marks[face]) seeds.emplace_back(face, face);
    }
    return seeds;
}

void markContinuation(const Sheet& sheet, std::vector<bool>& marks) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> reached = seedsOf(marks);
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

/// The heights of a face's corners over the plane of another, toward the given side.
Interval heightsOver(const Sheet& sheet, std::uint32_t face, std::uint32_t plane, Side side) {
    return project(shifted(sheet.triangle(face), -sheet.triangle(plane)[0]), signOf(side) * sheet.normals[plane]);
}

/// Marks the faces that fall away from the edge of a patch toward the sunk side, as far down as the other part is sunk.
/// What slides off that edge comes out through them.
void markRim(const Sheet& sheet, const Intrusion& intrusion, double allowance, std::vector<bool>& marks) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> reached = seedsOf(marks);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto [face, seed] = reached[next];
        const Vec3 down = signOf(intrusion.sunk) * sheet.normals[seed];
        for (int edge = 0; edge < 3 && !down.isZero(); ++edge) {
            const std::uint32_t across = sheet.neighbours[face][edge];
            if (across == kNoIndex || marks[across]) continue;
            const Triangle own = shifted(sheet.triangle(face), -sheet.triangle(seed)[0]);
            if (std::min(down.dot(own[edge]), down.dot(own[nextOfThree(edge)])) > intrusion.mostDepth ||
                heightsOver(sheet, across, seed, intrusion.sunk).min < -allowance)
                continue;
            marks[across] = true;
            reached.emplace_back(across, seed);
        }
    }
}

/// A connected set of unmarked faces.
struct Region {
    std::vector<std::uint32_t> faces;
    std::vector<std::uint32_t> around; ///< The marked faces beside it.
    Box bounds;
    bool convex = true; ///< It has no concave edge, in it or around it.
};

Region regionFrom(const Sheet& sheet, std::uint32_t first, const std::vector<bool>& marks, std::vector<bool>& seen) {
    constexpr double kConcave = -0.02; // radians
    Region region{{first}, {}, {}};
    seen[first] = true;
    for (std::size_t next = 0; next < region.faces.size(); ++next) {
        const std::uint32_t face = region.faces[next];
        region.bounds.extend(boundsOf(sheet.triangle(face)));
        for (int edge = 0; edge < 3; ++edge) {
            region.convex = region.convex && sheet.creaseAt(face, edge) > kConcave;
            const std::uint32_t across = sheet.neighbours[face][edge];
            if (across == kNoIndex) continue;
            if (marks[across]) region.around.push_back(across);
            if (!seen[across]) region.faces.push_back(across);
            seen[across] = true;
        }
    }
    return region;
}

/// Whether the region, seen along its axis, is no wider than the marked faces next to it, nor wider by more than
/// `depth` than those around it. So is the end of a thread that goes right through a plain hole, and a head is not.
bool isNoWiderThanPatch(const Sheet& sheet, const Region& region, const std::vector<bool>& marks, double depth,
                        double allowance) {
    constexpr int kDirections = 24;
    constexpr double kNextInDepths = 3;
    Vec3 axis = Vec3::Zero();
    for (const std::uint32_t face : region.faces) axis += areaNormal(sheet.triangle(face));
    if (axis.norm() < 1e-3 * region.bounds.sizes().squaredNorm()) return false;
    axis.normalize();

    const Box near = grown(region.bounds, kNextInDepths * depth);
    std::vector<std::uint32_t> next;
    for (std::uint32_t face = 0; face < marks.size(); ++face) {
        if (marks[face] && overlap(near, boundsOf(sheet.triangle(face)))) next.push_back(face);
    }
    for (int index = 0; index < kDirections; ++index) {
        const Vec3 outward =
            Eigen::AngleAxisd(2 * std::numbers::pi * index / kDirections, axis) * axis.unitOrthogonal();
        const auto widthOf = [&](const std::vector<std::uint32_t>& faces) {
            double width = -kInfinity;
            for (const std::uint32_t face : faces) width = std::max(width, project(sheet.triangle(face), outward).max);
            return width;
        };
        if (widthOf(region.faces) > std::min(widthOf(next), widthOf(region.around) + depth) + allowance) return false;
    }
    return true;
}

/// Marks each region up to that size which can follow the faces around it through their hole: it is convex, it stands
/// out beyond none of their planes, or it is no wider than they are.
void markPlainEnds(const Sheet& sheet, double mostSize, double depth, double allowance, std::vector<bool>& marks) {
    constexpr std::size_t kMostPlanes = 64;
    const std::vector<bool> patch = marks;
    std::vector<bool> seen = marks;
    for (std::uint32_t first = 0; first < marks.size(); ++first) {
        if (seen[first]) continue;
        const Region region = regionFrom(sheet, first, marks, seen);
        if (region.around.empty() || region.bounds.sizes().norm() > mostSize) continue;
        bool within = true;
        for (std::size_t index = 0; index < region.around.size() && within && !region.convex;
             index += 1 + region.around.size() / kMostPlanes) {
            within = std::all_of(region.faces.begin(), region.faces.end(), [&](std::uint32_t face) {
                return heightsOver(sheet, face, region.around[index], Front).max <= allowance;
            });
        }
        within = within || isNoWiderThanPatch(sheet, region, patch, depth, allowance);
        for (const std::uint32_t face : region.faces) marks[face] = within;
    }
}

SheetPair sheetsOf(const Intrusion& intrusion, std::uint32_t intruder) {
    return intrusion.owner == 0 ? SheetPair{intrusion.sheet, intruder} : SheetPair{intruder, intrusion.sheet};
}

} // namespace

ExcusedPatches::ExcusedPatches(const ShapePair& pair, const ForBoth<Affine>& poses,
                               std::span<const Intrusion> intrusions)
    : _marks{std::vector<Marks>(pair.shape(0).sheets().size()), std::vector<Marks>(pair.shape(1).sheets().size())} {
    std::map<SheetPair, double> crossings; // the size of each
    for (const Intrusion& intrusion : intrusions) {
        for (const std::uint32_t intruder : intrusion.intruders) crossings[sheetsOf(intrusion, intruder)] = 0;
    }
    for (auto& [sheets, size] : crossings) size = markCrossing(pair, poses, sheets, intrusions);

    for (std::size_t which = 0; which < 2; ++which) {
        for (std::uint32_t sheet = 0; sheet < _marks[which].size(); ++sheet)
            markContinuation(pair.shape(which).sheets()[sheet], _marks[which][sheet]);
    }

    double depth = 0;
    for (const Intrusion& intrusion : intrusions) depth = std::max(depth, intrusion.depth);
    // The end of the larger sheet can go through the smaller only if it is about as small as the place where they
    // cross.
    for (const auto& [sheets, size] : crossings) {
        for (std::size_t which = 0; which < 2; ++which) {
            const Sheet& sheet = pair.sheet(which, sheets);
            const bool isSmaller = sheet.bounds.sizes().norm() <= pair.sheet(1 - which, sheets).bounds.sizes().norm();
            markPlainEnds(sheet, isSmaller ? kInfinity : 2 * size, depth, pair.allowance(),
                          _marks[which][sheets[which]]);
        }
    }
    for (const Intrusion& intrusion : intrusions) {
        if (!intrusion.isEitherWay) {
            markRim(pair.shape(intrusion.owner).sheets()[intrusion.sheet], intrusion, pair.allowance(),
                    _marks[intrusion.owner][intrusion.sheet]);
        }
    }
    for (const Intrusion& intrusion : intrusions) markSunk(pair, poses, intrusion);
}

ExcusedPatches::Marks& ExcusedPatches::marksOf(const ShapePair& pair, std::size_t which, std::uint32_t sheet) {
    _marks[which][sheet].resize(pair.shape(which).sheets()[sheet].faces.size());
    return _marks[which][sheet];
}

/// A sheet draws back toward its sunk side. One that has no such side takes that on which fewer faces cross. Returns
/// the diagonal of the place where they do.
double ExcusedPatches::markCrossing(const ShapePair& pair, const ForBoth<Affine>& poses, const SheetPair& sheets,
                                    std::span<const Intrusion> intrusions) {
    ForBoth<std::optional<Side>> sunk;
    for (const Intrusion& intrusion : intrusions) {
        if (intrusion.sheet == sheets[intrusion.owner]) sunk[intrusion.owner] = intrusion.sunk;
    }
    std::optional<MeshPair> meshes;
    std::vector<LeafOrderPair> fewest;
    for (const SidePair& sides : kSidePairs) {
        if (sides != SidePair{sunk[0].value_or(sides[0]), sunk[1].value_or(sides[1])}) continue;
        const MeshPair offset = pair.offsetSurfacesAt(poses, sheets, sides);
        std::vector<LeafOrderPair> crossing = meetingTriangles(offset);
        if (meshes && crossing.size() >= fewest.size()) continue;
        meshes = offset;
        fewest = std::move(crossing);
    }

    constexpr std::size_t kMostPoints = 256;
    Marks& ofA = marksOf(pair, 0, sheets[0]);
    Marks& ofB = marksOf(pair, 1, sheets[1]);
    Box extent;
    for (std::size_t index = 0; meshes && index < fewest.size(); ++index) {
        const TriangleIdPair faces = meshes->ids(fewest[index]);
        ofA[raw(faces.a)] = ofB[raw(faces.b)] = true;
        if (index % (1 + fewest.size() / kMostPoints) == 0)
            extent.extend(nearestOfMeeting(*meshes, fewest[index]).points.onA);
    }
    return extent.isEmpty() ? 0 : extent.sizes().norm();
}

/// Marks each of the other part's faces that has a corner on the sunk side, whichever sheet it is in.
void ExcusedPatches::markSunk(const ShapePair& pair, const ForBoth<Affine>& poses, const Intrusion& intrusion) {
    const std::size_t other = 1 - intrusion.owner;
    if (intrusion.isEitherWay) {
        for (const std::uint32_t intruder : intrusion.intruders) {
            Marks& marks = marksOf(pair, other, intruder);
            marks.assign(marks.size(), true);
        }
    }

    const ContactShape& owner = pair.shape(intrusion.owner);
    const Sheet& barrier = owner.sheets()[intrusion.sheet];
    const Side sunk = barrier.closed && intrusion.isEitherWay ? Back : intrusion.sunk;
    const Box reach = grown(barrier.bounds, barrier.closed && sunk == Back ? 0 : intrusion.mostDepth);
    const Affine toOwner = relativePose(poses[other], poses[intrusion.owner]);
    for (std::uint32_t index = 0; index < _marks[other].size(); ++index) {
        const Sheet& sheet = pair.shape(other).sheets()[index];
        if (!overlap(toOwner(sheet.bounds), reach)) continue;
        std::vector<bool> isSunk(sheet.points.size());
        for (std::size_t point = 0; point < isSunk.size(); ++point) {
            const Vec3 placed = toOwner(sheet.points[point]);
            isSunk[point] = reach.contains(placed) &&
                            signedDistance(owner, intrusion.sheet, placed).depthOn(sunk) > pair.allowance();
        }
        for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
            const auto& [a, b, c] = sheet.faces[face];
            if (isSunk[a] || isSunk[b] || isSunk[c]) marksOf(pair, other, index)[face] = true;
        }
    }
}

} // namespace osgcollide::core
