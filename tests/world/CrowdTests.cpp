#include "tests/support/BruteForce.h"
#include "tests/support/Referee.h"

#include <iomanip>
#include <map>
#include <sstream>

namespace test {
namespace {

/// A world that is stirred at random, beside a plain record of what is in it.
class Crowd {
public:
    struct Member {
        Soup soup;
        Mesh mesh;
        osg::Matrixd pose;
        std::uint32_t group;
        osg::ref_ptr<osg::MatrixTransform> node; ///< Null if it is placed by hand.
    };

    Crowd(const osg::Vec3d& centre, unsigned threads, bool continuous)
        : world({.threads = threads}), _centre(centre), _continuous(continuous) {
        while (members.size() < 70) add();
    }

    void stir() {
        for (const ObjectId id : world->objects()) {
            Member& member = members.at(id);
            const double dice = random.between(0, 1);
            if (dice < 0.03) {
                world->remove(id);
                members.erase(id);
                add();
            } else if (dice < 0.06) {
                reshape(id, member);
            } else if (dice < 0.5) {
                member.pose = dice < 0.1 ? anyPose()
                                         : osg::Matrixd::rotate(0.1, random.point(1)) * member.pose *
                                               osg::Matrixd::translate(random.point(0.3));
                member.node ? member.node->setMatrix(member.pose) : world->setPose(id, member.pose);
            }
        }
    }

    osg::Vec3d anyPoint() { return _centre + random.point(3.5); }

    Random random{1};
    Referee world;
    std::map<ObjectId, Member> members;

private:
    osg::Matrixd anyPose() {
        const osg::Matrixd shape = random.affinePose(0);
        return shape * osg::Matrixd::translate(anyPoint());
    }

    void add() {
        const Soup first = scatter(random, 1 + random.below(12));
        const Soup second = random.chance(0.5) ? cube(0.3F) : scatter(random, 5);
        Member member{Soup(first).append(second), {}, anyPose(), 1U << random.below(2), nullptr};
        member.mesh = member.soup.mesh();
        if (random.chance(0.5))
            member.node = placed(group({first.geometry("first"), second.geometry("second")}), member.pose);
        const ObjectOptions options{.group = member.group, .continuous = _continuous, .partEvents = random.chance(0.2)};
        members.emplace(member.node ? world->add(*member.node, options) : world->add(member.mesh, member.pose, options),
                        member);
    }

    void reshape(ObjectId id, Member& member) {
        member.soup.vertices.front() += random.point(1);
        member.mesh.setVertices(member.soup.vertices);
        if (!member.node) return world->setMesh(id, member.mesh);
        auto& vertices = dynamic_cast<osg::Vec3Array&>(
            *member.node->getChild(0)->asGroup()->getChild(0)->asGeometry()->getVertexArray());
        vertices.front() = member.soup.vertices.front();
        vertices.dirty();
    }

    osg::Vec3d _centre;
    bool _continuous;
};

void checkPairs(const Crowd& crowd) {
    std::vector<ObjectPair> expected;
    for (const auto& [idA, a] : crowd.members) {
        for (const auto& [idB, b] : crowd.members) {
            if (idA < idB && intersects(a.mesh, a.pose, b.mesh, b.pose)) expected.push_back({idA, idB});
        }
    }
    REQUIRE(expected.size() > 3);
    REQUIRE((crowd.world->touchingPairs() == expected));
}

/// Holds the world's queries to those on each member's own mesh.
void checkQueries(Crowd& crowd) {
    const auto& [ownId, own] = *std::next(crowd.members.begin(), crowd.random.below(crowd.members.size()));
    const QueryFilter filter{1 + crowd.random.below(3), ownId};
    const osg::Vec3d start = crowd.anyPoint();
    const Ray ray = Ray::between(start, crowd.anyPoint());
    const Capsule capsule{start, crowd.anyPoint(), 0.3};
    const osg::Matrixd to =
        osg::Matrixd::rotate(0.4, osg::X_AXIS) * own.pose * osg::Matrixd::translate(crowd.random.point(3));

    std::vector<double> hits;
    std::size_t inCapsule = 0;
    double nearest = core::kInfinity;
    double earliest = 2;
    std::vector<ObjectId> close;
    for (const auto& [id, member] : crowd.members) {
        if (id == ownId || (member.group & filter.mask) == 0) continue;
        for (const RayHit& hit : castRayAll(member.mesh, member.pose, ray)) hits.push_back(hit.distance);
        inCapsule += intersectingTriangles(member.mesh, member.pose, capsule).size();
        const double distance = closestPoints(own.mesh, own.pose, member.mesh, member.pose).distance;
        REQUIRE(near(crowd.world->closestPoints(ownId, id).distance, distance));
        nearest = std::min(nearest, distance);
        if (distance <= 1) close.push_back(id);
        earliest = std::min(
            earliest,
            firstImpact(own.mesh, {own.pose, to}, member.mesh, {member.pose, member.pose}).value_or(Impact{2}).time);
    }
    std::sort(hits.begin(), hits.end());

    const World& world = *crowd.world;
    const std::vector<WorldRayHit> found = world.castRayAll(ray, filter);
    REQUIRE(std::equal(hits.begin(), hits.end(), found.begin(), found.end(),
                       [](double distance, const WorldRayHit& hit) { return near(distance, hit.distance); }));
    REQUIRE(world.intersects(ray, filter) == !hits.empty());
    if (const std::optional<WorldRayHit> hit = world.castRays({ray}, filter).front(); !hits.empty()) {
        const std::array<osg::Vec3d, 3> corners = world.corners(hit.value().surface);
        REQUIRE(near(hit->distance, hits.front()));
        REQUIRE(near((corners[0] - hit->point) * hit->normal, 0, 1e-7));
    }
    REQUIRE(world.intersectingTriangles(capsule, filter).size() == inCapsule);
    REQUIRE(world.intersects(capsule, filter) == (inCapsule > 0));
    REQUIRE(world.firstTriangle(capsule, filter).has_value() == (inCapsule > 0));
    REQUIRE(near(world.nearest(ownId, core::kInfinity, filter).value().distance, nearest));
    REQUIRE((world.objectsWithin(ownId, 1, filter) == close));
    REQUIRE(near(world.firstImpact(ownId, to, filter).value_or(WorldImpact{{2}}).time, earliest, 1e-7));
}

/// Every bit of every event of a run.
std::string transcript(unsigned threads) {
    Crowd crowd({}, threads, true);
    std::ostringstream text;
    text << std::hexfloat;
    for (int frame = 0; frame < 12; ++frame) {
        crowd.stir();
        text << crowd.world.step();
        REQUIRE(crowd.world->statistics().candidatePairs > 64);
        for (const ContactEvent& event : crowd.world->events())
            text << event.time << event.point << event.normal << event.depth << event.a.triangle;
    }
    return text.str();
}

} // namespace

TEST_SUITE("world") {

    TEST_CASE("after any moves, edits and removals, a world answers as its meshes do one by one") {
        for (const osg::Vec3d& centre : {osg::Vec3d(), kFarAway}) {
            Crowd crowd(centre, 1, centre == kFarAway);
            for (int frame = 0; frame < 40; ++frame) {
                CAPTURE(frame);
                crowd.stir();
                crowd.world.step();
                checkPairs(crowd);
                checkQueries(crowd);
            }
        }
    }
}

TEST_SUITE("threads") {

    TEST_CASE("events are the same to the bit on any number of threads and any instruction set") {
        const std::string expected = transcript(1);
        CHECK(transcript(4) == expected);
        forEachInstructionSet([&] { CHECK(transcript(2) == expected); });
    }
}

} // namespace test
