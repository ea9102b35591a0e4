#pragma once

#include "osgcollide/programs/window/PartsPanel.h"
#include "osgcollide/programs/window/Workplaces.h"

namespace osgcollide::window {

/// The three ways to train, and the author's desk.
class LessonPanel {
public:
    LessonPanel(Window& window, PartsPanel& parts, PartsView& view, Lesson& lesson, LessonFiles files);

    PointerHandlers handlers();
    /// In every frame.
    void drawInScene(double seconds);
    /// While its tab is open.
    void drawPanel();

private:
    const Procedure& procedure() const { return _lesson.procedure(); }
    const Lesson::Status& status() const { return _lesson.status(); }
    bool isTraining() const { return status().mode == Lesson::Mode::Guided || status().mode == Lesson::Mode::Examined; }
    osg::BoundingBoxd seatOf(std::size_t step) const;
    void lookAtWork();
    void lookAtStep(std::size_t step, bool withWay);
    void start(Lesson::Mode mode);
    /// The step that is being done, or is shown or to be done next.
    std::optional<std::size_t> currentStep() const;
    /// Brings the parts of a refit to the far end of their way, if they are away. False if that is refused.
    bool fetch(std::size_t step);
    void drawStep(std::size_t step);
    void drawBanner(const std::optional<std::size_t>& step) const;

    void drawWatching();
    void drawTools();
    void drawTraining();
    void drawVerdict(const ProcedureVerdict& verdict) const;
    // In AuthorPanel.cpp:
    void drawAuthoring();
    void drawStepText(std::size_t step);

    Window& _window;
    PartsPanel& _parts;
    PartsView& _view;
    Lesson& _lesson;
    LessonFiles _files;
    std::optional<PartsView::Hit> _pressed; ///< It is taken hold of once the pointer moves.
    std::optional<std::size_t> _step;       ///< That is watched, guided through or edited.
    std::optional<std::size_t> _framed;     ///< That the camera was last put on.
    double _clock = 0;                      ///< Seconds into the showing of that step.
    bool _isPlaying = true;
    bool _isHolding = false;
    std::optional<ProcedureVerdict> _verdict;
    std::string _note;
};

} // namespace osgcollide::window
