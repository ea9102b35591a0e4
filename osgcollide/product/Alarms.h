#pragma once

#include "osgcollide/Removal.h"

namespace osgcollide {

/// How a moving part stands to another.
struct PairState {
    bool seated = false;
    bool struck = false;
    bool near = false;

    bool operator==(const PairState&) const = default;
};

/// Turns the changes of pairs of parts into events, for the groups of pairs that count as one.
class Alarms {
public:
    Alarms(Breakdown breakdown, const RemovalOptions& options);

    /// For a pair that is seated from the start, which makes no event.
    void seat(ComponentId by, ComponentId other) { groupOf(by, other).seat(); }
    /// `event` says of whom, where and when; its type is set here.
    void change(const PairState& before, const PairState& after, RemovalEvent event);

    std::vector<RemovalEvent>& events() { return _events; }
    std::vector<RemovalEvent> raised() const;

private:
    struct Group {
        int seated = 0;
        int struck = 0;
        int near = 0;
        bool leaving = false; ///< It has not been clear since it was seated, so being near is no news.
        std::optional<RemovalEvent> raised;

        void seat() {
            ++seated;
            leaving = true;
        }
    };

    Group& groupOf(ComponentId by, ComponentId other);

    Breakdown _breakdown;
    bool _byParts;
    std::vector<ComponentId> _wholes;
    std::map<std::pair<ComponentId, ComponentId>, Group> _groups;
    std::vector<RemovalEvent> _events;
};

} // namespace osgcollide
