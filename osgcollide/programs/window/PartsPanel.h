#pragma once

#include "osgcollide/programs/window/PartsView.h"
#include "osgcollide/programs/window/Window.h"

namespace osgcollide::window {

/// The tree of parts, with the ways of looking at them and the measuring tape.
class PartsPanel {
public:
    PartsPanel(Window& window, PartsView& view) : _window(window), _view(view) {}

    const std::optional<ComponentId>& chosen() const { return _chosen; }
    void choose(std::optional<ComponentId> component);
    void click(const Ray& ray);
    bool isMeasuring() const { return _isMeasuring; }

    /// In every frame.
    void drawInScene();
    /// While its tab is open.
    void drawPanel();

private:
    const Breakdown& parts() const { return _view.product().breakdown(); }
    void drawLooks();
    void drawSection();
    void drawTape();
    void drawCard(const Component& component) const;
    void drawBranch(ComponentId component);
    void drawMatches();
    bool isDim(ComponentId component) const;

    Window& _window;
    PartsView& _view;
    std::optional<ComponentId> _chosen;
    bool _revealsChosen = false;
    std::string _search;
    std::vector<ComponentId> _matches;
    std::optional<int> _sectionAxis;
    float _sectionShare = 0.5F;
    bool _isSectionFlipped = false;
    bool _isMeasuring = false;
    std::vector<PartsView::Hit> _tape;
    std::optional<double> _gap; ///< Between the parts at the tape's two ends.
};

} // namespace osgcollide::window
