#include "Display.h"

#include <osg/Material>
#include <osgDB/FileUtils>

namespace trainer {
namespace {

using namespace osgcollide;

constexpr const char* kHelp = "click  pick a part     drag it  take it out     right-drag it  turn it\n"
                              "a  pick its assembly   r  put it back           wheel while dragging  nearer, farther";

osg::ref_ptr<osg::StateSet> tintOf(const osg::Vec4& colour) {
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, colour * 0.6F + osg::Vec4(0, 0, 0, 0.4F));
    material->setEmission(osg::Material::FRONT_AND_BACK, colour * 0.45F);
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    state->setAttribute(material, osg::StateAttribute::OVERRIDE);
    state->setTextureMode(0, GL_TEXTURE_2D, osg::StateAttribute::OFF | osg::StateAttribute::OVERRIDE);
    return state;
}

std::string cardOf(const Component& component) {
    const Attributes& attributes = component.attributes;
    const Mobility::Kind kind = attributes.motion.value_or(Mobility()).kind;
    std::vector<report::Row> rows{
        {"path", component.object + '/' + component.path},
        {"motion", std::array{"free", "fixed", "slide", "hinge"}[static_cast<std::size_t>(kind)]}};
    if (!attributes.material.empty()) rows.push_back({"material", attributes.material});
    if (attributes.mass) rows.push_back({"mass", report::brief(*attributes.mass) + " kg"});
    for (const auto& [key, value] : attributes.keys) rows.push_back({key, value});
    return (attributes.label.empty() ? component.name : attributes.label) + '\n' + report::table(rows) + '\n';
}

} // namespace

Display::Display(const Training& training) : _training(training) {
    if (const char* font = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"; osgDB::fileExists(font))
        _text->setFont(font);
    _text->setDataVariance(osg::Object::DYNAMIC);
    _text->setCharacterSize(13);
    _text->setFontResolution(13, 13);
    _text->setAlignment(osgText::Text::LEFT_BOTTOM);
    _text->setLineSpacing(0.3F);
    _text->setColor({0.1F, 0.13F, 0.18F, 1});
    _text->setBoundingBoxColor({1, 1, 1, 0.85F});
    _text->setBoundingBoxMargin(8);
    _text->setDrawMode(osgText::Text::TEXT | osgText::Text::FILLEDBOUNDINGBOX);
    _text->setPosition({16, 16, 0});

    _camera->addChild(_text);
    _camera->setRenderOrder(osg::Camera::POST_RENDER);
    _camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    _camera->setAllowEventFocus(false);
    _camera->setClearMask(0);
    _camera->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    show(std::nullopt);
}

void Display::resize(double width, double height) {
    _camera->setProjectionMatrixAsOrtho2D(0, width, 0, height);
}

void Display::tint(ComponentId component, osg::StateSet* colour) {
    if (osg::Node* node = _training.product().node(component)) _tinted.emplace_back(node)->setStateSet(colour);
    for (const ComponentId member : _training.product().breakdown()[component].members) tint(member, colour);
}

void Display::show(const std::optional<ComponentId>& picked) {
    static const osg::ref_ptr<osg::StateSet> held = tintOf({0.1F, 0.8F, 0.95F, 1});
    static const osg::ref_ptr<osg::StateSet> near = tintOf({1, 0.75F, 0.05F, 1});
    static const osg::ref_ptr<osg::StateSet> struck = tintOf({1, 0.1F, 0.08F, 1});
    for (const osg::ref_ptr<osg::Node>& node : std::exchange(_tinted, {})) node->setStateSet(nullptr);

    std::string text;
    if (picked) {
        tint(*picked, held);
        for (const RemovalEvent& alarm : _training.alarmsOf(*picked))
            tint(alarm.other, alarm.type == RemovalEvent::Type::Strike ? struck : near);
        text = cardOf(_training.product().breakdown()[*picked]);
    }

    constexpr std::size_t kLatest = 5;
    const std::vector<report::Row>& log = _training.log();
    if (log.size() > 1) {
        text += report::counted(_training.strikes(), "strike") + '\n' +
                report::table({log.end() - static_cast<std::ptrdiff_t>(std::min(kLatest, log.size() - 1)), log.end()}) +
                '\n';
    }
    _text->setText(text + kHelp, osgText::String::ENCODING_UTF8);
}

} // namespace trainer
