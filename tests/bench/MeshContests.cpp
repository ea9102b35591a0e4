#include "tests/bench/Models.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <osg/Geometry>
#include <osg/KdTree>
#include <osgUtil/LineSegmentIntersector>

#include <iomanip>
#include <sstream>

namespace bench {
namespace {

constexpr double kMiss = std::numeric_limits<double>::infinity();

osg::Vec3d vectorOf(const Point& point) {
    return {point[0], point[1], point[2]};
}

/// From a sphere around a unit model toward points in its bounds.
std::vector<Beam> beamsAt(const Soup& soup, std::size_t count) {
    const osg::BoundingBoxd bounds = meshOf(soup).bounds();
    Random random(3);
    std::vector<Beam> beams(count);
    for (Beam& beam : beams) {
        const osg::Vec3f origin = randomDirection(random) * 2;
        osg::Vec3d target;
        for (int axis = 0; axis < 3; ++axis) target[axis] = uniform(random, bounds._min[axis], bounds._max[axis]);
        const osg::Vec3f direction = (target - origin) / (target - origin).length();
        beam = {{origin.x(), origin.y(), origin.z()}, {direction.x(), direction.y(), direction.z()}};
    }
    return beams;
}

osgcollide::Ray rayOf(const Beam& beam) {
    return {vectorOf(beam.origin), vectorOf(beam.direction)};
}

double nearestOf(const osgcollide::Mesh& mesh, const Beam& beam) {
    static const osg::Matrixd identity;
    const std::optional<osgcollide::RayHit> hit = castRay(mesh, identity, rayOf(beam));
    return hit ? hit->distance : kMiss;
}

Quiz rayQuiz(const Soup& soup, const std::vector<Beam>& beams) {
    return Quiz(beams.size()).enter("ours", [beams, mesh = meshOf(soup)](std::size_t index) {
        return nearestOf(mesh, beams[index]);
    });
}

Contest raysAgainstKdTree(const Soup& soup) {
    const std::vector<osg::Vec3f> vertices = verticesOf(soup.vertices);
    const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, soup.indices.begin(), soup.indices.end()));
    const osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
    geometry->accept(*builder);
    const osg::ref_ptr<osgUtil::LineSegmentIntersector> intersector =
        new osgUtil::LineSegmentIntersector(osg::Vec3d(), osg::Vec3d());
    intersector->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
    const osg::ref_ptr<osgUtil::IntersectionVisitor> visitor = new osgUtil::IntersectionVisitor(intersector);

    const std::vector<Beam> beams = beamsAt(soup, 20'000);
    const auto kdTree = [=](std::size_t index) {
        constexpr double kReach = 4;
        intersector->reset();
        intersector->setStart(vectorOf(beams[index].origin));
        intersector->setEnd(vectorOf(beams[index].origin) + vectorOf(beams[index].direction) * kReach);
        intersector->intersect(*visitor, geometry.get());
        return intersector->containsIntersections() ? kReach * intersector->getIntersections().begin()->ratio : kMiss;
    };
    return rayQuiz(soup, beams).enter("OSG KdTree", kdTree).contest(1e-4, 0, 0.001);
}

Contest raysAgainstEmbree(const Soup& soup) {
    const std::vector<Beam> beams = beamsAt(soup, 100'000);
    return rayQuiz(soup, beams)
        .enter("Embree",
               [beams, scene = embreeScene(soup)](std::size_t index) { return embreeNearest(*scene, beams[index]); })
        .contest(1e-4, 0, 0.001);
}

std::string memoryOf(const Soup& soup) {
    const osgcollide::Mesh mesh = meshOf(soup);
    const auto count = static_cast<double>(mesh.triangleCount());
    std::ostringstream text;
    text << std::fixed << std::setprecision(1) << "tree " << static_cast<double>(mesh.treeBytes()) / count << ", whole "
         << static_cast<double>(mesh.totalBytes()) / count;
    return text.str();
}

const std::array kModels{"bae125", "M18B_Dromader", "bunny00"};

void addForEachModel(const std::string& work, Contest (*setUp)(const Soup&)) {
    for (const char* name : kModels) addContest(work, name, [name, setUp] { return setUp(unitModel(name)); });
}

} // namespace

void addMeshContests() {
    addForEachModel("nearest ray, against OSG", raysAgainstKdTree);
    addForEachModel("nearest ray", raysAgainstEmbree);
    for (const char* name : {"Goldhofert", "bae125", "Forklift", "Cessna337_SkymasterN53472", "armadillo", "bunny00"}) {
        addFigure("bytes a triangle", name, [name] { return memoryOf(unitModel(name)); });
    }
}

} // namespace bench
