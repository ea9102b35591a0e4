#pragma once

#include "osgcollide/programs/window/Gui.h"

#include <osgcollide/Ray.h>

#include <osgGA/OrbitManipulator>
#include <osgViewer/Viewer>

#include <functional>

namespace osgcollide::window {

/// What the left button does in the scene. Whatever is not taken hold of turns the camera.
struct PointerHandlers {
    std::function<bool(const Ray&)> press = {}; ///< Whether it takes hold.
    std::function<void(const Ray&)> drag = {};
    std::function<void()> release = {};
    std::function<void(const Ray&)> click = {};
};

/// A scene, with a panel at its right.
class Window {
public:
    /// `letters` are as for Gui. Throws if there is no display.
    Window(const std::string& title, const std::string& letters);

    Gui& gui() { return _gui; }
    void show(osg::Node& scene, PointerHandlers handlers);
    /// Draws frames until it is closed. `panel` fills the panel, and gets the seconds since the last frame. A panel
    /// that is not `tall` covers only a corner.
    void run(const std::function<void(double seconds)>& panel);
    void setTall(bool tall) { _isTall = tall; }

    /// Does slow work after this frame, and says meanwhile what it is. An Error from it is shown in the panel.
    void later(std::string what, std::function<void()> work);
    /// For that work to call now and then. It is false once the user has cancelled.
    bool keepsWaiting(const std::string& progress);

    /// From the direction `toEye`, with z up. It becomes the home position if `isHome`.
    void look(const osg::BoundingSphered& at, const osg::Vec3d& toEye, bool isHome = false);
    osg::Vec3d toEye() const;

    // These draw over the scene, in this frame.
    void line(const osg::Vec3d& from, const osg::Vec3d& to, ImU32 colour) const;
    void mark(const osg::Vec3d& point, ImU32 colour, const std::string& label = {}) const;
    void banner(const std::function<void()>& content) const;

private:
    class Events;

    void frame(const std::function<void(double seconds)>& panel);
    ImVec2 size() const;
    std::optional<ImVec2> project(const osg::Vec3d& point) const;

    Gui _gui;
    osgViewer::Viewer _viewer;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osgGA::OrbitManipulator> _orbit = new osgGA::OrbitManipulator;
    PointerHandlers _handlers;
    osg::ElapsedTime _sinceFrame;
    bool _isTall = true;
    float _panelBottom = 0;
    std::string _waitingFor;
    std::function<void()> _work;
    std::string _error;
};

} // namespace osgcollide::window
