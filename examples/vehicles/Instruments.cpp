#include "Instruments.h"

#include <osgcollide/ReportKit.h>

#include <osg/ShapeDrawable>

#include <algorithm>

namespace vehicles {
namespace {

using osgcollide::report::fixed;
using osgcollide::report::labelOf;

constexpr float kInset = 18;

osg::ref_ptr<osgText::Text> makeText(osgText::Text::AlignmentType alignment) {
    osg::ref_ptr<osgText::Text> text = new osgText::Text;
    text->setFont("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"); // or else OSG's built-in one
    text->setDataVariance(osg::Object::DYNAMIC);
    text->setFontResolution(15, 15);
    text->setCharacterSize(15);
    text->setLineSpacing(0.35F);
    text->setAlignment(alignment);
    text->setDrawMode(osgText::Text::TEXT | osgText::Text::FILLEDBOUNDINGBOX);
    text->setBoundingBoxColor({0.04F, 0.06F, 0.1F, 0.62F});
    text->setBoundingBoxMargin(kInset / 2);
    return text;
}

std::string lineOf(const Impact& impact) {
    const osgcollide::BulletImpact& event = impact.event;
    return fixed(event.time, 2) + " s   " + labelOf(event.a) + " and " + labelOf(event.b) + "   " +
           fixed(3.6 * event.closingSpeed, 0) + " km/h, " + fixed(event.energy / 1000, 1) + " kJ";
}

} // namespace

Instruments::Instruments() : _panel(makeText(osgText::Text::LEFT_TOP)) {
    const osg::ref_ptr<osgText::Text> keys = makeText(osgText::Text::LEFT_BOTTOM);
    keys->setText("Tab: next scenario    arrows: drive    Enter: slow replay    p: pause    n: step    r: restart");
    keys->setPosition({kInset, kInset, 0});
    _screen->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    _screen->setRenderOrder(osg::Camera::POST_RENDER);
    _screen->setClearMask(0);
    _screen->setAllowEventFocus(false);
    _screen->getOrCreateStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    _screen->addChild(keys);
    _screen->addChild(_panel);

    const osg::ref_ptr<osg::ShapeDrawable> dot = new osg::ShapeDrawable(new osg::Sphere({}, 1));
    dot->setColor({1, 0.45F, 0.05F, 1});
    _dot = dot;
    _root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    _root->addChild(_markers);
    _root->addChild(_screen);
}

void Instruments::show(const std::string& title, Simulation& simulation, const Director& director,
                       const osg::Viewport& viewport) {
    constexpr double kMarkedFor = 1.5;
    constexpr std::size_t kListed = 3;
    const std::vector<Impact>& impacts = director.impacts();
    _markers->removeChildren(0, _markers->getNumChildren());
    for (const Impact& impact : impacts) {
        const double left = 1 - (simulation.time() - impact.event.time) / kMarkedFor;
        if (left <= 0) continue;
        const double size = 0.04 + 0.08 * left;
        const osg::ref_ptr<osg::MatrixTransform> marker = new osg::MatrixTransform(
            osg::Matrixd::scale(size, size, size) * osg::Matrixd::translate(impact.event.point));
        marker->addChild(_dot);
        _markers->addChild(marker);
    }

    const Thing& first = simulation.things().front();
    std::string text = title + "   " + fixed(simulation.time(), 2) + " s";
    if (director.isReplaying()) text += "   REPLAY at " + fixed(100 * Director::kSlowMotion, 0) + "% speed";
    text += '\n' + simulation.world().options(first.id).name + ": " +
            fixed(3.6 * std::hypot(first.velocity().x(), first.velocity().y()), 0) + " km/h   " +
            osgcollide::report::counted(impacts.size(), "impact");
    std::vector<const Impact*> hardest;
    hardest.reserve(impacts.size());
    for (const Impact& impact : impacts) hardest.push_back(&impact);
    std::ranges::sort(hardest, {}, [](const Impact* impact) { return -impact->event.energy; });
    for (std::size_t rank = 0; rank < std::min(kListed, hardest.size()); ++rank) text += '\n' + lineOf(*hardest[rank]);
    _panel->setText(text);
    _panel->setPosition({kInset, static_cast<float>(viewport.height()) - kInset, 0});
    _screen->setProjectionMatrixAsOrtho2D(0, viewport.width(), 0, viewport.height());
}

} // namespace vehicles
