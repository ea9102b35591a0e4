#include "tests/bench/Models.h"
#include "tests/bench/Quiz.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/peers/Peers.h"

#include <osg/Geometry>
#include <osg/KdTree>
#include <osg/MatrixTransform>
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

osg::ref_ptr<osg::Geometry> geometryOf(const Soup& soup) {
    const std::vector<osg::Vec3f> vertices = verticesOf(soup.vertices);
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, soup.indices.begin(), soup.indices.end()));
    return geometry;
}

Contest raysAgainstKdTree(const Soup& soup) {
    const osg::ref_ptr<osg::Geometry> geometry = geometryOf(soup);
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
    return [beams, scene = embreeRobustScene(soup)](std::size_t index) { return embreeNearest(*scene, beams[index]); };
}

Contest raysAgainstEmbree(const Soup& soup) {
    const std::vector<Beam> beams = beamsAt(soup, 100'000);
    return rayQuiz(soup, beams).enter("Embree, robust", embreeCaster(soup, beams)).contest(1e-4, 0, 0.001);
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
    return Quiz(beams.size())
        .enter("ours", ours)
        .enter("Embree, robust", embreeCaster(soup, beams))
        .contest(1e-4, 0, 0.001);
}

/// A square kilometre of 16 terrain tiles with 1,000 vehicles and 1,000 walls, and a lidar of 102,400 rays that is
/// carried to a new place for each scan. Our vehicles are subgraphs with all their parts, and Embree's are one mesh
/// each.
class LidarSite {
public:
    static constexpr std::size_t kScans = 4;
    static constexpr float kRange = 200;

    LidarSite() {
        addTiles();
        Random random(5);
        for (const auto& [name, count] : {std::pair("car", 800), std::pair("truck", 200), std::pair("barrier", 1000)}) {
            const osg::ref_ptr<osg::Node> model = osgcollide::loadModel(ownFile(name + std::string(".osgt")));
            _meshes.push_back(ownModel(name));
            for (int copy = 0; copy < count; ++copy) place(model, somewhere(random, 480, 0));
        }
        _world->step(0);
        _embree = embreeRobustInstances(_meshes, _instances);
        for (std::size_t scan = 0; scan < kScans; ++scan) {
            _poses.push_back(somewhere(random, 250, 2));
            const osg::Matrixd pose = matrixOf(_poses.back());
            std::vector<osgcollide::Ray>& rays = _rays.emplace_back();
            for (const osg::Vec3d& direction : _lidar.directions())
                rays.push_back({pose.getTrans(), osg::Matrixd::transform3x3(direction, pose), kRange});
        }
        for (const osg::Vec3d& direction : _lidar.directions()) _directions.push_back(pointOf(direction));
    }

    std::size_t rayCount() const { return _directions.size(); }

    void scan(std::size_t index) {
        Scan& ours = _ours[index].sized(rayCount());
        _lidar.scan(*_world, matrixOf(_poses[index]), {rayCount(), ours.ranges.data(), ours.objects.data()});
    }

    void castRays(std::size_t index) {
        Scan& ours = _ours[index].sized(rayCount());
        const std::vector<std::optional<osgcollide::WorldRayHit>> hits = _world->castRays(_rays[index]);
        for (std::size_t ray = 0; ray < hits.size(); ++ray) {
            ours.ranges[ray] = hits[ray] ? hits[ray]->distance : kMiss;
            ours.objects[ray] = hits[ray] ? hits[ray]->surface.object : osgcollide::ObjectId();
        }
    }

    void scanWithEmbree(std::size_t index, bool inPackets) {
        _theirRanges[index].resize(rayCount());
        _theirObjects[index].resize(rayCount());
        embreeScan(*_embree, _directions, _poses[index], kRange, inPackets, _theirRanges[index], _theirObjects[index]);
    }

    /// The objects must be the same, and the ranges within a millimetre and 1e-4 of themselves.
    std::string compare() const {
        std::size_t differing = 0;
        std::size_t hits = 0;
        for (std::size_t scan = 0; scan < kScans; ++scan) {
            for (std::size_t ray = 0; ray < rayCount(); ++ray) {
                const double ours = _ours[scan].ranges[ray];
                const double theirs = _theirRanges[scan][ray];
                const bool agree = ours == kMiss ? theirs == kMiss
                                                 : std::abs(ours - theirs) <= 1e-3 + 1e-4 * ours &&
                                                       _ours[scan].objects[ray].index == _theirObjects[scan][ray];
                differing += agree ? 0 : 1;
                hits += ours == kMiss ? 0 : 1;
            }
        }
        return agreement(differing, kScans * rayCount(), 0.001) + "; " + std::to_string(hits) + " hit";
    }

private:
    struct Scan {
        std::vector<double> ranges;
        std::vector<osgcollide::ObjectId> objects;

        Scan& sized(std::size_t size) {
            ranges.resize(size);
            objects.resize(size);
            return *this;
        }
    };

    static double heightAt(double x, double y) {
        return 3 * std::sin(x / 70) * std::cos(y / 90) + 0.05 * std::sin(0.9 * x + 0.7 * y);
    }

    static Pose somewhere(Random& random, double reach, double height) {
        const double x = uniform(random, -reach, reach);
        const double y = uniform(random, -reach, reach);
        return poseOf(osg::Matrixd::rotate(uniform(random, 0, 7), osg::Z_AXIS) *
                      osg::Matrixd::translate(x, y, heightAt(x, y) + height));
    }

    /// Each has 131,072 triangles.
    void addTiles() {
        for (const double x : {-375, -125, 125, 375}) {
            for (const double y : {-375, -125, 125, 375}) {
                Soup& tile = _meshes.emplace_back(terrain(131'072));
                for (Point& vertex : tile.vertices) {
                    const osg::Vec3d flat = vectorOf(vertex) * 125;
                    vertex = pointOf(osg::Vec3d(flat.x(), flat.y(), heightAt(x + flat.x(), y + flat.y())));
                }
                place(geometryOf(tile), poseOf(osg::Matrixd::translate(x, y, 0)));
            }
        }
    }

    /// The model is that of the last mesh.
    void place(const osg::ref_ptr<osg::Node>& model, const Pose& pose) {
        _nodes.emplace_back(new osg::MatrixTransform(matrixOf(pose)))->addChild(model);
        _world->add(*_nodes.back(), {.mask = 0});
        _instances.push_back({_meshes.size() - 1, pose});
    }

    osgcollide::RangeSensor _lidar = osgcollide::RangeSensor::lidar(64, 1600, -25, 3, kRange);
    osg::ref_ptr<osgcollide::World> _world = osgcollide::World::create({.threads = 1});
    std::vector<osg::ref_ptr<osg::MatrixTransform>> _nodes;
    std::vector<Pose> _poses;
    std::vector<std::vector<osgcollide::Ray>> _rays;
    std::array<Scan, kScans> _ours;

    std::vector<Soup> _meshes;
    std::vector<Instance> _instances;
    PeerMeshPtr _embree;
    std::vector<Point> _directions;
    std::array<std::vector<float>, kScans> _theirRanges;
    std::array<std::vector<std::uint32_t>, kScans> _theirObjects;
};

void addLidarContest(const std::string& work, void (LidarSite::*ours)(std::size_t), bool inPackets) {
    addContest(work, "tiles, vehicles and walls", [=] {
        static const auto site = std::make_shared<LidarSite>();
        const auto eachScan = [](const auto& cast) {
            return [cast] {
                for (std::size_t scan = 0; scan < LidarSite::kScans; ++scan) cast(scan);
            };
        };
        return Contest{static_cast<double>(LidarSite::kScans * site->rayCount()),
                       {"ours", eachScan([=](std::size_t scan) { (*site.*ours)(scan); })},
                       {{inPackets ? "Embree, robust, in packets" : "Embree, robust",
                         eachScan([=](std::size_t scan) { site->scanWithEmbree(scan, inPackets); })}},
                       [] { return site->compare(); }};
    });
}

void addForEachModel(const std::string& work, Contest (*setUp)(const Soup&)) {
    for (const char* name : kSingleModels) addContest(work, name, [name, setUp] { return setUp(unitModel(name)); });
}

} // namespace

void addRayContests() {
    addForEachModel("nearest ray, against OSG", raysAgainstKdTree);
    addForEachModel("nearest ray", raysAgainstEmbree);
    addForEachModel("nearest ray, in batches", batchAgainstEmbree);
    addLidarContest("lidar, by a sensor", &LidarSite::scan, false);
    addLidarContest("lidar, by castRays", &LidarSite::castRays, false);
    addLidarContest("lidar, by a sensor, against packets", &LidarSite::scan, true);
}

} // namespace bench
