#include "osgcollide/analysis/Products.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/planning/Envelope.h"
#include "osgcollide/product/Joint.h"
#include "osgcollide/product/LeastClearance.h"
#include "osgcollide/product/RemovalTracker.h"

namespace osgcollide {
namespace {

/// A quaternion holds half the angle, so one that is 90 degrees or more from the last has turned by 180 or more.
void appendOffsets(const osg::AnimationPath& path, std::vector<osg::Matrixd>& offsets,
                   std::vector<std::string>& remarks) {
    constexpr double kHalfTurnCosine = 1e-5;
    std::optional<osg::Quat> last;
    std::size_t row = 0;
    std::vector<std::size_t> ambiguous;
    for (const auto& [time, point] : path.getTimeControlPointMap()) {
        const double cosine = point.getRotation().asVec4() * last.value_or(osg::Quat()).asVec4();
        if (++row; (last ? cosine : std::abs(cosine)) < kHalfTurnCosine) ambiguous.push_back(row);
        last = point.getRotation();
        point.getMatrix(offsets.emplace_back());
    }
    if (ambiguous.empty()) return;
    const std::string others = ambiguous.size() > 1 ? " (and " + std::to_string(ambiguous.size() - 1) + " more)" : "";
    remarks.push_back(
        "row " + std::to_string(ambiguous.front()) + " of the path" + others +
        " turns by 180 degrees or more, which is ambiguous: the shorter way round was checked, so add rows "
        "between to say which way it turns");
}

std::vector<Stroke> strokesOf(const RemovalTracker& tracker, const PullOptions& options,
                              std::vector<std::string>& remarks) {
    std::vector<osg::Matrixd> offsets = options.offsets;
    if (options.path) appendOffsets(*options.path, offsets, remarks);
    return strokesOf(tracker, offsets, options.moves);
}

void examinePull(const PullOptions& options, PullResult& result) {
    const Access::ProductState& product = Access::state(*result.product);
    RemovalOptions removal = options.removal;
    for (const std::string& name : options.without) removal.without.push_back(product.breakdown().find(name));

    RemovalTracker tracker(product, result.component, removal);
    const std::vector<Stroke> strokes = strokesOf(tracker, options, result.remarks);
    for (const Stroke& stroke : strokes) tracker.passThrough(stroke);
    result.events = std::move(tracker.alarms().events());
    result.out = tracker.validator().isOut(tracker.offset());
    result.interferences = tracker.validator().interferences();
    if (const std::optional<ClosestPass> pass = closestPass(tracker.validator(), strokes))
        result.leastClearance = {pass->pair.other, pass->pair.by, pass->distance, pass->travel, toOsg(pass->point)};
    if (const auto objection = Joint(product, result.component).objectionTo(strokes, removal.tolerance))
        result.remarks.push_back("'" + product.breakdown()[result.component].name + "' " + *objection);
}

} // namespace

PullResult checkPull(const ProductSource& source, const PullOptions& options, const AnalysisMonitor& monitor) {
    PullResult result;
    result.name = source.name;
    std::vector<std::string> files;
    result.product = analysis::loadProduct(source, 0, monitor, files);
    result.component = analysis::findComponent(result.product->breakdown(), options.part, monitor);

    jobs::reportProgress(monitor, {"task", 0, 1});
    examinePull(options, result);
    if (monitor.onWarning) std::for_each(result.remarks.begin(), result.remarks.end(), monitor.onWarning);
    jobs::reportProgress(monitor, {"task", 1, 1});
    result.contact = std::any_of(result.events.begin(), result.events.end(),
                                 [](const RemovalEvent& event) { return event.type == RemovalEvent::Type::Strike; });
    return result;
}

Envelope envelopeOf(const Product& product, const PullOptions& pull, std::optional<double> accuracy) {
    const ComponentId component = product.breakdown().find(pull.part);
    const RemovalTracker tracker(Access::state(product), component, pull.removal);
    std::vector<std::string> remarks;
    Envelope envelope;
    planning::addEnvelope(Access::state(product),
                          {component, tracker.validator().parts(), strokesOf(tracker, pull, remarks)}, accuracy,
                          envelope);
    return envelope;
}

} // namespace osgcollide
