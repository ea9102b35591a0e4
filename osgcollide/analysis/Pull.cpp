#include "osgcollide/analysis/Products.h"
#include "osgcollide/jobs/Scheduler.h"

namespace osgcollide {
namespace {

/// The first of several siblings has their name as its path, so the user may have meant another.
void warnOfNamesakes(const Breakdown& breakdown, ComponentId found, const std::string& name,
                     const AnalysisMonitor& monitor) {
    const std::vector<Component>& all = breakdown.components();
    const auto isNamesake = [&](const Component& one) { return one.name == name && &one != &all[found]; };
    if (const auto other = std::find_if(all.begin(), all.end(), isNamesake); other != all.end() && monitor.onWarning)
        monitor.onWarning("'" + name + "' is taken as a path; others of that name have paths such as '" + other->path +
                          "'");
}

} // namespace

PullResult checkPull(const ProductSource& source, const PullOptions& options, const AnalysisMonitor& monitor) {
    PullResult result;
    result.name = source.name;
    std::vector<std::string> files;
    result.product = analysis::loadProduct(source, 0, monitor, files);
    result.component = result.product->breakdown().find(options.part);
    warnOfNamesakes(result.product->breakdown(), result.component, options.part, monitor);

    jobs::reportProgress(monitor, {"task", 0, 1});
    result.events = pull(*result.product, result.component, options.offsets, options.removal);
    jobs::reportProgress(monitor, {"task", 1, 1});
    result.contact = std::any_of(result.events.begin(), result.events.end(),
                                 [](const RemovalEvent& event) { return event.type == RemovalEvent::Type::Strike; });
    return result;
}

} // namespace osgcollide
