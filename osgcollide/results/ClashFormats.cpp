#include "osgcollide/analysis/Products.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/results/Formats.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

using namespace analysis;
using namespace report;
using namespace results;

const char* typeOf(const Clash& clash) {
    return std::array{"touch", "near", "inside"}[static_cast<std::size_t>(clash.type)];
}

std::size_t partCountOf(const ClashResult& result) {
    return productOf(result.product).world().objects().size();
}

std::string summaryOf(const ClashResult& result) {
    const auto count = [&](Clash::Type type) {
        return static_cast<std::size_t>(std::count_if(result.clashes.begin(), result.clashes.end(),
                                                      [&](const Clash& clash) { return clash.type == type; }));
    };
    const double clearance = result.options.clearance;
    const std::string near = std::to_string(count(Clash::Type::Near)) + " more within " + brief(clearance) + ", ";
    return counted(partCountOf(result), "part") + ": " + counted(count(Clash::Type::Touch), "pair") + " touching, " +
           (clearance > 0 ? near : "") + std::to_string(count(Clash::Type::Inside)) + " with one inside the other";
}

std::vector<Row> rowsOf(const ClashResult& result) {
    const Product& product = productOf(result.product);
    std::vector<Row> rows{{"", "type", "a", "b", "distance", "point"}};
    for (const Clash& clash : result.clashes) {
        rows.push_back({std::to_string(rows.size()), typeOf(clash), titleOf(product, clash.a),
                        titleOf(product, clash.b), brief(clash.distance), fixed(clash.pointA, 3)});
    }
    return rows;
}

} // namespace

std::string toText(const ClashResult& result) {
    if (result.answerOnly) return answerText(result);
    return (result.clashes.empty() ? "" : table(rowsOf(result)) + '\n') + summaryOf(result) + '\n';
}

std::string toJson(const ClashResult& result) {
    if (result.answerOnly) return answerJson(result);
    const Breakdown& parts = productOf(result.product).breakdown();
    Json json{{"parts", partCountOf(result)}, {"clashes", Json::array()}};
    for (const Clash& clash : result.clashes) {
        json["clashes"].push_back({{"a", jsonOf(parts[clash.a])},
                                   {"b", jsonOf(parts[clash.b])},
                                   {"type", typeOf(clash)},
                                   {"distance", clash.distance},
                                   {"point", jsonOf(clash.pointA)}});
    }
    return document(json);
}

std::string toCsv(const ClashResult& result) {
    requireRows(result);
    const Breakdown& parts = productOf(result.product).breakdown();
    Csv csv("type,a_object,a_part,a_path,b_object,b_part,b_path,distance,point_x,point_y,point_z");
    for (const Clash& clash : result.clashes)
        csv << typeOf(clash) << parts[clash.a] << parts[clash.b] << clash.distance << clash.pointA;
    return csv.text();
}

std::string toHtml(const ClashResult& result, const AnalysisMonitor& monitor) {
    requireRows(result);
    const Product& product = productOf(result.product);
    Gallery gallery;
    for (std::size_t index = 0; index < result.clashes.size() && !gallery.isFull(); ++index) {
        const Clash& clash = result.clashes[index];
        jobs::reportProgress(monitor, {"picturing clash", index, result.clashes.size()});
        gallery.add(product.world(), subjectOf(product, clash.a, clash.b, clash.pointA), index + 1, typeOf(clash));
    }
    return htmlPage("Clashes in " + osgDB::getSimpleFileName(result.name),
                    "<p>" + escaped(summaryOf(result)) + ".</p>\n" +
                        (result.clashes.empty() ? "" : htmlTable(rowsOf(result))) +
                        gallery.html(result.clashes.size()));
}

} // namespace osgcollide
