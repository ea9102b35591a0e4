#include "osgcollide/tool/Format.h"
#include "osgcollide/tool/Playback.h"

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

std::string asJson(const RunLog& log, bool timings) {
    const auto sideOf = [](const EventSide& side) { return Json{{"object", side.name}, {"part", side.part.name()}, {"path", side.part.path()}}; };
    Json json{{"frames", log.frames}, {"events", Json::array()}};
    for (const auto& [frame, event] : log.events) {
        json["events"].push_back({{"type", typeOf(event)}, {"frame", frame}, {"time", event.time}, {"a", sideOf(event.a)}, {"b", sideOf(event.b)},
                                  {"point", toJson(event.point)}, {"normal", toJson(event.normal)}, {"closingSpeed", event.closingSpeed},
                                  {"depth", event.depth}, {"inside", event.inside}});
    }
    if (timings) json["timings"] = {{"totalSeconds", log.totalSeconds}, {"worstFrameSeconds", log.worstSeconds}};
    return document(json);
}

std::string asText(const RunLog& log, bool timings) {
    const auto sideOf = [](const EventSide& side) { return side.part.path().empty() ? side.name : side.name + ": " + side.part.path(); };
    std::vector<Row> rows{{"frame", "time", "event", "a", "b", "point", "normal", "closing speed"}};
    std::size_t contacts = 0;
    for (const auto& [frame, event] : log.events) {
        Row& row = rows.emplace_back(Row{std::to_string(frame), fixed(event.time, 4), typeOf(event), sideOf(event.a), sideOf(event.b)});
        if (event.type != ContactEvent::Type::Begin) continue;
        ++contacts;
        row.insert(row.end(), {fixed(event.point, 3), event.inside ? "(inside)" : fixed(event.normal, 2), fixed(event.closingSpeed, 2)});
    }
    std::string text = (log.events.empty() ? "" : table(rows) + '\n') + counted(contacts, "contact") + " in " + counted(log.frames, "frame") + '\n';
    if (timings) text += "collision took " + fixed(1e3 * log.totalSeconds / log.frames, 3) + " ms a frame, and " + fixed(1e3 * log.worstSeconds, 3) + " ms at worst\n";
    return text;
}

} // namespace

Outcome run(const RunRequest& request) {
    Playback playback(request);
    RunLog log;
    log.frames = playback.frameCount();
    for (unsigned frame = 0; frame < log.frames; ++frame) {
        playback.play(frame);
        for (const ContactEvent& event : playback.world().events()) log.events.push_back({frame, event});
        log.totalSeconds += playback.world().statistics().totalSeconds;
        log.worstSeconds = std::max(log.worstSeconds, playback.world().statistics().totalSeconds);
    }
    return {request.json ? asJson(log, request.timings) : asText(log, request.timings), !log.events.empty()};
}

} // namespace osgcollide::tool
