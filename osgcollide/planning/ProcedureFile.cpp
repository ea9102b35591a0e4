#include "osgcollide/OutputFile.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/XmlFile.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/planning/Replay.h"

#include <filesystem>
#include <sstream>

namespace osgcollide {
namespace {

constexpr const char* kProcedureRoot = "procedure";
constexpr int kProcedureVersion = 1;
constexpr const char* kProcedureHelp = R"(
  Each step moves a part or an assembly from its seat, and it is then gone, unless the step only opens it.
  A step that lists <part> elements moves exactly those. It must follow the steps whose ids are in after.
  With from, it takes apart the group of that earlier step, with nothing else present.
  A move goes straight by "x y z", and meanwhile turns by so many degrees about an axis.
  The axis goes through the point in about, or else through the middle of what moves.
)";

/// As Breakdown::find takes it.
std::string findableName(const Breakdown& breakdown, ComponentId component) {
    const Component& one = breakdown[component];
    if (one.path.empty()) return one.object;
    return one.object == breakdown[0].object ? one.path : one.object + '/' + one.path;
}

std::string vectorText(const osg::Vec3d& vector) {
    return shortestText(vector.x()) + ' ' + shortestText(vector.y()) + ' ' + shortestText(vector.z());
}

std::vector<ComponentId> presentPartsOf(const planning::Replay& replay, ComponentId component) {
    std::vector<ComponentId> parts = replay.product().partsOf(component, true);
    std::erase_if(parts, [&](ComponentId part) { return !replay.present().contains(part); });
    return parts;
}

void put(pugi::xml_node element, const char* attribute, const std::string& value) {
    element.append_attribute(attribute) = value.c_str();
}

void writeStep(const planning::Replay& replay, const ProcedureStep& step, pugi::xml_node element) {
    const Breakdown& breakdown = replay.product().breakdown();
    put(element, "part", findableName(breakdown, step.component));
    if (step.opens) put(element, "opens", "true");
    if (step.from) put(element, "from", std::to_string(*step.from + 1));
    std::string after;
    for (const std::size_t earlier : step.after)
        after.append(after.empty() ? "" : " ").append(std::to_string(earlier + 1));
    if (!after.empty()) put(element, "after", after);
    if (step.parts != presentPartsOf(replay, step.component)) {
        for (const ComponentId part : step.parts)
            put(element.append_child("part"), "path", findableName(breakdown, part));
    }
    for (const Move& move : step.moves) {
        const pugi::xml_node child = element.append_child("move");
        if (move.by != osg::Vec3d() || move.turn == 0) put(child, "by", vectorText(move.by));
        if (move.turn == 0) continue;
        put(child, "turn", shortestText(move.turn));
        put(child, "axis", vectorText(move.axis));
        if (move.about) put(child, "about", vectorText(*move.about));
    }
}

class ProcedureReader {
public:
    explicit ProcedureReader(Procedure& procedure) : _procedure(procedure) {}

    void read(const XmlElement& element) {
        if (element.name() == "step") return readStep(element);
        if (element.name() != "without")
            element.fail(element.tag() + " is unknown; a procedure holds <without> and <step>");
        if (_replay) element.fail("<without> must come before the first <step>");
        element.allowOnly({"part"});
        _procedure.without.push_back(componentIn(element, "part"));
    }

private:
    /// Gives an Error from `work` the element's line.
    template <class Work>
    static auto at(const XmlElement& element, const Work& work) {
        try {
            return work();
        } catch (const Error& error) {
            element.fail(error.what());
        }
    }

    ComponentId componentIn(const XmlElement& element, const std::string& attribute) const {
        const std::optional<std::string> name = element.text(attribute);
        if (!name) element.fail(element.tag() + " needs the attribute " + attribute);
        return at(element, [&] { return _procedure.product->breakdown().find(*name); });
    }

    std::size_t stepCalled(const XmlElement& element, const std::string& id) const {
        if (!_ids.contains(id)) element.fail("no earlier step has the id '" + id + "'");
        return _ids.at(id);
    }

    static Move moveIn(const XmlElement& element) {
        element.allowOnly({"by", "turn", "axis", "about"});
        const std::optional<double> turn = element.number("turn");
        const std::optional<osg::Vec3d> axis = element.vector("axis");
        if (turn.has_value() != axis.has_value()) element.fail("<move> needs both turn and axis, or neither");
        if (!turn && !element.text("by")) element.fail("<move> needs by, turn or both");
        return {element.vector("by").value_or(osg::Vec3d()), turn.value_or(0), axis.value_or(Move().axis),
                element.vector("about")};
    }

    void readStep(const XmlElement& element) {
        element.allowOnly({"id", "part", "opens", "from", "after"});
        if (!_replay) _replay.emplace(_procedure);
        ProcedureStep step{componentIn(element, "part"), {}, element.flag("opens").value_or(false), {}, {}, {}};
        if (const std::optional<std::string> from = element.text("from")) step.from = stepCalled(element, *from);
        for (const std::string& id : split(element.text("after").value_or(""), " \t\r\n,;"))
            step.after.push_back(stepCalled(element, id));
        std::set<ComponentId> listed;
        for (const XmlElement& child : element.children()) {
            if (child.name() == "move") {
                step.moves.push_back(moveIn(child));
                continue;
            }
            if (child.name() != "part") child.fail(child.tag() + " is unknown; a step holds <part> and <move>");
            child.allowOnly({"path"});
            const ComponentId part = componentIn(child, "path");
            if (!_procedure.product->breakdown()[part].isPart) child.fail("this is an assembly; list its parts");
            listed.insert(part);
        }

        _replay->turnTo(step.from);
        step.parts =
            listed.empty() ? presentPartsOf(*_replay, step.component) : std::vector(listed.begin(), listed.end());
        if (step.parts.empty()) step.parts = _replay->product().partsOf(step.component, true); // for the message
        _replay->end(step, at(element, [&] { return _replay->begin(step); }));
        const std::optional<std::string> id = element.text("id");
        if (id && !_ids.emplace(*id, _procedure.steps.size()).second)
            element.fail("two steps have the id '" + *id + "'");
        _procedure.steps.push_back(std::move(step));
    }

    Procedure& _procedure;
    std::optional<planning::Replay> _replay;
    std::map<std::string, std::size_t> _ids;
};

} // namespace

void saveProcedure(const Procedure& procedure, const std::string& file) {
    planning::Replay replay(procedure);
    if (procedure.name.empty()) throw Error(file + ": the procedure does not name the file of its product");
    const OutputFile output(file, {procedure.name});
    pugi::xml_document document;
    document.append_child(pugi::node_comment).set_value(kProcedureHelp);
    pugi::xml_node root = document.append_child(kProcedureRoot);
    put(root, "version", std::to_string(kProcedureVersion));
    const std::filesystem::path model = std::filesystem::absolute(procedure.name);
    put(root, "model",
        (std::filesystem::proximate(model.parent_path(), std::filesystem::absolute(file).parent_path()) /
         model.filename())
            .lexically_normal()
            .generic_string());
    if (procedure.convert) put(root, "convert", "true");
    if (procedure.chordError) put(root, "chordError", shortestText(*procedure.chordError));
    put(root, "tolerance", shortestText(procedure.tolerance));
    if (procedure.clearance > 0) put(root, "clearance", shortestText(procedure.clearance));
    for (const ComponentId component : procedure.without)
        put(root.append_child("without"), "part", findableName(replay.product().breakdown(), component));

    for (std::size_t index = 0; index < procedure.steps.size(); ++index) {
        const ProcedureStep& step = procedure.steps[index];
        const std::vector<Stroke> strokes = replay.begin(step);
        const pugi::xml_node element = root.append_child("step");
        put(element, "id", std::to_string(index + 1));
        writeStep(replay, step, element);
        replay.end(step, strokes);
    }
    std::ostringstream text;
    document.save(text, "  ");
    output.write(text.str());
}

Procedure loadProcedure(const std::string& file, const LoadOptions& options) {
    if (options.onFile) options.onFile(file);
    const XmlFile xml(file);
    const XmlElement root = xml.root(kProcedureRoot, kProcedureVersion);
    root.allowOnly({"version", "model", "convert", "chorderror", "tolerance", "clearance"});
    Procedure procedure;
    procedure.name = root.file("model").value_or("");
    if (procedure.name.empty()) root.fail("<procedure> needs the attribute model");
    procedure.tolerance = root.number("tolerance").value_or(procedure.tolerance);
    procedure.clearance = root.number("clearance").value_or(0);
    if (procedure.tolerance < 0 || procedure.clearance < 0)
        root.fail("the tolerance and the clearance must not be negative");

    LoadOptions loading = options;
    loading.convert = procedure.convert = root.flag("convert").value_or(false);
    loading.chordError = procedure.chordError = root.number("chorderror");
    procedure.product = Product::load(procedure.name, loading, {options.threads});
    ProcedureReader reader(procedure);
    for (const XmlElement& element : root.children()) reader.read(element);
    return procedure;
}

bool isProcedureFile(const std::string& file) {
    return formatOf(file).content == Format::Content::Xml && XmlFile(file).rootName() == kProcedureRoot;
}

} // namespace osgcollide
