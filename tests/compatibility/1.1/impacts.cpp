// Uses every name that release 1.1 added for impacts, ground and the options of parts.

#include <osgcollide/osgcollide.h>

#include <iostream>

namespace {

using namespace osgcollide;

void require(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("wrong: " + what);
}

template <class... Values>
void mention(const Values&... /*values*/) {}

} // namespace

int main() try {
    WorldOptions options;
    options.impacts = true;
    options.contactTolerance = 1e-3;
    options.describeEvents = false;
    const osg::ref_ptr<World> world = World::create(options);

    GroundOptions ground;
    ground.maxSlope = 20;
    ground.up = {0, 0, 1};
    ObjectOptions ofWall;
    ofWall.ground = ground;
    const PartOptions part{"road", 1U, 2U, ground};
    mention(part.name, part.group, part.mask, part.ground, ofWall.parts);
    world->add(Mesh::fromTriangles(std::vector<osg::Vec3f>{{-9, 1, -9}, {9, 1, -9}, {0, 1, 9}}, {0, 1, 2}), {}, ofWall);
    const ObjectId dart =
        world->add(Mesh::fromTriangles(std::vector<osg::Vec3f>{{0, 0, 0}, {-1, -2, 0}, {1, -2, 0}}, {0, 1, 2}));

    const osg::Matrixd beyond = osg::Matrixd::translate(0, 2, 0);
    const std::optional<WorldImpact> stop = world->firstObstruction(dart, {}, beyond, QueryFilter());
    require(stop && std::abs(stop->time - 0.5) < 1e-4, "the obstruction");

    world->step(0);
    world->setPose(dart, beyond);
    world->step(1);
    require(world->impacts().size() == 1, "the impacts");
    const ImpactEvent& impact = world->impacts().front();
    mention(impact.time, impact.a.name, impact.b.part, impact.point, impact.normal, impact.closingSpeed);

    const PlayedImpact played;
    mention(played.frame, played.time, played.a, played.b, played.point, played.normal, played.closingSpeed,
            RunResult().impacts);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
