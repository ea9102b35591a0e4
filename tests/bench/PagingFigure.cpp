// The worst update while OSG's own pager brings large terrain tiles in and out under 200 driving cars.

#include "tests/bench/Contest.h"
#include "tests/bench/Scenes.h"
#include "tests/bench/Suites.h"
#include "tests/bench/Traffic.h"

#include <osg/MatrixTransform>
#include <osg/PagedLOD>
#include <osgDB/DatabasePager>

#include <thread>

namespace bench {
namespace {

using namespace osgcollide;

class PagedLandscape {
public:
    static constexpr int kTilesAcross = 4;
    static constexpr float kTileSize = 250;

    PagedLandscape() {
        const osg::ref_ptr<osgDB::Options> options = new osgDB::Options;
        options->setReadFileCallback(new Reader);
        for (int tile = 0; tile < kTilesAcross * kTilesAcross; ++tile) {
            const osg::ref_ptr<osg::PagedLOD> lod = new osg::PagedLOD;
            lod->setCenter(centreOf(tile));
            lod->setRadius(kTileSize);
            lod->addChild(tileOf(tile, 2048), kTileSize, 1e9F);
            lod->setFileName(1, std::to_string(tile));
            lod->setRange(1, 0, kTileSize);
            lod->setDatabaseOptions(options);
            node->addChild(lod);
        }
        _pager->setTargetMaximumNumberOfPageLOD(0);
        _pager->setDoPreCompile(false);
        _pager->registerPagedLODs(node);
        _eye->setDatabaseRequestHandler(_pager);
    }
    ~PagedLandscape() { _pager->cancel(); }
    PagedLandscape(const PagedLandscape&) = delete;
    PagedLandscape& operator=(const PagedLandscape&) = delete;

    /// Does what a viewer does between two updates. Returns how many tiles have come in.
    int page(const osg::Vec3f& eye, osg::FrameStamp& stamp) {
        _eye->place = eye;
        _eye->setFrameStamp(&stamp);
        _pager->signalBeginFrame(&stamp);
        node->accept(*_eye);
        _pager->signalEndFrame();
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
        const std::vector<bool> before = fineTiles();
        _pager->updateSceneGraph(stamp);
        const std::vector<bool> after = fineTiles();
        int arrivals = 0;
        for (std::size_t tile = 0; tile < after.size(); ++tile) arrivals += after[tile] && !before[tile] ? 1 : 0;
        return arrivals;
    }

    osg::ref_ptr<osg::Group> node = new osg::Group;

private:
    struct Reader : osgDB::ReadFileCallback {
        osgDB::ReaderWriter::ReadResult readNode(const std::string& name, const osgDB::Options* /*options*/) override {
            return tileOf(std::stoi(name), 131'072).get();
        }
    };

    /// Stands for the cull traversal.
    struct Eye : osg::NodeVisitor {
        Eye() : osg::NodeVisitor(CULL_VISITOR, TRAVERSE_ACTIVE_CHILDREN) {}
        float getDistanceToViewPoint(const osg::Vec3& point, bool /*scaled*/) const override {
            return (point - place).length();
        }
        void apply(osg::Drawable& /*drawable*/) override {}

        osg::Vec3f place;
    };

    static osg::Vec3f centreOf(int tile) {
        const int row = tile / kTilesAcross;
        return osg::Vec3f(static_cast<float>(tile % kTilesAcross) + 0.5F, static_cast<float>(row) + 0.5F, 0) *
               kTileSize;
    }

    static osg::ref_ptr<osg::Geometry> tileOf(int tile, std::size_t triangles) {
        const Soup soup = terrain(triangles);
        const osg::ref_ptr<osg::Vec3Array> vertices = new osg::Vec3Array;
        for (const auto& [x, y, z] : soup.vertices)
            vertices->push_back(centreOf(tile) + osg::Vec3f(x * kTileSize / 2, y * kTileSize / 2, 10 * z));
        osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
        geometry->setVertexArray(vertices);
        geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, soup.indices.begin(), soup.indices.end()));
        geometry->getBound();
        return geometry;
    }

    std::vector<bool> fineTiles() const {
        std::vector<bool> fine(node->getNumChildren());
        for (unsigned tile = 0; tile < fine.size(); ++tile)
            fine[tile] = node->getChild(tile)->asGroup()->getNumChildren() > 1;
        return fine;
    }

    osg::ref_ptr<osgDB::DatabasePager> _pager = osgDB::DatabasePager::create();
    osg::ref_ptr<Eye> _eye = new Eye;
};

std::string worstAndMedian(std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    const double median = seconds[seconds.size() / 2];
    return "worst " + duration(seconds.back()) + ", which is " + std::to_string(seconds.back() / median).substr(0, 4) +
           " times the median of " + duration(median);
}

/// A second world, which builds each tile in the step that meets it, must find the same pairs in every frame.
std::string pagingCost(bool describeEvents) {
    constexpr std::size_t kCars = 200;
    constexpr unsigned kFrames = 900;
    constexpr double kSide = PagedLandscape::kTilesAcross * PagedLandscape::kTileSize;
    PagedLandscape landscape;
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(landscape.node);
    const std::array worlds{World::create({.threads = 1, .describeEvents = describeEvents}),
                            World::create({.threads = 1, .describeEvents = describeEvents, .prepareTiles = false})};
    for (const osg::ref_ptr<World>& world : worlds) world->add(*landscape.node, {.isStatic = true});

    Traffic traffic(kCars, {kSide, kSide, 0}, 20.0 / 60);
    const osg::ref_ptr<osg::Node> car = loadModel(ownFile("car.osgt"));
    std::vector<osg::ref_ptr<osg::MatrixTransform>> places(kCars);
    for (osg::ref_ptr<osg::MatrixTransform>& place : places) {
        place = new osg::MatrixTransform;
        place->addChild(car);
        root->addChild(place);
        for (const osg::ref_ptr<World>& world : worlds) world->add(*place);
    }

    const osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    std::array<std::vector<double>, 2> seconds;
    int arrivals = 0;
    std::size_t differences = 0;
    for (unsigned frame = 1; frame <= kFrames; ++frame) {
        const double time = frame / 60.0;
        stamp->setFrameNumber(frame);
        stamp->setReferenceTime(time);
        const double turn = 2 * osg::PI * frame / kFrames;
        arrivals +=
            landscape.page(osg::Vec3d(0.5 + 0.3 * std::cos(turn), 0.5 + 0.3 * std::sin(turn), 0) * kSide, *stamp);
        traffic.advance(kCars);
        for (std::size_t index = 0; index < kCars; ++index)
            places[index]->setMatrix(osg::Matrixd::translate(traffic.places[index]));

        std::array<std::vector<std::array<std::uint32_t, 2>>, 2> pairs;
        for (std::size_t side = 0; side < 2; ++side) {
            const double taken = secondsOf([&] { worlds[side]->step(time); });
            if (frame > 1) seconds[side].push_back(taken); // the first begins every contact
            for (const auto& [a, b] : worlds[side]->touchingPairs()) pairs[side].push_back({a.index, b.index});
        }
        differences += pairs[0] == pairs[1] ? 0 : 1;
    }
    return std::to_string(arrivals) + " tiles: " + worstAndMedian(seconds[0]) + "; unprepared, " +
           worstAndMedian(seconds[1]) + "; frames: " + agreement(differences, kFrames, 0);
}

} // namespace

void addPagingFigure() {
    addFigure("paging", "tiles of 131,072 triangles under 200 cars", [] { return pagingCost(true); });
    addFigure("paging", "the same, events not described", [] { return pagingCost(false); });
}

} // namespace bench
