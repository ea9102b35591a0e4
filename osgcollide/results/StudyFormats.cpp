#include "osgcollide/analysis/StudySamples.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/report/Statistics.h"
#include "osgcollide/results/EncounterFormats.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

using namespace report;
using namespace results;
using Spread = StudyResult::Spread;

constexpr std::array<std::pair<const char*, double Spread::*>, 5> kQuantiles{{{"min", &Spread::min},
                                                                              {"p5", &Spread::p5},
                                                                              {"median", &Spread::median},
                                                                              {"p95", &Spread::p95},
                                                                              {"max", &Spread::max}}};

Json spreadJson(const std::optional<Spread>& spread) {
    if (!spread) return {};
    Json json;
    for (const auto& [name, member] : kQuantiles) json[name] = (*spread).*member;
    return json;
}

Row spreadRow(const std::string& title, const std::optional<Spread>& spread) {
    Row row{title};
    for (const auto& [name, member] : kQuantiles) row.push_back(spread ? fixed((*spread).*member, 3) : "-");
    return row;
}

std::string percent(double share) {
    return fixed(100 * share, share > 0 && share < 0.001 ? 4 : 2) + '%';
}

std::string summaryOf(const StudyResult& result) {
    const auto& [value, low, high] = result.probability;
    return counted(result.collisions, "collision") + " in " + counted(result.trials.size(), "trial") + ": " +
           percent(value) + ", and from " + percent(low) + " to " + percent(high) + " with 95% confidence";
}

using EncounterTime = std::optional<double> PlayedEncounter::*;

std::optional<double> leastOf(const StudyTrial& trial, EncounterTime time) {
    std::optional<double> least;
    for (const PlayedEncounter& encounter : trial.encounters) {
        if (encounter.*time && (!least || encounter.*time < least)) least = encounter.*time;
    }
    return least;
}

/// The least of each trial that has no collision, in rising order.
std::vector<double> timesOfMisses(const StudyResult& result, EncounterTime time) {
    std::vector<double> times;
    for (const StudyTrial& trial : result.trials) {
        if (const std::optional<double> least = leastOf(trial, time); least && !trial.collision)
            times.push_back(*least);
    }
    std::sort(times.begin(), times.end());
    return times;
}

std::size_t nearMissesIn(const StudyResult& result) {
    return static_cast<std::size_t>(std::ranges::count_if(
        result.trials, [](const StudyTrial& trial) { return !trial.collision && !trial.encounters.empty(); }));
}

std::vector<Row> spreadRows(const StudyResult& result) {
    const Units units(result.units);
    std::vector<Row> rows{{"", "least", "5%", "median", "95%", "most"},
                          spreadRow(units.ofLength("clearance of the misses"), result.clearance),
                          spreadRow(units.ofSpeed("closing speed of the collisions"), result.closingSpeed)};
    if (!result.options.play.nearMiss) return rows;
    rows.push_back(spreadRow("time to collision of the near misses (s)",
                             spreadOf(timesOfMisses(result, &PlayedEncounter::timeToCollision))));
    rows.push_back(spreadRow("post-encroachment time of the near misses (s)",
                             spreadOf(timesOfMisses(result, &PlayedEncounter::postEncroachmentTime))));
    return rows;
}

std::vector<Row> worstRows(const StudyResult& result) {
    const Units units(result.units);
    std::vector<Row> rows{{"worst trials", units.ofSpeed("closing speed"), units.ofLength("clearance")}};
    if (!result.replayCommand.empty()) rows[0].emplace_back("replay with");
    for (const std::uint64_t number : result.worst) {
        const StudyTrial& trial = result.trials.at(number);
        rows.push_back({std::to_string(number), trial.collision ? fixed(trial.collision->closingSpeed, 3) : "-",
                        fixed(trial.clearance, 3)});
        if (!result.replayCommand.empty()) rows.back().push_back(result.replayCommand + std::to_string(number));
    }
    return rows;
}

std::vector<Row> partRows(const StudyResult& result) {
    constexpr std::size_t kMostListed = 12;
    std::vector<Row> rows{{"hit first", "trials", "of the collisions"}};
    for (const auto& [part, hits] : result.parts) {
        if (rows.size() <= kMostListed)
            rows.push_back(
                {labelOf(part), std::to_string(hits), percent(probabilityOf(hits, result.collisions).value)});
    }
    return rows;
}

/// The hardest collision and the closest miss, how to replay them, and which contacts were not counted.
std::vector<std::string> notesOn(const StudyResult& result) {
    std::vector<std::string> notes;
    const auto note = [&](const std::string& what, const auto& isIt) {
        const auto trial = std::find_if(result.trials.begin(), result.trials.end(), isIt);
        notes.push_back(what + " is trial " + std::to_string(trial - result.trials.begin()) + '.');
    };
    if (result.closingSpeed)
        note("The hardest collision", [most = result.closingSpeed->max](const StudyTrial& trial) {
            return trial.collision && trial.collision->closingSpeed == most;
        });
    if (result.clearance)
        note("The closest miss", [least = result.clearance->min](const StudyTrial& trial) {
            return !trial.collision && trial.clearance == least;
        });
    if (const std::optional<double>& distance = result.options.play.nearMiss)
        notes.push_back("In " + counted(nearMissesIn(result), "trial") +
                        " without a collision, a varied object comes within " +
                        Units(result.units).afterLength(brief(*distance)) + " of another.");
    notes.push_back(result.replayAdvice);
    for (const auto& [a, b, varied] : result.resting) {
        if (varied) notes.push_back(a + " and " + b + " touch from the start, so only their impacts count.");
    }
    return notes;
}

/// The probability of a collision against the value that was drawn from one range.
std::string plotAgainst(const StudyResult& result, std::size_t rangeIndex) {
    const VariedRange& range = result.options.play.ranges[rangeIndex];
    if (range.low == range.high || range.each) return "";
    // A normal distribution's far tails have no trials.
    const double low = range.normal ? std::max(range.low, range.normal->mean - 3 * range.normal->deviation) : range.low;
    const double high =
        range.normal ? std::min(range.high, range.normal->mean + 3 * range.normal->deviation) : range.high;
    if (!(high > low)) return "";
    struct Bin {
        std::size_t hits = 0;
        std::size_t trials = 0;
    };
    std::vector<Bin> bins(std::clamp<std::size_t>(result.trials.size() / 50, 2, 20));
    const double width = (high - low) / static_cast<double>(bins.size());
    for (const StudyTrial& trial : result.trials) {
        Bin& bin = bins[std::min(static_cast<std::size_t>(std::max(trial.values.at(rangeIndex) - low, 0.0) / width),
                                 bins.size() - 1)];
        bin.hits += trial.collision ? 1 : 0;
        ++bin.trials;
    }
    std::vector<Series> lines{{"probability of collision"}, {"upper end of the 95% interval"}, {"lower end"}};
    for (std::size_t index = 0; index < bins.size(); ++index) {
        if (bins[index].trials == 0) continue;
        const StudyResult::Probability share = probabilityOf(bins[index].hits, bins[index].trials);
        const std::array heights{share.value, share.high, share.low};
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line].points.emplace_back(low + (static_cast<double>(index) + 0.5) * width, 100 * heights[line]);
    }
    return "<h2>Collisions by " + escaped(range.name()) + "</h2>\n" +
           htmlPlot(lines, {}, range.name(), "probability (%)");
}

std::vector<std::string> rangeNames(const StudyResult& result) {
    std::vector<std::string> names;
    names.reserve(result.options.play.ranges.size());
    for (const VariedRange& range : result.options.play.ranges) names.push_back(range.name());
    return names;
}

} // namespace

std::string toText(const StudyResult& result) {
    if (result.answerOnly) return answerText(result);
    std::string text = summaryOf(result) + "\n\n" + table(spreadRows(result)) + '\n' +
                       (result.parts.empty() ? "" : table(partRows(result)) + '\n') +
                       (result.worst.empty() ? "" : table(worstRows(result)) + '\n');
    for (const std::string& note : notesOn(result)) text += note + '\n';
    return text;
}

std::string toJson(const StudyResult& result) {
    if (result.answerOnly) return answerJson(result);
    Json json{{"trials", result.trials.size()},
              {"seed", result.options.play.seed},
              {"collisions", result.collisions},
              {"probability", result.probability.value},
              {"interval", {{"confidence", 0.95}, {"low", result.probability.low}, {"high", result.probability.high}}},
              {"clearance", spreadJson(result.clearance)},
              {"closingSpeed", spreadJson(result.closingSpeed)},
              {"parts", Json::array()},
              {"resting", Json::array()},
              {"worst", Json::array()}};
    if (result.options.play.nearMiss) {
        json["nearMisses"] = nearMissesIn(result);
        json["timeToCollision"] = spreadJson(spreadOf(timesOfMisses(result, &PlayedEncounter::timeToCollision)));
        json["postEncroachmentTime"] =
            spreadJson(spreadOf(timesOfMisses(result, &PlayedEncounter::postEncroachmentTime)));
    }
    json["results"] = Json::array();
    for (const std::uint64_t number : result.worst) {
        Json& entry = json["worst"].emplace_back(Json{{"trial", number}});
        if (!result.replayCommand.empty()) entry["command"] = result.replayCommand + std::to_string(number);
    }
    for (const auto& [part, hits] : result.parts) json["parts"].emplace_back(jsonOf(part))["hits"] = hits;
    for (const auto& [a, b, varied] : result.resting) json["resting"].push_back({{"a", a}, {"b", b}});

    const std::vector<std::string> names = rangeNames(result);
    for (std::size_t number = 0; number < result.trials.size(); ++number) {
        const StudyTrial& trial = result.trials[number];
        Json& entry = json["results"].emplace_back(
            Json{{"trial", number}, {"values", Json::object()}, {"clearance", trial.clearance}, {"collision", Json()}});
        for (std::size_t index = 0; index < names.size(); ++index)
            entry["values"][names[index]] = trial.values.at(index);
        if (result.options.play.nearMiss) entry["encounters"] = encounterJson(trial.encounters);
        if (const std::optional<PlayedEvent>& collision = trial.collision) {
            entry["collision"] = {{"frame", collision->frame},         {"time", collision->time},
                                  {"a", jsonOf(collision->a)},         {"b", jsonOf(collision->b)},
                                  {"point", jsonOf(collision->point)}, {"closingSpeed", collision->closingSpeed}};
        }
    }
    return document(json);
}

std::string toCsv(const StudyResult& result) {
    requireRows(result);
    const bool hasEncounters = result.options.play.nearMiss.has_value();
    Csv csv(std::string("trial,collided,clearance,time,closing_speed,a_object,a_part,a_path,b_object,b_part,b_path") +
                (hasEncounters ? ",encounters,time_to_collision,post_encroachment_time" : ""),
            rangeNames(result));
    for (std::size_t number = 0; number < result.trials.size(); ++number) {
        const StudyTrial& trial = result.trials[number];
        const std::optional<PlayedEvent>& collision = trial.collision;
        csv << static_cast<double>(number) << (collision ? 1 : 0);
        std::isfinite(trial.clearance) ? csv << trial.clearance : csv.skip(1);
        collision ? csv << collision->time << collision->closingSpeed << collision->a << collision->b : csv.skip(8);
        if (hasEncounters) {
            csv << static_cast<double>(trial.encounters.size());
            for (const EncounterTime time :
                 {&PlayedEncounter::timeToCollision, &PlayedEncounter::postEncroachmentTime}) {
                const std::optional<double> least = leastOf(trial, time);
                least ? csv << *least : csv.skip(1);
            }
        }
        for (const double value : trial.values) std::isnan(value) ? csv.skip(1) : csv << value;
    }
    return csv.text();
}

/// A study's page has no pictures, so there is no progress to report.
std::string toHtml(const StudyResult& result, const AnalysisMonitor& /*monitor*/) {
    requireRows(result);
    const PlayOptions& play = result.options.play;
    std::string body = "<p>" + escaped(summaryOf(result)) + ".</p>\n<p>Seed " + std::to_string(play.seed);
    for (const VariedRange& range : play.ranges)
        body += "; " + escaped(range.name()) +
                (range.normal ? " normal about " + brief(range.normal->mean) + " with a deviation of " +
                                    brief(range.normal->deviation) + ','
                              : "") +
                " from " + brief(range.low) + " to " + brief(range.high);
    body += ".</p>\n" + htmlTable(spreadRows(result)) + "<p>";
    for (const std::string& note : notesOn(result)) body += escaped(note) + ' ';
    body += "</p>\n";
    if (!result.worst.empty()) body += "<h2>Worst trials</h2>\n" + htmlTable(worstRows(result));
    if (!result.parts.empty()) body += "<h2>Parts hit most often</h2>\n" + htmlTable(partRows(result));

    const Units units(result.units);
    const auto [clearances, speeds] = analysis::StudySamples(result.trials);
    if (!clearances.empty())
        body += "<h2>Clearance</h2>\n" +
                htmlPlot({histogram("misses", clearances)}, {}, units.ofLength("least clearance"), "trials");
    if (!speeds.empty())
        body += "<h2>Closing speed</h2>\n" +
                htmlPlot({histogram("collisions", speeds)}, {}, units.ofSpeed("closing speed"), "trials");
    if (const std::vector<double> times = timesOfMisses(result, &PlayedEncounter::timeToCollision); !times.empty())
        body += "<h2>Time to collision</h2>\n" +
                htmlPlot({histogram("near misses", times)}, {}, "least time to collision (s)", "trials");
    for (std::size_t range = 0; range < play.ranges.size(); ++range) body += plotAgainst(result, range);
    return htmlPage("Study of " + osgDB::getSimpleFileName(result.source.name), body);
}

} // namespace osgcollide
