#include "osgcollide/report/RunPage.h"

#include "osgcollide/report/Html.h"

namespace osgcollide::report {
namespace {

constexpr std::size_t kMostSeries = 6;

} // namespace

std::vector<RunPage::Clearance> RunPage::clearancesIn(const World& world, double time) {
    // The groups that hold nothing but ground do not count, since things rest on it.
    std::uint32_t beside = 0;
    for (const ObjectId object : world.objects())
        beside |= world.options(object).ground ? 0 : world.options(object).group;
    std::vector<Clearance> clearances;
    for (const ObjectId object : world.objects()) {
        const ObjectOptions& options = world.options(object);
        const auto nearest = options.isStatic ? std::nullopt
                                              : world.nearest(object, std::numeric_limits<double>::infinity(),
                                                              {.mask = options.mask & beside});
        if (nearest) clearances.push_back({object, time, nearest->distance});
    }
    return clearances;
}

void RunPage::addClearance(const std::string& name, const Clearance& clearance) {
    _clearances.try_emplace(clearance.object, Series{name, {}})
        .first->second.points.emplace_back(clearance.time, clearance.distance);
}

void RunPage::addImpact(const World& world, const Impact& impact) {
    _impacts.push_back(impact);
    _gallery.add(world, impact.subject, _impacts.size(), fixed(impact.time, 4) + " s");
}

/// The objects that came closest, and did so first. An impact between samples counts as one of no clearance.
std::vector<Series> RunPage::plotted() const {
    std::map<ObjectId, Series> all = _clearances;
    for (const Impact& impact : _impacts) {
        for (const ObjectId object : impact.objects) {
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

std::string RunPage::page(const std::string& title, const std::string& summary, const std::string& sections) const {
    std::vector<Row> rows{
        {"", "time (s)", "A", "B", _units.ofLength("point"), "normal, from A to B", _units.ofSpeed("closing speed")}};
    std::vector<double> times;
    for (const Impact& impact : _impacts) {
        times.push_back(impact.time);
        const auto& sides = impact.subject.sides;
        const osg::Vec3d& normal = impact.subject.normal;
        rows.push_back({std::to_string(times.size()), fixed(impact.time, 4), sides[0].label, sides[1].label,
                        fixed(impact.point, 3), normal.length2() == 0 ? "(inside)" : fixed(normal, 2),
                        fixed(impact.closingSpeed, 2)});
    }
    std::string body = "<p>" + escaped(summary) + "</p>\n" + sections + "<h2>Impacts</h2>\n" +
                       (_impacts.empty() ? "<p>Nothing touched.</p>\n" : htmlTable(rows));
    if (!_withClearances) return htmlPage(title, body + _gallery.html(_impacts.size()));

    body += "<h2>Clearance over time</h2>\n<p>";
    body += _clearances.empty() ? "No moving object has another to be measured against."
                                : "Each line is an object's distance to its nearest other.";
    if (_clearances.size() > kMostSeries)
        body += " Of " + counted(_clearances.size(), "object") + ", the " + std::to_string(kMostSeries) +
                " that came closest first are shown.";
    body +=
        "</p>\n" + (_clearances.empty() ? "" : htmlPlot(plotted(), times, "time (s)", _units.ofLength("clearance")));

    return htmlPage(title, body + _gallery.html(_impacts.size()));
}

RunRecorder::RunRecorder(const ModelUnits& units) : _page(std::make_unique<RunPage>(true, Units(units))) {}

RunRecorder::~RunRecorder() = default;

void RunRecorder::addClearances(const World& world, double time) {
    for (const RunPage::Clearance& clearance : RunPage::clearancesIn(world, time))
        _page->addClearance(world.options(clearance.object).name, clearance);
}

void RunRecorder::addImpact(const World& world, const ContactEvent& event, const osg::Vec3d& pointNow) {
    const auto sideOf = [](const EventSide& side) { return Subject::Side{side.object, side.part, labelOf(side)}; };
    const Subject subject{{sideOf(event.a), sideOf(event.b)}, pointNow, event.normal};
    _page->addImpact(world, {subject, event.time, event.point, event.closingSpeed, {event.a.object, event.b.object}});
}

std::string RunRecorder::html(const std::string& title, const std::string& summary) const {
    return _page->page(title, summary);
}

} // namespace osgcollide::report
