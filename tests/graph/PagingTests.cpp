#include "tests/support/Referee.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/Options>
#include <osgDB/ReadFile>

#include <atomic>
#include <future>
#include <thread>

namespace test {
namespace {

/// Counts how often its triangles are read on the frame's thread, and on others.
struct ThreadTellingTriangles : osg::DrawElementsUInt {
    explicit ThreadTellingTriangles(const Soup& soup, std::thread::id frameThread)
        : osg::DrawElementsUInt(GL_TRIANGLES, soup.indices.begin(), soup.indices.end()), frame(frameThread) {}

    using osg::DrawElementsUInt::accept;
    void accept(osg::PrimitiveIndexFunctor& functor) const override {
        ++(std::this_thread::get_id() == frame ? readsInFrame : readsElsewhere);
        osg::DrawElementsUInt::accept(functor);
    }

    std::thread::id frame;
    mutable std::atomic<int> readsInFrame = 0;
    mutable std::atomic<int> readsElsewhere = 0;
};

/// Makes a level of a terrain, each a unit higher than the one before, and each with a finer one to page in.
struct TileSource : osgDB::ReadFileCallback {
    osg::ref_ptr<osg::PagedLOD> tile(int level, const osgDB::Options* options) {
        const Soup soup = Soup().append(sheet(5, 4), at(0, 0, level));
        const osg::ref_ptr<osg::Geometry> ground = soup.geometry();
        ground->setPrimitiveSet(0, made.emplace_back(new ThreadTellingTriangles(soup, frame)));
        osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
        paged->addChild(ground, 100, 1000);
        paged->setFileName(1, std::to_string(level + 1));
        paged->setRange(1, 0, 100);
        paged->setDatabaseOptions(options->cloneOptions());
        return paged;
    }

    osgDB::ReaderWriter::ReadResult readNode(const std::string& name, const osgDB::Options* options) override {
        optionString = options->getOptionString();
        return tile(std::stoi(name), options).get();
    }

    std::thread::id frame = std::this_thread::get_id();
    std::vector<osg::ref_ptr<ThreadTellingTriangles>> made;
    std::string optionString;
};

struct PagedGround {
    osg::ref_ptr<TileSource> source = new TileSource;
    osg::ref_ptr<osgDB::Options> options = new osgDB::Options("own");
    osg::ref_ptr<osg::PagedLOD> top;

    PagedGround() {
        options->setReadFileCallback(source);
        top = source->tile(0, options);
    }
};

/// Reads a node's missing child as the pager does, on a thread of its own.
template <class Paged>
std::future<osg::ref_ptr<osg::Node>> requestTile(Paged& paged) {
    return std::async(std::launch::async, [name = paged.getFileName(paged.getNumChildren()),
                                           options = dynamic_cast<osgDB::Options*>(paged.getDatabaseOptions())] {
        return osgDB::readRefNodeFile(name, options);
    });
}

double groundHeight(const World& world) {
    return world.castRay({{0.1, 0.2, 50}, {0, 0, -1}}).value().point.z();
}

} // namespace

TEST_SUITE("threads") {
    TEST_CASE(
        "a tile's tree is built on the thread that loads it, and serves from the step in which the tile arrives") {
        for (const ObjectOptions& options : {ObjectOptions{}, {.isStatic = true}, {.rigid = true}}) {
            PagedGround ground;
            Referee world;
            world->add(*ground.top, options);
            osg::PagedLOD* finest = ground.top;
            for (int level = 1; level <= 2; ++level) {
                auto request = requestTile(*finest);
                world.step();
                CHECK(groundHeight(*world) == level - 1);
                const osg::ref_ptr<osg::Node> tile = request.get();
                finest->addChild(tile);
                finest = dynamic_cast<osg::PagedLOD*>(tile.get());
                world.step();
                CHECK(groundHeight(*world) == level);
                const ThreadTellingTriangles& triangles = *ground.source->made.back();
                CHECK((triangles.readsInFrame == 0 && triangles.readsElsewhere == 1));
                CHECK(ground.source->optionString == "own");
            }
            ground.top->osg::Group::removeChildren(1, 1);
            world.step();
            CHECK(groundHeight(*world) == 0);
            CHECK(ground.source->made.front()->readsInFrame == 1);
        }
    }
}

TEST_SUITE("graph") {
    TEST_CASE("tiles are left alone if the world is told so, or has gone") {
        PagedGround ground;
        const osg::Referenced* own = ground.top->getDatabaseOptions();
        osg::ref_ptr<World> world = World::create({.prepareTiles = false});
        world->add(*ground.top);
        CHECK(ground.top->getDatabaseOptions() == own);
        world = World::create();
        world->add(*ground.top);
        world = nullptr;
        CHECK(requestTile(*ground.top).get());
        CHECK(ground.source->made.back()->readsElsewhere == 0);
    }

    TEST_CASE("a deferred proxy's child is prepared too, and so are nodes that the application loads itself") {
        PagedGround ground;
        const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
        proxy->setFileName(0, "3");
        proxy->setDatabaseOptions(ground.options);
        Referee world;
        world->add(*proxy, {.isStatic = true});
        proxy->addChild(requestTile(*proxy).get());
        world.step();
        CHECK(groundHeight(*world) == 3);
        CHECK(ground.source->made.back()->readsInFrame == 0);

        const osg::ref_ptr<osg::Node> own = ground.source->tile(7, ground.options);
        std::async(std::launch::async, [&] { world->prepare(*own); }).get();
        world->add(*own);
        CHECK(groundHeight(*world) == 7);
        CHECK(ground.source->made.back()->readsInFrame == 0);
    }

    TEST_CASE("static terrain follows its tiles and nothing else, also when they expire while it is hidden") {
        PagedGround ground;
        const osg::ref_ptr<osg::MatrixTransform> place = placed(ground.top);
        Referee world;
        const ObjectId id = world->add(*place);
        world.step();
        world->setOptions(id, {.isStatic = true});
        place->setMatrix(at(0, 0, 10));
        world.step();
        CHECK(groundHeight(*world) == 0);
        ground.top->addChild(requestTile(*ground.top).get());
        world.step();
        CHECK(groundHeight(*world) == 11);

        place->setNodeMask(0);
        ground.top->osg::Group::removeChildren(1, 1);
        world.step();
        place->setNodeMask(~0U);
        world.step();
        CHECK(groundHeight(*world) == 10);
    }
}

} // namespace test
