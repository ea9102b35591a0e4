#include "tests/bench/Models.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <osg/Geometry>
#include <osg/KdTree>
#include <osgUtil/LineSegmentIntersector>

namespace bench {
namespace {

constexpr double kMiss = std::numeric_limits<double>::infinity();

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

auto embreeCaster(const Soup& soup, const std::vector<Beam>& beams) {
    return [beams, scene = embreeScene(soup)](std::size_t index) { return embreeNearest(*scene, beams[index]); };
}

Contest raysAgainstEmbree(const Soup& soup) {
    const std::vector<Beam> beams = beamsAt(soup, 100'000);
    return rayQuiz(soup, beams).enter("Embree", embreeCaster(soup, beams)).contest(1e-4, 0, 0.001);
}

Contest batchAgainstEmbree(const Soup& soup) {
    const std::vector<Beam> beams = beamsAt(soup, 100'000);
    std::vector<osgcollide::Ray> rays(beams.size());
    std::transform(beams.begin(), beams.end(), rays.begin(), rayOf);
    const auto hits = std::make_shared<std::vector<std::optional<osgcollide::RayHit>>>();
    const auto ours = [=, mesh = meshOf(soup)](std::size_t index) {
        if (index == 0) *hits = castRays(mesh, {}, rays, 1);
        return (*hits)[index] ? (*hits)[index]->distance : kMiss;
    };
    return Quiz(beams.size()).enter("ours", ours).enter("Embree", embreeCaster(soup, beams)).contest(1e-4, 0, 0.001);
}

void addForEachModel(const std::string& work, Contest (*setUp)(const Soup&)) {
    for (const char* name : kSingleModels) addContest(work, name, [name, setUp] { return setUp(unitModel(name)); });
}

} // namespace

void addRayContests() {
    addForEachModel("nearest ray, against OSG", raysAgainstKdTree);
    addForEachModel("nearest ray", raysAgainstEmbree);
    addForEachModel("nearest ray, in batches", batchAgainstEmbree);
}

} // namespace bench
