#include "osgcollide/analysis/StudySamples.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/report/Statistics.h"
#include "osgcollide/results/Formats.h"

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

std::vector<Row> spreadRows(const StudyResult& result) {
    return {{"", "least", "5%", "median", "95%", "most"},
            spreadRow("clearance of the misses", result.clearance),
            spreadRow("closing speed of the collisions", result.closingSpeed)};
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
    notes.push_back(result.replayAdvice);
    for (const auto& [a, b, varied] : result.resting) {
        if (varied) notes.push_back(a + " and " + b + " touch from the start, so only their impacts count.");
    }
    return notes;
}

/// The probability of a collision against the value that was drawn from one range.
std::string plotAgainst(const StudyResult& result, std::size_t rangeIndex) {
    const VariedRange& range = result.options.play.ranges[rangeIndex];
    if (range.low == range.high) return "";
    struct Bin {
        std::size_t hits = 0;
        std::size_t trials = 0;
    };
    std::vector<Bin> bins(std::clamp<std::size_t>(result.trials.size() / 50, 2, 20));
    const double width = (range.high - range.low) / static_cast<double>(bins.size());
    for (const StudyTrial& trial : result.trials) {
        Bin& bin = bins[std::min(static_cast<std::size_t>((trial.values.at(rangeIndex) - range.low) / width),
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
            lines[line].points.emplace_back(range.low + (static_cast<double>(index) + 0.5) * width,
                                            100 * heights[line]);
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
                       (result.parts.empty() ? "" : table(partRows(result)) + '\n');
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
              {"results", Json::array()}};
    for (const auto& [part, hits] : result.parts) json["parts"].emplace_back(jsonOf(part))["hits"] = hits;
    for (const auto& [a, b, varied] : result.resting) json["resting"].push_back({{"a", a}, {"b", b}});

    const std::vector<std::string> names = rangeNames(result);
    for (std::size_t number = 0; number < result.trials.size(); ++number) {
        const StudyTrial& trial = result.trials[number];
        Json& entry = json["results"].emplace_back(
            Json{{"trial", number}, {"values", Json::object()}, {"clearance", trial.clearance}, {"collision", Json()}});
        for (std::size_t index = 0; index < names.size(); ++index)
            entry["values"][names[index]] = trial.values.at(index);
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
    Csv csv("trial,collided,clearance,time,closing_speed,a_object,a_part,a_path,b_object,b_part,b_path",
            rangeNames(result));
    for (std::size_t number = 0; number < result.trials.size(); ++number) {
        const StudyTrial& trial = result.trials[number];
        const std::optional<PlayedEvent>& collision = trial.collision;
        csv << static_cast<double>(number) << (collision ? 1 : 0);
        std::isfinite(trial.clearance) ? csv << trial.clearance : csv.skip(1);
        collision ? csv << collision->time << collision->closingSpeed << collision->a << collision->b : csv.skip(8);
        for (const double value : trial.values) csv << value;
    }
    return csv.text();
}

/// A study's page has no pictures, so there is no progress to report.
std::string toHtml(const StudyResult& result, const AnalysisMonitor& /*monitor*/) {
    requireRows(result);
    const PlayOptions& play = result.options.play;
    std::string body = "<p>" + escaped(summaryOf(result)) + ".</p>\n<p>Seed " + std::to_string(play.seed);
    for (const VariedRange& range : play.ranges)
        body += "; " + escaped(range.name()) + " from " + brief(range.low) + " to " + brief(range.high);
    body += ".</p>\n" + htmlTable(spreadRows(result)) + "<p>";
    for (const std::string& note : notesOn(result)) body += escaped(note) + ' ';
    body += "</p>\n";
    if (!result.parts.empty()) body += "<h2>Parts hit most often</h2>\n" + htmlTable(partRows(result));

    const auto [clearances, speeds] = analysis::StudySamples(result.trials);
    if (!clearances.empty())
        body += "<h2>Clearance</h2>\n" + htmlPlot({histogram("misses", clearances)}, {}, "least clearance", "trials");
    if (!speeds.empty())
        body += "<h2>Closing speed</h2>\n" + htmlPlot({histogram("collisions", speeds)}, {}, "closing speed", "trials");
    for (std::size_t range = 0; range < play.ranges.size(); ++range) body += plotAgainst(result, range);
    return htmlPage("Study of " + osgDB::getSimpleFileName(result.source.name), body);
}

} // namespace osgcollide
