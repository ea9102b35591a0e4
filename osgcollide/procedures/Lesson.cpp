#include "osgcollide/OutputFile.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/procedures/Author.h"
#include "osgcollide/procedures/ProcedureFormat.h"
#include "osgcollide/procedures/ToolAccess.h"

#include <filesystem>

namespace osgcollide {

using namespace procedures;

class Lesson::State {
public:
    explicit State(Procedure given) : procedure(std::move(given)), shop(procedure) {
        for (std::size_t step = 0; step < procedure.steps.size(); ++step) {
            if (procedure.steps[step].moves.empty())
                throw Error("step " + std::to_string(step + 1) +
                            " has no moves, and the planner has found none: " + promptOf(procedure, step));
        }
        begin(Mode::Watching);
    }

    void begin(Mode mode) {
        attempt.reset();
        author.reset();
        shown.reset();
        status = {mode};
        status.done.resize(procedure.steps.size());
        shop.arrange(shop.start().present());
        showPresent(shop.start(), status);
        if (mode == Mode::Guided || mode == Mode::Examined) attempt.emplace(shop, status);
        if (mode == Mode::Authoring) author.emplace(shop, procedure, status);
    }

    /// A drag is saved with the next deed of another kind, or after half a second.
    void perform(Deed deed) {
        constexpr double kSecondsUnsaved = 0.5;
        if (!attempt || status.isOver) return;
        deed.time = std::max(deed.time, status.seconds);
        attempt->apply(deed);
        if (deed.kind != Deed::Kind::Wait || status.isOver) deeds.push_back(deed);
        const bool mayWait = (deed.kind == Deed::Kind::Drag || deed.kind == Deed::Kind::Wait) && !status.isOver;
        if (record.empty() || deeds.size() == saved || (mayWait && deed.time < deeds[saved - 1].time + kSecondsUnsaved))
            return;
        writeRecord(record, procedure, deeds);
        saved = deeds.size();
    }

    /// As the steps before it leave the product, with the step begun.
    std::pair<Replay, Rail> at(std::size_t step) const {
        if (step >= procedure.steps.size()) throw Error("the procedure has no step " + std::to_string(step));
        Replay replay = shop.start();
        for (std::size_t earlier = 0; earlier < step; ++earlier) replay.pass(procedure.steps[earlier]);
        std::vector<Stroke> strokes = replay.begin(procedure.steps[step]);
        const Box bounds = replay.boundsOf(procedure.steps[step].parts);
        return {std::move(replay), Rail(std::move(strokes), bounds.center(), bounds.max())};
    }

    Author& authoring() {
        if (!author) throw Error("steps can only be added or changed when authoring");
        rails.clear();
        toolNodes.clear();
        return *author;
    }

    Procedure procedure;
    Shop shop;
    Status status;
    std::optional<Attempt> attempt;
    std::optional<Author> author;
    std::optional<std::size_t> shown;
    std::string record;
    std::vector<Deed> deeds;
    std::size_t saved = 0;
    std::map<std::size_t, Rail> rails;
    std::map<std::size_t, osg::ref_ptr<osg::Node>> toolNodes;
};

Lesson::Lesson(Procedure procedure, const std::string& record) : _state(std::make_unique<State>(std::move(procedure))) {
    if (record.empty()) return;
    static_cast<void>(OutputFile(record, {_state->procedure.name}));
    _state->record = record;
    if (!std::filesystem::exists(record) || std::filesystem::is_empty(record)) return;
    _state->deeds = readRecord(record, _state->procedure, true);
    _state->attempt.emplace(_state->shop, _state->status).redo(_state->deeds);
    _state->saved = _state->deeds.size();
    letGo();
    if (_state->status.isOver || _state->deeds.size() < 2) _state->begin(Mode::Watching);
}

Lesson::~Lesson() = default;

const Lesson::Status& Lesson::status() const {
    return _state->status;
}

const Procedure& Lesson::procedure() const {
    return _state->procedure;
}

ProcedureVerdict Lesson::verdict() const {
    if (!_state->attempt) throw Error("there is a verdict only on a guided or an examined attempt");
    return _state->attempt->verdict();
}

void Lesson::start(Mode mode) {
    _state->begin(mode);
    _state->perform({.kind = Deed::Kind::Start, .guided = mode == Mode::Guided});
}

void Lesson::wait(double seconds) {
    _state->perform({Deed::Kind::Wait, status().seconds + checkedSize(seconds, "the time")});
}

void Lesson::chooseTool(std::optional<std::size_t> tool) {
    if (tool && *tool >= procedure().tools.size()) throw Error("the procedure has no tool " + std::to_string(*tool));
    _state->perform({.kind = Deed::Kind::Tool, .tool = tool});
}

bool Lesson::take(ComponentId part, const osg::Vec3d& grip) {
    const Component& component = procedure().product->breakdown()[part];
    if (!component.isPart) throw Error("'" + component.name + "' is no part: it has no triangles of its own");
    const core::Vec3 point = checkedPoint(grip, "the grip");
    if (_state->author) return _state->author->take(part, point);
    _state->perform({.kind = Deed::Kind::Take, .part = part, .point = grip});
    return _state->attempt && _state->attempt->isHolding();
}

void Lesson::drag(const Ray& pointer) {
    checkedPoint(pointer.origin, "the pointer's origin");
    checkedPoint(pointer.direction, "the pointer's direction");
    if (_state->author) return _state->author->drag(pointer);
    if (_state->attempt && _state->attempt->isHolding())
        _state->perform({.kind = Deed::Kind::Drag, .point = pointer.origin, .direction = pointer.direction});
}

void Lesson::letGo() {
    if (_state->attempt && _state->attempt->isHolding()) _state->perform({Deed::Kind::LetGo});
}

void Lesson::undo() {
    if (_state->author) return _state->authoring().undo();
    _state->perform({Deed::Kind::Undo});
}

void Lesson::finish() {
    _state->perform({Deed::Kind::Finish});
}

void Lesson::show(std::size_t step, double share) {
    if (status().mode != Mode::Watching) throw Error("a step can only be shown when watching");
    if (_state->shown != step) {
        const Replay replay = _state->at(step).first;
        _state->shop.arrange(replay.present());
        showPresent(replay, _state->status);
        _state->status.inHand = procedure().steps[step].parts;
        _state->status.next = {step};
        for (std::size_t other = 0; other < procedure().steps.size(); ++other)
            _state->status.done[other] = other < step;
        _state->shown = step;
    }
    _state->shop.place(procedure().steps[step].parts, toCore(offsetOn(step, share)));
}

osg::Matrixd Lesson::offsetOn(std::size_t step, double share) const {
    if (!_state->rails.contains(step)) _state->rails.emplace(step, _state->at(step).second);
    const Rail& rail = _state->rails.at(step);
    return toOsg(rail.at(rail.placeAfter(checkedSize(share, "the share") * rail.travelAt(rail.end()))));
}

/// It is placed among the parts as they are when it is first asked for.
osg::ref_ptr<osg::Node> Lesson::toolNodeOf(std::size_t step) const {
    promptOf(procedure(), step); // checks the index
    const ProcedureStep& own = procedure().steps[step];
    osg::ref_ptr<osg::Node>& node = _state->toolNodes[step];
    if (own.tool && !node)
        node = toolAccessOf(*procedure().product, own.component, _state->shop.absent(), procedure().tools.at(*own.tool))
                   .node;
    return node;
}

bool Lesson::keepStep() {
    return _state->authoring().keepStep();
}

bool Lesson::planSteps(ComponentId component, const AnalysisMonitor& monitor) {
    return _state->authoring().planSteps(component, monitor);
}

bool Lesson::addRefitting() {
    return _state->authoring().addRefitting();
}

void Lesson::describeStep(std::size_t step, const std::string& prompt, const std::string& caution,
                          std::optional<HandTool::Kind> tool) {
    _state->authoring();
    promptOf(procedure(), step); // checks the index
    std::vector<HandTool>& tools = _state->procedure.tools;
    ProcedureStep& own = _state->procedure.steps[step];
    own.prompt = prompt;
    own.caution = caution;
    if (!tool) own.tool.reset();
    if (!tool || (own.tool && tools[*own.tool].kind == *tool)) return;
    own.tool = static_cast<std::size_t>(std::ranges::find(tools, *tool, &HandTool::kind) - tools.begin());
    if (own.tool == tools.size()) tools.push_back({kToolWords.at(static_cast<std::size_t>(*tool)), *tool});
}

ProcedureVerdict scoreRecord(const Procedure& procedure, const std::string& file) {
    const std::vector<Deed> deeds = readRecord(file, procedure, false);
    Shop shop(procedure);
    Lesson::Status status;
    Attempt attempt(shop, status);
    attempt.redo(deeds);
    return attempt.verdict();
}

} // namespace osgcollide
