#include "osgcollide/results/TrafficPage.h"

#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/report/Camera.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/report/PlanView.h"
#include "osgcollide/report/Plot.h"
#include "osgcollide/results/EncounterFormats.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide::results {
namespace {

using analysis::Player;

constexpr std::size_t kMostPictured = 12;
constexpr std::size_t kMostInTable = 200;

/// The bounds of the parts of what stands still.
void addOutlines(const Player& player, std::size_t object, report::PlanView& plan) {
    constexpr std::size_t kMostOutlines = 2000;
    const core::PlacedBody& placed = sceneOf(player.world())[player.objects()[object].index];
    for (std::uint32_t piece = 0;
         placed.present && piece < placed.body->pieces().size() && plan.outlines.size() < kMostOutlines; ++piece) {
        const core::Box box = placed.pose(placed.body->boundsOf(piece));
        const core::Box own = placed.body->boundsOf(piece);
        const bool isUpright = placed.pose.linear.col(2).head<2>().isZero(1e-9);
        std::vector<osg::Vec3d>& outline = plan.outlines.emplace_back();
        for (const auto corner : {core::Box::BottomLeftFloor, core::Box::BottomRightFloor, core::Box::TopRightFloor,
                                  core::Box::TopLeftFloor}) {
            const core::Vec3 point = isUpright ? placed.pose(own.corner(corner)) : box.corner(corner);
            outline.emplace_back(point.x(), point.y(), point.z());
        }
    }
}

report::PlanView planOf(const RunResult& result, Player& player) {
    constexpr std::size_t kMostRoutes = 5000;
    constexpr unsigned kSamples = 200;
    report::PlanView plan;
    const std::vector<SceneObject>& objects = player.scene().objects;
    std::map<std::size_t, std::vector<osg::Vec3d>> sampled;
    player.show(0, 0);
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (const TrackFollower* follower = followerOf(objects[index])) {
            if (index % (1 + objects.size() / kMostRoutes) == 0) plan.routes.push_back(follower->route());
        } else if (player.canMove(index)) {
            sampled[index];
        } else {
            addOutlines(player, index, plan);
        }
    }
    for (unsigned sample = 0; !sampled.empty() && sample <= kSamples; ++sample) {
        const auto frame = static_cast<unsigned>(std::uint64_t{result.frames - 1} * sample / kSamples);
        player.show(frame, player.timeOf(frame));
        for (auto& [index, route] : sampled) {
            if (const ObjectId object = player.objects()[index]; player.world().isPresent(object))
                route.push_back(player.world().bounds(object).center());
        }
    }
    for (auto& [index, route] : sampled) {
        if (!route.empty()) plan.routes.push_back(std::move(route));
    }
    for (const PlayedEncounter& encounter : result.encounters)
        plan.places.push_back({(encounter.pointA + encounter.pointB) / 2, encounter.clearance == 0});
    plan.numbered = std::min(kMostPictured, plan.places.size());
    for (const PlayedEvent& event : result.events) {
        if (event.begins && !result.options.play.nearMiss) plan.places.push_back({event.point, true});
    }
    return plan;
}

/// The clearance and the two speeds, for a few seconds on either side.
std::string plotsOf(const PlayedEncounter& encounter, const RunResult& result, Player& player,
                    const report::Units& units) {
    constexpr double kSeconds = 4;
    const auto stride = static_cast<std::int64_t>(std::ceil(player.rate() / 20));
    const auto reach = static_cast<std::int64_t>(std::ceil(kSeconds * player.rate())) / stride * stride;
    report::Series clearance{"clearance"};
    std::vector<report::Series> speeds{{labelOf(encounter.a)}, {labelOf(encounter.b)}};
    std::array<std::optional<osg::Vec3d>, 2> before;
    for (std::int64_t step = encounter.frame - reach; step <= encounter.frame + reach && step < result.frames;
         step += stride) {
        if (step < 0) continue;
        const auto frame = static_cast<unsigned>(step);
        player.show(frame, player.timeOf(frame));
        const World& world = player.world();
        const std::array objects{player.objects().at(encounter.a.index), player.objects().at(encounter.b.index)};
        const double time = player.timeOf(frame) - encounter.time;
        if (const std::optional<double> distance = clearanceOf(world, {objects[0], objects[1]}, core::kInfinity))
            clearance.points.emplace_back(time, frame == encounter.frame ? encounter.clearance : *distance);
        for (std::size_t side = 0; side < 2; ++side) {
            const core::PlacedBody& placed = sceneOf(world)[objects[side].index];
            std::optional<osg::Vec3d> now;
            if (placed.present)
                now = osg::Vec3d(placed.body->bounds().center().x(), placed.body->bounds().center().y(),
                                 placed.body->bounds().center().z()) *
                      world.pose(objects[side]);
            if (now && before[side])
                speeds[side].points.emplace_back(time, (*now - *before[side]).length() * player.rate() /
                                                           static_cast<double>(stride));
            before[side] = now;
        }
    }
    std::erase_if(speeds, [](const report::Series& series) { return series.points.empty(); });
    const report::PlotLook look{560, 170, {report::kColourA, report::kColourB}};
    const std::string axis = "seconds from the closest moment";
    return (clearance.points.empty()
                ? ""
                : report::htmlPlot({clearance}, {}, axis, units.ofLength("clearance"), {560, 170, {"#1d2733"}})) +
           (speeds.empty() ? "" : report::htmlPlot(speeds, {}, axis, units.ofSpeed("speed"), look));
}

std::string cardOf(const RunResult& result, std::size_t index, Player& player, const report::Units& units) {
    using namespace report;
    const PlayedEncounter& encounter = result.encounters[index];
    const std::string plots = plotsOf(encounter, result, player, units);
    player.show(encounter.frame, encounter.time);
    const Subject subject{{sideIn(player, encounter.a, true), sideIn(player, encounter.b, true)},
                          (encounter.pointA + encounter.pointB) / 2,
                          {},
                          {{encounter.pointA, encounter.pointB}},
                          1.8};
    const std::string number = std::to_string(index + 1);
    std::string html =
        "<h3 id='encounter" + number + "'>" + number + '.' + colourKey(kColourA) + escaped(subject.sides[0].label) +
        colourKey(kColourB) + escaped(subject.sides[1].label) + "</h3>\n<p>" +
        (encounter.clearance == 0 ? "They meet"
                                  : "They are " + units.afterLength(fixed(encounter.clearance, 3)) + " apart") +
        " at " + fixed(encounter.time, 2) + " s.";
    if (encounter.timeToCollision > 0)
        html += " The least time to collision is " + fixed(*encounter.timeToCollision, 2) + " s.";
    if (encounter.postEncroachmentTime > 0)
        html += " The post-encroachment time is " + fixed(*encounter.postEncroachmentTime, 2) + " s.";
    html += "</p>\n<div class='pictures'>";
    if (player.world().isPresent(subject.sides[0].object) && player.world().isPresent(subject.sides[1].object)) {
        const Picture picture = Picture::of(player.world(), subject, true);
        html +=
            figureStart(index + 1, picture.png, "closest") + curvePath(picture.curve, "#d00024", 4) + "</svg></figure>";
    }
    return html + "<div>" + plots + "</div></div>\n";
}

} // namespace

report::Subject::Side sideIn(const analysis::Player& player, const PlayedPart& played, bool isPictured) {
    const ObjectId object = player.objects().at(played.index);
    if (!isPictured) return {object, {}, labelOf(played)};
    const std::vector<Part> parts = player.world().parts(object);
    const auto part =
        std::find_if(parts.begin(), parts.end(), [&](const Part& one) { return one.path() == played.path; });
    return {object, part == parts.end() ? Part() : *part, labelOf(played)};
}

std::string trafficSections(const RunResult& result, Player& player, const AnalysisMonitor& monitor) {
    const std::optional<double>& distance = result.options.play.nearMiss;
    if (!distance && !player.hasVehicles()) return "";
    const report::Units units(result.units);
    std::string html = planOf(result, player).html(units.length());
    if (result.origin)
        html += "<p>x = y = 0 is at the latitude " + report::fixed(result.origin->x(), 6) + " and the longitude " +
                report::fixed(result.origin->y(), 6) + ", and y is north.</p>\n";
    if (!distance) return html;

    const std::vector<PlayedEncounter>& encounters = result.encounters;
    html += "<h2>Encounters</h2>\n<p>" + report::escaped(encounterSummary(encounters, *distance, units)) + '.';
    if (encounters.empty()) return html + "</p>\n";
    html += " TTC is the least time to collision, and PET the post-encroachment time.";
    if (encounters.size() > kMostInTable) html += " The " + std::to_string(kMostInTable) + " closest are listed.";
    const std::size_t pictured = std::min(kMostPictured, encounters.size());
    html += "</p>\n<div class='long'>" + report::htmlTable(encounterRows(encounters, units, kMostInTable)) +
            "</div>\n<h2>The closest encounters</h2>\n";
    for (std::size_t index = 0; index < pictured; ++index) {
        jobs::reportProgress(monitor, {"picturing encounter", index, pictured});
        html += cardOf(result, index, player, units);
    }
    return html;
}

} // namespace osgcollide::results
