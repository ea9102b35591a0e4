#pragma once

#include "tests/support/Support.h"

namespace test {

/// A box whose sides are each cut into `cells` by `cells` squares.
Soup facetedBox(const osg::Vec3d& min, const osg::Vec3d& max, unsigned cells);
/// About the x axis, with its lowest corner at z = -radius.
Soup wheel(double radius, double width, unsigned facets);
/// The surface z = height(x, y) over a rectangle.
Soup relief(const osg::Vec2d& min, const osg::Vec2d& max, double cell,
            const std::function<double(double, double)>& height);

/// A world in which a scene that is described upright, in metres, is built at a tilt and in other units. The turn and
/// the scale are baked into the float vertices. Seed 0 leaves the scene as it is.
class Stage {
public:
    explicit Stage(unsigned seed);

    /// How finely to cut a box's sides.
    unsigned cells() { return _seed == 0 ? 1 : 1 + _random.below(4); }
    unsigned facets() { return 8 + _random.below(40); }
    osg::Vec3d up() const { return _turn * osg::Vec3d(0, 0, 1); }
    double scale() const { return _scale; }

    void addFixed(const Soup& soup, ObjectOptions options = {});
    void addMover(const Soup& soup, ObjectOptions options = {});

    /// An impact in the terms of the description, with the normal pointing toward the mover.
    struct Blow {
        double time;
        osg::Vec3d point;
        osg::Vec3d normal;
        double speed;
    };
    /// Plays the mover's motion. It checks that nothing depends on the order of adding or on the threads.
    std::vector<Blow> play(const std::function<osg::Matrixd(double)>& poseAt, double duration, double rate,
                           bool continuous = true) const;
    /// What stops the mover, with its time from 0 to 1.
    std::optional<Blow> sweep(const osg::Matrixd& from, const osg::Matrixd& to) const;

private:
    struct Item {
        Mesh mesh;
        ObjectOptions options;
    };

    Item baked(Soup soup, ObjectOptions options) const;
    osg::Matrixd staged(const osg::Matrixd& pose) const { return osg::Matrixd::inverse(_bake) * pose * _bake; }
    ObjectId fill(World& world, bool moverFirst, bool continuous) const;

    unsigned _seed;
    Random _random;
    osg::Quat _turn;
    double _scale = 1;
    osg::Matrixd _bake;
    std::vector<Item> _fixed;
    Item _mover;
};

} // namespace test
