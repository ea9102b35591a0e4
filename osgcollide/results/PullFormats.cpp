#include "osgcollide/analysis/Products.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/results/Formats.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

using namespace analysis;
using namespace report;
using namespace results;

std::string summaryOf(const PullResult& result) {
    const auto strikes = std::count_if(result.events.begin(), result.events.end(), [](const RemovalEvent& event) {
        return event.type == RemovalEvent::Type::Strike;
    });
    return strikes == 0 ? "The way is clear"
                        : "The way is not clear: " + counted(static_cast<std::size_t>(strikes), "strike");
}

std::vector<Row> rowsOf(const PullResult& result) {
    const Product& product = productOf(result.product);
    std::vector<Row> rows{{"", "travel", "event", "part", "by", "point"}};
    for (const RemovalEvent& event : result.events) {
        rows.push_back({std::to_string(rows.size()), fixed(event.travel, 4), nameOf(event.type),
                        titleOf(product, event.other), titleOf(product, event.by), fixed(event.point, 3)});
    }
    return rows;
}

/// The gravest events come first, since there is room for only so many. It leaves the component moved.
Gallery picturesOf(const PullResult& result, Product& product, const AnalysisMonitor& monitor) {
    Gallery gallery;
    std::size_t done = 0;
    for (const RemovalEvent::Type type :
         {RemovalEvent::Type::Strike, RemovalEvent::Type::Near, RemovalEvent::Type::Unseat}) {
        for (std::size_t index = 0; index < result.events.size() && !gallery.isFull(); ++index) {
            const RemovalEvent& event = result.events[index];
            if (event.type != type) continue;
            jobs::reportProgress(monitor, {"picturing event", done++, result.events.size()});
            product.setOffset(result.component, event.offset);
            gallery.add(product.world(), subjectOf(product, event.by, event.other, event.point), index + 1,
                        nameOf(event.type) + (" at " + fixed(event.travel, 4)));
        }
    }
    return gallery;
}

} // namespace

std::string toText(const PullResult& result) {
    return (result.events.empty() ? "" : table(rowsOf(result)) + '\n') + summaryOf(result) + '\n';
}

std::string toJson(const PullResult& result) {
    const Breakdown& parts = productOf(result.product).breakdown();
    Json json{{"clear", !result.contact}, {"events", Json::array()}};
    for (const RemovalEvent& event : result.events) {
        Json& entry = json["events"].emplace_back(Json{{"type", nameOf(event.type)}});
        entry.update(jsonOf(parts[event.other]));
        entry.update({{"travel", event.travel}, {"point", jsonOf(event.point)}, {"by", jsonOf(parts[event.by])}});
    }
    return document(json);
}

std::string toCsv(const PullResult& result) {
    const Breakdown& parts = productOf(result.product).breakdown();
    Csv csv("type,travel,object,part,path,by_object,by_part,by_path,point_x,point_y,point_z");
    for (const RemovalEvent& event : result.events)
        csv << nameOf(event.type) << event.travel << parts[event.other] << parts[event.by] << event.point;
    return csv.text();
}

std::string toHtml(const PullResult& result, const AnalysisMonitor& monitor) {
    Product& product = productOf(result.product);
    const bool wasDetached = Access::state(product)[result.component].detached;
    const osg::Matrixd offset = product.offset(result.component);
    const auto restore = [&] {
        wasDetached ? product.setOffset(result.component, offset) : product.putBack(result.component);
    };
    Gallery gallery;
    try {
        gallery = picturesOf(result, product, monitor);
    } catch (...) {
        restore();
        throw;
    }
    restore();
    return htmlPage("Removal of " + titleOf(product, result.component) + " from " +
                        osgDB::getSimpleFileName(result.name),
                    "<p>" + escaped(summaryOf(result)) + ".</p>\n" +
                        (result.events.empty() ? "" : htmlTable(rowsOf(result))) + gallery.html(result.events.size()));
}

} // namespace osgcollide
