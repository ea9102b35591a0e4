#pragma once

#include <imgui.h>
#include <osg/Camera>
#include <osgGA/GUIEventAdapter>

#include <deque>

namespace osgcollide::window {

/// Dear ImGui, drawn as ordinary nodes by a viewer of one thread. There is one at a time.
class Gui {
public:
    /// The font gets the letters of Latin-1 and of this text.
    explicit Gui(const std::string& text);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    osg::Node* node() const { return _camera; }
    /// Adds those of the text. Call it between frames.
    void addLetters(const std::string& text);
    void take(const osgGA::GUIEventAdapter& event) { _events.emplace_back(&event); }

    void beginFrame(const ImVec2& size, double seconds);
    void endFrame();

private:
    void feed();

    osg::ref_ptr<osg::Camera> _camera = new osg::Camera;
    std::deque<osg::ref_ptr<const osgGA::GUIEventAdapter>> _events;
    ImFontGlyphRangesBuilder _letters;
};

/// From the top left of the window.
ImVec2 pixelOf(const osgGA::GUIEventAdapter& event);

// ImGui reads "%" and "##" in its strings. These show a user's text as it is.
void paragraph(const std::string& text, const ImVec4& colour = ImGui::GetStyleColorVec4(ImGuiCol_Text));
/// A row that can be chosen, whose text wraps. `id` tells it from its neighbours.
bool choice(std::size_t id, const std::string& text, bool chosen, bool dim = false);
/// A field as wide as the panel.
bool field(const char* hint, std::string& text);
/// One of a row of buttons, of which the chosen one is lit.
bool toggle(const std::string& label, bool chosen);
/// Whether the key has just been pressed, outside any field.
bool isTyped(char key);

inline const ImVec4 kAlarmText(1, 0.55F, 0.5F, 1);
inline const ImVec4 kCautionText(1, 0.85F, 0.4F, 1);
inline const ImVec4 kGoodText(0.55F, 0.9F, 0.6F, 1);

} // namespace osgcollide::window
