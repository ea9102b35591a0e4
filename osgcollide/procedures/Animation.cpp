#include "nodevisitors/Convert.h"
#include "osgcollide/overlay/Drawing.h"
#include "osgcollide/procedures/Replay.h"

#include <osg/AnimationPath>

namespace osgcollide {
namespace {

constexpr double kPauseSeconds = 0.4;
constexpr double kFadeSeconds = 0.2;
/// A part that is gone is shrunk to this, since neither a path nor glTF can hide it.
constexpr double kGoneScale = 1e-4;

/// Copies a part's nodes, without those of the parts that it holds.
class OwnNodesCopy : public osg::CopyOp {
public:
    explicit OwnNodesCopy(std::set<const osg::Node*> others) : CopyOp(DEEP_COPY_NODES), _others(std::move(others)) {}

    using osg::CopyOp::operator();
    osg::Node* operator()(const osg::Node* node) const override {
        return _others.contains(node) ? new osg::Group : osg::CopyOp::operator()(node);
    }

private:
    std::set<const osg::Node*> _others;
};

/// One part, which moves and shrinks about its middle.
class Actor {
public:
    Actor(const procedures::Replay& replay, ComponentId part)
        : _middle(replay.boundsOf({&part, 1}).center()), _now(keyOf(replay.present().at(part), 1)) {
        const osg::ref_ptr<osg::MatrixTransform> centred =
            new osg::MatrixTransform(osg::Matrixd::translate(-graph::toOsg(_middle)));
        centred->addChild(nodeOfPart(*replay.procedure().product, part));
        osg::Matrixd start;
        _now.getMatrix(start);
        _node->setMatrix(start);
        _node->addChild(centred);
        _path->insert(0, _now);
    }

    /// It stays as it is until the span begins.
    void change(const core::Interval& span, const core::Affine& offset, double scale = 1) {
        _path->insert(span.min, _now);
        _path->insert(span.max, _now = keyOf(offset, scale));
    }

    osg::Node* finish(double duration) {
        if (_path->getTimeControlPointMap().size() == 1) return _node;
        _path->insert(duration, _now);
        _node->setUpdateCallback(new osg::AnimationPathCallback(_path));
        return _node;
    }

private:
    osg::AnimationPath::ControlPoint keyOf(const core::Affine& offset, double scale) const {
        return {graph::toOsg(offset(_middle)), graph::toOsg(offset).getRotate(), {scale, scale, scale}};
    }

    core::Vec3 _middle;
    osg::AnimationPath::ControlPoint _now;
    osg::ref_ptr<osg::MatrixTransform> _node = new osg::MatrixTransform;
    osg::ref_ptr<osg::AnimationPath> _path = new osg::AnimationPath;
};

class Director {
public:
    explicit Director(const Procedure& procedure) : _replay(procedure), _shown(_replay.present()) {
        for (const auto& [part, offset] : _shown) _actors.try_emplace(part, _replay, part);
    }

    void play(const ProcedureStep& step) {
        constexpr double kTurnPerKey = 0.2; // radians
        const std::vector<Stroke> strokes = _replay.begin(step);
        showOnlyThosePresent();
        _time += kPauseSeconds;

        // A long move takes longer than a short one, but not in proportion.
        const core::Box bounds = _replay.boundsOf(step.parts);
        for (const Stroke& stroke : strokes) {
            const double seconds = std::clamp(std::sqrt(stroke.reachOf(bounds) / bounds.sizes().norm()), 0.05, 5.0);
            const int keys = 1 + static_cast<int>(stroke.offset.spin.norm() / kTurnPerKey);
            for (int key = 1; key <= keys; ++key) {
                const double start = std::exchange(_time, _time + seconds / keys);
                for (const ComponentId part : step.parts)
                    _actors.at(part).change({start, _time}, _shown[part] = stroke.at(1.0 * key / keys));
            }
        }
        _time += kPauseSeconds;
        _replay.end(step, strokes);
    }

    osg::ref_ptr<osg::Node> finish() {
        const double duration = _time + 3 * kPauseSeconds;
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        for (auto& [part, actor] : _actors) root->addChild(actor.finish(duration));
        return root;
    }

private:
    void showOnlyThosePresent() {
        const core::Interval fade{_time, _time + kFadeSeconds};
        for (const auto& [part, offset] : _shown) {
            if (!_replay.present().contains(part)) _actors.at(part).change(fade, offset, kGoneScale);
        }
        for (const auto& [part, offset] : _replay.present()) {
            if (!_shown.contains(part)) _actors.at(part).change(fade, offset);
        }
        _shown = _replay.present();
        _time = fade.max;
    }

    procedures::Replay _replay;
    std::map<ComponentId, core::Affine> _shown;
    std::map<ComponentId, Actor> _actors;
    double _time = 0;
};

} // namespace

osg::ref_ptr<osg::Node> nodeOfPart(const Product& product, ComponentId part) {
    const Access::ProductState& state = Access::state(product);
    const Access::ProductState::Placement& placement = state[part];
    if (!placement.object)
        throw Error("'" + state.breakdown()[part].name + "' is no part: it has no triangles of its own");
    overlay::requireDrawable(state.world(), placement.object, "'" + state.breakdown()[part].name + "'");
    std::set<const osg::Node*> others;
    for (const ComponentId owned : placement.owned) others.insert(state[owned].transform);
    const osg::ref_ptr<osg::MatrixTransform> placed = new osg::MatrixTransform(graph::toOsg(placement.above));
    placed->addChild(osg::clone(placement.transform->getChild(0), OwnNodesCopy(std::move(others))));
    const osg::NodePathList paths = placement.transform->getParentalNodePaths(&state.root());
    for (const osg::Node* above : paths.front()) {
        if (above->getStateSet()) placed->getOrCreateStateSet()->merge(*above->getStateSet());
    }
    overlay::mendBounds(*placed);
    return placed;
}

osg::ref_ptr<osg::Node> animate(const Procedure& procedure) {
    Director director(procedure);
    for (const ProcedureStep& step : procedure.steps) director.play(step);
    return director.finish();
}

} // namespace osgcollide
