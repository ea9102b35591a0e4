#include "osgcollide/report/RunReport.h"
#include "osgcollide/tool/Outputs.h"
#include "osgcollide/tool/Playback.h"
#include "osgcollide/tool/Progress.h"

#include <filesystem>

namespace osgcollide::tool {
namespace {

struct RunLog {
    unsigned frames = 0;
    std::vector<FrameEvent> events;
    double totalSeconds = 0;
    double worstSeconds = 0;
};

const char* typeOf(const ContactEvent& event) {
    return event.type == ContactEvent::Type::Begin ? "begin" : "end";
}

std::string summaryOf(const RunLog& log) {
    const auto begins = std::count_if(log.events.begin(), log.events.end(), [](const FrameEvent& entry) {
        return entry.event.type == ContactEvent::Type::Begin;
    });
    return counted(static_cast<std::size_t>(begins), "contact") + " in " + counted(log.frames, "frame");
}

Csv asCsv(const RunLog& log) {
    Csv csv("type,frame,time,a_object,a_part,a_path,b_object,b_part,b_path,point_x,point_y,point_z,normal_x,normal_y,"
            "normal_z,closing_speed,depth");
    for (const auto& [frame, event] : log.events) {
        csv << typeOf(event) << frame << event.time << event.a << event.b << event.point << event.normal
            << event.closingSpeed << event.depth;
    }
    return csv;
}

Json asJson(const RunLog& log, bool timings) {
    const auto sideOf = [](const EventSide& side) { return partJson(side.name, side.part.name(), side.part.path()); };
    Json json{{"frames", log.frames}, {"events", Json::array()}};
    for (const auto& [frame, event] : log.events) {
        json["events"].push_back({{"type", typeOf(event)},
                                  {"frame", frame},
                                  {"time", event.time},
                                  {"a", sideOf(event.a)},
                                  {"b", sideOf(event.b)},
                                  {"point", toJson(event.point)},
                                  {"normal", toJson(event.normal)},
                                  {"closingSpeed", event.closingSpeed},
                                  {"depth", event.depth},
                                  {"inside", event.inside}});
    }
    if (timings) json["timings"] = {{"totalSeconds", log.totalSeconds}, {"worstFrameSeconds", log.worstSeconds}};
    return json;
}

std::string asText(const RunLog& log, bool timings) {
    std::vector<Row> rows{{"frame", "time", "event", "a", "b", "point", "normal", "closing speed"}};
    for (const auto& [frame, event] : log.events) {
        Row& row = rows.emplace_back(
            Row{std::to_string(frame), fixed(event.time, 4), typeOf(event), labelOf(event.a), labelOf(event.b)});
        if (event.type != ContactEvent::Type::Begin) continue;
        row.insert(row.end(), {fixed(event.point, 3), event.inside ? "(inside)" : fixed(event.normal, 2),
                               fixed(event.closingSpeed, 2)});
    }
    std::string text = (log.events.empty() ? "" : table(rows) + '\n') + summaryOf(log) + '\n';
    if (timings)
        text += "collision took " + fixed(1e3 * log.totalSeconds / log.frames, 3) + " ms a frame, and " +
                fixed(1e3 * log.worstSeconds, 3) + " ms at worst\n";
    return text;
}

RunLog play(Playback& playback, RunReport* report) {
    constexpr unsigned kMostSamples = 1000;
    RunLog log;
    log.frames = playback.frameCount();
    Progress progress("frame", log.frames);
    for (unsigned frame = 0; frame < log.frames; ++frame) {
        progress.reach(frame);
        playback.playTo(playback.timeOf(frame));
        const World& world = playback.world();
        for (const ContactEvent& event : world.events()) log.events.push_back({frame, event});
        log.totalSeconds += world.statistics().totalSeconds;
        log.worstSeconds = std::max(log.worstSeconds, world.statistics().totalSeconds);
        if (report && (frame % (1 + log.frames / kMostSamples) == 0 || frame + 1 == log.frames))
            report->sampleClearances(world, playback.timeOf(frame));
    }
    return log;
}

/// The pictures are taken afterwards, because the moment of an impact may lie between two frames.
void pictureImpacts(Playback& playback, const RunLog& log, RunReport& report) {
    Progress progress("picturing event", log.events.size());
    for (std::size_t index = 0; index < log.events.size(); ++index) {
        const ContactEvent& event = log.events[index].event;
        if (event.type != ContactEvent::Type::Begin) continue;
        progress.reach(index);
        if (report.wantsPictures()) playback.playTo(event.time);
        report.addImpact(playback.world(), event, event.point);
    }
}

} // namespace

Outcome run(const RunRequest& request) {
    const Outputs outputs(request.output, {request.scene});
    Playback playback(request);
    RunReport report;
    const RunLog log = play(playback, outputs.wantsPage() ? &report : nullptr);

    const auto page = [&] {
        pictureImpacts(playback, log, report);
        return report.page("Collisions in " + std::filesystem::path(request.scene).filename().string(),
                           summaryOf(log) + " at " + brief(request.rate) + " Hz" +
                               (request.continuous ? ", swept between frames." : "."));
    };
    return {outputs.deliver({[&] { return asText(log, request.timings); }, [&] { return asJson(log, request.timings); },
                             [&] { return asCsv(log); }, page}),
            !log.events.empty()};
}

} // namespace osgcollide::tool
