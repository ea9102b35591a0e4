// The author's desk of LessonPanel.

#include "osgcollide/programs/window/LessonPanel.h"

namespace osgcollide::window {

void LessonPanel::drawStepText(std::size_t step) {
    const ProcedureStep& own = procedure().steps[step];
    std::string prompt = own.prompt;
    std::string caution = own.caution;
    std::optional<HandTool::Kind> tool;
    if (own.tool) tool = procedure().tools[*own.tool].kind;
    bool changed = field("Prompt", prompt);
    changed = field("Caution", caution) || changed;
    for (const auto& [label, kind] : {std::pair("No tool", std::optional<HandTool::Kind>()),
                                      {"Spanner", HandTool::Kind::Spanner},
                                      {"Socket", HandTool::Kind::Socket},
                                      {"Screwdriver", HandTool::Kind::Screwdriver}}) {
        if (kind) ImGui::SameLine();
        if (!toggle(label, tool == kind)) continue;
        tool = kind;
        changed = true;
    }
    if (changed) _lesson.describeStep(step, prompt, caution, tool);
}

void LessonPanel::drawAuthoring() {
    const auto plan = [this](ComponentId component) {
        _window.later("Searching for a way", [this, component] {
            _lesson.planSteps(component, {.onProgress = [this](const AnalysisProgress& progress) {
                                  return _window.keepsWaiting(std::to_string(progress.done) + " s");
                              }});
            _parts.choose(std::nullopt);
        });
    };
    if (ImGui::Button("Keep as a step") && _lesson.keepStep()) _step = procedure().steps.size() - 1;
    ImGui::SameLine();
    if (ImGui::Button("Undo") || isTyped('u')) _lesson.undo();
    ImGui::SameLine();
    if (ImGui::Button("Add the refitting")) _lesson.addRefitting();
    ImGui::BeginDisabled(!_parts.chosen());
    if (ImGui::Button("Plan the chosen part")) plan(_parts.chosen().value_or(0));
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Plan all the rest")) plan(0);

    ImGui::BeginDisabled(procedure().steps.empty());
    if (ImGui::Button("Save and verify")) {
        _window.later("Verifying", [this] {
            saveProcedure(procedure(), _files.procedure);
            _lesson.start(Lesson::Mode::Watching); // puts the parts back
            const ProcedureVerdict verdict = verifyProcedure(procedure());
            _lesson.start(Lesson::Mode::Authoring);
            _note = "Saved as " + _files.procedure + (verdict.passed ? ". It passes." : ". It has faults:");
            for (std::size_t step = 0; step < verdict.steps.size(); ++step) {
                for (const StepFault& fault : verdict.steps[step].faults)
                    _note += "\nStep " + std::to_string(step + 1) + ": " + fault.text;
            }
        });
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    field("File", _files.procedure);
    if (!_note.empty()) paragraph(_note, kCautionText);
    ImGui::Separator();

    if (_step && *_step < procedure().steps.size()) drawStepText(*_step);
    ImGui::BeginChild("steps");
    for (std::size_t step = 0; step < procedure().steps.size(); ++step) {
        if (choice(step, std::to_string(step + 1) + ". " + promptOf(procedure(), step), _step == step)) _step = step;
    }
    ImGui::EndChild();
}

} // namespace osgcollide::window
