// Two parts are duplicates if each lies on the other's surface. Otherwise they interfere if any two of their sheets do.
//
// One more case is an interference. A closed sheet that rests against the inside of another may be a crate in its room,
// and is taken for that. But if it touches that skin on opposite sides, it is a plug in a plate that has no hole.

#include "core/contact/Severity.h"

#include "core/contact/Intrusion.h"
#include "core/contact/SignedDistance.h"
#include "core/kernels/OverlapWalk.h"
#include "core/queries/BodyQueries.h"

namespace osgcollide::core {
namespace {

/// Whether the corners and middles of the one's faces are all within the allowance of the other's surface.
bool liesOn(const ShapePair& pair, const ForBoth<Affine>& poses, std::size_t which) {
    const ContactShape& other = pair.shape(1 - which);
    const Affine toOther = relativePose(poses[which], poses[1 - which]);
    const auto isOnOther = [&](const Vec3& point, double reach) {
        const auto bound = [&](const Box& box) { return box.exteriorDistance(point); };
        return other.surface().tree().walk(bound, reach, [&](std::uint32_t sheet) {
            return signedDistance(other, sheet, point).distance <= reach ? Walk::Stop : Walk::Continue;
        }) == Walk::Stop;
    };
    for (const Sheet& sheet : pair.shape(which).sheets()) {
        for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
            const auto [a, b, c] = toOther(sheet.triangle(face));
            for (const Vec3& point : {Vec3((a + b + c) / 3), a, b, c}) {
                if (!isOnOther(point, pair.allowance())) return false;
            }
        }
    }
    return true;
}

bool areDuplicates(const ShapePair& pair, const ForBoth<Affine>& poses) {
    // The bounds are in each shape's own axes, in which a diagonal is up to sqrt(3) times the least.
    const double ratio = pair.shape(0).diagonal() / pair.shape(1).diagonal();
    return ratio < 2 && ratio > 0.5 && liesOn(pair, poses, 0) && liesOn(pair, poses, 1);
}

/// The sheets that meet, or miss each other by no more than rounding.
std::vector<SheetPair> touchingSheets(const ShapePair& pair, const ForBoth<Affine>& poses) {
    const double rounding = 2 * (pair.shape(0).rounding() + pair.shape(1).rounding());
    std::vector<SheetPair> touching;
    BodyPair(pair.shape(0).surface(), poses[0], pair.shape(1).surface(), poses[1])
        .walkPieces(rounding, [&](const PiecePair& pieces) {
            const MeshPair meshes = pair.surfacesAt(poses, {pieces.a, pieces.b});
            Witness witness = kNoWitness;
            if (meshesWithin(meshes, rounding, witness)) touching.push_back({pieces.a, pieces.b});
            return Walk::Continue;
        });
    std::sort(touching.begin(), touching.end());
    return touching;
}

/// For closed sheets, of which the `inner` is in the other's skin.
bool touchesOppositeSides(const ShapePair& pair, const ForBoth<Affine>& poses, const SheetPair& sheets,
                          std::size_t inner) {
    constexpr double kOppositeCosine = -0.9;
    const MeshPair meshes =
        pair.offsetSurfacesAt(poses, sheets, inner == 0 ? SidePair{Front, Back} : SidePair{Back, Front});
    const Sheet& skin = pair.sheet(1 - inner, sheets);
    std::vector<bool> touched(skin.faces.size());
    std::vector<Vec3> normals;
    return wide::walkOverlaps(meshes, Expect::AllPairs, [&](const LeafOrderPair& indices) {
               const std::uint32_t face = raw(inner == 0 ? meshes.ids(indices).b : meshes.ids(indices).a);
               if (touched[face]) return Walk::Continue;
               touched[face] = true;
               const auto opposes = [&](const Vec3& normal) {
                   return normal.dot(skin.normals[face]) < kOppositeCosine;
               };
               if (std::any_of(normals.begin(), normals.end(), opposes)) return Walk::Stop;
               normals.push_back(skin.normals[face]);
               return Walk::Continue;
           }) == Walk::Stop;
}

/// The shape whose sheet plugs the other's solid, if either does. The sheets are in contact.
std::optional<std::size_t> plugOf(const ShapePair& pair, const ForBoth<Affine>& poses, const SheetPair& sheets,
                                  SolidTest isInSolid) {
    for (std::size_t inner = 0; inner < 2 && pair.sheet(0, sheets).closed && pair.sheet(1, sheets).closed; ++inner) {
        const std::shared_ptr<const TriangleMesh>& shrunk = pair.offsetSurface(inner, sheets, Back);
        const Vec3 corner = relativePose(poses[inner], poses[1 - inner])(Vec3(shrunk->anyCorner() + shrunk->origin()));
        if (pair.sheet(1 - inner, sheets).bounds.contains(corner) &&
            signedDistance(pair.shape(1 - inner), sheets[1 - inner], corner).side == Back &&
            touchesOppositeSides(pair, poses, sheets, inner) && isInSolid(1 - inner, Body(shrunk), poses[inner]))
            return inner;
    }
    return std::nullopt;
}

} // namespace

Verdict verdictOn(const ShapePair& pair, const ForBoth<Affine>& poses, SolidTest isInSolid) {
    if (areDuplicates(pair, poses)) {
        const double wall = std::min(pair.shape(0).wall(), pair.shape(1).wall());
        return {Verdict::Kind::Duplicate, wall == kInfinity ? 0 : wall / 2, pair.allowance()};
    }

    Verdict verdict{Verdict::Kind::Contact, 0, pair.allowance()};
    const auto interferes = [&](double depth) {
        verdict.kind = Verdict::Kind::Interference;
        verdict.depth = std::max({verdict.depth, depth, pair.allowance()});
    };
    std::vector<SheetPair> interfering;
    for (const SheetPair& sheets : touchingSheets(pair, poses)) {
        const MeshPair meshes = pair.surfacesAt(poses, sheets);
        const std::optional<LeafOrderPair> faces = firstMeetingTriangles(meshes);
        if (faces) verdict.allowance = std::max(verdict.allowance, pair.allowanceAt(sheets, meshes.ids(*faces)));
        if (faces && !pair.partingSides(poses, sheets)) {
            interfering.push_back(sheets);
        } else if (const std::optional<std::size_t> plug = plugOf(pair, poses, sheets, isInSolid)) {
            interferes(buriedDepth(pair, poses, 1 - *plug));
        }
    }
    for (const Intrusion& intrusion : intrusionsOf(pair, poses, interfering)) interferes(intrusion.depth);
    return verdict;
}

} // namespace osgcollide::core
