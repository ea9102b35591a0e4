#include "osgcollide/PairQueries.h"

#include "core/queries/Dispatch.h"
#include "core/queries/SelfIntersections.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"
#include "osgcollide/mesh/MeshData.h"
#include "osgcollide/mesh/PairMemory.h"

namespace osgcollide {
namespace {

/// Nothing if either mesh is empty.
std::optional<core::MeshPair> meshPair(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                       const osg::Matrixd& poseB) {
    const core::Affine placedA = checkedPose(poseA, "pose A");
    const core::Affine placedB = checkedPose(poseB, "pose B");
    if (a.empty() || b.empty()) return std::nullopt;
    return std::make_optional<core::MeshPair>(trianglesOf(a), placedA, trianglesOf(b), placedB);
}

const core::Workers& workersOf(const Mesh& a, const Mesh& b) {
    return *std::min(Access::data(a).workers, Access::data(b).workers,
                     [](const auto* p, const auto* q) { return p->count() < q->count(); });
}

core::BodyPair bodyPair(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB) {
    const core::Affine placedA = checkedPose(poseA, "pose A");
    return {Access::data(a).body(), placedA, Access::data(b).body(), checkedPose(poseB, "pose B")};
}

core::MovingBody movingBody(const Mesh& mesh, const Sweep& sweep, const std::string& name) {
    const core::Affine from = checkedPose(sweep.from, "the start of " + name);
    const core::Affine to = checkedPose(sweep.to, "the end of " + name);
    checkJoinable(from, to, name);
    return {Access::data(mesh).body(), from, to};
}

} // namespace

bool intersects(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB, PairCache* cache) {
    const core::Workers::Use use(workersOf(a, b));
    const core::Affine placedA = checkedPose(poseA, "pose A");
    const core::Affine placedB = checkedPose(poseB, "pose B");
    const core::TriangleMesh& ofA = trianglesOf(a);
    const core::TriangleMesh& ofB = trianglesOf(b);
    if (ofA.empty() || ofB.empty()) return false;
    Access::Witness witness(cache);
    if (!cache || core::referenceTreesOf(ofA, ofB) != 0) {
        return core::meshesMeet({ofA, placedA, ofB, placedB}, witness.indices,
                                cache ? &PairMemory::of(*cache).front : nullptr);
    }
    const auto bodies = [&] {
        return core::BodyPair(Access::data(a).body(), placedA, Access::data(b).body(), placedB);
    };
    return PairMemory::of(*cache).near.isWithin(bodies, 0, [&](core::TestCounts* counts) {
        return core::meshesWithin({ofA, placedA, ofB, placedB}, 0, witness.indices, counts);
    });
}

std::vector<TrianglePair> intersectingTriangles(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                                const osg::Matrixd& poseB) {
    const core::Workers::Use use(workersOf(a, b));
    const std::optional<core::MeshPair> pair = meshPair(a, poseA, b, poseB);
    if (!pair) return {};
    const std::span<const core::TriangleIdPair> meeting = core::meetingIds(*pair);
    std::vector<TrianglePair> result(meeting.size());
    std::transform(meeting.begin(), meeting.end(), result.begin(), [](const core::TriangleIdPair& ids) {
        return TrianglePair{raw(ids.a), raw(ids.b)};
    });
    return result;
}

TestCounts countTests(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB) {
    const std::optional<core::MeshPair> pair = meshPair(a, poseA, b, poseB);
    const core::TestCounts counts = pair ? core::countOverlapTests(*pair) : core::TestCounts();
    return {counts.boxes, counts.triangles};
}

std::vector<TrianglePair> selfIntersections(const Mesh& mesh) {
    return selfIntersections(mesh, {});
}

std::vector<TrianglePair> selfIntersections(const Mesh& mesh, const SelfIntersectionOptions& options) {
    std::vector<TrianglePair> result;
    for (const core::TriangleIdPair& ids : core::selfIntersections(trianglesOf(mesh), options.neighbours))
        result.push_back({raw(ids.a), raw(ids.b)});
    return result;
}

ClosestPoints closestPoints(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB,
                            PairCache* cache) {
    Access::Witness witness(cache);
    const std::optional<core::BodyNearest> nearest =
        core::nearestPoints(bodyPair(a, poseA, b, poseB), core::kInfinity, witness);
    return nearest ? toPublic(*nearest) : ClosestPoints();
}

bool isWithin(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB, double distance,
              PairCache* cache) {
    return cachedIsWithin(bodyPair(a, poseA, b, poseB), checkedLength(distance, "the distance"), cache);
}

std::optional<Contact> contact(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b, const osg::Matrixd& poseB) {
    const std::optional<core::BodyContact> whole = core::wholeContact(bodyPair(a, poseA, b, poseB));
    return whole ? std::optional(toPublic(*whole)) : std::nullopt;
}

std::vector<Contact> contactRegions(const Mesh& a, const osg::Matrixd& poseA, const Mesh& b,
                                    const osg::Matrixd& poseB) {
    std::vector<Contact> result;
    for (const core::BodyContact& region : core::contactRegions(bodyPair(a, poseA, b, poseB)))
        result.push_back(toPublic(region));
    return result;
}

std::optional<Impact> firstImpact(const Mesh& a, const Sweep& sweepA, const Mesh& b, const Sweep& sweepB,
                                  const SweepOptions& options) {
    const core::MovingBody movingA = movingBody(a, sweepA, "sweep A");
    const core::MovingBody movingB = movingBody(b, sweepB, "sweep B");
    const std::optional<core::BodyImpact> impact =
        core::firstImpact(movingA, movingB, checkedSize(options.tolerance, "the sweep's tolerance"));
    return impact ? std::optional(toPublic(*impact)) : std::nullopt;
}

} // namespace osgcollide
