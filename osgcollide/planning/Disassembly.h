#pragma once

#include "osgcollide/planning/Escape.h"

#include <set>

namespace osgcollide::planning {

/// Takes a bench apart greedily, always by the cheapest kind of way that frees anything. Taking a mover out never
/// blocks another, so there is no need to go back.
class Disassembly {
public:
    /// Only the movers of `order` are moved, and the earlier ones are tried first. The bench must outlive it.
    Disassembly(const Bench& bench, std::vector<MoverId> order);

    /// Finds a step and takes it. It gives nothing once each search has had so many rounds, or has given up.
    std::optional<Step> next(int rounds = std::numeric_limits<int>::max());
    /// Whether more rounds would be of no use.
    bool hasGivenUp() const { return _hasGivenUp; }

    const Stage& stage() const { return _stage; }
    /// The movers that are present and have been seen to stop a pull of this one.
    std::vector<MoverId> knownBlockersOf(MoverId mover) const;

private:
    using Group = std::vector<MoverId>; ///< In rising order.

    std::optional<Step> find(int rounds);
    /// Notes the blockers if there are any.
    std::optional<Step> tryWay(Way way);
    std::optional<Step> tryPulls(MoverId mover);
    std::optional<Step> tryOpenings(bool onlyBlockers);
    std::optional<Step> tryGroups();
    std::vector<MoverId> closureOf(MoverId mover, DirectionId direction, std::size_t most) const;
    std::set<Group> unitsLeft() const;
    std::optional<Step> trySearches(int rounds);
    void take(const Step& step);

    const Bench& _bench;
    std::vector<MoverId> _order;
    Stage _stage;
    /// By blocker, the movers that wait for it. One that waits is not tried again until a blocker has gone.
    std::map<MoverId, std::set<MoverId>> _waiters;
    std::set<MoverId> _waiting;
    std::map<Group, std::unique_ptr<Escape>> _escapes;
    std::set<Group> _outdated; ///< Their searches began before the last step.
    bool _hasGivenUp = false;
};

} // namespace osgcollide::planning
