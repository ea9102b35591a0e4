#include "osgcollide/programs/tool/StudyResult.h"

#include "osgcollide/report/Html.h"

#include <osgDB/FileNameUtils>

namespace osgcollide::tool {
namespace {

constexpr std::array<std::pair<const char*, double>, 5> kQuantiles{
    {{"min", 0}, {"p5", 0.05}, {"median", 0.5}, {"p95", 0.95}, {"max", 1}}};

Json spreadOf(const std::vector<double>& sorted) {
    Json spread;
    for (const auto& [name, share] : kQuantiles) {
        if (!sorted.empty()) spread[name] = quantile(sorted, share);
    }
    return spread;
}

std::string percent(double share) {
    return fixed(100 * share, share > 0 && share < 0.001 ? 4 : 2) + '%';
}

} // namespace

StudyResult::StudyResult(const StudyRequest& request, const Playback& playback, const std::vector<Trial>& trials)
    : _request(request), _playback(playback), _trials(trials) {
    std::map<std::pair<std::uint32_t, std::string>, PartHits> parts;
    for (const auto& [collision, clearance] : _trials) {
        if (!collision) {
            if (std::isfinite(clearance)) _clearances.push_back(clearance);
            continue;
        }
        _speeds.push_back(collision->closingSpeed);
        for (const PlayedEvent::Side& side : {collision->a, collision->b})
            ++parts.try_emplace({side.index, side.path}, PartHits{side}).first->second.hits;
    }
    std::sort(_clearances.begin(), _clearances.end());
    std::sort(_speeds.begin(), _speeds.end());
    for (const auto& [key, part] : parts) _parts.push_back(part);
    std::stable_sort(_parts.begin(), _parts.end(),
                     [](const PartHits& a, const PartHits& b) { return a.hits > b.hits; });
}

std::string StudyResult::summary() const {
    const Share share = probability();
    return counted(_speeds.size(), "collision") + " in " + counted(_trials.size(), "trial") + ": " +
           percent(share.value) + ", and from " + percent(share.low) + " to " + percent(share.high) +
           " with 95% confidence";
}

std::vector<Row> StudyResult::spreadRows() const {
    std::vector<Row> rows{{"", "least", "5%", "median", "95%", "most"}};
    for (const auto& [name, sorted] :
         {std::pair("clearance of the misses", &_clearances), std::pair("closing speed of the collisions", &_speeds)}) {
        Row& row = rows.emplace_back(Row{name});
        for (const auto& [key, share] : kQuantiles)
            row.push_back(sorted->empty() ? "-" : fixed(quantile(*sorted, share), 3));
    }
    return rows;
}

std::vector<Row> StudyResult::partRows() const {
    constexpr std::size_t kMostListed = 12;
    std::vector<Row> rows{{"hit first", "trials", "of the collisions"}};
    for (const auto& [part, hits] : _parts) {
        if (rows.size() <= kMostListed)
            rows.push_back({part.label(), std::to_string(hits), percent(Share::of(hits, _speeds.size()).value)});
    }
    return rows;
}

std::vector<std::string> StudyResult::notes() const {
    std::vector<std::string> notes;
    const auto note = [&](const std::string& what, const auto& isIt) {
        notes.push_back(what + " is trial " +
                        std::to_string(std::find_if(_trials.begin(), _trials.end(), isIt) - _trials.begin()) + '.');
    };
    if (!_speeds.empty())
        note("The hardest collision",
             [&](const Trial& trial) { return trial.collision && trial.collision->closingSpeed == _speeds.back(); });
    if (!_clearances.empty())
        note("The closest miss",
             [&](const Trial& trial) { return !trial.collision && trial.clearance == _clearances.front(); });
    notes.emplace_back(
        "To replay one, give run or view the same scene, --vary and --seed, and --trial with its number.");
    for (const ObjectPair& pair : _playback.restingPairs()) {
        if (!_playback.variation().varies(pair.a.index) && !_playback.variation().varies(pair.b.index)) continue;
        notes.push_back(_playback.world().options(pair.a).name + " and " + _playback.world().options(pair.b).name +
                        " touch from the start, so their contacts do not count.");
    }
    return notes;
}

std::string StudyResult::text() const {
    std::string text =
        summary() + "\n\n" + table(spreadRows()) + '\n' + (_parts.empty() ? "" : table(partRows()) + '\n');
    for (const std::string& note : notes()) text += note + '\n';
    return text;
}

Json StudyResult::json() const {
    const Share share = probability();
    Json json{{"trials", _trials.size()},
              {"seed", _request.play.variation.seed},
              {"collisions", _speeds.size()},
              {"probability", share.value},
              {"interval", {{"confidence", 0.95}, {"low", share.low}, {"high", share.high}}},
              {"clearance", spreadOf(_clearances)},
              {"closingSpeed", spreadOf(_speeds)},
              {"parts", Json::array()},
              {"resting", Json::array()},
              {"results", Json::array()}};
    for (const auto& [part, hits] : _parts) json["parts"].emplace_back(part.json())["hits"] = hits;
    for (const ObjectPair& pair : _playback.restingPairs())
        json["resting"].push_back(
            {{"a", _playback.world().options(pair.a).name}, {"b", _playback.world().options(pair.b).name}});

    for (std::size_t number = 0; number < _trials.size(); ++number) {
        const auto& [collision, clearance] = _trials[number];
        Json& entry = json["results"].emplace_back(
            Json{{"trial", number}, {"values", Json::object()}, {"clearance", clearance}, {"collision", Json()}});
        const std::vector<double> values = _playback.variation().valuesOf(number);
        for (std::size_t index = 0; index < values.size(); ++index)
            entry["values"][_playback.variation().ranges()[index].name] = values[index];
        if (collision) {
            entry["collision"] = {{"frame", collision->frame},         {"time", collision->time},
                                  {"a", collision->a.json()},          {"b", collision->b.json()},
                                  {"point", toJson(collision->point)}, {"closingSpeed", collision->closingSpeed}};
        }
    }
    return json;
}

Csv StudyResult::csv() const {
    std::vector<std::string> varied;
    for (const Variation::Range& range : _playback.variation().ranges()) varied.push_back(range.name);
    Csv csv("trial,collided,clearance,time,closing_speed,a_object,a_part,a_path,b_object,b_part,b_path", varied);
    for (std::size_t number = 0; number < _trials.size(); ++number) {
        const auto& [collision, clearance] = _trials[number];
        csv << static_cast<double>(number) << (collision ? 1 : 0);
        std::isfinite(clearance) ? csv << clearance : csv.skip(1);
        collision ? csv << collision->time << collision->closingSpeed << collision->a << collision->b : csv.skip(8);
        for (const double value : _playback.variation().valuesOf(number)) csv << value;
    }
    return csv;
}

std::string StudyResult::plotAgainst(std::size_t range) const {
    const auto& [name, object, quantity, low, high] = _playback.variation().ranges()[range];
    if (low == high) return "";
    struct Bin {
        std::size_t hits = 0;
        std::size_t trials = 0;
    };
    std::vector<Bin> bins(std::clamp<std::size_t>(_trials.size() / 50, 2, 20));
    const double width = (high - low) / static_cast<double>(bins.size());
    for (std::size_t number = 0; number < _trials.size(); ++number) {
        Bin& bin = bins[std::min(
            static_cast<std::size_t>((_playback.variation().valuesOf(number)[range] - low) / width), bins.size() - 1)];
        bin.hits += _trials[number].collision ? 1 : 0;
        ++bin.trials;
    }
    std::vector<Series> lines{{"probability of collision"}, {"upper end of the 95% interval"}, {"lower end"}};
    for (std::size_t index = 0; index < bins.size(); ++index) {
        if (bins[index].trials == 0) continue;
        const Share share = Share::of(bins[index].hits, bins[index].trials);
        const std::array heights{share.value, share.high, share.low};
        for (std::size_t line = 0; line < lines.size(); ++line)
            lines[line].points.emplace_back(low + (static_cast<double>(index) + 0.5) * width, 100 * heights[line]);
    }
    return "<h2>Collisions by " + escaped(name) + "</h2>\n" + htmlPlot(lines, {}, name, "probability (%)");
}

std::string StudyResult::page() const {
    std::string body = "<p>" + escaped(summary()) + ".</p>\n<p>Seed " + std::to_string(_request.play.variation.seed);
    for (const Variation::Range& range : _playback.variation().ranges())
        body += "; " + escaped(range.name) + " from " + brief(range.low) + " to " + brief(range.high);
    body += ".</p>\n" + htmlTable(spreadRows()) + "<p>";
    for (const std::string& note : notes()) body += escaped(note) + ' ';
    body += "</p>\n";
    if (!_parts.empty()) body += "<h2>Parts hit most often</h2>\n" + htmlTable(partRows());
    if (!_clearances.empty())
        body += "<h2>Clearance</h2>\n" + htmlPlot({histogram("misses", _clearances)}, {}, "least clearance", "trials");
    if (!_speeds.empty())
        body +=
            "<h2>Closing speed</h2>\n" + htmlPlot({histogram("collisions", _speeds)}, {}, "closing speed", "trials");
    for (std::size_t range = 0; range < _playback.variation().ranges().size(); ++range) body += plotAgainst(range);
    return htmlPage("Study of " + osgDB::getSimpleFileName(_request.play.scene), body);
}

} // namespace osgcollide::tool
