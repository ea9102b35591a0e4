// Times the steps of a world that follows a scene graph: among 10,000 standing cars, and while 100,000 siblings are
// edited. It uses only what release 1.0 offered, so that `tests/run versus` can build it against two releases.
//
// Each row has the median seconds of a step, and a hash of what was present and touching after every step. The standing
// cars are given a last, untimed step in which a part of each tenth car is hidden, so that the hash shows them watched.

#include <osgcollide/osgcollide.h>

#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>

#include <algorithm>
#include <chrono>
#include <iostream>

namespace {

using namespace osgcollide;

class Yard {
public:
    /// Every thousandth stands in its neighbour.
    osg::MatrixTransform& park(osg::Node& model, double spacing, unsigned index = ~0U) {
        const unsigned number = _parked++;
        const unsigned row = number / 300;
        const double column = number % 300 - (number % 1000 == 1 ? 0.9 : 0);
        const osg::ref_ptr<osg::MatrixTransform> place =
            new osg::MatrixTransform(osg::Matrixd::translate(spacing * column, spacing * row + 0.01 * (number % 7), 0));
        place->addChild(&model);
        root->insertChild(std::min(index, root->getNumChildren()), place);
        world->add(*place);
        return *place;
    }

    double step() {
        const auto start = std::chrono::steady_clock::now();
        world->step(++_time);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        mix(world->statistics().changedObjects);
        for (const ObjectPair& pair : world->touchingPairs()) mix(std::uint64_t{pair.a.index} << 32U | pair.b.index);
        return taken.count();
    }

    void print(const std::string& row, std::vector<double> seconds) {
        for (const ObjectId id : world->objects()) mix(world->isPresent(id) ? world->parts(id).size() : 0);
        std::sort(seconds.begin(), seconds.end());
        std::cout << row << '\t' << seconds[seconds.size() / 2] << '\t' << _hash << '\n';
    }

    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<World> world = World::create(options());

private:
    static WorldOptions options() {
        WorldOptions options;
        options.threads = 1;
        return options;
    }
    void mix(std::uint64_t word) { _hash = (_hash ^ word) * 0x100000001b3U; }

    unsigned _parked = 0;
    double _time = 0;
    std::uint64_t _hash = 0;
};

/// Cars with their own nodes still share their drawables, as copies of a model do.
void standingCars(const std::string& row, osg::Node& car, bool withOwnNodes) {
    Yard yard;
    for (int count = 0; count < 10'000; ++count) {
        const osg::ref_ptr<osg::Node> own = withOwnNodes ? osg::clone(&car, osg::CopyOp::DEEP_COPY_NODES) : &car;
        yard.park(*own, 10);
    }
    yard.step();
    std::vector<double> seconds(15);
    for (double& each : seconds) each = yard.step();

    for (unsigned index = 0; index < yard.root->getNumChildren(); index += 10)
        yard.root->getChild(index)->asGroup()->getChild(0)->asGroup()->getChild(0)->setNodeMask(0);
    yard.step();
    car.asGroup()->getChild(0)->setNodeMask(~0U);
    yard.print(row, seconds);
}

void siblingEdits() {
    const osg::ref_ptr<osg::Node> crate = new osg::ShapeDrawable(new osg::Box({}, 1));
    Yard yard;
    for (int count = 0; count < 100'000; ++count) yard.park(*crate, 3);
    yard.step();
    yard.print("a step among 100,000 siblings", {yard.step(), yard.step(), yard.step()});
    yard.park(*crate, 3, 0);
    yard.print("the same after one is inserted first", {yard.step()});
    for (unsigned index = 100; index-- > 0;) yard.root->removeChild(1000 * index);
    yard.print("the same after 100 are removed", {yard.step()});
}

} // namespace

int main() try {
    const osg::ref_ptr<osg::Node> car = loadModel("data/car.osgt");
    standingCars("10,000 standing cars, instanced", *car, false);
    standingCars("10,000 standing cars with their own nodes", *car, true);
    siblingEdits();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
