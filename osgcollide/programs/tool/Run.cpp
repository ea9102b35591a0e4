#include "osgcollide/programs/tool/EventLog.h"
#include "osgcollide/programs/tool/PlayJob.h"
#include "osgcollide/programs/tool/SharedCommand.h"
#include "osgcollide/report/Progress.h"
#include "osgcollide/report/RunReport.h"

#include <filesystem>

namespace osgcollide::tool {
namespace {

const char* typeOf(const PlayedEvent& event) {
    return event.begins ? "begin" : "end";
}

/// A task is a span of frames.
class RunJob : public PlayJob {
public:
    RunJob(const RunRequest& request, const LoadOptions& loading)
        : PlayJob(request.play, loading, false), _request(request), _frames(playback().frameCount()),
          _span(std::max(100U, _frames / 4096)), _log(request.play.parts) {}

    jobs::Record settings() const override {
        jobs::Record all = PlayJob::settings();
        all.update({{"command", "run"}, {"--any", _request.any}, {"--report", _request.output.report.has_value()}});
        return all;
    }

    std::size_t taskCount() const override { return (_frames + _span - 1) / _span; }

    void reduce(const jobs::Record& result) override {
        _settled = result.is_boolean();
        if (_settled) return;
        warnOnce(result.at("warnings"));
        for (const jobs::Record& event : result.at("events")) _log.add(event);
        for (const jobs::Record& sample : result.at("clearances")) {
            const ObjectId object = playback().objects().at(sample.at(0));
            _report.addClearance(playback().world(), {object, sample.at(1), sample.at(2)});
        }
        _totalSeconds += result.at("totalSeconds").get<double>();
        _worstSeconds = std::max(_worstSeconds, result.at("worstSeconds").get<double>());
    }

    bool anyContact() const { return _settled || !_log.events().empty(); }

    Csv csv() const {
        Csv csv(
            "type,frame,time,a_object,a_part,a_path,b_object,b_part,b_path,point_x,point_y,point_z,normal_x,normal_y,"
            "normal_z,closing_speed,depth");
        for (const PlayedEvent& event : _log.events()) {
            csv << typeOf(event) << event.frame << event.time << event.a << event.b << event.point << event.normal
                << event.closingSpeed << event.depth;
        }
        return csv;
    }

    Json json() const {
        Json json{{"frames", _frames}, {"events", Json::array()}};
        for (const PlayedEvent& event : _log.events()) {
            json["events"].push_back({{"type", typeOf(event)},
                                      {"frame", event.frame},
                                      {"time", event.time},
                                      {"a", event.a.json()},
                                      {"b", event.b.json()},
                                      {"point", toJson(event.point)},
                                      {"normal", toJson(event.normal)},
                                      {"closingSpeed", event.closingSpeed},
                                      {"depth", event.depth},
                                      {"inside", event.inside}});
        }
        if (_request.timings) json["timings"] = {{"totalSeconds", _totalSeconds}, {"worstFrameSeconds", _worstSeconds}};
        return json;
    }

    std::string text() const {
        std::vector<Row> rows{{"frame", "time", "event", "a", "b", "point", "normal", "closing speed"}};
        for (const PlayedEvent& event : _log.events()) {
            Row& row = rows.emplace_back(Row{std::to_string(event.frame), fixed(event.time, 4), typeOf(event),
                                             event.a.label(), event.b.label()});
            if (!event.begins) continue;
            row.insert(row.end(), {fixed(event.point, 3), event.inside ? "(inside)" : fixed(event.normal, 2),
                                   fixed(event.closingSpeed, 2)});
        }
        std::string text = (_log.events().empty() ? "" : table(rows) + '\n') + summary() + '\n';
        if (_request.timings)
            text += "collision took " + fixed(1e3 * _totalSeconds / _frames, 3) + " ms a frame, and " +
                    fixed(1e3 * _worstSeconds, 3) + " ms at worst\n";
        return text;
    }

    /// The pictures are taken afterwards, because the moment of an impact may lie between two frames.
    std::string page() {
        Progress progress("picturing event", _log.events().size());
        for (const PlayedEvent& event : _log.events()) {
            if (!event.begins) continue;
            progress.reach(static_cast<std::size_t>(&event - _log.events().data()));
            if (_report.wantsPictures()) playback().show(event.frame, event.time);
            _report.addImpact(playback().world(), {{{sideOf(event.a), sideOf(event.b)}, event.point, event.normal},
                                                   event.time,
                                                   event.point,
                                                   event.closingSpeed});
        }
        return _report.page("Collisions in " + std::filesystem::path(_request.play.scene).filename().string(),
                            summary() + " at " + brief(_request.play.rate) + " Hz" +
                                (_request.play.continuous ? ", swept between frames." : "."));
    }

private:
    jobs::Record map(Playback& playback, std::size_t task) const override {
        constexpr unsigned kMostSamples = 1000;
        std::vector<PlayedEvent> events;
        jobs::Record clearances = jobs::Record::array();
        double totalSeconds = 0;
        double worstSeconds = 0;
        const unsigned first = static_cast<unsigned>(task) * _span;
        for (unsigned frame = first; frame < std::min(first + _span, _frames); ++frame) {
            playback.play(frame);
            const World& world = playback.world();
            if (_request.any && !world.events().empty()) return true;
            for (const ContactEvent& event : world.events()) events.push_back(PlayedEvent::of(event, frame));
            totalSeconds += world.statistics().totalSeconds;
            worstSeconds = std::max(worstSeconds, world.statistics().totalSeconds);
            if (!_request.output.report || (frame % (1 + _frames / kMostSamples) != 0 && frame + 1 != _frames))
                continue;
            for (const auto& [object, time, distance] : RunReport::clearancesIn(world, playback.timeOf(frame)))
                clearances.push_back({object.index, time, distance});
        }
        return {{"events", events},
                {"clearances", clearances},
                {"totalSeconds", totalSeconds},
                {"worstSeconds", worstSeconds}};
    }

    Subject::Side sideOf(const PlayedEvent::Side& side) const {
        const ObjectId object = playback().objects().at(side.index);
        const std::vector<Part> parts = playback().world().parts(object);
        const auto part =
            std::find_if(parts.begin(), parts.end(), [&](const Part& one) { return one.path() == side.path; });
        return {object, part == parts.end() ? Part() : *part, side.label()};
    }

    std::string summary() const {
        const auto begins = std::count_if(_log.events().begin(), _log.events().end(),
                                          [](const PlayedEvent& event) { return event.begins; });
        return counted(static_cast<std::size_t>(begins), "contact") + " in " + counted(_frames, "frame");
    }

    const RunRequest& _request;
    unsigned _frames;
    unsigned _span;

    bool _settled = false;
    EventLog _log;
    RunReport _report;
    double _totalSeconds = 0;
    double _worstSeconds = 0;
};

} // namespace

Outcome run(const RunRequest& request, jobs::Crew& crew) {
    return carryOut<RunJob>(request, crew);
}

} // namespace osgcollide::tool
