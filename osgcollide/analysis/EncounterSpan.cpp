#include "osgcollide/analysis/EncounterSpan.h"

#include <algorithm>
#include <cmath>

namespace osgcollide::analysis {

std::vector<PlayedEncounter> playSpan(Player& player, unsigned first, unsigned end,
                                      core::FunctionRef<bool(unsigned frame)> visit) {
    if (player.nextBusyFrame(first) >= end) return {};
    const auto follow = [&](unsigned from, unsigned until) {
        player.keepEncounters(EncounterMode::Trails);
        for (unsigned frame = player.nextBusyFrame(from); frame < until; frame = player.nextBusyFrame(frame + 1))
            player.play(frame);
    };
    const bool hasEncounters = player.options().play.nearMiss.has_value();
    const double margin = std::ceil(kConflictSeconds * player.rate());
    if (hasEncounters) {
        player.clearEncounters();
        follow(static_cast<unsigned>(std::max(first - margin, 0.0)), first);
        player.keepEncounters(EncounterMode::Full);
    }
    for (unsigned frame = player.nextBusyFrame(first); frame < end; frame = player.nextBusyFrame(frame + 1)) {
        player.play(frame);
        if (!visit(frame)) break;
    }
    if (!hasEncounters) return {};
    follow(end, static_cast<unsigned>(std::min<double>(end + margin, player.frameCount())));
    std::vector<PlayedEncounter> encounters = player.encounters();
    player.keepEncounters(EncounterMode::Off);
    return encounters;
}

void EncounterList::add(const PlayedEncounter& encounter) {
    constexpr double kSameClearance = 1e-9;
    const auto [known, isNew] = _byPair.try_emplace({encounter.a.index, encounter.b.index}, encounter);
    if (isNew) return;
    PlayedEncounter& least = known->second;
    const auto lesser = [](const std::optional<double>& a, const std::optional<double>& b) {
        return a && (!b || *a < *b) ? a : b;
    };
    const std::pair times(lesser(least.timeToCollision, encounter.timeToCollision),
                          lesser(least.postEncroachmentTime, encounter.postEncroachmentTime));
    if (encounter.clearance < least.clearance * (1 - kSameClearance)) least = encounter;
    std::tie(least.timeToCollision, least.postEncroachmentTime) = times;
}

std::vector<PlayedEncounter> EncounterList::take() && {
    std::vector<PlayedEncounter> all;
    all.reserve(_byPair.size());
    for (auto& [pair, encounter] : _byPair) all.push_back(std::move(encounter));
    std::ranges::stable_sort(all, {}, [](const PlayedEncounter& one) { return std::pair(one.clearance, one.time); });
    return all;
}

} // namespace osgcollide::analysis
