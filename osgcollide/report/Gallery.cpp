#include "osgcollide/report/Gallery.h"

#include "osgcollide/report/Camera.h"
#include "osgcollide/report/Html.h"

#include <set>
#include <sstream>

namespace osgcollide::report {
namespace {

constexpr std::size_t kMostAntialiased = 12;

std::string figureOf(std::size_t number, const std::string& caption, const Subject& subject, const Picture& picture) {
    std::ostringstream html;
    html.imbue(std::locale::classic());
    html << figureStart(number, picture.png);
    if (!picture.curve.empty()) html << curvePath(picture.curve, "#d00024", 2);
    html << "<g fill='none' stroke-linecap='round' transform='translate(" << kPictureWidth / 2 << ' '
         << kPictureHeight / 2 << ") rotate("
         << fixed(osg::RadiansToDegrees(std::atan2(picture.normalTip.y(), picture.normalTip.x())), 1) << ")'>";
    for (const char* stroke : {"stroke='#fff' stroke-width='5'", "stroke='#111' stroke-width='2'"}) {
        html << "<circle r='7' " << stroke << "/>";
        if (picture.normalTip.length() > 16)
            html << "<path " << stroke << " d='M7 0H" << fixed(picture.normalTip.length(), 0) << "m-8-5l8 5l-8 5'/>";
    }
    html << "</g></svg><figcaption><b>" << number << ".</b> " << escaped(caption) << colourKey(kColourA)
         << escaped(subject.sides[0].label) << colourKey(kColourB) << escaped(subject.sides[1].label)
         << "</figcaption></figure>\n";
    return html.str();
}

} // namespace

std::string curvePath(const PixelSegments& segments, const std::string& colour, int width) {
    std::set<std::string> distinct;
    for (const auto& [from, to] : segments)
        distinct.insert(fixed(from.x(), 0) + ' ' + fixed(from.y(), 0) + ' ' + fixed(to.x(), 0) + ' ' +
                        fixed(to.y(), 0));
    std::string path = "<path class='curve' fill='none' stroke-linecap='round' stroke='" + colour + "' stroke-width='" +
                       std::to_string(width) + "' d='";
    for (const std::string& segment : distinct) path.append("M").append(segment);
    return path + "'/>";
}

std::string figureStart(std::size_t number, const std::string& png, const std::string& idStart) {
    const std::string width = std::to_string(kPictureWidth);
    return "<figure id='" + idStart + std::to_string(number) + "'><svg viewBox='0 0 " + width + ' ' +
           std::to_string(kPictureHeight) + "' width='" + width + "' role='img' aria-label='Picture " +
           std::to_string(number) + "'><image width='100%' height='100%' href='" + dataUri("image/png", png) + "'/>";
}

void Gallery::add(const World& world, const Subject& subject, std::size_t row, const std::string& caption) {
    const auto isShown = [&](const Subject::Side& side) {
        return world.has(side.object) && world.isPresent(side.object);
    };
    if (isFull() || !isShown(subject.sides[0]) || !isShown(subject.sides[1])) return;
    _figures += figureOf(row, caption, subject, Picture::of(world, subject, _count++ < kMostAntialiased));
}

std::string Gallery::html(std::size_t rows) const {
    if (_count == 0) return "";
    const std::string share =
        _count < rows ? " Of " + counted(rows, "row") + ", " + std::to_string(_count) + " are pictured." : "";
    return "<h2>Pictures</h2>\n<p>The ring is the point, and an arrow the normal there. The two parts show through "
           "what hides them." +
           share + "</p>\n<div class='pictures'>\n" + _figures + "</div>\n";
}

} // namespace osgcollide::report
