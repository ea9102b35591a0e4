#include "osgcollide/overlay/MarkCache.h"

#include "core/queries/Contacts.h"
#include "core/queries/Overlaps.h"
#include "osgcollide/internal/Access.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::overlay {
namespace {

/// A survey works out normals for this many pairs of triangles, which keeps a deep overlap from stalling a frame.
constexpr std::size_t kNormalBudget = 1500;
/// What has not been shown for this many surveys may be dropped. A contact that bounces finds its marks still there.
constexpr std::uint64_t kSurveysKept = 128;
/// How many times the other's area an object needs to be a backdrop.
constexpr double kBackdropRatio = 4;
/// How far a backdrop is lit on each side of a curve, for each square root of the smaller part's area.
constexpr double kBandShare = 0.1;

} // namespace

/// In vertex coordinates.
class MarkCache::OfMesh {
public:
    explicit OfMesh(const std::shared_ptr<const core::TriangleMesh>& mesh) : _mesh(mesh), _stamp(stampOf(*mesh)) {
        mesh->forEachTriangle(
            [&](core::LeafOrderIndex index) { _area += core::areaNormal(mesh->triangleAt(index)).norm() / 2; });
    }

    bool isOf(const std::shared_ptr<const core::TriangleMesh>& mesh) const {
        return _mesh.lock() == mesh && _stamp == stampOf(*mesh);
    }
    double area() const { return _area; }

    const Mark& lit(Ink ink) {
        const auto [known, isNew] = _lit.try_emplace(ink);
        if (!isNew) return known->second;
        std::vector<core::Triangle> triangles;
        _mesh.lock()->appendTriangles({}, triangles);
        return known->second = Mark::triangles(triangles, ink);
    }

    const Mark& treeBoxes(unsigned depth) {
        if (std::exchange(_treeDepth, depth) != depth) _treeBoxes = Mark::treeBoxes(*_mesh.lock(), depth);
        return _treeBoxes;
    }

private:
    /// A drawable with new faces has another mesh assigned to its own, whose count of edits starts anew.
    using Stamp = std::tuple<std::uint64_t, const core::Face*, std::uint32_t, core::Vec3, core::Vec3>;
    static Stamp stampOf(const core::TriangleMesh& mesh) {
        return {mesh.editCount(), mesh.faces().data(), mesh.size(), mesh.bounds().min(), mesh.bounds().max()};
    }

    std::weak_ptr<const core::TriangleMesh> _mesh;
    Stamp _stamp;
    double _area = 0;
    std::map<Ink, Mark> _lit;
    unsigned _treeDepth = 0;
    Mark _treeBoxes;
};

void MarkCache::begin() {
    _normalBudget = kNormalBudget;
    if (++_survey % kSurveysKept != 0) return;
    const auto isOld = [&](const auto& entry) { return entry.second.usedIn + kSurveysKept < _survey; };
    std::erase_if(_pairs, isOld);
    std::erase_if(_objects, isOld);
    std::erase_if(_meshes, [](const auto& entry) { return entry.second.use_count() == 1; });
}

bool MarkCache::isCurrent(const OfObject& known, ObjectId object) const {
    const core::PlacedBody& placed = sceneOf(_world)[object.index];
    const core::PartRules& rules = *colliderOf(_world, object).rules;
    const auto isSame = [&](const OfPiece& old, const core::Piece& piece) {
        return old.mesh->isOf(piece.mesh) && old.local == piece.local &&
               old.isGround == rules[piece.part].ground.has_value() &&
               Access::info(old.part) == Access::info(partOf(_world, object, piece.part));
    };
    return known.pose == placed.pose && known.isSolid == _world.options(object).solid &&
           std::ranges::equal(known.pieces, placed.body->pieces(), isSame);
}

MarkCache::OfObject& MarkCache::of(ObjectId object) {
    OfObject& known = _objects[object];
    if (std::exchange(known.usedIn, _survey) == _survey || isCurrent(known, object)) return known;

    const core::PlacedBody& placed = sceneOf(_world)[object.index];
    const core::PartRules& rules = *colliderOf(_world, object).rules;
    known = {_survey, _survey, placed.pose, _world.options(object).solid};
    for (std::uint32_t index = 0; index < placed.body->pieces().size(); ++index) {
        const core::Piece& piece = placed.body->pieces()[index];
        std::shared_ptr<OfMesh>& mesh = _meshes[piece.mesh.get()];
        if (!mesh || !mesh->isOf(piece.mesh)) mesh = std::make_shared<OfMesh>(piece.mesh);
        known.pieces.push_back(
            {mesh, piece.local, partOf(_world, object, piece.part), rules[piece.part].ground.has_value()});

        const double scale = std::cbrt(placed.piecePose(index).linear.determinant());
        OfPart& part = known.parts[Access::info(known.pieces.back().part)];
        part.pieces.push_back(index);
        part.area += scale * scale * mesh->area();
        known.area += scale * scale * mesh->area();
    }
    return known;
}

MarkCache::OfPart& MarkCache::of(ObjectId object, const Part& part) {
    return of(object).parts[Access::info(part)];
}

osg::Node* MarkCache::litPart(ObjectId object, const Part& part, Ink ink) {
    OfPart& known = of(object, part);
    osg::ref_ptr<osg::Group>& lit = known.lit[ink];
    if (lit) return lit;
    lit = new osg::Group;
    const core::PlacedBody& placed = sceneOf(_world)[object.index];
    for (const std::uint32_t index : known.pieces) {
        const core::Affine pose = placed.body->pieces()[index].mesh->vertexPose(placed.piecePose(index));
        of(object).pieces[index].mesh->lit(ink).addTo(*lit, pose);
    }
    return lit;
}

osg::Node* MarkCache::treeBoxes(ObjectId object, unsigned depth) {
    OfObject& known = of(object);
    if (std::exchange(known.treeDepth, depth) == depth) return known.treeBoxes;
    known.treeBoxes = new osg::Group;
    const core::PlacedBody& placed = sceneOf(_world)[object.index];
    for (std::uint32_t index = 0; index < known.pieces.size(); ++index) {
        const core::Affine pose = placed.body->pieces()[index].mesh->vertexPose(placed.piecePose(index));
        known.pieces[index].mesh->treeBoxes(depth).addTo(*known.treeBoxes, pose);
    }
    return known.treeBoxes;
}

bool MarkCache::isBackdrop(ObjectId object, const Part& part, ObjectId other) {
    const OfObject& whole = of(object);
    const OfPart& own = of(object, part);
    const double otherArea = of(other).area;
    return (!own.pieces.empty() && whole.pieces[own.pieces.front()].isGround) ||
           (own.area > otherArea && whole.area > kBackdropRatio * otherArea);
}

void MarkCache::markPoint(const core::Vec3& point, const core::Vec3& normal, const ObjectPair& pair,
                          osg::Group& group) const {
    Mark::points({point}).addTo(group);
    const core::PlacedBody& a = sceneOf(_world)[pair.a.index];
    const core::PlacedBody& b = sceneOf(_world)[pair.b.index];
    if (normal.isZero() || !a.present || !b.present) return;
    Mark::arrow(point, normal, 0.22 * std::min(a.bounds.sizes().norm(), b.bounds.sizes().norm())).addTo(group);
}

const MarkCache::Contact& MarkCache::contact(const ObjectPair& pair) {
    OfPair& known = _pairs[pair];
    known.usedIn = _survey;
    if (const std::uint64_t latest = std::max(of(pair.a).madeIn, of(pair.b).madeIn); known.madeIn < latest)
        known = {_survey, _survey, makeContact(pair)};
    return known.contact;
}

MarkCache::Contact MarkCache::makeContact(const ObjectPair& pair) {
    const auto [a, b] = pair;
    Contact made{{}, new osg::Group};
    const auto addTouch = [&](const core::Parts& parts, const char* relation) {
        made.touches.push_back({partOf(_world, pair.a, parts.first), partOf(_world, pair.b, parts.second), relation});
    };
    const core::BodyPair bodies = core::bodiesOf(sceneOf(_world)[a.index], sceneOf(_world)[b.index]);
    const core::Overlaps overlaps = core::Overlaps::of(bodies, [](const core::PiecePair& /*pieces*/) { return true; });
    if (overlaps.pairs.empty()) {
        if (const auto inside = _world.options(a).solid ? core::enclosedCorner(bodies, true) : std::nullopt)
            addTouch(inside->features.parts(), "  holds  ");
        if (const auto inside = _world.options(b).solid ? core::enclosedCorner(bodies, false) : std::nullopt)
            addTouch(inside->features.parts(), "  is in  ");
        return made;
    }

    std::vector<core::Triangle> band;
    std::array<bool, 2> isBanded{};
    double width = 0;
    for (std::size_t index = 0; index < overlaps.pairs.size(); ++index) {
        const core::Overlap& overlap = overlaps.pairs[index];
        if (index == 0 || overlap.features.parts() != overlaps.pairs[index - 1].features.parts()) {
            addTouch(overlap.features.parts(), "  +  ");
            const Touch& touch = made.touches.back();
            isBanded = {isBackdrop(a, touch.a, b), isBackdrop(b, touch.b, a)};
            width = kBandShare * std::sqrt(std::min(of(a, touch.a).area, of(b, touch.b).area));
        }
        for (const core::Segment& segment : overlaps.segmentsOf(overlap)) {
            if (isBanded[0]) appendBand(overlap.a, segment, width, band);
            if (isBanded[1]) appendBand(overlap.b, segment, width, band);
        }
    }
    const core::Affine toWorld = core::Affine::shift(bodies.origin());
    Mark::triangles(band, Ink::TouchingPatch).addTo(*made.marks, toWorld);
    Mark::lines(overlaps.segments, Ink::Curve).addTo(*made.marks, toWorld);
    if (overlaps.pairs.size() > _normalBudget) {
        markPoint(toWorld(overlaps.segments.front()[0]), core::Vec3::Zero(), pair, *made.marks);
    } else {
        _normalBudget -= overlaps.pairs.size();
        const core::BodyContact whole = core::wholeContact(bodies).value();
        markPoint(whole.point, whole.normal, pair, *made.marks);
    }
    return made;
}

} // namespace osgcollide::overlay
