#include "osgcollide/programs/window/Window.h"

#include <osgcollide/Error.h>
#include <osgcollide/Viewing.h>

#include <osgGA/StateSetManipulator>
#include <osgViewer/ViewerEventHandlers>

#include <thread>

namespace osgcollide::window {
namespace {

using Event = osgGA::GUIEventAdapter;

constexpr float kPanelWidth = 360;
constexpr double kViewDegrees = 30;
constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;

} // namespace

/// Shares the events out among the panel, the pointer's handlers and the camera.
class Window::Events : public osgGA::GUIEventHandler {
public:
    explicit Events(Window& window) : _window(window) {}

    using osgGA::GUIEventHandler::handle;

    bool handle(const Event& event, osgGA::GUIActionAdapter& /*viewer*/) override {
        const ImVec2 pixel = pixelOf(event);
        const bool isOnPanel = pixel.x > _window.size().x - kPanelWidth && pixel.y < _window._panelBottom;
        switch (event.getEventType()) {
        case Event::KEYDOWN:
        case Event::KEYUP:
            _window._gui.take(event);
            if (event.getKey() == Event::KEY_Escape && event.getEventType() == Event::KEYDOWN &&
                !ImGui::GetIO().WantTextInput)
                _window._viewer.setDone(true);
            return ImGui::GetIO().WantTextInput;
        case Event::MOVE:
        case Event::SCROLL:
            _window._gui.take(event);
            return isOnPanel;
        case Event::PUSH:
        case Event::DOUBLECLICK:
            if (_owner == Owner::None) press(event, isOnPanel || !_window._waitingFor.empty());
            _window._gui.take(event);
            return _owner != Owner::Camera;
        case Event::DRAG:
            _window._gui.take(event);
            _isClick = _isClick && std::hypot(pixel.x - _pressedAt.x, pixel.y - _pressedAt.y) < 4;
            if (_owner == Owner::Hand && !_isClick) _window._handlers.drag(rayOf(event));
            return _owner != Owner::Camera;
        case Event::RELEASE:
            _window._gui.take(event);
            if (_owner == Owner::Hand) _window._handlers.release();
            if (std::exchange(_isClick, false) && _window._handlers.click) _window._handlers.click(rayOf(event));
            return std::exchange(_owner, Owner::None) != Owner::Camera;
        default:
            return false;
        }
    }

private:
    enum class Owner { None, Panel, Hand, Camera };

    Ray rayOf(const Event& event) const {
        const ImVec2 pixel = pixelOf(event);
        return rayThrough(*_window._viewer.getCamera(), 2 * pixel.x / _window.size().x - 1,
                          1 - 2 * pixel.y / _window.size().y);
    }

    void press(const Event& event, bool isForPanel) {
        _pressedAt = pixelOf(event);
        _isClick = !isForPanel && event.getButton() == Event::LEFT_MOUSE_BUTTON;
        _owner = isForPanel ? Owner::Panel : Owner::Camera;
        if (_isClick && _window._handlers.press && _window._handlers.press(rayOf(event))) _owner = Owner::Hand;
    }

    Window& _window;
    Owner _owner = Owner::None;
    ImVec2 _pressedAt;
    bool _isClick = false;
};

Window::Window(const std::string& title, const std::string& letters) : _gui(title + letters) {
    osg::DisplaySettings::instance()->setNumMultiSamples(4);
    _root->addChild(_gui.node());
    _root->addChild(new osg::Group);
    _viewer.setSceneData(_root);
    _viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    _viewer.setKeyEventSetsDone(0);
    _orbit->setAllowThrow(false);
    _viewer.setCameraManipulator(_orbit, false);
    _viewer.addEventHandler(new Events(*this));
    _viewer.addEventHandler(new osgViewer::StatsHandler);
    _viewer.addEventHandler(new osgViewer::WindowSizeHandler);
    _viewer.addEventHandler(new osgGA::StateSetManipulator(_viewer.getCamera()->getOrCreateStateSet()));
    _viewer.getCamera()->setNearFarRatio(2e-4);
    _viewer.getCamera()->setClearColor({0.27F, 0.3F, 0.38F, 1});
    _viewer.setUpViewInWindow(0, 0, 1280, 720);
    _viewer.realize();
    if (!_viewer.isRealized()) throw Error("no window can be opened; is DISPLAY set? The other commands need none");
    osgViewer::Viewer::Windows windows;
    _viewer.getWindows(windows);
    windows.at(0)->setWindowName(title);
}

void Window::show(osg::Node& scene, PointerHandlers handlers) {
    _root->setChild(1, &scene);
    _handlers = std::move(handlers);
}

ImVec2 Window::size() const {
    const osg::Viewport& viewport = *_viewer.getCamera()->getViewport();
    return {static_cast<float>(std::max(viewport.width(), 1.0)), static_cast<float>(std::max(viewport.height(), 1.0))};
}

void Window::frame(const std::function<void(double seconds)>& panel) {
    constexpr std::chrono::duration<double> kShortestFrame(1.0 / 60);
    std::this_thread::sleep_for(kShortestFrame - std::chrono::duration<double>(_sinceFrame.elapsedTime()));
    const double seconds = _sinceFrame.elapsedTime();
    _sinceFrame.reset();
    _viewer.advance();
    _viewer.eventTraversal();
    if (_viewer.done()) return;
    _viewer.updateTraversal();

    // The middle of the view is that of what the panel leaves free.
    const ImVec2 whole = size();
    const double distance = _orbit->getDistance();
    _viewer.getCamera()->setProjectionMatrix(
        osg::Matrixd::perspective(kViewDegrees, whole.x / whole.y, distance / 100, distance * 100) *
        osg::Matrixd::translate(_isTall ? -kPanelWidth / whole.x : 0, 0, 0));
    _gui.beginFrame(whole, seconds);
    ImGui::SetNextWindowPos({whole.x - kPanelWidth, 0});
    ImGui::SetNextWindowSize({kPanelWidth, _isTall ? whole.y : 0});
    ImGui::Begin("panel", nullptr, kFixed);
    panel(seconds);
    _panelBottom = ImGui::GetWindowHeight();
    ImGui::End();
    _gui.endFrame();
    _viewer.renderingTraversals();
}

void Window::run(const std::function<void(double seconds)>& panel) {
    _root->setNodeMask(0); // the viewer sets itself up in its first frame, before the panel has made room
    _viewer.frame();
    _root->setNodeMask(~0U);
    while (!_viewer.done()) {
        frame([&](double seconds) {
            if (!_error.empty()) {
                paragraph(_error, kAlarmText);
                if (ImGui::Button("Dismiss")) _error.clear();
            }
            panel(seconds);
        });
        try {
            if (const std::function<void()> work = std::exchange(_work, {}); work && keepsWaiting("")) work();
        } catch (const Error& error) {
            _error = error.what();
        }
        _waitingFor.clear();
    }
}

void Window::later(std::string what, std::function<void()> work) {
    _waitingFor = std::move(what);
    _work = std::move(work);
    _error.clear();
}

bool Window::keepsWaiting(const std::string& progress) {
    bool isCancelled = false;
    frame([&](double /*seconds*/) {
        paragraph(_waitingFor + "... " + progress);
        isCancelled = !progress.empty() && ImGui::Button("Cancel");
    });
    return !isCancelled && !_viewer.done();
}

void Window::look(const osg::BoundingSphered& at, const osg::Vec3d& toEye, bool isHome) {
    const double distance = std::max(at.radius(), 1e-9) / std::sin(osg::DegreesToRadians(kViewDegrees) / 2);
    const osg::Vec3d eye = at.center() + toEye * (distance / toEye.length());
    _orbit->setTransformation(eye, at.center(), osg::Z_AXIS);
    if (isHome) _orbit->setHomePosition(eye, at.center(), osg::Z_AXIS);
}

osg::Vec3d Window::toEye() const {
    return _orbit->getRotation() * osg::Vec3d(0, 0, 1);
}

std::optional<ImVec2> Window::project(const osg::Vec3d& point) const {
    const osg::Vec3d seen = point * _viewer.getCamera()->getViewMatrix();
    if (seen.z() >= 0) return std::nullopt;
    const osg::Vec3d unit = seen * _viewer.getCamera()->getProjectionMatrix();
    return ImVec2(static_cast<float>(1 + unit.x()) / 2 * size().x, static_cast<float>(1 - unit.y()) / 2 * size().y);
}

void Window::line(const osg::Vec3d& from, const osg::Vec3d& to, ImU32 colour) const {
    const std::optional<ImVec2> start = project(from);
    const std::optional<ImVec2> end = project(to);
    if (start && end) ImGui::GetBackgroundDrawList()->AddLine(*start, *end, colour, 2.5F);
}

void Window::mark(const osg::Vec3d& point, ImU32 colour, const std::string& label) const {
    const std::optional<ImVec2> pixel = project(point);
    if (!pixel) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircle(*pixel, 5, colour, 0, 2);
    if (label.empty()) return;
    const ImVec2 extent = ImGui::CalcTextSize(label.c_str());
    list.AddRectFilled({pixel->x + 8, pixel->y - 10}, {pixel->x + 16 + extent.x, pixel->y + extent.y - 6},
                       IM_COL32(20, 22, 28, 220));
    list.AddText({pixel->x + 12, pixel->y - 8}, IM_COL32_WHITE, label.c_str());
}

void Window::banner(const std::function<void()>& content) const {
    ImGui::SetNextWindowPos({12, 12});
    ImGui::SetNextWindowSize({std::max(size().x - kPanelWidth - 24, 100.0F), 0});
    ImGui::SetNextWindowBgAlpha(0.85F);
    ImGui::Begin("banner", nullptr, kFixed | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
    content();
    ImGui::End();
}

} // namespace osgcollide::window
