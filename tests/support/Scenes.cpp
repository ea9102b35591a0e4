#include "tests/support/Scenes.h"

#include <osg/AnimationPath>
#include <osg/Sequence>

namespace test {

std::string writeShuttles(const Scratch& scratch, bool withState) {
    Random random(3);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (int index = 0; index < 6; ++index) {
        const osg::ref_ptr<osg::AnimationPath> path = new osg::AnimationPath;
        for (int second = 0; second <= 12; second += 2) path->insert(second, {random.point(1.2), random.rotation()});
        const osg::ref_ptr<osg::Group> halves = group({box({-0.5, -0.5, -0.5}, {0.5, 0.5, 0}).geometry("lower"),
                                                       box({-0.5, -0.5, 0}, {0.5, 0.5, 0.5}).geometry("upper")});
        const osg::ref_ptr<osg::MatrixTransform> shuttle = placed(halves, {}, "shuttle" + std::to_string(index));
        shuttle->setUpdateCallback(new osg::AnimationPathCallback(path));
        root->addChild(shuttle);
    }
    if (withState) {
        const osg::ref_ptr<osg::Sequence> blinker = new osg::Sequence;
        blinker->setName("blinker");
        for (int child = 0; child < 3; ++child) blinker->addChild(placed(cube().geometry(), at(child - 1, 0, 0)), 0.37);
        blinker->setInterval(osg::Sequence::SWING, 0, -1);
        blinker->setDuration(1, -1);
        blinker->setMode(osg::Sequence::START);
        root->addChild(blinker);
    }
    return scratch.write(withState ? "blinking.osgb" : "shuttles.osgb", *root);
}

std::string writeNearMiss(const Scratch& scratch) {
    scratch.write("cube.osgb", *group({cube().geometry("body")}));
    scratch.write("ground.osgb", *group({sheet(20, 1).geometry()}));
    scratch.write("mover.path", "0 0 -4 0 0 0 0 1\n2 0 4 0 0 0 0 1\n");
    return scratch.write("miss.xml", R"(<scene>
        <object name="mover" model="cube.osgb" path="mover.path"/>
        <object name="post" model="cube.osgb" position="2 0 0" static="true"/>
        <object name="ground" model="ground.osgb" position="0 0 -0.5" static="true"/></scene>)");
}

} // namespace test
