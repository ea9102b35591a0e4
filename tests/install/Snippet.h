#pragma once

#include <osgcollide/Bullet.h>
#include <osgcollide/Training.h>
#include <osgcollide/WalkManipulator.h>
#include <osgcollide/osgcollide.h>

#include <osg/Camera>
#include <osg/MatrixTransform>

using namespace osgcollide;

/// What the manual's code takes for granted.
struct Snippet {
    template <class... Values>
    static void use(const Values&... /*values*/) {}

    osg::ref_ptr<osg::Group> root;
    osg::ref_ptr<osg::Node> model, tug, jet;
    osg::ref_ptr<osg::Camera> camera;
    osg::ref_ptr<World> world;
    ObjectId vehicle;
    Mesh mesh, wall, fragment;
    std::vector<osg::Vec3f> vertices;
    std::vector<std::uint32_t> indices;
    osg::Matrixd pose, poseA, poseB, from, to, offsetOfHand;
    double x = 0, y = 0, heading = 0;
};
