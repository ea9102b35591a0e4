#include "osgcollide/OutputFile.h"
#include "osgcollide/files/PartFinder.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/procedures/ProcedureFormat.h"

#include <filesystem>
#include <sstream>

namespace osgcollide {
namespace {

using namespace procedures;

constexpr const char* kProcedureHelp = R"(
  Each step removes, opens, refits or closes a part or an assembly. If it lists <part> elements, it moves exactly those.
  It must follow the steps whose ids are in after. With from, it works on the group of that earlier step alone.
  A step may also have a prompt, a caution, a tool (spanner, socket or screwdriver) and a timeLimit in seconds.
  Its moves lead out of the seat. A move goes straight by "x y z", and meanwhile turns by so many degrees about an axis.
  The axis goes through the point in about, or else through the middle of what moves.
)";

/// An empty value is left out.
void put(pugi::xml_node element, const char* attribute, const std::string& value) {
    if (!value.empty()) element.append_attribute(attribute) = value.c_str();
}

void putNumber(pugi::xml_node element, const char* attribute, const std::optional<double>& value) {
    if (value) put(element, attribute, shortestText(*value));
}

void putVector(pugi::xml_node element, const char* attribute, const std::optional<osg::Vec3d>& vector) {
    if (vector)
        put(element, attribute,
            shortestText(vector->x()) + ' ' + shortestText(vector->y()) + ' ' + shortestText(vector->z()));
}

void putParts(pugi::xml_node element, const char* name, const Breakdown& breakdown,
              std::span<const ComponentId> parts) {
    for (const ComponentId part : parts) put(element.append_child(name), "path", findableName(breakdown, part));
}

std::string seenFrom(const std::string& file, const std::string& other) {
    const std::filesystem::path whole = std::filesystem::absolute(other);
    return (std::filesystem::proximate(whole.parent_path(), std::filesystem::absolute(file).parent_path()) /
            whole.filename())
        .lexically_normal()
        .generic_string();
}

void writeStep(const Replay& replay, std::size_t index, pugi::xml_node element) {
    const Procedure& procedure = replay.procedure();
    const Breakdown& breakdown = replay.product().breakdown();
    const ProcedureStep& step = procedure.steps[index];
    put(element, "id", std::to_string(index + 1));
    put(element, "part", findableName(breakdown, step.component));
    if (step.action != ProcedureStep::Action::Remove)
        put(element, "action", kActionWords[static_cast<std::size_t>(step.action)]);
    if (step.from) put(element, "from", std::to_string(*step.from + 1));
    std::string after;
    for (const std::size_t earlier : step.after)
        after.append(after.empty() ? "" : " ").append(std::to_string(earlier + 1));
    put(element, "after", after);
    if (step.tool) put(element, "tool", procedure.tools.at(*step.tool).name);
    put(element, "prompt", step.prompt);
    put(element, "caution", step.caution);
    putNumber(element, "timeLimit", step.timeLimit);
    if (step.parts != usualPartsOf(replay, step, index)) putParts(element, "part", breakdown, step.parts);
    for (const Move& move : step.moves) {
        const pugi::xml_node child = element.append_child("move");
        if (move.by != osg::Vec3d() || move.turn == 0) putVector(child, "by", move.by);
        if (move.turn == 0) continue;
        putNumber(child, "turn", move.turn);
        putVector(child, "axis", move.axis);
        putVector(child, "about", move.about);
    }
}

} // namespace

void saveProcedure(const Procedure& procedure, const std::string& file) {
    Replay replay(procedure);
    const Breakdown& breakdown = replay.product().breakdown();
    if (procedure.name.empty()) throw Error(file + ": the procedure does not name the file of its product");
    const OutputFile output(file, {procedure.name});
    pugi::xml_document document;
    document.append_child(pugi::node_comment).set_value(kProcedureHelp);
    pugi::xml_node root = document.append_child(kProcedureRoot);
    put(root, "version", std::to_string(kProcedureVersion));
    put(root, "model", seenFrom(file, procedure.name));
    put(root, "title", procedure.title);
    if (procedure.convert) put(root, "convert", "true");
    putNumber(root, "chordError", procedure.chordError);
    putNumber(root, "tolerance", procedure.tolerance);
    if (procedure.clearance > 0) putNumber(root, "clearance", procedure.clearance);
    putNumber(root, "passMark", procedure.passMark);
    putNumber(root, "timeLimit", procedure.timeLimit);
    for (const ComponentId component : procedure.without)
        put(root.append_child("without"), "part", findableName(breakdown, component));
    for (const HandTool& tool : procedure.tools) {
        const pugi::xml_node element = root.append_child("tool");
        put(element, "name", tool.name);
        put(element, "kind", kToolWords[static_cast<std::size_t>(tool.kind)]);
        if (!tool.model.empty()) put(element, "model", seenFrom(file, tool.model));
        putVector(element, "grip", tool.grip);
        putNumber(element, "swing", tool.leastSwing);
    }
    for (const Fastening& fastening : procedure.fastenings) {
        const pugi::xml_node element = root.append_child("fastener");
        putParts(element, "part", breakdown, fastening.fasteners);
        putParts(element, "holds", breakdown, fastening.held);
    }

    pugi::xml_node steps = root.append_child("unordered");
    for (std::size_t index = 0; index < procedure.steps.size(); ++index) {
        replay.turnTo(procedure.steps[index].from);
        writeStep(replay, index, steps.append_child("step"));
        replay.pass(procedure.steps[index]);
    }
    std::ostringstream text;
    document.save(text, "  ");
    output.write(text.str());
}

} // namespace osgcollide
