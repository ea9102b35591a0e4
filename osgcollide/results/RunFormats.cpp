#include "osgcollide/analysis/Player.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/report/RunPage.h"
#include "osgcollide/results/EncounterFormats.h"
#include "osgcollide/results/TrafficPage.h"

#include <osgDB/FileNameUtils>

#include <set>

namespace osgcollide {
namespace {

using namespace report;
using namespace results;

const char* typeOf(const PlayedEvent& event) {
    return event.begins ? "begin" : "end";
}

std::string summaryOf(const RunResult& result) {
    const auto begins = std::count_if(result.events.begin(), result.events.end(),
                                      [](const PlayedEvent& event) { return event.begins; });
    return counted(static_cast<std::size_t>(begins), "contact") + " in " + counted(result.frames, "frame") +
           (result.impacts.empty() ? "" : ", with " + counted(result.impacts.size(), "impact"));
}

std::string impactTable(const RunResult& result) {
    if (result.impacts.empty()) return "";
    std::vector<Row> rows{{"frame", "time", "impact", "a", "b", "point", "normal", "closing speed"}};
    for (const PlayedImpact& impact : result.impacts) {
        rows.push_back({std::to_string(impact.frame), fixed(impact.time, 4), std::to_string(rows.size()),
                        labelOf(impact.a), labelOf(impact.b), fixed(impact.point, 3), fixed(impact.normal, 2),
                        fixed(impact.closingSpeed, 2)});
    }
    return table(rows) + '\n';
}

/// What the report shows: each contact that begins, and each impact that is not the start of one.
std::vector<PlayedEvent> shownIn(const RunResult& result) {
    std::vector<PlayedEvent> shown;
    std::multiset<std::array<std::uint32_t, 3>> begins;
    for (const PlayedEvent& event : result.events) {
        if (!event.begins) continue;
        shown.push_back(event);
        begins.insert({event.frame, event.a.index, event.b.index});
    }
    for (const auto& [frame, time, a, b, point, normal, closingSpeed] : result.impacts) {
        if (!begins.extract({frame, a.index, b.index}))
            shown.push_back({true, frame, time, a, b, point, normal, closingSpeed});
    }
    std::ranges::stable_sort(shown, {}, [](const PlayedEvent& event) { return std::pair(event.frame, event.time); });
    return shown;
}

std::string encounterTable(const RunResult& result) {
    constexpr std::size_t kMostListed = 100;
    if (result.encounters.empty()) return "";
    const std::string rest = result.encounters.size() > kMostListed ? "The rest are in the JSON and the CSV.\n" : "";
    return table(encounterRows(result.encounters, Units(result.units), kMostListed)) + rest + '\n';
}

} // namespace

std::string toText(const RunResult& result) {
    if (result.answerOnly) return answerText(result);
    std::vector<Row> rows{{"frame", "time", "event", "a", "b", "point", "normal", "closing speed"}};
    for (const PlayedEvent& event : result.events) {
        Row& row = rows.emplace_back(
            Row{std::to_string(event.frame), fixed(event.time, 4), typeOf(event), labelOf(event.a), labelOf(event.b)});
        if (!event.begins) continue;
        row.insert(row.end(), {fixed(event.point, 3), event.inside ? "(inside)" : fixed(event.normal, 2),
                               fixed(event.closingSpeed, 2)});
    }
    std::string text = (result.events.empty() ? "" : table(rows) + '\n') + impactTable(result) +
                       encounterTable(result) + summaryOf(result) + '\n';
    if (const std::optional<double>& distance = result.options.play.nearMiss)
        text += encounterSummary(result.encounters, *distance, Units(result.units)) + '\n';
    if (result.timings)
        text += "collision took " + fixed(1e3 * result.timings->totalSeconds / result.frames, 3) + " ms a frame, and " +
                fixed(1e3 * result.timings->worstFrameSeconds, 3) + " ms at worst\n";
    return text;
}

std::string toJson(const RunResult& result) {
    if (result.answerOnly) return answerJson(result);
    Json json{{"frames", result.frames}, {"events", Json::array()}};
    for (const PlayedEvent& event : result.events) {
        json["events"].push_back({{"type", typeOf(event)},
                                  {"frame", event.frame},
                                  {"time", event.time},
                                  {"a", jsonOf(event.a)},
                                  {"b", jsonOf(event.b)},
                                  {"point", jsonOf(event.point)},
                                  {"normal", jsonOf(event.normal)},
                                  {"closingSpeed", event.closingSpeed},
                                  {"depth", event.depth},
                                  {"inside", event.inside}});
    }
    if (result.options.impacts) json["impacts"] = Json::array();
    for (const PlayedImpact& impact : result.impacts) {
        json["impacts"].push_back({{"time", impact.time},
                                   {"frame", impact.frame},
                                   {"a", jsonOf(impact.a)},
                                   {"b", jsonOf(impact.b)},
                                   {"point", jsonOf(impact.point)},
                                   {"normal", jsonOf(impact.normal)},
                                   {"closingSpeed", impact.closingSpeed}});
    }
    if (result.options.play.nearMiss) json["encounters"] = encounterJson(result.encounters);
    if (result.options.play.nearMiss || result.rate != result.options.play.rate) json["rate"] = result.rate;
    if (result.origin) json["origin"] = {{"latitude", result.origin->x()}, {"longitude", result.origin->y()}};
    if (result.timings)
        json["timings"] = {{"totalSeconds", result.timings->totalSeconds},
                           {"worstFrameSeconds", result.timings->worstFrameSeconds}};
    return document(json);
}

std::string toCsv(const RunResult& result) {
    requireRows(result);
    if (result.options.play.nearMiss) return encounterCsv(result.encounters);
    Csv csv("type,frame,time,a_object,a_part,a_path,b_object,b_part,b_path,point_x,point_y,point_z,normal_x,normal_y,"
            "normal_z,closing_speed,depth");
    for (const PlayedEvent& event : result.events) {
        csv << typeOf(event) << event.frame << event.time << event.a << event.b << event.point << event.normal
            << event.closingSpeed << event.depth;
    }
    return csv.text();
}

/// The pictures are taken after the run, because the moment of an impact may lie between two frames.
std::string toHtml(const RunResult& result, const AnalysisMonitor& monitor) {
    requireRows(result);
    analysis::Player player(result.source, result.options, monitor);
    player.choose(result.options.trial);
    player.start(result.threads, false);
    const std::string traffic = trafficSections(result, player, monitor);
    const std::vector<ObjectId> ids = player.objects();

    RunPage page(result.options.clearances && !player.hasVehicles(), Units(result.units));
    for (const auto& [object, time, distance] : result.clearances)
        page.addClearance(player.world().options(ids.at(object)).name, {ids[object], time, distance});
    const std::vector<PlayedEvent> shown = shownIn(result);
    for (std::size_t index = 0; index < shown.size(); ++index) {
        const PlayedEvent& event = shown[index];
        jobs::reportProgress(monitor, {"picturing event", index, shown.size()});
        const bool isPictured = page.wantsPictures();
        if (isPictured) player.show(event.frame, event.time);
        const Subject subject{
            {sideIn(player, event.a, isPictured), sideIn(player, event.b, isPictured)}, event.point, event.normal};
        page.addImpact(
            player.world(),
            {subject, event.time, event.point, event.closingSpeed, {ids[event.a.index], ids[event.b.index]}});
    }
    return page.page("Collisions in " + osgDB::getSimpleFileName(result.source.name),
                     summaryOf(result) + " at " + brief(player.rate()) + " Hz" +
                         (result.options.play.continuous ? ", swept between frames." : "."),
                     traffic);
}

} // namespace osgcollide
