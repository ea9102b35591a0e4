#include "Training.h"

namespace trainer {

using namespace osgcollide;

ComponentId Training::handleOf(ComponentId part) const {
    const Breakdown& breakdown = _product->breakdown();
    const std::optional<Mobility>& motion = breakdown[part].attributes.motion;
    if (!motion || motion->kind == Mobility::Kind::Fixed) return part;
    while (!breakdown[part].given.motion) part = breakdown[part].assembly;
    return part;
}

std::string Training::pathOf(ComponentId component) const {
    const Component& one = _product->breakdown()[component];
    return one.path.empty() ? one.object : one.object + '/' + one.path;
}

void Training::takeHold(ComponentId component, const osg::Vec3d& grip) {
    _held = component;
    _grip = grip;
    _moved = false;
}

void Training::drag(const osg::Matrixd& offset) {
    const std::optional<Mobility>& motion = _product->breakdown()[_held].attributes.motion;
    if (motion && motion->kind == Mobility::Kind::Fixed) return;

    Removal& removal = _removals.try_emplace(_held, *_product, _held, _options).first->second;
    if (!std::exchange(_moved, true)) _task.push_back({pathOf(_held), _grip, {}});
    _task.back().moves.push_back(offset);
    for (const RemovalEvent& event : removal.drag(offset, _grip)) {
        _log.push_back({std::to_string(_task.size()), pathOf(event.by), report::nameOf(event.type), pathOf(event.other),
                        report::fixed(event.travel, 3)});
        _strikes += event.type == RemovalEvent::Type::Strike ? 1 : 0;
    }
}

void Training::putBack(ComponentId component) {
    _product->putBack(component);
    _removals.erase(component);
    _task.push_back({pathOf(component), {}, {}});
    _moved = false;
}

void Training::replay(const Task& task) {
    const std::vector<Component>& all = _product->breakdown().components();
    for (const Step& step : task) {
        // The only object of a product is called after its file, which may have been renamed.
        const std::size_t slash = step.part.find('/');
        const bool isOneObject = all.front().object == all.back().object && slash != std::string::npos;
        takeHold(_product->breakdown().find(isOneObject ? all.front().object + step.part.substr(slash) : step.part),
                 step.grip);
        for (const osg::Matrixd& move : step.moves) drag(move);
        if (step.moves.empty()) putBack(_held);
    }
}

std::vector<RemovalEvent> Training::alarmsOf(ComponentId component) const {
    const auto removal = _removals.find(component);
    return removal == _removals.end() ? std::vector<RemovalEvent>() : removal->second.alarms();
}

} // namespace trainer
