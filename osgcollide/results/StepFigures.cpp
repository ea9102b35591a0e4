#include "osgcollide/results/StepFigures.h"

#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/report/Camera.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/report/StepPicture.h"

namespace osgcollide::results {
namespace {

using namespace report;

std::string stepFigureOf(std::size_t number, const std::string& caption, const StepPicture& picture) {
    std::string points;
    for (const osg::Vec2d& point : picture.way) points += fixed(point.x(), 1) + ',' + fixed(point.y(), 1) + ' ';
    const osg::Vec2d& tip = picture.way.back();
    const osg::Vec2d heading = tip - picture.way.rbegin()[1];
    const std::string arrow = "<polyline points='" + points + "'/><path d='m-9-5l9 5l-9 5' transform='translate(" +
                              fixed(tip.x(), 1) + ' ' + fixed(tip.y(), 1) + ") rotate(" +
                              fixed(osg::RadiansToDegrees(std::atan2(heading.y(), heading.x())), 1) + ")'/></g>";
    return figureStart(number, picture.png) + "<g fill='none' stroke-linecap='round' stroke-linejoin='round'>" +
           "<g stroke='#fff' stroke-width='4'>" + arrow + "<g stroke='#111' stroke-width='1.6'>" + arrow +
           "</g></svg><figcaption><b>" + std::to_string(number) + ".</b> " + escaped(caption) +
           "</figcaption></figure>\n";
}

} // namespace

std::string stepFiguresOf(const Procedure& procedure, const std::map<std::size_t, std::string>& captions,
                          const AnalysisMonitor& monitor) {
    constexpr std::size_t kMostAntialiased = 30;
    procedures::Replay replay(procedure);
    std::string figures;
    for (std::size_t index = 0; index < procedure.steps.size(); ++index) {
        jobs::reportProgress(monitor, {"picturing step", index, procedure.steps.size()});
        const ProcedureStep& step = procedure.steps[index];
        const std::vector<Stroke> strokes = replay.begin(step);
        if (captions.contains(index))
            figures += stepFigureOf(index + 1, captions.at(index),
                                    StepPicture::of(replay, step, strokes, captions.size() <= kMostAntialiased));
        replay.end(step, strokes);
    }
    return "<p>Each picture shows the part" + colourKey(kColourA) + "where it starts, through what hides it, and" +
           colourKey(kColourB) + "on its way.</p>\n<div class='pictures'>\n" + figures + "</div>\n";
}

} // namespace osgcollide::results
