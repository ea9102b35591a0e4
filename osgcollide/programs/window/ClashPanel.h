#pragma once

#include "osgcollide/programs/window/PartsView.h"
#include "osgcollide/programs/window/Window.h"

#include <osgcollide/Inspection.h>

namespace osgcollide::window {

/// Steps through a product's clashes, with the camera on each. They are found when it is first opened.
class ClashPanel {
public:
    ClashPanel(Window& window, PartsView& view, std::function<ClashResult()> find)
        : _window(window), _view(view), _find(std::move(find)) {}

    void drawPanel();
    /// When its tab is left.
    void leave();

private:
    void list(const ClashResult& result);
    void goTo(const ClashResult& result, std::size_t row);
    std::string textOf(const ClashResult& result, std::size_t clash) const;
    void drawCurrent(const ClashResult& result, std::size_t index);

    Window& _window;
    PartsView& _view;
    std::function<ClashResult()> _find;
    std::optional<ClashResult> _result;
    std::vector<std::pair<std::size_t, std::string>> _rows; ///< The clashes that pass the filters.
    std::optional<std::size_t> _row;
    std::vector<std::array<osg::Vec3d, 2>> _curve;
    std::vector<PartsView::Look> _usersLooks; ///< While a clash is shown.
    std::string _search;
    bool _listsContacts = true;
    bool _listsKnown = true;
    bool _scrolls = false;
};

} // namespace osgcollide::window
