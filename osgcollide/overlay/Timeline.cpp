#include "osgcollide/overlay/Timeline.h"

#include "osgcollide/overlay/Strokes.h"

#include <algorithm>

namespace osgcollide::overlay {
namespace {

constexpr double kBarMargin = 16;

} // namespace

Timeline::Timeline(double start, double end) : _start(start), _end(std::max(end, start + 1e-3)) {
    _camera->addChild(_bar);
    _camera->addChild(_caption);
    _caption->setPosition({static_cast<float>(kBarMargin), static_cast<float>(kBarHeight) + 10, 0});
    _bar->getOrCreateStateSet()->setRenderBinDetails(20, "RenderBin");
    setSize({1280, 720});
}

void Timeline::setSize(const osg::Vec2d& size) {
    _size = size;
    _camera->setProjectionMatrixAsOrtho2D(0, size.x(), 0, size.y());
}

double Timeline::timeAt(const osg::Vec2d& pixel) const {
    return std::lerp(_start, _end,
                     std::clamp((pixel.x() - kBarMargin) / std::max(_size.x() - 2 * kBarMargin, 1.0), 0.0, 1.0));
}

double Timeline::pixelOf(double time) const {
    return std::round(kBarMargin +
                      (_size.x() - 2 * kBarMargin) * std::clamp((time - _start) / (_end - _start), 0.0, 1.0));
}

void Timeline::show(double time, const Foresight& foresight, const std::string& caption,
                    const std::vector<Label>& labels) {
    Strokes bar(GL_TRIANGLES);
    bar.addRectangle({0, 0, 0}, {_size.x(), kBarHeight, 0}, {0.04F, 0.05F, 0.08F, 0.85F});
    bar.addRectangle({pixelOf(_start), 14, 0}, {pixelOf(_end), 20, 0}, {0.22F, 0.24F, 0.3F, 1});
    bar.addRectangle({pixelOf(_start), 14, 0}, {pixelOf(foresight.reached()), 20, 0}, {0.42F, 0.45F, 0.55F, 1});
    for (const bool ofImpacts : {false, true}) {
        double last = -1;
        for (const Moment& moment : foresight.moments()) {
            const double x = pixelOf(moment.time);
            if (moment.isImpact != ofImpacts || std::exchange(last, x) == x) continue;
            bar.addRectangle({x - 1, ofImpacts ? 7.0 : 11.0, 0}, {x + 1, ofImpacts ? 27.0 : 23.0, 0},
                             ofImpacts ? osg::Vec4(1, 0.45F, 0.6F, 1) : osg::Vec4(0.95F, 0.85F, 0.55F, 1));
        }
    }
    bar.addRectangle({pixelOf(time) - 2, 4, 0}, {pixelOf(time) + 2, kBarHeight - 4, 0}, {1, 1, 1, 1});
    _bar->removeChildren(0, _bar->getNumChildren());
    bar.addTo(*_bar);
    _caption->setText(caption, osgText::String::ENCODING_UTF8);

    while (_labels.size() < labels.size()) {
        _camera->addChild(_labels.emplace_back(makePanel(osgText::Text::CENTER_BOTTOM)));
        _labels.back()->setBoundingBoxMargin(2);
    }
    for (std::size_t index = 0; index < _labels.size(); ++index) {
        _labels[index]->setNodeMask(index < labels.size() ? ~0U : 0);
        if (index >= labels.size()) continue;
        _labels[index]->setText(labels[index].text, osgText::String::ENCODING_UTF8);
        _labels[index]->setPosition(
            osg::Vec3d(std::round(labels[index].pixel.x()), std::round(labels[index].pixel.y()) + 6, 0));
    }
}

} // namespace osgcollide::overlay
