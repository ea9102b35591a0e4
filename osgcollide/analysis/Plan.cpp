#include "osgcollide/analysis/Products.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/planning/Envelope.h"
#include "osgcollide/planning/Planner.h"
#include "osgcollide/procedures/Replay.h"

namespace osgcollide {

PlanResult findPlan(const ProductSource& source, const PlanOptions& options, const AnalysisMonitor& monitor) {
    if (!(options.timeLimit > 0)) throw Error("the time limit must be more than zero seconds");
    std::vector<std::string> files;
    const osg::ref_ptr<Product> product = analysis::loadProduct(source, options.threads, monitor, files);
    if (!options.part.empty()) analysis::findComponent(product->breakdown(), options.part, monitor);

    constexpr double kLongestShown = 1e9;
    const auto limit = static_cast<std::size_t>(std::ceil(std::min(options.timeLimit, kLongestShown)));
    PlanResult result = planning::plan(Access::state(*product), options, [&](double seconds) {
        jobs::reportProgress(monitor, {"searching, second", static_cast<std::size_t>(seconds), limit});
    });
    result.procedure.name = source.name;
    result.procedure.product = product;
    result.procedure.convert = source.options.convert;
    result.procedure.chordError = source.options.chordError;
    if (monitor.onWarning) std::for_each(result.remarks.begin(), result.remarks.end(), monitor.onWarning);
    return result;
}

Envelope envelopeOf(const Procedure& procedure, std::optional<double> accuracy, const AnalysisMonitor& monitor) {
    procedures::Replay replay(procedure);
    if (procedure.steps.empty()) throw Error("there are no steps, so there is no envelope");
    Envelope envelope;
    for (std::size_t index = 0; index < procedure.steps.size(); ++index) {
        jobs::reportProgress(monitor, {"enveloping step", index, procedure.steps.size()});
        const ProcedureStep& step = procedure.steps[index];
        const std::vector<Stroke> strokes = replay.begin(step);
        planning::addEnvelope(replay.product(), {step.component, step.parts, strokes}, accuracy, envelope);
        replay.end(step, strokes);
    }
    return envelope;
}

} // namespace osgcollide
