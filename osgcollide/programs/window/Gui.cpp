#include "osgcollide/programs/window/Gui.h"

#include <osgcollide/Error.h>

#include <fontconfig/fontconfig.h>
#include <imgui_stdlib.h>
#include <osg/Geometry>
#include <osg/PolygonMode>
#include <osg/Scissor>
#include <osg/Texture2D>

#include <algorithm>
#include <memory>

namespace osgcollide::window {
namespace {

using Event = osgGA::GUIEventAdapter;

constexpr float kLetterPixels = 16;

/// OSG's special keys are from 0xFF00 up, and follow the letters in ImGui's table.
constexpr int slotOf(int key) {
    return key >= 0xFF00 ? 0x100 + (key & 0xFF) : key & 0xFF;
}

void addFont(const char* wanted, const ImWchar* ranges) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(wanted)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> font(FcFontMatch(nullptr, pattern.get(), &result),
                                                                FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!font || FcPatternGetString(font.get(), FC_FILE, 0, &file) != FcResultMatch)
        throw Error("the window needs a font; install the package fonts-dejavu-core");
    ImFontConfig config;
    config.MergeMode = !ImGui::GetIO().Fonts->Fonts.empty();
    ImGui::GetIO().Fonts->AddFontFromFileTTF(reinterpret_cast<const char*>(file), kLetterPixels, &config, ranges);
}

void addDrawList(const ImDrawList& list, float height, osg::Group& parent) {
    const osg::ref_ptr<osg::Vec3Array> points = new osg::Vec3Array;
    const osg::ref_ptr<osg::Vec2Array> texels = new osg::Vec2Array;
    const osg::ref_ptr<osg::Vec4Array> colours = new osg::Vec4Array(osg::Array::BIND_PER_VERTEX);
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        const ImVec4 colour = ImColor(vertex.col);
        points->push_back({vertex.pos.x, vertex.pos.y, 0});
        texels->push_back({vertex.uv.x, vertex.uv.y});
        colours->push_back({colour.x, colour.y, colour.z, colour.w});
    }
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& clip = command.ClipRect;
        if (command.ElemCount == 0 || clip.z <= clip.x || clip.w <= clip.y) continue;
        const osg::ref_ptr<osg::DrawElementsUInt> triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
        for (unsigned index = 0; index < command.ElemCount; ++index)
            triangles->push_back(command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + index]);
        const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
        geometry->setUseDisplayList(false);
        geometry->setVertexArray(points);
        geometry->setTexCoordArray(0, texels);
        geometry->setColorArray(colours);
        geometry->addPrimitiveSet(triangles);
        geometry->getOrCreateStateSet()->setAttributeAndModes(
            new osg::Scissor(static_cast<int>(clip.x), static_cast<int>(height - clip.w),
                             static_cast<int>(clip.z - clip.x), static_cast<int>(clip.w - clip.y)));
        parent.addChild(geometry);
    }
}

} // namespace

Gui::Gui(const std::string& text) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    for (const auto& [theirs, ours] :
         std::initializer_list<std::pair<ImGuiKey, int>>{{ImGuiKey_Tab, Event::KEY_Tab},
                                                         {ImGuiKey_LeftArrow, Event::KEY_Left},
                                                         {ImGuiKey_RightArrow, Event::KEY_Right},
                                                         {ImGuiKey_Home, Event::KEY_Home},
                                                         {ImGuiKey_End, Event::KEY_End},
                                                         {ImGuiKey_Delete, Event::KEY_Delete},
                                                         {ImGuiKey_Backspace, Event::KEY_BackSpace},
                                                         {ImGuiKey_Enter, Event::KEY_Return},
                                                         {ImGuiKey_Escape, Event::KEY_Escape},
                                                         {ImGuiKey_A, 'a'},
                                                         {ImGuiKey_C, 'c'},
                                                         {ImGuiKey_V, 'v'},
                                                         {ImGuiKey_X, 'x'},
                                                         {ImGuiKey_Z, 'z'}})
        io.KeyMap[theirs] = slotOf(ours);
    ImGuiStyle& style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = 3;
    style.FramePadding = {7, 4};
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.12F, 0.15F, 1};

    _camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    _camera->setRenderOrder(osg::Camera::POST_RENDER, 10);
    _camera->setClearMask(0);
    _camera->setAllowEventFocus(false);
    _camera->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    osg::StateSet& state = *_camera->getOrCreateStateSet();
    for (const GLenum mode : {GL_DEPTH_TEST, GL_LIGHTING, GL_CULL_FACE})
        state.setMode(mode, osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED);
    state.setMode(GL_BLEND, osg::StateAttribute::ON);
    state.setAttribute(new osg::PolygonMode, osg::StateAttribute::PROTECTED);
    state.setRenderBinDetails(0, "TraversalOrderBin");
    _letters.AddRanges(io.Fonts->GetGlyphRangesDefault());
    addLetters(text);
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

void Gui::addLetters(const std::string& text) {
    _letters.AddText(text.c_str());
    ImVector<ImWchar> ranges;
    _letters.BuildRanges(&ranges);
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    addFont("DejaVu Sans,sans-serif", ranges.Data);
    addFont("sans-serif:lang=zh-cn", ranges.Data);
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::copy_n(pixels, image->getTotalSizeInBytes(), image->data());
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    _camera->getStateSet()->setTextureAttributeAndModes(0, texture,
                                                        osg::StateAttribute::ON | osg::StateAttribute::PROTECTED);
}

/// ImGui looks at the buttons and the keys once a frame, so each change of them gets a frame of its own.
void Gui::feed() {
    ImGuiIO& io = ImGui::GetIO();
    for (bool hasMoved = false; !_events.empty(); hasMoved = true) {
        const osg::ref_ptr<const Event> event = _events.front();
        const Event::EventType type = event->getEventType();
        const bool moves = type == Event::MOVE || type == Event::DRAG;
        if (hasMoved && !moves) return;
        _events.pop_front();
        io.KeyCtrl = (event->getModKeyMask() & Event::MODKEY_CTRL) != 0;
        io.KeyShift = (event->getModKeyMask() & Event::MODKEY_SHIFT) != 0;
        if (type == Event::KEYDOWN || type == Event::KEYUP) {
            io.KeysDown[slotOf(event->getUnmodifiedKey())] = type == Event::KEYDOWN;
            if (type == Event::KEYDOWN && event->getKey() >= ' ' && event->getKey() < 0x100)
                io.AddInputCharacter(static_cast<unsigned>(event->getKey()));
        } else if (type == Event::SCROLL) {
            io.MouseWheel += event->getScrollingMotion() == Event::SCROLL_UP ? 1.0F : -1.0F;
        } else {
            io.MousePos = pixelOf(*event);
            io.MouseDown[0] = (event->getButtonMask() & Event::LEFT_MOUSE_BUTTON) != 0;
        }
        if (!moves) return;
    }
}

void Gui::beginFrame(const ImVec2& size, double seconds) {
    ImGui::GetIO().DisplaySize = size;
    ImGui::GetIO().DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
    _camera->setProjectionMatrixAsOrtho2D(0, size.x, size.y, 0);
    feed();
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    _camera->removeChildren(0, _camera->getNumChildren());
    for (int list = 0; list < data.CmdListsCount; ++list)
        addDrawList(*data.CmdLists[list], data.DisplaySize.y, *_camera);
}

ImVec2 pixelOf(const Event& event) {
    const bool isFromBottom = event.getMouseYOrientation() == Event::Y_INCREASING_UPWARDS;
    return {event.getX(), isFromBottom ? event.getYmax() - event.getY() : event.getY()};
}

void paragraph(const std::string& text, const ImVec4& colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

bool choice(std::size_t id, const std::string& text, bool chosen, bool dim) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(static_cast<int>(id));
    const bool clicked =
        ImGui::Selectable("", chosen, 0, {0, ImGui::CalcTextSize(text.c_str(), nullptr, false, width).y});
    ImGui::PopID();
    if (ImGui::IsItemVisible())
        ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner,
                                            ImGui::GetColorU32(dim ? ImGuiCol_TextDisabled : ImGuiCol_Text),
                                            text.c_str(), nullptr, width);
    return clicked;
}

bool field(const char* hint, std::string& text) {
    ImGui::SetNextItemWidth(-1);
    return ImGui::InputTextWithHint(std::string("##").append(hint).c_str(), hint, &text);
}

bool toggle(const std::string& label, bool chosen) {
    if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label.c_str()).x + 2 * ImGui::GetStyle().FramePadding.x)
        ImGui::NewLine();
    ImGui::PushStyleColor(ImGuiCol_Button, chosen ? ImVec4(0.3F, 0.42F, 0.85F, 1) : ImVec4(0.22F, 0.24F, 0.3F, 1));
    const bool clicked = ImGui::Button(label.c_str());
    ImGui::PopStyleColor();
    return clicked;
}

bool isTyped(char key) {
    return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(key, false);
}

} // namespace osgcollide::window
