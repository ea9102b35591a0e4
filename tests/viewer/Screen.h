#pragma once

#include "tests/support/Program.h"

#include <osg/Material>
#include <osg/Vec2i>
#include <osg/Vec3ub>

namespace test {

osg::ref_ptr<osg::Material> glowingGreen();
inline bool isGreen(const osg::Vec3ub& colour) {
    return colour.r() < 20 && colour.g() > 90 && colour.b() < 20;
}
inline bool isHighlight(const osg::Vec3ub& colour) {
    return colour.r() > 170 && colour.g() < 110 && colour.b() < 110;
}
inline bool isPicked(const osg::Vec3ub& colour) {
    return colour.r() < 60 && colour.g() > 130 && colour.b() > 130;
}

/// An X server without a display, with its pixels, keyboard and mouse.
class Screen {
public:
    static constexpr int kWidth = 1280;
    static constexpr int kHeight = 720;
    using Colour = bool (*)(const osg::Vec3ub&);

    Screen();

    /// The words that run a program on this screen, with OpenGL in software. They may start with NAME=VALUE.
    std::vector<std::string> command(std::vector<std::string> words) const;
    /// Arguments of xdotool, parted by spaces.
    void input(const std::string& actions) const;
    void moveTo(const osg::Vec2i& pixel) const;

    /// By columns from the left.
    std::vector<osg::Vec2i> pixels(Colour colour) const;
    /// Whether a patch of the colour comes to be there, or to be gone, within a generous time.
    bool awaits(Colour colour, bool present = true) const;
    /// Whether the condition comes to hold within that time.
    static bool awaits(const std::function<bool()>& condition);

private:
    Scratch _scratch;
    Process _server;
    std::string _display;
};

} // namespace test
