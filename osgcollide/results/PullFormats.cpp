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

/// In sentences without their full stops.
std::vector<std::string> summaryOf(const PullResult& result) {
    const Product& product = productOf(result.product);
    const auto strikes = std::count_if(result.events.begin(), result.events.end(), [](const RemovalEvent& event) {
        return event.type == RemovalEvent::Type::Strike;
    });
    std::vector<std::string> lines;
    for (const RestInterference& overlap : result.interferences)
        lines.push_back("Excused: " + overlapText(product, overlap));
    if (const std::optional<LeastClearance>& least = result.leastClearance) {
        lines.push_back("The least clearance is " + brief(least->distance) + ", to " + titleOf(product, least->other) +
                        " after a travel of " + fixed(least->travel, 4));
    }
    lines.emplace_back(result.out ? "It ends outside the rest"
                                  : "It ends within the hull of the rest, so it is not out");
    lines.push_back(strikes == 0 ? "The way is clear"
                                 : "The way is not clear: " + counted(static_cast<std::size_t>(strikes), "strike"));
    return lines;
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
    std::string text = result.events.empty() ? "" : table(rowsOf(result)) + '\n';
    for (const std::string& line : summaryOf(result)) text += line + '\n';
    return text;
}

std::string toJson(const PullResult& result) {
    const Breakdown& parts = productOf(result.product).breakdown();
    Json json{{"clear", !result.contact}, {"events", Json::array()}};
    for (const RemovalEvent& event : result.events) {
        Json& entry = json["events"].emplace_back(Json{{"type", nameOf(event.type)}});
        entry.update(jsonOf(parts[event.other]));
        entry.update({{"travel", event.travel}, {"point", jsonOf(event.point)}, {"by", jsonOf(parts[event.by])}});
    }

    json.update({{"out", result.out},
                 {"leastClearance", nullptr},
                 {"interferences", jsonOf(parts, result.interferences)},
                 {"remarks", result.remarks}});
    if (const std::optional<LeastClearance>& least = result.leastClearance) {
        json["leastClearance"] = jsonOf(parts[least->other]);
        json["leastClearance"].update({{"distance", least->distance},
                                       {"travel", least->travel},
                                       {"point", jsonOf(least->point)},
                                       {"by", jsonOf(parts[least->by])}});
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
    std::string summary;
    for (const std::string& line : summaryOf(result)) summary.insert(0, "<p>" + escaped(line) + ".</p>\n");
    for (const std::string& remark : result.remarks) summary += "<p>Note: " + escaped(remark) + ".</p>\n";
    return htmlPage(
        "Removal of " + titleOf(product, result.component) + " from " + osgDB::getSimpleFileName(result.name),
        summary + (result.events.empty() ? "" : htmlTable(rowsOf(result))) + gallery.html(result.events.size()));
}

} // namespace osgcollide
