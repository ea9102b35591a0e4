#include "osgcollide/programs/window/LessonPanel.h"

#include <osgcollide/ReportKit.h>

namespace osgcollide::window {
namespace {

using Mode = Lesson::Mode;

constexpr double kSecondsOfStep = 4;

/// A step rests at both its ends, and moves slowly near its seat.
double shareAt(double clock, bool returns) {
    const double share = std::clamp((clock / kSecondsOfStep - 0.15) / 0.75, 0.0, 1.0);
    return returns ? 1 - (1 - share) * (1 - share) : share * share;
}

} // namespace

LessonPanel::LessonPanel(Window& window, PartsPanel& parts, PartsView& view, Lesson& lesson, LessonFiles files)
    : _window(window), _parts(parts), _view(view), _lesson(lesson), _files(std::move(files)) {
    if (procedure().steps.empty()) lesson.start(Mode::Authoring);
    lookAtWork();
}

osg::BoundingBoxd LessonPanel::seatOf(std::size_t step) const {
    osg::BoundingBoxd seat;
    for (const ComponentId part : procedure().steps[step].parts) {
        const osg::Matrixd back = osg::Matrixd::inverse(_view.product().offset(part));
        for (unsigned corner = 0; corner < 8; ++corner)
            seat.expandBy(_view.product().bounds(part).corner(corner) * back);
    }
    return seat;
}

void LessonPanel::lookAtWork() {
    osg::BoundingBoxd work;
    for (std::size_t step = 0; step < procedure().steps.size(); ++step) work.expandBy(seatOf(step));
    const osg::BoundingSphered sphere = sphereOf(work.valid() ? work : _view.product().bounds(0), 1.3);
    _window.look(sphere, _view.clearestSide(sphere, {1, -1, 0.6}), true);
}

/// Of a long way, only the end at the seat is framed, unless the part is to come from the other.
void LessonPanel::lookAtStep(std::size_t step, bool withWay) {
    const bool returns = procedure().steps[step].returns();
    const osg::BoundingBoxd seat = seatOf(step);
    const auto middleAt = [&](double share) {
        return seat.center() * _lesson.offsetOn(step, returns ? 1 - share : share);
    };
    osg::BoundingBoxd way(seat.center(), seat.center());
    for (int look = 1; look <= 50 && withWay; ++look) {
        if (returns || procedure().steps[step].moves.size() > 1 || way.radius() < 2 * seat.radius())
            way.expandBy(middleAt(look / 50.0));
    }
    const osg::BoundingSphered sphere(way.center(),
                                      std::max(1.15 * (way.radius() + seat.radius()), withWay ? 0 : 3 * seat.radius()));
    const double withTool = procedure().steps[step].tool ? 12 * seat.radius() : 0;
    const double radius = std::max(sphere.radius(), withTool);
    osg::Vec3d outward = middleAt(0.02) - seat.center();
    outward.normalize();
    const osg::BoundingSphered exit(seat.center() + outward * (seat.radius() / 2), radius);
    _window.look({sphere.center(), radius}, _view.clearestSide(exit, _window.toEye(), outward));
}

void LessonPanel::start(Mode mode) {
    _lesson.start(mode);
    _parts.choose(std::nullopt);
    _step = _framed = std::nullopt;
    _verdict.reset();
    _note.clear();
    _clock = 0;
    _view.update(status().present);
    lookAtWork();
}

/// A fixed part turns the camera, as the background does.
PointerHandlers LessonPanel::handlers() {
    const auto press = [this](const Ray& ray) {
        _pressed =
            status().mode == Mode::Watching || status().isOver || _parts.isMeasuring() ? std::nullopt : _view.pick(ray);
        return _pressed && _view.product().breakdown()[_pressed->part].attributes.motion.value_or(Mobility()).kind !=
                               Mobility::Kind::Fixed;
    };
    const auto drag = [this](const Ray& ray) {
        if (const std::optional<PartsView::Hit> hit = std::exchange(_pressed, std::nullopt)) {
            if (std::exchange(_view.explosion, 0) > 0) return;
            if (_lesson.take(hit->part, hit->point * osg::Matrixd::inverse(_view.product().offset(hit->part))))
                _parts.choose(std::nullopt);
            _isHolding = true;
        }
        if (_isHolding) _lesson.drag(ray);
    };
    const auto release = [this] {
        _isHolding = false;
        _lesson.letGo();
    };
    return {press, drag, release, [this](const Ray& ray) { _parts.click(ray); }};
}

std::optional<std::size_t> LessonPanel::currentStep() const {
    for (const std::size_t step : status().next) {
        if (procedure().steps[step].parts == status().inHand) return step;
    }
    if (status().mode != Mode::Guided || status().isOver) return std::nullopt;
    return std::ranges::count(status().next, _step) > 0 ? _step : status().next.front();
}

bool LessonPanel::fetch(std::size_t step) {
    const ProcedureStep& own = procedure().steps[step];
    if (own.action != ProcedureStep::Action::Refit || status().present[own.parts.front()]) return true;
    const bool isTaken = _lesson.take(own.parts.front(), seatOf(step).center());
    _lesson.letGo();
    return isTaken;
}

void LessonPanel::drawStep(std::size_t step) {
    const ProcedureStep& own = procedure().steps[step];
    if (status().mode != Mode::Examined && std::exchange(_framed, step) != step && !_isHolding) {
        _view.update(status().present);
        lookAtStep(step, true);
    }
    if (own.tool && (status().mode == Mode::Watching || status().tool == own.tool) &&
        status().present[own.parts.front()])
        _view.addNode(*_lesson.toolNodeOf(step),
                      osg::Matrixd::translate(seatOf(step).center() * _view.product().offset(own.parts.front()) -
                                              seatOf(step).center()));
    if (status().mode != Mode::Guided) return;

    if (!own.tool || status().tool == own.tool) fetch(step);
    constexpr int kDashes = 60;
    const osg::Vec3d middle = seatOf(step).center();
    for (int dash = 0; dash < kDashes; ++dash)
        _window.line(middle * _lesson.offsetOn(step, 1.0 * dash / kDashes),
                     middle * _lesson.offsetOn(step, (dash + 0.6) / kDashes), IM_COL32(190, 255, 150, 255));
    for (const ComponentId part : own.parts) {
        _view.tint(part, PartsView::Tint::Chosen);
        if (!_isHolding)
            _view.addPhantom(part, _lesson.offsetOn(step, shareAt(std::fmod(_clock, kSecondsOfStep), own.returns())));
    }
}

void LessonPanel::drawBanner(const std::optional<std::size_t>& step) const {
    if (step) {
        const ProcedureStep& own = procedure().steps[*step];
        std::string text = promptOf(procedure(), *step);
        if (own.from) text += "\nThis is done on the workbench.";
        if (own.tool && status().mode != Mode::Examined) text += "\nTool: " + procedure().tools[*own.tool].name;
        if (own.timeLimit) text += "\nTime allowed: " + report::brief(*own.timeLimit) + " seconds";
        paragraph(status().mode == Mode::Examined ? text
                                                  : "Step " + std::to_string(*step + 1) + " of " +
                                                        std::to_string(procedure().steps.size()) + ": " + text);
        if (!own.caution.empty()) paragraph("Caution: " + own.caution, kCautionText);
    } else {
        paragraph(status().mode == Mode::Examined
                      ? "Drag each part out of its seat, or back into it, in a right order."
                      : "Drag a part to make a step of it, or click one and ask the planner.");
    }
    if (status().mayLetGo) paragraph("Let go to finish the step.", kGoodText);
    if (!status().message.empty()) paragraph(status().message, kAlarmText);
}

void LessonPanel::drawInScene(double seconds) {
    _lesson.wait(seconds);
    _clock += _isPlaying || status().mode != Mode::Watching ? std::min(seconds, 0.25) : 0;
    if (status().mode == Mode::Watching && !procedure().steps.empty()) {
        if (_clock > kSecondsOfStep) _step = (_step.value_or(0) + 1) % procedure().steps.size();
        if (_clock > kSecondsOfStep) _clock = 0;
        _lesson.show(_step.value_or(0), shareAt(_clock, procedure().steps[_step.value_or(0)].returns()));
    }
    if (isTraining() && status().isOver && !_verdict) {
        _verdict = _lesson.verdict();
        _window.later("Writing the debrief",
                      [this] { _note = "The debrief is in " + _files.writeDebrief(_verdict.value()); });
    }

    const std::optional<std::size_t> step = currentStep();
    if (step) drawStep(*step);
    for (const ComponentId part : status().inHand)
        _view.tint(part, status().mayLetGo ? PartsView::Tint::Ready : PartsView::Tint::Chosen);
    if (status().struck) _view.tint(*status().struck, PartsView::Tint::Alarm);
    if (!_verdict) _window.banner([&] { drawBanner(step); });
}

void LessonPanel::drawWatching() {
    if (ImGui::Button(_isPlaying ? "Pause" : "Play") || isTyped('p')) _isPlaying = !_isPlaying;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    const std::array range{0.0, kSecondsOfStep};
    if (ImGui::SliderScalar("##clock", ImGuiDataType_Double, &_clock, range.data(), &range[1], "")) _isPlaying = false;
    ImGui::BeginChild("steps");
    for (std::size_t step = 0; step < procedure().steps.size(); ++step) {
        if (!choice(step, std::to_string(step + 1) + ". " + promptOf(procedure(), step), _step.value_or(0) == step,
                    status().done[step]))
            continue;
        _step = step;
        _clock = 0;
    }
    ImGui::EndChild();
}

void LessonPanel::drawTools() {
    if (procedure().tools.empty()) return;
    if (toggle("Bare hand", !status().tool)) _lesson.chooseTool(std::nullopt);
    for (std::size_t tool = 0; tool < procedure().tools.size(); ++tool) {
        ImGui::SameLine();
        if (toggle(procedure().tools[tool].name, status().tool == tool)) _lesson.chooseTool(tool);
    }
}

/// An examination lists the steps by the alphabet, so as not to give their order away.
void LessonPanel::drawTraining() {
    if (ImGui::Button("Undo") || isTyped('u')) _lesson.undo();
    ImGui::SameLine();
    if (ImGui::Button("Finish")) _lesson.finish();
    ImGui::SameLine();
    const bool isExamined = status().mode == Mode::Examined;
    const std::optional<double> limit = isExamined ? procedure().timeLimit : std::nullopt;
    paragraph(std::to_string(std::ranges::count(status().done, true)) + " of " +
              report::counted(procedure().steps.size(), "step") + ", " +
              report::fixed(std::floor(status().seconds), 0) + (limit ? " of " + report::brief(*limit) : "") + " s");
    drawTools();

    std::vector<std::pair<std::string, std::size_t>> rows;
    for (std::size_t step = 0; step < procedure().steps.size(); ++step)
        rows.emplace_back((isExamined ? "" : std::to_string(step + 1) + ". ") + promptOf(procedure(), step), step);
    if (isExamined) std::ranges::sort(rows);
    paragraph("Click a step to see its part, or to fetch one that is to be refitted.",
              ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::BeginChild("steps");
    for (const auto& [text, step] : rows) {
        if (!choice(step, text, currentStep() == step, status().done[step]) || status().done[step]) continue;
        const ProcedureStep& own = procedure().steps[step];
        if (!fetch(step)) continue;
        _step = step;
        _parts.choose(own.component);
        _view.update(status().present);
        lookAtStep(step, own.returns() || !isExamined);
    }
    ImGui::EndChild();
}

void LessonPanel::drawVerdict(const ProcedureVerdict& verdict) const {
    ImGui::SetWindowFontScale(1.5F);
    paragraph((verdict.passed ? "Passed: " : "Failed: ") + report::brief(verdict.score.value_or(0)) + " of 100",
              verdict.passed ? kGoodText : kAlarmText);
    ImGui::SetWindowFontScale(1);
    paragraph("The pass mark is " + report::brief(procedure().passMark) + ", and every step must be done. It took " +
              report::fixed(verdict.seconds, 0) + " seconds.");
    paragraph(_note);
    ImGui::BeginChild("faults");
    for (const StepFault& fault : verdict.faults) paragraph(fault.text, kAlarmText);
    for (std::size_t step = 0; step < verdict.steps.size(); ++step) {
        paragraph(std::to_string(step + 1) + ". " + promptOf(procedure(), step));
        for (const StepFault& fault : verdict.steps[step].faults) paragraph("    " + fault.text, kAlarmText);
    }
    ImGui::EndChild();
}

void LessonPanel::drawPanel() {
    for (const auto& [label, mode] : {std::pair("Watch", Mode::Watching),
                                      {"Be guided", Mode::Guided},
                                      {"Be examined", Mode::Examined},
                                      {"Author", Mode::Authoring}}) {
        ImGui::BeginDisabled(procedure().steps.empty() && mode != Mode::Authoring);
        if (mode != Mode::Watching) ImGui::SameLine();
        if (toggle(label, status().mode == mode)) start(mode);
        ImGui::EndDisabled();
    }
    ImGui::Separator();
    if (_verdict) return drawVerdict(*_verdict);
    if (status().mode == Mode::Watching) return drawWatching();
    if (status().mode == Mode::Authoring) return drawAuthoring();
    drawTraining();
}

} // namespace osgcollide::window
