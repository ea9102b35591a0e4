#pragma once

#include "core/support/FunctionRef.h"
#include "osgcollide/analysis/Player.h"

namespace osgcollide::analysis {

/// Plays the frames from `first` to before `end`, except idle ones, and calls `visit` after each. It stops if that
/// returns false.
///
/// If the player has a near-miss distance, it returns the encounters of those frames. For their times, it also plays
/// the frames that are within kConflictSeconds before and after, so the result depends on no other span.
std::vector<PlayedEncounter> playSpan(Player& player, unsigned first, unsigned end,
                                      core::FunctionRef<bool(unsigned frame)> visit);

/// Joins the encounters of spans, which come in their order.
class EncounterList {
public:
    void add(const PlayedEncounter& encounter);
    /// By clearance, then by time.
    std::vector<PlayedEncounter> take() &&;

private:
    std::map<std::pair<std::uint32_t, std::uint32_t>, PlayedEncounter> _byPair;
};

} // namespace osgcollide::analysis
