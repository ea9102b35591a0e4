#include "osgcollide/analysis/Products.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/results/Formats.h"

#include <osgDB/FileNameUtils>

#include <numeric>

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

const char* wordFor(Severity severity) {
    return std::array{"clearance", "contact", "interference", "duplicate"}[static_cast<std::size_t>(severity)];
}

std::string severitiesOf(const ClashResult& result) {
    const auto count = [&](Severity severity) {
        return static_cast<std::size_t>(
            std::count_if(result.assessments.begin(), result.assessments.end(),
                          [&](const ClashAssessment& one) { return one.severity == severity; }));
    };
    return counted(count(Severity::Interference), "interference") + ", " +
           counted(count(Severity::Duplicate), "duplicate") + " and " + counted(count(Severity::Contact), "contact") +
           ", at a tolerance of " + brief(result.options.tolerance);
}

constexpr const char* kUndecidedHeading =
    "It cannot be told whether one of these parts is inside the other, which is open:";

std::vector<Row> undecidedRowsOf(const ClashResult& result) {
    const Product& product = productOf(result.product);
    std::vector<Row> rows{{"", "a", "b"}};
    for (const auto& [a, b] : result.undecided)
        rows.push_back({std::to_string(rows.size()), titleOf(product, a), titleOf(product, b)});
    return rows;
}

/// The indices of the clashes: the gravest severity first, then the deepest, then the nearest.
std::vector<std::size_t> worstFirst(const ClashResult& result) {
    std::vector<std::size_t> order(result.clashes.size());
    std::iota(order.begin(), order.end(), 0);
    const auto rank = [&](std::size_t index) {
        const ClashAssessment& assessment = result.assessments.at(index);
        return std::tuple(assessment.severity, assessment.depth, -result.clashes[index].distance);
    };
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank(a) > rank(b); });
    return order;
}

std::vector<Row> rowsOf(const ClashResult& result) {
    const Product& product = productOf(result.product);
    std::vector<Row> rows{{"", "severity", "type", "a", "b", "depth", "allowed", "distance", "point"}};
    for (const std::size_t index : worstFirst(result)) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        rows.push_back({std::to_string(rows.size()), wordFor(assessment.severity), typeOf(clash),
                        titleOf(product, clash.a), titleOf(product, clash.b), brief(assessment.depth),
                        brief(assessment.allowance), brief(clash.distance), fixed(clash.pointA, 3)});
    }
    return rows;
}

} // namespace

std::string toText(const ClashResult& result) {
    if (result.answerOnly) return answerText(result);
    const std::string undecided =
        result.undecided.empty() ? "" : kUndecidedHeading + ('\n' + table(undecidedRowsOf(result))) + '\n';
    return (result.clashes.empty() ? "" : table(rowsOf(result)) + '\n') + undecided + summaryOf(result) + '\n' +
           severitiesOf(result) + '\n';
}

std::string toJson(const ClashResult& result) {
    if (result.answerOnly) return answerJson(result);
    const Breakdown& parts = productOf(result.product).breakdown();
    Json json{{"parts", partCountOf(result)}, {"clashes", Json::array()}, {"undecided", Json::array()}};
    for (const auto& [a, b] : result.undecided)
        json["undecided"].push_back({{"a", jsonOf(parts[a])}, {"b", jsonOf(parts[b])}});
    for (std::size_t index = 0; index < result.clashes.size(); ++index) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        json["clashes"].push_back({{"a", jsonOf(parts[clash.a])},
                                   {"b", jsonOf(parts[clash.b])},
                                   {"type", typeOf(clash)},
                                   {"distance", clash.distance},
                                   {"point", jsonOf(clash.pointA)},
                                   {"severity", wordFor(assessment.severity)},
                                   {"depth", assessment.depth},
                                   {"allowance", assessment.allowance}});
    }
    return document(json);
}

std::string toCsv(const ClashResult& result) {
    requireRows(result);
    const Breakdown& parts = productOf(result.product).breakdown();
    Csv csv(
        "type,a_object,a_part,a_path,b_object,b_part,b_path,distance,point_x,point_y,point_z,severity,depth,allowance");
    for (std::size_t index = 0; index < result.clashes.size(); ++index) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        csv << typeOf(clash) << parts[clash.a] << parts[clash.b] << clash.distance << clash.pointA
            << wordFor(assessment.severity) << assessment.depth << assessment.allowance;
    }
    return csv.text();
}

std::string toHtml(const ClashResult& result, const AnalysisMonitor& monitor) {
    requireRows(result);
    const Product& product = productOf(result.product);
    Gallery gallery;
    const std::vector<std::size_t> order = worstFirst(result);
    for (std::size_t index = 0; index < result.clashes.size() && !gallery.isFull(); ++index) {
        const Clash& clash = result.clashes[order[index]];
        const ClashAssessment& assessment = result.assessments.at(order[index]);
        jobs::reportProgress(monitor, {"picturing clash", index, result.clashes.size()});
        gallery.add(product.world(), subjectOf(product, clash.a, clash.b, clash.pointA), index + 1,
                    wordFor(assessment.severity) +
                        (assessment.depth > 0 ? ", " + brief(assessment.depth) + " deep" : ""));
    }
    const std::string undecided =
        result.undecided.empty() ? "" : "<p>" + (kUndecidedHeading + ("</p>\n" + htmlTable(undecidedRowsOf(result))));
    return htmlPage("Clashes in " + osgDB::getSimpleFileName(result.name),
                    "<p>" + escaped(summaryOf(result) + ". " + severitiesOf(result)) + ".</p>\n" +
                        (result.clashes.empty() ? "" : htmlTable(rowsOf(result))) + undecided +
                        gallery.html(result.clashes.size()));
}

} // namespace osgcollide
