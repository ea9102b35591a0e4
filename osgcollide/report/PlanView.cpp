#include "osgcollide/report/PlanView.h"

#include "osgcollide/report/Html.h"

#include <algorithm>
#include <set>

namespace osgcollide::report {
namespace {

constexpr const char* kRouteColour = "#2563c9";
constexpr const char* kMissColour = "#f0a020";
constexpr const char* kCollisionColour = "#d00024";

/// Maps the plan to pixels, with one scale for both axes.
struct Sheet {
    static constexpr double kWidth = 1140;
    static constexpr double kMargin = 44;

    osg::Vec3d centre;
    double scale;
    double height;

    explicit Sheet(const osg::BoundingBoxd& bounds) : centre(bounds.center()) {
        const osg::Vec3d size = bounds._max - bounds._min;
        scale = std::min((kWidth - 2 * kMargin) / std::max(size.x(), 1e-6), 660 / std::max(size.y(), 1e-6));
        if (size.x() + size.y() == 0) scale = 20;
        height = std::ceil(std::max(size.y() * scale, 180.0) + 2 * kMargin);
    }

    osg::Vec2d operator()(const osg::Vec3d& point) const {
        return {kWidth / 2 + (point.x() - centre.x()) * scale, height / 2 - (point.y() - centre.y()) * scale};
    }
};

std::string pixelText(const osg::Vec2d& pixel) {
    return fixed(pixel.x(), 0) + ' ' + fixed(pixel.y(), 0);
}

/// Without the points that lie within a pixel of the line through their neighbours.
std::string lineThrough(const std::vector<osg::Vec3d>& points, const Sheet& sheet) {
    osg::Vec2d last = sheet(points.front());
    std::string text = pixelText(last).insert(0, "M");
    osg::Vec2d direction;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const osg::Vec2d step = sheet(points[index]) - last;
        if (direction.length2() == 0 && step.length() > 3) direction = step / step.length();
        const osg::Vec2d next = sheet(points[std::min(index + 1, points.size() - 1)]) - last;
        const bool goesOn =
            std::abs(direction.x() * next.y() - direction.y() * next.x()) < 1 && (next - step) * direction > -1;
        if (goesOn && index + 1 < points.size()) continue;
        text.append("L").append(pixelText(last += step));
        direction = {};
    }
    return text;
}

std::string gridOf(const Sheet& sheet) {
    const double rough = 110 / sheet.scale;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double step = decade * (rough < 1.5 * decade ? 1 : rough < 3.5 * decade ? 2 : rough < 7.5 * decade ? 5 : 10);
    const int decimals = std::clamp(-static_cast<int>(std::floor(std::log10(step))), 0, 9);
    std::string svg;
    for (int line = -10; line <= 10; ++line) {
        const osg::Vec3d value((std::round(sheet.centre.x() / step) + line) * step,
                               (std::round(sheet.centre.y() / step) + line) * step, 0);
        const osg::Vec2d pixel = sheet(value);
        if (pixel.x() > Sheet::kMargin && pixel.x() < Sheet::kWidth - Sheet::kMargin)
            svg += "<path stroke='#e1e6ec' d='M" + fixed(pixel.x(), 0) + " 0V" + fixed(sheet.height - 20, 0) +
                   "'/><text text-anchor='middle' x='" + fixed(pixel.x(), 0) + "' y='" + fixed(sheet.height - 5, 0) +
                   "'>" + fixed(value.x(), decimals) + "</text>\n";
        if (pixel.y() > 16 && pixel.y() < sheet.height - 24)
            svg += "<path stroke='#e1e6ec' d='M0 " + fixed(pixel.y(), 0) + "H" + fixed(Sheet::kWidth, 0) +
                   "'/><text x='3' dy='-4' y='" + fixed(pixel.y(), 0) + "'>" + fixed(value.y(), decimals) + "</text>\n";
    }
    return svg;
}

} // namespace

std::string PlanView::html(const std::string& lengthUnit) const {
    osg::BoundingBoxd bounds;
    for (const std::vector<osg::Vec3d>& route : routes) {
        for (const osg::Vec3d& point : route) bounds.expandBy(point);
    }
    for (const Place& place : places) bounds.expandBy(place.point);
    if (!bounds.valid()) return "";
    const Sheet sheet(bounds);
    std::string svg = "<svg id='plan' viewBox='0 0 1140 " + fixed(sheet.height, 0) +
                      "' width='1140' role='img' aria-label='Plan view'>\n" + gridOf(sheet);
    for (const std::vector<osg::Vec3d>& outline : outlines)
        svg += "<path fill='#8794a3' fill-opacity='.12' stroke='#8794a3' d='" + lineThrough(outline, sheet) + "Z'/>\n";

    // What falls on the same pixels is drawn once.
    std::set<std::string> lines;
    for (const std::vector<osg::Vec3d>& route : routes) lines.insert(lineThrough(route, sheet));
    svg += std::string("<g fill='none' stroke-width='1.5' stroke-linecap='round' stroke='") + kRouteColour +
           "' stroke-opacity='" +
           fixed(std::clamp(4 / std::sqrt(static_cast<double>(lines.size() + 1)), 0.08, 0.9), 2) + "'>\n";
    for (const std::string& line : lines) svg += "<path d='" + line + "'/>\n";
    svg += "</g>\n";
    std::set<std::pair<bool, std::string>> dots;
    for (const Place& place : places) dots.emplace(place.isCollision, pixelText(sheet(place.point)));
    for (const auto& [isCollision, pixel] : dots)
        svg += std::string("<path stroke-width='6' stroke-linecap='round' stroke='") +
               (isCollision ? kCollisionColour : kMissColour) + "' d='M" + pixel + "h0'/>\n";
    for (std::size_t index = std::min(numbered, places.size()); index-- > 0;) {
        const std::string number = std::to_string(index + 1);
        svg += "<a href='#encounter" + number + "'><g transform='translate(" + pixelText(sheet(places[index].point)) +
               ")'><circle r='10' fill='#fff' stroke-width='2.5' stroke='" +
               (places[index].isCollision ? kCollisionColour : kMissColour) +
               "'/><text text-anchor='middle' dy='4.5'>" + number + "</text></g></a>\n";
    }
    return "<h2>Plan view</h2>\n" + svg + "</svg>\n<p>x runs to the right and y up" +
           (lengthUnit.empty() ? "" : ", in " + escaped(lengthUnit)) + '.' + colourKey(kRouteColour) + "tracks" +
           colourKey(kMissColour) + "near misses" + colourKey(kCollisionColour) + "collisions</p>\n";
}

} // namespace osgcollide::report
