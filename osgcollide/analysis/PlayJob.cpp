#include "osgcollide/analysis/PlayJob.h"

#include "osgcollide/analysis/Loading.h"

namespace osgcollide::analysis {
namespace {

/// Release 1.0 stored each range as the user had typed it.
jobs::Record normalisedRanges(const jobs::Record& stored) try {
    std::vector<std::string> texts;
    for (const jobs::Record& text : stored) texts.push_back(textOf(VariedRange::parse(text.get<std::string>())));
    return texts;
} catch (const Error&) {
    return stored;
}

} // namespace

jobs::Settings playSettings(const Player& player, const LoadOptions& loading, const std::optional<std::uint64_t>& trial,
                            const JobOptions& job) {
    const RunOptions& options = player.options();
    const auto orNull = [](const auto& value) { return value ? jobs::Record(*value) : jobs::Record(); };
    const auto name = [&](const char* option) { return nameIn(job.monitor, option); };
    std::vector<std::string> ranges(options.play.ranges.size());
    std::transform(options.play.ranges.begin(), options.play.ranges.end(), ranges.begin(), textOf);
    const jobs::Settings own{
        {"--any", {name("answerOnly"), job.answerOnly}},
        {"--rate", {name("rate"), player.rate()}},
        {"--near-miss", {name("nearMiss"), orNull(options.play.nearMiss)}},
        {"--map", {name("mapping"), loading.mapping.empty() ? jobs::Record() : jobs::Record(loading.mapping)}},
        {"--duration", {name("duration"), orNull(options.play.duration)}},
        {"--continuous", {name("continuous"), options.play.continuous}},
        {"--parts", {name("partEvents"), options.partEvents}},
        {"--vary", {name("ranges"), ranges, normalisedRanges}},
        {"--seed", {name("seed"), options.play.seed}},
        {"--trial", {name("trial"), orNull(trial)}}};
    return withLoading(own, loading, job.monitor);
}

} // namespace osgcollide::analysis
