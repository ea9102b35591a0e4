#include "osgcollide/report/RunReport.h"

#include "osgcollide/report/Html.h"

#include <sstream>

namespace osgcollide::report {
namespace {

constexpr std::size_t kMostSeries = 6;
constexpr std::size_t kMostAntialiased = 12;

std::string figureOf(std::size_t number, const ContactEvent& impact, const Picture& picture) {
    std::ostringstream html;
    html << "<figure><svg viewBox='0 0 " << Picture::kWidth << ' ' << Picture::kHeight << "' width='" << Picture::kWidth
         << "' role='img' aria-label='Impact " << number << "'><image width='100%' height='100%' href='"
         << dataUri("image/png", picture.png) << "'/><g fill='none' stroke-linecap='round' transform='translate("
         << Picture::kWidth / 2 << ' ' << Picture::kHeight / 2 << ") rotate("
         << fixed(osg::RadiansToDegrees(std::atan2(picture.normalTip.y(), picture.normalTip.x())), 1) << ")'>";
    for (const char* stroke : {"stroke='#fff' stroke-width='5'", "stroke='#111' stroke-width='2'"}) {
        html << "<circle r='7' " << stroke << "/>";
        if (picture.normalTip.length() > 16)
            html << "<path " << stroke << " d='M7 0H" << fixed(picture.normalTip.length(), 0) << "m-8-5l8 5l-8 5'/>";
    }
    html << "</g></svg><figcaption><b>" << number << ".</b> " << fixed(impact.time, 4)
         << " s<span class='key' style='background:" << Picture::kColourA << "'></span>" << escaped(labelOf(impact.a))
         << "<span class='key' style='background:" << Picture::kColourB << "'></span>" << escaped(labelOf(impact.b))
         << "</figcaption></figure>\n";
    return html.str();
}

} // namespace

void RunReport::sampleClearances(const World& world, double time) {
    for (const ObjectId object : world.objects()) {
        const ObjectOptions& options = world.options(object);
        const auto nearest =
            options.isStatic ? std::nullopt
                             : world.nearest(object, std::numeric_limits<double>::infinity(), {.mask = options.mask});
        if (nearest)
            _clearances.try_emplace(object, Series{options.name, {}})
                .first->second.points.emplace_back(time, nearest->distance);
    }
}

void RunReport::addImpact(const World& world, const ContactEvent& impact, const osg::Vec3d& pointNow) {
    if (_pictures.size() < kMostPictures && world.isPresent(impact.a.object) && world.isPresent(impact.b.object)) {
        ContactEvent moved = impact;
        moved.point = pointNow;
        _pictures.emplace(_impacts.size(), Picture::of(world, moved, _pictures.size() < kMostAntialiased));
    }
    _impacts.push_back(impact);
}

/// The objects that came closest, and did so first. An impact between samples counts as one of no clearance.
std::vector<Series> RunReport::plotted() const {
    std::map<ObjectId, Series> all = _clearances;
    for (const ContactEvent& impact : _impacts) {
        for (const ObjectId object : {impact.a.object, impact.b.object}) {
            if (all.contains(object)) all[object].points.emplace_back(impact.time, 0);
        }
    }
    std::multimap<osg::Vec2d, Series> byClosest;
    for (auto& [object, series] : all) {
        std::sort(series.points.begin(), series.points.end());
        const osg::Vec2d closest =
            *std::min_element(series.points.begin(), series.points.end(),
                              [](const osg::Vec2d& p, const osg::Vec2d& q) { return p.y() < q.y(); });
        byClosest.emplace(osg::Vec2d(closest.y(), closest.x()), std::move(series));
    }
    std::vector<Series> chosen;
    for (auto& [closest, series] : byClosest) {
        if (chosen.size() < kMostSeries) chosen.push_back(std::move(series));
    }
    return chosen;
}

std::string RunReport::page(const std::string& title, const std::string& summary) const {
    std::vector<Row> rows{{"", "time (s)", "A", "B", "point", "normal, from A to B", "closing speed"}};
    std::vector<double> times;
    for (const ContactEvent& impact : _impacts) {
        times.push_back(impact.time);
        rows.push_back({std::to_string(times.size()), fixed(impact.time, 4), labelOf(impact.a), labelOf(impact.b),
                        fixed(impact.point, 3), impact.inside ? "(inside)" : fixed(impact.normal, 2),
                        fixed(impact.closingSpeed, 2)});
    }
    std::string body = "<p>" + escaped(summary) + "</p>\n<h2>Impacts</h2>\n" +
                       (_impacts.empty() ? "<p>Nothing touched.</p>\n" : htmlTable(rows));

    body += "<h2>Clearance over time</h2>\n<p>";
    body += _clearances.empty() ? "No moving object has another to be measured against."
                                : "Each line is an object's distance to its nearest other.";
    if (_clearances.size() > kMostSeries)
        body += " Of " + counted(_clearances.size(), "object") + ", the " + std::to_string(kMostSeries) +
                " that came closest first are shown.";
    body += "</p>\n" + (_clearances.empty() ? "" : htmlPlot(plotted(), times, "time (s)", "clearance"));

    if (_pictures.empty()) return htmlPage(title, body);
    body += "<h2>Pictures</h2>\n<p>The ring is the point of contact, and the arrow its normal. The two parts show "
            "through what hides them.";
    if (_pictures.size() < _impacts.size())
        body +=
            " Of " + counted(_impacts.size(), "impact") + ", " + std::to_string(_pictures.size()) + " are pictured.";
    body += "</p>\n<div class='pictures'>\n";
    for (const auto& [index, picture] : _pictures) body += figureOf(index + 1, _impacts[index], picture);
    return htmlPage(title, body + "</div>\n");
}

} // namespace osgcollide::report
