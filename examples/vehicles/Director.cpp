#include "Director.h"

#include "Bodywork.h"
#include "Daylight.h"

#include <algorithm>
#include <utility>

namespace vehicles {

Director::Director(Simulation& simulation) : _simulation(simulation), _onNewImpact(simulation.onImpact) {
    simulation.onImpact = [this](const Impact& impact) {
        constexpr std::size_t kMostWatched = 6;
        if (_isNew && _onNewImpact) _onNewImpact(impact);
        if (_impacts.empty()) _watched.clear();
        _impacts.push_back(impact);
        for (const Thing& thing : _simulation.things()) {
            if (!thing.suspension || (thing.body != impact.event.bodyA && thing.body != impact.event.bodyB)) continue;
            std::erase(_watched, thing.node.get());
            _watched.push_back(thing.node);
        }
        while (_watched.size() > kMostWatched) _watched.erase(_watched.begin());
    };
}

Director::~Director() {
    _simulation.onImpact = _onNewImpact;
}

void Director::start(const Scenario& scenario) {
    _scenario = &scenario;
    _pressed.clear();
    restart();
}

void Director::restart() {
    _simulation.start(*_scenario);
    _impacts.clear();
    _shown.clear();
    _watched.clear();
    for (const std::size_t index : _scenario->watched) _watched.push_back(_simulation.things()[index].node);
    for (std::size_t index = 0; index < _scenario->starts.size(); ++index) {
        if (!_scenario->starts[index].crates.empty())
            makeSeeThrough(partOf(*_simulation.things()[index].node->getChild(0), "load/box"));
    }
    _owed = _replayUntil = 0;
}

void Director::replay() {
    constexpr double kLeadIn = 0.35;
    constexpr double kFollowThrough = 1;
    if (_impacts.empty()) return;
    const double time = std::ranges::max(_impacts, {}, [](const Impact& one) { return one.event.energy; }).event.time;
    restart();
    while (_simulation.time() < time - kLeadIn) advance({});
    _replayUntil = time + kFollowThrough;
}

void Director::advance(const std::optional<Pedals>& pedals) {
    _isNew = _simulation.frames() == _pressed.size();
    if (_isNew) _pressed.push_back(pedals);
    if (const std::optional<Pedals>& pressed = _pressed[_simulation.frames()])
        _simulation.things().front().pedals = *pressed;

    _shown.clear();
    for (unsigned index = 0; index < _simulation.root().getNumChildren(); ++index) {
        osg::MatrixTransform* node = _simulation.root().getChild(index)->asTransform()->asMatrixTransform();
        _shown.push_back({node, node->getMatrix(), {}});
    }
    _simulation.advance();
    for (Shown& shown : _shown) shown.after = shown.node->getMatrix();
}

void Director::play(double seconds, const std::optional<Pedals>& pedals) {
    constexpr double kLongestCatchUp = 0.2;
    for (const Shown& shown : _shown) shown.node->setMatrix(shown.after);
    _owed += std::min(seconds, kLongestCatchUp) * (isReplaying() ? kSlowMotion : 1);
    for (; _owed > 0; _owed -= Simulation::kFrame) advance(pedals);

    const double share = 1 + _owed / Simulation::kFrame;
    for (const Shown& shown : _shown) {
        osg::Quat turn;
        turn.slerp(share, shown.before.getRotate(), shown.after.getRotate());
        shown.node->setMatrix(osg::Matrixd(turn) * osg::Matrixd::translate(shown.before.getTrans() * (1 - share) +
                                                                           shown.after.getTrans() * share));
    }
}

osg::BoundingSphered Director::focus() const {
    const bool isDriven = !_pressed.empty() && _pressed.back();
    const auto boundOf = [](const osg::Node& node) {
        return osg::BoundingSphered(node.getBound().center(), node.getBound().radius());
    };
    if (isDriven || _watched.empty()) return boundOf(*_simulation.things().front().node);
    osg::BoundingSphered all;
    for (const osg::Node* node : _watched) all.expandBy(boundOf(*node));
    return all;
}

} // namespace vehicles
