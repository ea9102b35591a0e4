#include "osgcollide/detail/ForPrograms.h"
#include "osgcollide/files/PartFinder.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/procedures/ProcedureFormat.h"
#include "osgcollide/procedures/Shop.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace procedures {

const ProcedureStep* departureOf(const Procedure& procedure, const ProcedureStep& step, std::size_t index) {
    while (step.returns() && index-- > 0) {
        const ProcedureStep& earlier = procedure.steps[index];
        if (!earlier.returns() && earlier.component == step.component && earlier.from == step.from) return &earlier;
    }
    return nullptr;
}

std::vector<ComponentId> usualPartsOf(const Replay& replay, const ProcedureStep& step, std::size_t index) {
    if (const ProcedureStep* departure = departureOf(replay.procedure(), step, index)) return departure->parts;
    const std::vector<ComponentId> all = replay.product().partsOf(step.component, true);
    std::vector<ComponentId> parts = all;
    std::erase_if(parts, [&](ComponentId part) { return !replay.present().contains(part); });
    return parts.empty() ? all : parts;
}

} // namespace procedures

namespace {

using namespace procedures;

std::optional<double> secondsIn(const XmlElement& element) {
    const std::optional<double> seconds = element.number("timelimit");
    if (seconds.value_or(1) <= 0) element.fail("timeLimit must be more than zero seconds");
    return seconds;
}

Move moveIn(const XmlElement& element) {
    element.allowOnly({"by", "turn", "axis", "about"});
    const std::optional<double> turn = element.number("turn");
    const std::optional<osg::Vec3d> axis = element.vector("axis");
    if (turn.has_value() != axis.has_value()) element.fail("<move> needs both turn and axis, or neither");
    if (!turn && !element.text("by")) element.fail("<move> needs by, turn or both");
    return {element.vector("by").value_or(osg::Vec3d()), turn.value_or(0), axis.value_or(Move().axis),
            element.vector("about")};
}

/// Finds the <step> elements with what each must follow, and an order in which they can be done. That is the order of
/// the file, except that a step which is needed by one above it is moved up.
class StepOrder {
public:
    struct Entry {
        XmlElement element;
        std::set<std::size_t> after;
        std::optional<std::size_t> from = {};
        std::optional<std::size_t> place = {};
        bool isWaiting = false;
    };

    explicit StepOrder(const XmlElement& root) {
        collect(root, {});
        for (Entry& entry : _entries) {
            if (const std::optional<std::string> from = entry.element.text("from"))
                entry.after.insert(entry.from.emplace(called(entry, *from)));
            for (const std::string& id : split(entry.element.text("after").value_or(""), " \t\r\n,;"))
                entry.after.insert(called(entry, id));
        }
        for (std::size_t index = 0; index < _entries.size(); ++index) settle(index);
    }

    const std::vector<std::size_t>& order() const { return _order; }
    const Entry& operator[](std::size_t index) const { return _entries[index]; }

private:
    /// Returns the steps that what comes next must follow.
    std::set<std::size_t> collect(const XmlElement& element, std::set<std::size_t> after) {
        if (element.name() == "step") {
            const std::optional<std::string> id = element.text("id");
            if (id && !_ids.emplace(*id, _entries.size()).second) element.fail("two steps have the id '" + *id + "'");
            _entries.push_back({element, after});
            return {_entries.size() - 1};
        }
        std::set<std::size_t> ends;
        for (const XmlElement& child : element.children()) {
            const bool isGroup = child.name() == "ordered" || child.name() == "unordered";
            if (isGroup) child.allowOnly({});
            if (isGroup || child.name() == "step") {
                std::set<std::size_t> last = collect(child, after);
                if (element.name() != "unordered") after = ends = last;
                ends.merge(last);
            } else if (element.name() != kProcedureRoot) {
                child.fail(element.tag() + " holds <step>, <ordered> and <unordered>, not " + child.tag());
            }
        }
        return ends.empty() ? after : ends;
    }

    std::size_t called(const Entry& entry, const std::string& id) const {
        if (!_ids.contains(id)) entry.element.fail("no step has the id '" + id + "'");
        return _ids.at(id);
    }

    void settle(std::size_t index) {
        Entry& entry = _entries[index];
        if (entry.place) return;
        _waiting.push_back(index);
        if (std::exchange(entry.isWaiting, true)) {
            std::string circle;
            for (auto one = std::ranges::find(_waiting, index); one != _waiting.end(); ++one) {
                const XmlElement& element = _entries[*one].element;
                circle.append(circle.empty() ? "'" : " is after '")
                    .append(element.text("id").value_or(element.required("part")))
                    .append("'");
            }
            entry.element.fail("the order is circular: " + circle);
        }
        for (const std::size_t earlier : entry.after) settle(earlier);
        _waiting.pop_back();
        entry.place = _order.size();
        _order.push_back(index);
    }

    std::vector<Entry> _entries;
    std::map<std::string, std::size_t> _ids;
    std::vector<std::size_t> _waiting;
    std::vector<std::size_t> _order;
};

class ProcedureReader {
public:
    ProcedureReader(Procedure& procedure, const LoadOptions& options)
        : _procedure(procedure), _options(options), _finder(procedure.product->breakdown()) {}

    void read(const XmlElement& root) {
        for (const XmlElement& element : root.children()) {
            if (element.name() == "without") {
                element.allowOnly({"part"});
                _procedure.without.push_back(_finder.one(element, "part"));
            } else if (element.name() == "tool") {
                readTool(element);
            } else if (element.name() == "fastener") {
                readFastening(element);
            } else if (element.name() != "step" && element.name() != "ordered" && element.name() != "unordered") {
                element.fail(
                    element.tag() +
                    " is unknown; a procedure holds <without>, <tool>, <fastener>, <step>, <ordered> and <unordered>");
            }
        }

        const StepOrder entries(root);
        Shop shop(_procedure);
        Replay replay = shop.start();
        for (const std::size_t index : entries.order()) {
            ProcedureStep step = stepIn(entries[index].element);
            for (const std::size_t earlier : entries[index].after) step.after.push_back(entries[earlier].place.value());
            std::ranges::sort(step.after);
            if (const std::optional<std::size_t> from = entries[index].from) step.from = entries[*from].place;
            try {
                complete(step, replay, shop);
                replay.pass(step);
            } catch (const Error& error) {
                entries[index].element.fail(error.what());
            }
            _procedure.steps.push_back(std::move(step));
        }
    }

private:
    std::optional<std::size_t> toolCalled(const std::string& name) const {
        for (std::size_t index = 0; index < _procedure.tools.size(); ++index) {
            if (osgDB::equalCaseInsensitive(_procedure.tools[index].name, name)) return index;
        }
        return std::nullopt;
    }

    void readTool(const XmlElement& element) {
        element.allowOnly({"name", "kind", "model", "grip", "swing"});
        const std::optional<std::size_t> kind = element.choice("kind", {"spanner", "socket", "screwdriver"});
        const HandTool tool{element.required("name"), static_cast<HandTool::Kind>(kind.value_or(0)),
                            element.file("model").value_or(""), element.vector("grip"), element.number("swing")};
        if (!kind && tool.model.empty()) element.fail("<tool> needs a kind or a model");
        if (tool.grip && tool.model.empty()) element.fail("only a tool with a model of its own has a grip");
        if (const double swing = tool.leastSwing.value_or(0); swing < 0 || swing > 360)
            element.fail("swing must be from 0 to 360 degrees");
        if (toolCalled(tool.name)) element.fail("two tools are called '" + tool.name + "'");
        if (!tool.model.empty() && _options.onFile) _options.onFile(tool.model);
        _procedure.tools.push_back(tool);
    }

    /// Ours need not be declared.
    std::optional<std::size_t> toolIn(const XmlElement& element) {
        const std::optional<std::string> name = element.text("tool");
        if (!name || toolCalled(*name)) return name ? toolCalled(*name) : std::nullopt;
        const auto* const word = std::ranges::find(kToolWords, osgDB::convertToLowerCase(*name));
        if (word == kToolWords.end())
            element.fail("no <tool> is called '" + *name + "', and ours are spanner, socket and screwdriver");
        _procedure.tools.push_back({*word, static_cast<HandTool::Kind>(word - kToolWords.begin())});
        return _procedure.tools.size() - 1;
    }

    void readFastening(const XmlElement& element) {
        element.allowOnly({"part", "holds"});
        std::map<std::string, std::vector<ComponentId>> lists{{"part", {}}, {"holds", {}}};
        for (const XmlElement& child : element.children()) {
            if (!lists.contains(child.name()))
                child.fail(child.tag() + " is unknown; a fastener holds <part> and <holds>");
            child.allowOnly({"path"});
            lists[child.name()].push_back(_finder.one(child, "path"));
        }
        for (auto& [name, list] : lists) {
            if (list.empty() || element.text(name))
                std::ranges::copy(_finder.all(element, name), std::back_inserter(list));
        }
        _procedure.fastenings.push_back({_finder.partsIn(lists["part"]), _finder.partsIn(lists["holds"])});
    }

    ProcedureStep stepIn(const XmlElement& element) {
        element.allowOnly({"id", "part", "action", "from", "after", "tool", "prompt", "caution", "timelimit"});
        ProcedureStep step;
        step.component = _finder.one(element, "part");
        step.action = static_cast<ProcedureStep::Action>(
            element.choice("action", {"remove", "open", "refit", "close"}).value_or(0));
        step.tool = toolIn(element);
        step.prompt = element.text("prompt").value_or("");
        step.caution = element.text("caution").value_or("");
        step.timeLimit = secondsIn(element);
        std::set<ComponentId> listed;
        for (const XmlElement& child : element.children()) {
            if (child.name() == "move") {
                step.moves.push_back(moveIn(child));
                continue;
            }
            if (child.name() != "part") child.fail(child.tag() + " is unknown; a step holds <part> and <move>");
            child.allowOnly({"path"});
            const ComponentId part = _finder.one(child, "path");
            if (!_procedure.product->breakdown()[part].isPart) child.fail("this is an assembly; list its parts");
            listed.insert(part);
        }
        step.parts.assign(listed.begin(), listed.end());
        return step;
    }

    /// Fills in the parts and the moves that the file leaves out.
    void complete(ProcedureStep& step, Replay& replay, Shop& shop) const {
        replay.turnTo(step.from);
        const std::vector<ComponentId> usual = usualPartsOf(replay, step, _procedure.steps.size());
        if (step.parts.empty()) step.parts = usual;
        if (!step.moves.empty()) return;
        Replay(replay).begin(step); // to refuse a part that is not there before searching for its way
        if (const ProcedureStep* departure = departureOf(_procedure, step, _procedure.steps.size())) {
            step.moves = departure->moves;
        } else if (step.returns() || step.parts != usual) {
            throw Error(
                "a step needs its own moves if it moves only some parts, or returns what another step has moved along");
        } else if (step.action == ProcedureStep::Action::Open) {
            const Mobility mobility =
                _procedure.product->breakdown()[step.component].attributes.motion.value_or(Mobility());
            step.moves = jointMovesOf(mobility, replay.boundsOf(step.parts).sizes().norm());
            if (step.moves.empty())
                throw Error("to be opened without a <move>, a part must be declared as a slide or a hinge");
            step.moves.resize(1);
        } else {
            shop.arrange(replay.present());
            const PlanResult plan = shop.plan(step.component, true, [&](double seconds) {
                if (_options.onProgress)
                    _options.onProgress("searching, second", static_cast<std::size_t>(seconds),
                                        static_cast<std::size_t>(PlanOptions().timeLimit));
            });
            if (plan.found) step.moves = plan.procedure.steps.back().moves;
        }
    }

    Procedure& _procedure;
    const LoadOptions& _options;
    PartFinder _finder;
};

} // namespace

Procedure loadProcedure(const std::string& file, const LoadOptions& options) {
    if (options.onFile) options.onFile(file);
    const XmlFile xml(file);
    const XmlElement root = xml.root(kProcedureRoot, kProcedureVersion);
    root.allowOnly(
        {"version", "model", "title", "convert", "chorderror", "tolerance", "clearance", "passmark", "timelimit"});
    Procedure procedure;
    procedure.name = root.file("model").value_or("");
    if (procedure.name.empty()) root.fail("<procedure> needs the attribute model");
    procedure.title = root.text("title").value_or("");
    procedure.tolerance = root.number("tolerance").value_or(procedure.tolerance);
    procedure.clearance = root.number("clearance").value_or(0);
    if (procedure.tolerance < 0 || procedure.clearance < 0)
        root.fail("the tolerance and the clearance must not be negative");
    procedure.passMark = root.number("passmark").value_or(procedure.passMark);
    if (procedure.passMark < 0 || procedure.passMark > 100) root.fail("passMark must be from 0 to 100");
    procedure.timeLimit = secondsIn(root);

    LoadOptions loading = options;
    loading.convert = procedure.convert = root.flag("convert").value_or(false);
    loading.chordError = procedure.chordError = root.number("chorderror");
    try {
        procedure.product = Product::load(procedure.name, loading, {options.threads});
    } catch (const Error& error) {
        root.fail(error.what());
    }
    ProcedureReader(procedure, options).read(root);
    return procedure;
}

bool isProcedureFile(const std::string& file) {
    return formatOf(file).content == Format::Content::Xml && XmlFile(file).rootName() == kProcedureRoot;
}

} // namespace osgcollide
