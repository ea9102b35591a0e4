#include "tests/support/Referee.h"

namespace test {

std::string Referee::stepTo(double time) {
    _time = time;
    _world->step(time);
    const std::vector<ContactEvent>& events = _world->events();
    REQUIRE(std::is_sorted(events.begin(), events.end(), [](const ContactEvent& left, const ContactEvent& right) {
        return std::tie(left.time, left.a.object, left.b.object) < std::tie(right.time, right.a.object, right.b.object);
    }));
    std::string text;
    for (const ContactEvent& event : events) {
        const std::string sides =
            event.a.name + ':' + event.a.part.path() + '/' + event.b.name + ':' + event.b.part.path();
        const std::pair key(ObjectPair{event.a.object, event.b.object}, sides);
        const bool begins = event.type == ContactEvent::Type::Begin;
        REQUIRE((event.a.object < event.b.object && event.time <= time));
        REQUIRE((begins ? _open.insert(key).second : _open.erase(key) == 1));
        text += std::string(text.empty() ? "" : " ") + (begins ? '+' : '-') + sides;
    }
    std::vector<ObjectPair> open;
    for (const auto& [pair, sides] : _open) {
        if (open.empty() || open.back() != pair) open.push_back(pair);
    }
    REQUIRE((_world->touchingPairs() == open));
    return text;
}

} // namespace test
