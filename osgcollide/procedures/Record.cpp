#include "osgcollide/procedures/Record.h"

#include "osgcollide/OutputFile.h"
#include "osgcollide/files/JsonFile.h"
#include "osgcollide/files/PartFinder.h"
#include "osgcollide/procedures/Replay.h"

#include "nodevisitors/Convert.h"

namespace osgcollide::procedures {
namespace {

constexpr int kRecordVersion = 2;
/// By Deed::Kind.
constexpr std::array kDeedWords{"start", "tool", "take", "drag", "let go", "undo", "finish", "wait"};

Deed takingOf(const Replay& replay, const std::string& name, const osg::Vec3d& grip) {
    const Breakdown& parts = replay.product().breakdown();
    Deed deed{.kind = Deed::Kind::Take, .point = grip};
    try {
        deed.part = parts.find(name);
    } catch (const Error& error) {
        throw Error(std::string("this is a record of another model: ") + error.what());
    }
    const std::vector<ComponentId> held = replay.product().partsOf(deed.part, true);
    const Box bounds = replay.boundsOf(held);
    if (held.empty() || bounds.exteriorDistance(graph::toCore(grip)) > bounds.sizes().norm())
        throw Error("this is a record of another model: '" + name + "' is not where it was taken hold of");
    deed.part = held.front();
    return deed;
}

Deed deedIn(const nlohmann::json& entry, const Replay& replay) {
    const auto* const word = std::ranges::find(kDeedWords, entry.at("do").get<std::string>());
    if (word == kDeedWords.end()) throw Error("the action " + entry["do"].dump() + " is unknown");
    Deed deed{static_cast<Deed::Kind>(word - kDeedWords.begin())};
    if (deed.kind == Deed::Kind::Take) deed = takingOf(replay, entry.at("part"), vectorIn(entry.at("grip")));
    deed.time = entry.at("time");
    deed.guided = entry.value("guided", false);
    if (deed.kind == Deed::Kind::Drag) {
        deed.point = vectorIn(entry.at("ray"));
        deed.direction = vectorIn(entry.at("ray"), 3);
    }
    if (deed.kind != Deed::Kind::Tool || entry.at("tool").is_null()) return deed;
    const std::vector<HandTool>& tools = replay.procedure().tools;
    const auto tool = std::ranges::find(tools, entry["tool"].get<std::string>(), &HandTool::name);
    if (tool == tools.end())
        throw Error("this is a record of another procedure: it has no tool " + entry["tool"].dump());
    deed.tool = static_cast<std::size_t>(tool - tools.begin());
    return deed;
}

/// Version 1 has no times and no tools. It puts the name of the model's file before each path.
void addOldStep(const nlohmann::json& step, const Replay& replay, std::vector<Deed>& deeds) {
    if (step.at("moves").empty()) return deeds.push_back({Deed::Kind::Undo});
    std::string name = step.at("part");
    const Breakdown& parts = replay.product().breakdown();
    if (parts.components().back().object == parts[0].object) name.erase(0, name.find('/') + 1);
    const osg::Vec3d grip = vectorIn(step.at("grip"));
    deeds.push_back(takingOf(replay, name, grip));
    for (const nlohmann::json& move : step["moves"]) {
        const osg::Quat turn(osg::Vec4d(vectorIn(move, 3), move.at(6).get<double>()));
        deeds.push_back({.kind = Deed::Kind::Drag, .point = turn * grip + vectorIn(move)});
    }
    deeds.push_back({Deed::Kind::LetGo});
}

} // namespace

std::vector<Deed> readRecord(const std::string& file, const Procedure& procedure, bool toAddTo) {
    const JsonFile json(file);
    const Replay replay(procedure);
    bool isOld = false;
    json.at("\"version\"", 0, [&] {
        if (!json.root().is_object() || !json.root().contains("version"))
            throw Error("it is no record of a trainee's work");
        const nlohmann::json& version = json.root()["version"];
        isOld = version == 1;
        if (isOld && toAddTo) throw Error("a record of the example trainer cannot be added to; name another file");
        if (!isOld && version != kRecordVersion) throw Error("format version " + version.dump() + " is unknown");
        if (!json.root().at(isOld ? "steps" : "actions").is_array()) throw Error("it has no list of what was done");
    });
    std::vector<Deed> deeds;
    if (isOld) deeds.push_back({Deed::Kind::Start});
    std::size_t count = 0;
    for (const nlohmann::json& entry : json.root()[isOld ? "steps" : "actions"]) {
        json.at(isOld ? "\"part\":" : "\"do\":", count++, [&] {
            if (isOld) return addOldStep(entry, replay, deeds);
            deeds.push_back(deedIn(entry, replay));
            if (deeds.front().kind != Deed::Kind::Start)
                throw Error("a record must begin with the start of an attempt");
        });
    }
    return deeds;
}

void writeRecord(const std::string& file, const Procedure& procedure, const std::vector<Deed>& deeds) {
    std::string text = "{\"version\": " + std::to_string(kRecordVersion) + ", \"actions\": [";
    for (const Deed& deed : deeds) {
        nlohmann::ordered_json entry{{"time", deed.time}, {"do", kDeedWords[static_cast<std::size_t>(deed.kind)]}};
        if (deed.kind == Deed::Kind::Start) entry["guided"] = deed.guided;
        if (deed.kind == Deed::Kind::Tool) entry["tool"] = nullptr;
        if (deed.tool) entry["tool"] = procedure.tools[*deed.tool].name;
        if (deed.kind == Deed::Kind::Take)
            entry.update({{"part", findableName(procedure.product->breakdown(), deed.part)}, {"grip", deed.point._v}});
        if (deed.kind == Deed::Kind::Drag)
            entry["ray"] = {deed.point.x(),     deed.point.y(),     deed.point.z(),
                            deed.direction.x(), deed.direction.y(), deed.direction.z()};
        text.append(&deed == deeds.data() ? "\n" : ",\n")
            .append(entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    }
    OutputFile(file).write(text + "\n]}\n");
}

} // namespace osgcollide::procedures
