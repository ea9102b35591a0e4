// Our spanner, socket, screwdriver and gloved hand. The ends that fit a head grow with it, and the handles stay at
// least as long as a hand needs.

#include "osgcollide/procedures/ToolModels.h"

#include <osg/Material>
#include <osg/ShapeDrawable>

namespace osgcollide::procedures {
namespace {

const osg::Vec4 kSteel(0.75F, 0.77F, 0.8F, 1);
const osg::Vec4 kPlastic(0.55F, 0.2F, 0.5F, 1);
const osg::Vec4 kGlove(0.85F, 0.7F, 0.35F, 1);

/// Solids of one colour.
class Piece {
public:
    Piece(osg::Group& parent, const osg::Vec4& colour, const osg::Matrixd& pose = {})
        : _node(new osg::MatrixTransform(pose)) {
        const osg::ref_ptr<osg::Material> material = new osg::Material;
        material->setDiffuse(osg::Material::FRONT_AND_BACK, colour);
        material->setAmbient(osg::Material::FRONT_AND_BACK, colour);
        _node->getOrCreateStateSet()->setAttribute(material);
        _hints->setDetailRatio(0.3F);
        parent.addChild(_node);
    }

    void box(const osg::Vec3d& middle, const osg::Vec3d& size, const osg::Quat& turn = {}) {
        const osg::ref_ptr<osg::Box> shape = new osg::Box(middle, 1);
        shape->setHalfLengths(size / 2);
        shape->setRotation(turn);
        _node->addChild(new osg::ShapeDrawable(shape, _hints));
    }

    template <class Rod = osg::Capsule>
    void rod(const osg::Vec3d& from, const osg::Vec3d& to, double radius) {
        const osg::ref_ptr<Rod> shape =
            new Rod((from + to) / 2, static_cast<float>(radius), static_cast<float>((to - from).length()));
        osg::Quat turn;
        turn.makeRotate(osg::Vec3d(0, 0, 1), to - from);
        shape->setRotation(turn);
        _node->addChild(new osg::ShapeDrawable(shape, _hints));
    }

    /// Twelve staves about the z axis.
    void tube(double inner, double outer, const core::Interval& levels) {
        constexpr int kStaves = 12;
        for (int stave = 0; stave < kStaves; ++stave) {
            const osg::Quat turn(2 * osg::PI * stave / kStaves, osg::Z_AXIS);
            box(turn * osg::Vec3d((inner + outer) / 2, 0, (levels.min + levels.max) / 2),
                {outer - inner, 2 * outer * std::tan(osg::PI / kStaves), levels.max - levels.min}, turn);
        }
    }

private:
    osg::ref_ptr<osg::MatrixTransform> _node;
    osg::ref_ptr<osg::TessellationHints> _hints = new osg::TessellationHints;
};

/// A fist 95 mm wide round a bar along x, with its back toward z. Its cuff leaves toward y and z.
void addHand(osg::Group& tool, const osg::Matrixd& grip) {
    Piece hand(tool, kGlove, grip);
    for (const double x : {-0.036, -0.012, 0.012, 0.036}) {
        const std::array<osg::Vec3d, 4> joints{
            {{x, -0.008, 0.024}, {x, -0.024, 0}, {x, -0.01, -0.018}, {x, 0.012, -0.016}}};
        for (std::size_t joint = 1; joint < joints.size(); ++joint) hand.rod(joints[joint - 1], joints[joint], 0.0115);
    }
    hand.box({0, 0.026, 0.03}, {0.09, 0.08, 0.028}, osg::Quat(0.2, osg::X_AXIS));
    hand.rod({-0.036, 0.04, 0.02}, {-0.05, 0.012, 0.004}, 0.013);
    hand.rod<osg::Cylinder>({0, 0.055, 0.036}, {0, 0.11, 0.064}, 0.033);
}

/// A ring spanner, whose handle rises by 15 degrees.
void addSpanner(osg::Group& tool, const Head& head, double depth) {
    const double radius = head.radius;
    const double length = std::max(0.17, 20 * radius);
    const osg::Matrixd rise =
        osg::Matrixd::rotate(-osg::PI / 12, osg::Y_AXIS) * osg::Matrixd::translate(1.4 * radius, 0, 0);
    Piece(tool, kSteel).tube(1.03 * radius, 1.45 * radius, {-depth, 0.3 * radius});
    Piece(tool, kSteel, rise).box({length / 2, 0, 0.2 * radius}, {length, 1.4 * radius, 0.4 * radius});
    addHand(tool, osg::Matrixd::translate(length - 0.04, 0, 0) * rise);
}

/// A deep socket on an extension, with a ratchet.
void addSocket(osg::Group& tool, const Head& head, double depth) {
    const double radius = head.radius;
    const double roof = head.crown + 3 * radius;
    const double level = roof + radius + 0.075;
    const double length = std::max(0.17, 18 * radius);
    Piece steel(tool, kSteel);
    steel.tube(1.03 * radius, 1.3 * radius, {-depth, roof});
    steel.rod<osg::Cylinder>({0, 0, roof}, {0, 0, roof + radius}, 1.3 * radius);
    steel.rod<osg::Cylinder>({0, 0, roof}, {0, 0, level}, std::max(0.004, 0.6 * radius));
    steel.rod<osg::Cylinder>({0, 0, level - 0.008}, {0, 0, level + 0.008}, std::max(0.014, 1.3 * radius));
    steel.rod({0, 0, level}, {length, 0, level}, 0.007);
    addHand(tool, osg::Matrixd::translate(length - 0.04, 0, level));
}

void addScrewdriver(osg::Group& tool, const Head& head) {
    const double tip = head.crown + head.radius / 20;
    Piece(tool, kSteel).rod<osg::Cylinder>({0, 0, tip}, {0, 0, tip + 0.11}, std::min(0.004, head.radius / 2));
    Piece(tool, kPlastic).rod({0, 0, tip + 0.115}, {0, 0, tip + 0.2}, 0.014);
    addHand(tool, osg::Matrixd::rotate(-osg::PI_2, osg::Y_AXIS) * osg::Matrixd::translate(0, 0, tip + 0.165));
}

} // namespace

osg::ref_ptr<osg::Group> modelOf(const HandTool& tool, const Head& head) {
    osg::ref_ptr<osg::Group> model = new osg::Group;
    const double depth = std::min(0.7 * head.height, head.radius);
    if (!tool.model.empty()) {
        model->addChild(loadModel(tool.model, {.convert = true}));
        if (tool.grip) addHand(*model, osg::Matrixd::translate(*tool.grip));
    } else if (tool.kind == HandTool::Kind::Spanner) {
        addSpanner(*model, head, depth);
    } else if (tool.kind == HandTool::Kind::Socket) {
        addSocket(*model, head, depth);
    } else {
        addScrewdriver(*model, head);
    }
    return model;
}

} // namespace osgcollide::procedures
