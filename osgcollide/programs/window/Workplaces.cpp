#include "osgcollide/programs/window/Workplaces.h"

#include "osgcollide/programs/window/ClashPanel.h"
#include "osgcollide/programs/window/LessonPanel.h"

namespace osgcollide::window {
namespace {

const osg::Vec3d kUsualSide(-1.2, -2.2, 1.7);

/// Whether the tab is the open one.
bool tab(const char* label, const std::function<void()>& content) {
    if (!ImGui::BeginTabItem(label)) return false;
    content();
    ImGui::EndTabItem();
    return true;
}

/// A product that stands still, with its parts and its clashes.
struct Inspection {
    Inspection(Window& window, Product& product, const ModelSources& sources)
        : view(product), parts(window, view), clashes(window, view, [&] { return sources.clashes(product); }) {
        window.gui().addLetters(lettersOf(product));
    }

    void draw() {
        if (!ImGui::BeginTabBar("tabs")) return;
        if (tab("Parts", [&] { parts.drawPanel(); })) parts.drawInScene();
        if (!tab("Clashes", [&] { clashes.drawPanel(); })) clashes.leave();
        ImGui::EndTabBar();
        view.update({});
    }

    PartsView view;
    PartsPanel parts;
    ClashPanel clashes;
};

} // namespace

void showModel(const std::string& title, const ModelSources& sources, bool playsFirst) {
    // What is wrong with the file is said before a window opens.
    osg::ref_ptr<osg::Node> played = playsFirst ? sources.play() : nullptr;
    osg::ref_ptr<Product> product = playsFirst ? nullptr : sources.inspect();
    Window window(title, "");
    std::optional<Inspection> inspection;
    bool plays = playsFirst;
    const auto turnTo = [&](bool toPlay) {
        if (toPlay) {
            if (!played) played = sources.play();
            window.show(*played, {});
            window.look({played->getBound().center(), 0.8 * played->getBound().radius()}, kUsualSide, true);
        } else {
            if (!product) product = sources.inspect();
            Inspection& shown = inspection ? *inspection : inspection.emplace(window, *product, sources);
            window.show(shown.view.node(), {.click = [&shown](const Ray& ray) { shown.parts.click(ray); }});
            window.look(sphereOf(product->bounds(0)), kUsualSide, true);
        }
        plays = toPlay;
        window.setTall(!plays);
    };
    turnTo(plays);
    window.run([&](double /*seconds*/) {
        if (toggle("Inspect", !plays) && plays) window.later("Loading", [&] { turnTo(false); });
        ImGui::SameLine();
        if (toggle("Play", plays) && !plays) window.later("Loading", [&] { turnTo(true); });
        if (!plays) inspection.value().draw();
    });
}

void showLesson(const std::string& title, Lesson& lesson, const LessonFiles& files) {
    const Procedure& procedure = lesson.procedure();
    std::string letters = lettersOf(*procedure.product) + files.procedure;
    for (const ProcedureStep& step : procedure.steps) letters += step.prompt + step.caution;
    for (const HandTool& tool : procedure.tools) letters += tool.name;
    PartsView view(*procedure.product);
    Window window(title, letters);
    PartsPanel parts(window, view);
    LessonPanel panel(window, parts, view, lesson, files);
    window.show(view.node(), panel.handlers());
    window.run([&](double seconds) {
        if (!ImGui::BeginTabBar("tabs")) return;
        tab("Lesson", [&] { panel.drawPanel(); });
        tab("Parts", [&] { parts.drawPanel(); });
        ImGui::EndTabBar();
        parts.drawInScene();
        panel.drawInScene(seconds);
        view.update(lesson.status().present);
    });
}

} // namespace osgcollide::window
