#pragma once

#include "osgcollide/planning/Way.h"

namespace osgcollide::planning {

/// Frees the problem's target from a bench, and moves as few others first as it can.
///
/// It collects ways, each with the movers that block it. These make an AND/OR graph, in which a mover is free by any of
/// its ways once all that way's blockers are. Straight pulls are added outward from the target. If they do not free
/// it, a greedy disassembly adds ways of all kinds. Last, short searches try to do without some of the steps.
class Extraction {
public:
    /// The bench must outlive it.
    explicit Extraction(const Bench& bench);

    /// If the heartbeat throws, what has been found so far is kept.
    void run();

    /// The last step moves the target, though it may be in a group.
    bool hasFreedTarget() const { return _hasFreedTarget; }
    const std::vector<Step>& steps() const { return _steps; }

private:
    struct KnownWay {
        Way way;
        std::vector<MoverId> blockers; ///< In rising order. There may be more, until it has been checked.
        std::vector<Affine> offsets = {};
        std::vector<std::pair<MoverId, bool>> checkedAmong = {}; ///< With whether each was opened.
        bool isUseless = false;
    };
    /// Indices of ways, in an order in which they can be taken.
    using Sequence = std::vector<std::size_t>;

    std::size_t costOf(const Sequence& sequence) const;
    std::optional<Sequence> sequenceFor(std::size_t way, const std::map<MoverId, Sequence>& cheapest) const;
    std::optional<Sequence> cheapestSequence() const;
    bool check(KnownWay& known, const Stage& stage);
    /// Takes the cheapest sequence that passes the check, if it beats the present one.
    void adoptCheapest();

    bool canBeCleared(MoverId blocker) const;
    void addDirectWays(MoverId mover);
    void addStep(const Step& step, const Stage& stage);
    void spreadPulls();
    void disassemble();
    bool trySearch(MoverId mover, const Stage& stage, int rounds);
    bool tryToSkipAStep();

    const Bench& _bench;
    MoverId _target;
    std::vector<KnownWay> _ways;
    Sequence _sequence; ///< Of the steps, if they come from one.
    std::vector<Step> _steps;
    std::size_t _cost = std::numeric_limits<std::size_t>::max(); ///< How many movers they move.
    bool _hasFreedTarget = false;
};

} // namespace osgcollide::planning
