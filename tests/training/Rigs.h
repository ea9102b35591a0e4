#pragma once

#include "tests/support/Program.h"

#include <osgcollide/Training.h>

namespace test::training {

using Parts = std::vector<std::pair<std::string, Soup>>;

inline std::string writeModel(const Scratch& scratch, const std::string& name, const Parts& parts) {
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (const auto& [part, soup] : parts) root->addChild(group({soup.geometry()}, part));
    return scratch.write(name, *root);
}

/// A closed prism about the z axis.
inline Soup prism(unsigned sides, float radius, float bottom, float top) {
    Soup soup{{{0, 0, bottom}, {0, 0, top}}, {}};
    for (unsigned side = 0; side < sides; ++side) {
        const float angle = 2 * osg::PIf * static_cast<float>(side) / static_cast<float>(sides);
        for (const float level : {bottom, top})
            soup.vertices.emplace_back(radius * std::cos(angle), radius * std::sin(angle), level);
        const std::uint32_t here = 2 + 2 * side;
        const std::uint32_t next = 2 + 2 * ((side + 1) % sides);
        soup.indices.insert(soup.indices.end(),
                            {0, next, here, 1, here + 1, next + 1, here, next, next + 1, here, next + 1, here + 1});
    }
    return soup;
}

/// Its head lies on z = 0, and is 20 mm across its corners.
inline Soup bolt() {
    return prism(6, 0.01F, 0, 0.007F).append(prism(4, 0.005F, -0.03F, 0.001F));
}

/// Its square hole about the z axis holds that bolt without play.
inline Soup plate(float bottom, float top, float half = 0.05F) {
    const float hole = 0.005F / std::sqrt(2.0F);
    Soup soup;
    for (int side = 0; side < 4; ++side)
        soup.append(box({hole, -hole, bottom}, {half, half, top}),
                    osg::Matrixd::rotate(osg::PI_4 + side * osg::PI_2, osg::Z_AXIS));
    return soup;
}

/// A bolt holds a lid on a base.
inline Parts boltedLid() {
    return {{"bolt", bolt()}, {"lid", plate(-0.01F, 0)}, {"base", plate(-0.04F, -0.01F)}};
}

/// Follows the step's way with the right tool.
inline void carryOut(Lesson& lesson, std::size_t index) {
    const ProcedureStep& step = lesson.procedure().steps[index];
    const Product& product = *lesson.procedure().product;
    const osg::Vec3d grip =
        product.bounds(step.parts[0]).center() * osg::Matrixd::inverse(product.offset(step.parts[0]));
    lesson.chooseTool(step.tool);
    lesson.wait(1);
    REQUIRE(lesson.take(step.parts[0], grip));
    for (int look = 1; look <= 8; ++look) {
        // A way that is seen end on cannot be followed, so the trainee looks at it from the side.
        const osg::Vec3d point = grip * lesson.offsetOn(index, look / 8.0);
        const osg::Vec3d across = (point - grip * lesson.offsetOn(index, (look - 0.1) / 8)) ^ osg::Vec3d(0.3, 0.5, 0.8);
        lesson.drag({point, across});
    }
    lesson.letGo();
    REQUIRE_MESSAGE(lesson.status().done[index], promptOf(lesson.procedure(), index));
}

} // namespace test::training
