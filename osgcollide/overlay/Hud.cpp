#include "osgcollide/overlay/Hud.h"

#include <osg/PolygonMode>
#include <osgDB/FileUtils>
#include <osgText/Font>

namespace osgcollide::overlay {
namespace {

constexpr float kMargin = 16;
constexpr unsigned kLetterPixels = 13;

} // namespace

osg::ref_ptr<osgText::Text> makePanel(osgText::Text::AlignmentType alignment) {
    osg::ref_ptr<osgText::Text> text = new osgText::Text;
    const char* const font = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";
    if (osgDB::fileExists(font)) text->setFont(font); // else OSG's built-in one
    text->setDataVariance(osg::Object::DYNAMIC);
    text->setFontResolution(kLetterPixels, kLetterPixels);
    text->setCharacterSize(kLetterPixels);
    text->setLineSpacing(0.3F);
    text->setAlignment(alignment);
    text->setDrawMode(osgText::Text::TEXT | osgText::Text::FILLEDBOUNDINGBOX);
    text->setBoundingBoxColor({0.04F, 0.05F, 0.08F, 0.7F});
    text->setBoundingBoxMargin(kMargin / 2);
    text->setPosition({kMargin, kMargin, 0});
    return text;
}

osg::ref_ptr<osg::Camera> makeHudCamera() {
    osg::ref_ptr<osg::Camera> camera = new osg::Camera;
    camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    camera->setRenderOrder(osg::Camera::POST_RENDER);
    camera->setClearMask(GL_DEPTH_BUFFER_BIT);
    camera->setAllowEventFocus(false);
    osg::StateSet& state = *camera->getOrCreateStateSet();
    state.setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF | osg::StateAttribute::PROTECTED);
    state.setAttribute(new osg::PolygonMode, osg::StateAttribute::PROTECTED);
    return camera;
}

Hud::Hud() : _top(makePanel(osgText::Text::LEFT_TOP)), _bottom(makePanel(osgText::Text::LEFT_BOTTOM)) {
    _camera->addChild(_top);
    _camera->addChild(_bottom);
    setSize(1280, 720);
}

void Hud::setSize(double width, double height) {
    _camera->setProjectionMatrixAsOrtho2D(0, width, 0, height);
    _top->setPosition({kMargin, static_cast<float>(height) - kMargin, 0});
}

void Hud::setFloor(float pixels) {
    _bottom->setPosition({kMargin, kMargin + pixels, 0});
}

void Hud::setText(const std::string& top, const std::string& bottom) {
    for (const auto& [panel, text] : {std::pair(_top.get(), &top), std::pair(_bottom.get(), &bottom)}) {
        panel->setText(*text, osgText::String::ENCODING_UTF8);
        panel->setNodeMask(text->empty() ? 0 : ~0U);
    }
}

} // namespace osgcollide::overlay
