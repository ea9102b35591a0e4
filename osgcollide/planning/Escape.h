#pragma once

#include "osgcollide/planning/ChainSearch.h"
#include "osgcollide/planning/SlidingSearch.h"
#include "osgcollide/planning/Way.h"

namespace osgcollide::planning {

/// The searches for the way of some free movers that no straight pull frees. They go on in rounds, each of which has
/// three times the effort of the last, so that several movers can share the time. The first has chains and screws, and
/// the others have chains and the sliding tree.
class Escape {
public:
    /// The movers go together.
    Escape(const Bench& bench, const std::vector<MoverId>& movers, const Stage& stage);
    Escape(const Escape&) = delete;
    Escape& operator=(const Escape&) = delete;

    int round() const { return _round; }
    bool isExhausted() const { return _chains.isExhausted() && _sliding && _sliding->isExhausted(); }
    /// The way has passed the final check in the stage that the search was given.
    std::optional<Step> advance();

private:
    std::optional<Step> checked(FoundMoves moves) const;

    Heartbeat _heartbeat;
    Task _task;
    ChainSearch _chains;
    std::optional<SlidingSearch> _sliding;
    int _round = 0;
};

} // namespace osgcollide::planning
