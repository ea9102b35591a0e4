#pragma once

// The shapes that the models are made of. Models have x to the right, y ahead and z up, in metres.

#include <osg/Group>
#include <osg/Matrixd>

#include <functional>
#include <string>
#include <vector>

namespace models {

struct Shape {
    std::vector<osg::Vec3d> points;
    std::vector<unsigned> indices;

    Shape& operator+=(const Shape& other);
    Shape transformed(const osg::Matrixd& matrix) const;
    Shape moved(const osg::Vec3d& by) const { return transformed(osg::Matrixd::translate(by)); }
    Shape mirrored() const { return transformed(osg::Matrixd::scale(-1, 1, 1)); }
};

inline Shape operator+(Shape left, const Shape& right) {
    return left += right;
}

/// From `from` to `to`, no more than `step` apart.
std::vector<double> steps(double from, double to, double step);

/// A smooth sheet through surface(u, v) for each u and v.
Shape sheet(const std::vector<double>& us, const std::vector<double>& vs,
            const std::function<osg::Vec3d(double, double)>& surface);

/// Closed, with edges rounded to `radius`, and with faces cut into cells so that they can be dented.
Shape box(const osg::Vec3d& min, const osg::Vec3d& max, double radius = 0, double cell = 100);

/// A profile of (x, radius) turned about the x axis.
Shape lathe(const std::vector<osg::Vec2d>& profile, unsigned sides);

/// A closed outline of (y, z), which must be visible whole from its middle, drawn along x and capped.
Shape prism(const std::vector<osg::Vec2d>& outline, double fromX, double toX);

struct Finish {
    const char* name;
    osg::Vec3 colour;
    float gloss;
};

struct Coat {
    Shape shape;
    Finish finish;
};

osg::ref_ptr<osg::Group> model(const std::string& name);
osg::Group& addAssembly(osg::Group& parent, const std::string& name);
void addPart(osg::Group& parent, const std::string& name, const std::vector<Coat>& coats);

/// Adds `name` + "_right", and its mirror image as `name` + "_left".
void addBothSides(osg::Group& parent, const std::string& name, std::vector<Coat> right);

} // namespace models
