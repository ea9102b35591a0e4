#include "osgcollide/report/Plot.h"

#include "osgcollide/report/Html.h"

#include <array>
#include <sstream>

namespace osgcollide::report {
namespace {

constexpr std::array kColours{"#2563c9", "#d9541e", "#1f9d61", "#8e44c4", "#b8960c", "#5b6b7b"};

/// From one round number to another.
class Axis {
public:
    Axis(double least, double largest, double fromPixel, double toPixel, double mostSteps = 8)
        : _from(fromPixel), _to(toPixel) {
        const double rough = (largest > least ? largest - least : 1) / mostSteps;
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        _step = decade * (rough <= decade ? 1 : (rough <= 2 * decade ? 2 : (rough <= 5 * decade ? 5 : 10)));
        _firstTick = std::floor(least / _step + 1e-9);
        steps = static_cast<int>(std::ceil((least + mostSteps * rough) / _step - _firstTick - 1e-9));
    }

    double valueAt(int tick) const { return (_firstTick + tick) * _step; }
    std::string operator()(double value) const {
        return fixed(_from + (_to - _from) * (value - valueAt(0)) / (_step * steps), 1);
    }

    int steps;

private:
    double _from;
    double _to;
    double _step;
    double _firstTick;
};

} // namespace

std::string htmlPlot(const std::vector<Series>& series, const std::vector<double>& marks, const std::string& xLabel,
                     const std::string& yLabel, const PlotLook& look) {
    osg::Vec2d largest(std::numeric_limits<double>::lowest(), 0);
    double leastX = std::numeric_limits<double>::max();
    for (const Series& line : series) {
        for (const osg::Vec2d& point : line.points)
            largest.set(std::max(largest.x(), point.x()), std::max(largest.y(), point.y()));
        leastX = std::min(leastX, line.points.front().x());
    }
    const Axis x(leastX, largest.x(), 70, look.width - 20);
    const Axis y(0, largest.y(), look.height - 48, look.colours.empty() ? 24 : 10, look.height < 250 ? 4 : 8);
    const std::string top = y(y.valueAt(y.steps));
    std::ostringstream svg;
    svg.imbue(std::locale::classic());
    svg << "<svg viewBox='0 0 " << look.width << ' ' << look.height << "' width='" << look.width
        << "' role='img' aria-label='" << escaped(yLabel) << "'>\n";
    for (int tick = 0; tick <= y.steps; ++tick) {
        svg << "<path stroke='#e1e6ec' d='M" << x(x.valueAt(0)) << ' ' << y(y.valueAt(tick)) << 'H'
            << x(x.valueAt(x.steps)) << "'/><text text-anchor='end' dx='-8' dy='4' x='" << x(x.valueAt(0)) << "' y='"
            << y(y.valueAt(tick)) << "'>" << brief(y.valueAt(tick)) << "</text>\n";
    }
    for (int tick = 0; tick <= x.steps; ++tick)
        svg << "<text text-anchor='middle' dy='20' x='" << x(x.valueAt(tick)) << "' y='" << y(0) << "'>"
            << brief(x.valueAt(tick)) << "</text>\n";
    svg << "<text text-anchor='middle' x='" << look.width / 2 << "' y='" << look.height - 6 << "'>" << escaped(xLabel)
        << "</text>\n"
        << "<text text-anchor='middle' transform='translate(14 " << look.height / 2 - 12 << ") rotate(-90)'>"
        << escaped(yLabel) << "</text>\n";
    double lastNumbered = -largest.x() - 1;
    for (std::size_t index = 0; index < marks.size(); ++index) {
        svg << "<path stroke='#aab4c0' stroke-dasharray='3 4' d='M" << x(marks[index]) << ' ' << y(0) << 'V' << top
            << "'/>";
        if (marks[index] - lastNumbered < largest.x() / 50) continue;
        lastNumbered = marks[index];
        svg << "<text text-anchor='middle' dy='-7' x='" << x(marks[index]) << "' y='" << top << "'>" << index + 1
            << "</text>\n";
    }
    std::ostringstream key;
    for (std::size_t index = 0; index < series.size(); ++index) {
        // Two objects that are nearest to each other have the same line, so later lines are dashed.
        const std::string colour =
            look.colours.empty() ? kColours[index % kColours.size()] : look.colours[index % look.colours.size()];
        svg << "<polyline fill='none' stroke-width='2.2' stroke='" << colour
            << (index % 2 == 1 ? "' stroke-dasharray='7 5" : "") << "' points='";
        for (const osg::Vec2d& point : series[index].points) svg << x(point.x()) << ',' << y(point.y()) << ' ';
        svg << "'/>\n";
        key << "<span class='key' style='background:" << colour << "'></span>" << escaped(series[index].name);
    }
    return svg.str() + "</svg>\n" + (look.colours.empty() ? "<p>" + key.str() + "</p>\n" : "");
}

} // namespace osgcollide::report
