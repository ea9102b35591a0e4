#include "osgcollide/results/ClashFormats.h"

#include "osgcollide/analysis/Products.h"

#include <numeric>

namespace osgcollide {

using namespace analysis;
using namespace report;
using namespace results;

namespace {

const char* typeOf(const Clash& clash) {
    return std::array{"touch", "near", "inside"}[static_cast<std::size_t>(clash.type)];
}

std::size_t partCountOf(const ClashResult& result) {
    return productOf(result.product).world().objects().size();
}

std::string typesOf(const ClashResult& result) {
    const auto count = [&](Clash::Type type) {
        return static_cast<std::size_t>(std::count_if(result.clashes.begin(), result.clashes.end(),
                                                      [&](const Clash& clash) { return clash.type == type; }));
    };
    const double clearance = result.options.clearance;
    const bool hasRules = !result.options.rules.empty();
    const std::string near = std::to_string(count(Clash::Type::Near)) + " more within " +
                             (hasRules ? "their clearance" : brief(clearance)) + ", ";
    return counted(partCountOf(result), "part") + ": " + counted(count(Clash::Type::Touch), "pair") + " touching, " +
           (clearance > 0 || hasRules ? near : "") + std::to_string(count(Clash::Type::Inside)) +
           " with one inside the other";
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

const char* statusOf(const ClashReview& review) {
    return review.isNew ? "new" : "known";
}

/// The keys are the same in the JSON, the CSV and the tables.
Json reviewJsonOf(const ClashResult& result, std::size_t index) {
    Json json = Json::object();
    if (result.reviews.empty()) return json;
    const ClashReview& review = result.reviews.at(index);
    if (!result.options.rules.empty())
        json.update({{"rule", review.rule}, {"allowed", review.allowed ? Json(*review.allowed) : Json()}});
    if (!result.options.baseline.empty())
        json.update({{"status", statusOf(review)}, {"review", review.review}, {"comment", review.comment}});
    return json;
}

Row reviewColumnsOf(const ClashResult& result) {
    Row columns;
    if (!result.options.rules.empty()) columns = {"rule", "allowed"};
    if (!result.options.baseline.empty()) columns.insert(columns.end(), {"status", "review", "comment"});
    return columns;
}

Row reviewCellsOf(const ClashResult& result, std::size_t index) {
    Row cells;
    for (const Json& value : reviewJsonOf(result, index))
        cells.push_back(value.is_null() ? "" : value.get<std::string>());
    return cells;
}

} // namespace

std::vector<std::string> results::summaryLinesOf(const ClashResult& result) {
    std::vector<std::string> lines{typesOf(result), severitiesOf(result)};
    const auto count = [&](const auto& holds) {
        return static_cast<std::size_t>(std::ranges::count_if(result.reviews, std::identity(), holds));
    };
    if (!result.options.rules.empty()) {
        lines.back() += " where no rule sets another; the rules allow " +
                        std::to_string(count([](const ClashReview& review) { return review.allowed.has_value(); }));
    }
    if (!result.options.baseline.empty()) {
        const std::size_t fresh = count(&ClashReview::isNew);
        lines.push_back(std::to_string(fresh) + " new, " + std::to_string(result.reviews.size() - fresh) +
                        " known and " + std::to_string(result.resolved.size()) + " resolved");
    }
    return lines;
}

std::vector<Row> results::resolvedRowsOf(const ClashResult& result) {
    std::vector<Row> rows{{"", "severity", "a", "b", "depth", "review", "comment"}};
    for (const ResolvedClash& gone : result.resolved)
        rows.push_back({std::to_string(rows.size()), nameOf(gone.severity), gone.a.path, gone.b.path, brief(gone.depth),
                        gone.review, gone.comment});
    return rows;
}

std::vector<Row> results::undecidedRowsOf(const ClashResult& result) {
    const Product& product = productOf(result.product);
    std::vector<Row> rows{{"", "a", "b"}};
    for (const auto& [a, b] : result.undecided)
        rows.push_back({std::to_string(rows.size()), titleOf(product, a), titleOf(product, b)});
    return rows;
}

std::vector<std::size_t> worstFirst(const ClashResult& result) {
    std::vector<std::size_t> order(result.clashes.size());
    std::iota(order.begin(), order.end(), 0);
    const auto rank = [&](std::size_t index) {
        const ClashAssessment& assessment = result.assessments.at(index);
        const bool isAllowed = !result.reviews.empty() && result.reviews.at(index).allowed;
        return std::tuple(!isAllowed, assessment.severity, assessment.depth, -result.clashes[index].distance);
    };
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank(a) > rank(b); });
    return order;
}

std::vector<Row> results::rowsOf(const ClashResult& result) {
    const Product& product = productOf(result.product);
    std::vector<Row> rows{{"", "severity", "type", "a", "b", "depth", "allowance", "distance", "point"}};
    std::ranges::copy(reviewColumnsOf(result), std::back_inserter(rows.back()));
    for (const std::size_t index : worstFirst(result)) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        rows.push_back({std::to_string(rows.size()), nameOf(assessment.severity), typeOf(clash),
                        titleOf(product, clash.a), titleOf(product, clash.b), brief(assessment.depth),
                        brief(assessment.allowance), brief(clash.distance), fixed(clash.pointA, 3)});
        std::ranges::copy(reviewCellsOf(result, index), std::back_inserter(rows.back()));
    }
    return rows;
}

std::string toText(const ClashResult& result) {
    if (result.answerOnly) return answerText(result);
    std::string text = result.clashes.empty() ? "" : table(rowsOf(result)) + '\n';
    if (!result.undecided.empty()) text += kUndecidedHeading + ('\n' + table(undecidedRowsOf(result))) + '\n';
    if (!result.resolved.empty()) text += kResolvedHeading + ('\n' + table(resolvedRowsOf(result))) + '\n';
    for (const std::string& line : summaryLinesOf(result)) text += line + '\n';
    return text;
}

std::string toJson(const ClashResult& result) {
    if (result.answerOnly) return answerJson(result);
    const Product& product = productOf(result.product);
    const Breakdown& parts = product.breakdown();
    Json json{{"parts", partCountOf(result)},
              {"tolerance", result.options.tolerance},
              {"clearance", result.options.clearance},
              {"clashes", Json::array()},
              {"undecided", Json::array()}};
    for (const auto& [a, b] : result.undecided)
        json["undecided"].push_back({{"a", jsonOf(parts[a])}, {"b", jsonOf(parts[b])}});
    for (std::size_t index = 0; index < result.clashes.size(); ++index) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        json["clashes"].push_back(
            {{"a", jsonOf(parts[clash.a])},
             {"b", jsonOf(parts[clash.b])},
             {"type", typeOf(clash)},
             {"distance", clash.distance},
             {"point", jsonOf(clash.pointA)},
             {"severity", nameOf(assessment.severity)},
             {"depth", assessment.depth},
             {"allowance", assessment.allowance},
             {"centres", {jsonOf(product.bounds(clash.a).center()), jsonOf(product.bounds(clash.b).center())}}});
        json["clashes"].back().update(reviewJsonOf(result, index));
    }
    if (!result.options.baseline.empty()) json["resolved"] = Json::array();
    for (const ResolvedClash& gone : result.resolved) {
        json["resolved"].push_back({{"a", jsonOf(gone.a)},
                                    {"b", jsonOf(gone.b)},
                                    {"severity", nameOf(gone.severity)},
                                    {"depth", gone.depth},
                                    {"review", gone.review},
                                    {"comment", gone.comment}});
    }
    return document(json);
}

std::string toCsv(const ClashResult& result) {
    requireRows(result);
    const Breakdown& parts = productOf(result.product).breakdown();
    Csv csv(
        "type,a_object,a_part,a_path,b_object,b_part,b_path,distance,point_x,point_y,point_z,severity,depth,allowance",
        reviewColumnsOf(result));
    for (std::size_t index = 0; index < result.clashes.size(); ++index) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        csv << typeOf(clash) << parts[clash.a] << parts[clash.b] << clash.distance << clash.pointA
            << nameOf(assessment.severity) << assessment.depth << assessment.allowance;
        for (const std::string& cell : reviewCellsOf(result, index)) csv << cell;
    }
    return csv.text();
}

} // namespace osgcollide
