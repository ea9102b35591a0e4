#pragma once

#include "osgcollide/Playback.h"

#include <map>

namespace osgcollide::analysis {

/// Joins the events of spans of frames. One that starts in the middle of a contact sees its end, but not its begin.
class EventLog {
public:
    explicit EventLog(bool byParts) : _byParts(byParts) {}

    std::vector<PlayedEvent> takeEvents() && { return std::move(_events); }

    bool hasBegun(const PlayedEvent& end) const { return _open.contains(keyOf(end)); }

    void add(const PlayedEvent& event) {
        const Key key = keyOf(event);
        if (event.begins) {
            _open[key] = _events.size();
            _begins.push_back(_events.size());
            _events.push_back(event);
            return;
        }
        if (!_open.contains(key)) throw Error("the checkpoint has the end of a contact that never began; delete it");
        const std::size_t begin = _open.at(key);
        _open.erase(key);
        PlayedEvent end = _events[begin];
        std::tie(end.begins, end.frame, end.time, end.closingSpeed, end.depth) =
            std::tuple(false, event.frame, event.time, 0.0, 0.0);

        // Contacts of two objects that end together do so in the order in which they began.
        const auto endsWith = [&](const PlayedEvent& other) {
            return !other.begins &&
                   std::tie(other.frame, other.a.index, other.b.index) == std::tie(end.frame, end.a.index, end.b.index);
        };
        auto place = std::ssize(_events);
        while (endsWith(_events[place - 1]) && _begins[place - 1] > begin) --place;
        _events.insert(_events.begin() + place, end);
        _begins.insert(_begins.begin() + place, begin);
    }

private:
    using Key = std::tuple<std::uint32_t, std::uint32_t, std::string, std::string>;

    Key keyOf(const PlayedEvent& event) const {
        return {event.a.index, event.b.index, _byParts ? event.a.path : "", _byParts ? event.b.path : ""};
    }

    bool _byParts;
    std::vector<PlayedEvent> _events;
    std::vector<std::size_t> _begins; ///< For each event, the index of its contact's begin.
    std::map<Key, std::size_t> _open;
};

} // namespace osgcollide::analysis
