#pragma once

#include "tests/support/Support.h"

#include <set>

namespace test {

/// A world whose every step is held to the contract of events: sorted, each end after its begin, and in agreement
/// with touchingPairs().
class Referee {
public:
    explicit Referee(const WorldOptions& options = {}) : _world(World::create(options)) {}

    World* operator->() const { return _world.get(); }
    World& operator*() const { return *_world; }

    /// Steps one unit of time on, and returns the events as text, such as "+car:door/truck: -car:/wall:".
    std::string step() { return stepTo(_time + 1); }
    std::string stepTo(double time);

private:
    osg::ref_ptr<World> _world;
    double _time = 0;
    std::set<std::pair<ObjectPair, std::string>> _open;
};

} // namespace test
