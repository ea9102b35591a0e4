#include "osgcollide/analysis/Products.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/results/Formats.h"
#include "osgcollide/results/StepFigures.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

using namespace analysis;
using namespace report;
using namespace results;

const char* kindOf(const ProcedureStep& step) {
    if (step.action == ProcedureStep::Action::Open) return "open";
    const auto turns = [](const Move& move) { return move.turn != 0; };
    const auto screws = [](const Move& move) { return move.about && move.by != osg::Vec3d(); };
    if (std::ranges::any_of(step.moves, screws)) return "screw";
    if (std::ranges::any_of(step.moves, turns)) return "path";
    return step.moves.size() == 1 ? "pull" : "chain";
}

std::string wayOf(const ProcedureStep& step) {
    constexpr std::size_t kMostSpeltOut = 3;
    if (step.moves.size() > kMostSpeltOut) return counted(step.moves.size(), "move");
    std::string text;
    for (const Move& move : step.moves) {
        if (!text.empty()) text += ", then ";
        if (move.turn != 0) text += "turn " + fixed(move.turn, 0) + " about " + fixed(move.axis, 2);
        if (move.by != osg::Vec3d() || move.turn == 0)
            text.append(move.turn != 0 ? " and by " : "by ").append(fixed(move.by, 3));
    }
    return text;
}

std::string numbersOf(const std::vector<std::size_t>& steps) {
    std::string text;
    for (const std::size_t step : steps) text.append(text.empty() ? "" : " ").append(std::to_string(step + 1));
    return text;
}

std::string titlesOf(const Product& product, const std::vector<ComponentId>& components) {
    constexpr std::size_t kMostNamed = 12;
    std::string text;
    for (std::size_t index = 0; index < std::min(components.size(), kMostNamed); ++index)
        text.append(index == 0 ? "" : ", ").append(titleOf(product, components[index]));
    return components.size() > kMostNamed ? text + " and " + std::to_string(components.size() - kMostNamed) + " more"
                                          : text;
}

/// The parts that go with the step's component, and are not in it.
std::vector<ComponentId> companionsOf(const Product& product, const ProcedureStep& step) {
    std::vector<ComponentId> others = step.parts;
    std::erase_if(others, [&](ComponentId part) { return product.breakdown().isIn(part, step.component); });
    return others;
}

std::string stepTitleOf(const Product& product, const ProcedureStep& step) {
    std::string title = titleOf(product, step.component);
    if (const std::size_t others = companionsOf(product, step).size(); others > 0)
        title += " with " + counted(others, "other");
    return step.from ? title + ", from the group of step " + std::to_string(*step.from + 1) : title;
}

std::vector<Row> stepRowsOf(const Procedure& procedure) {
    std::vector<Row> rows{{"", "part", "after", "kind", "way"}};
    for (const ProcedureStep& step : procedure.steps) {
        rows.push_back({std::to_string(rows.size()), stepTitleOf(productOf(procedure.product), step),
                        numbersOf(step.after), kindOf(step), wayOf(step)});
    }
    return rows;
}

/// In sentences without their full stops. The verdict is last.
std::vector<std::string> summaryOf(const PlanResult& result) {
    const Product& product = productOf(result.procedure.product);
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < result.paths.size(); ++index) {
        for (const RestInterference& overlap : result.paths[index].interferences)
            lines.push_back("Excused in step " + std::to_string(index + 1) + ": " + overlapText(product, overlap));
    }
    const std::string steps = counted(result.procedure.steps.size(), "step");
    if (result.found) {
        if (result.timedOut) lines.emplace_back("The time ran out while looking for a plan with fewer steps");
        lines.push_back("Found a plan of " + steps);
        return lines;
    }
    if (!result.blockers.empty()) lines.push_back("In the way: " + titlesOf(product, result.blockers));
    lines.push_back("Not found: a way for " + titlesOf(product, result.stuck) +
                    (result.procedure.steps.empty() ? "" : ", after " + steps) +
                    (result.timedOut ? "; the time ran out" : "; the search had nothing more to try"));
    return lines;
}

/// Each quaternion is the nearer of its two to the last, which is how a path says which way it turns.
Json offsetRowsOf(const std::vector<osg::Matrixd>& offsets) {
    Json rows = Json::array();
    osg::Vec4d last(0, 0, 0, 1);
    for (const osg::Matrixd& offset : offsets) {
        const osg::Vec4d turn = offset.getRotate().asVec4();
        last = turn * last < 0 ? -turn : turn;
        Json& row = rows.emplace_back(jsonOf(offset.getTrans()));
        for (const double coordinate : last._v) row.push_back(coordinate + 0.0);
    }
    return rows;
}

} // namespace

std::string toText(const PlanResult& result) {
    std::string text = result.procedure.steps.empty() ? "" : table(stepRowsOf(result.procedure)) + '\n';
    for (const std::string& line : summaryOf(result)) text += line + '\n';
    return text;
}

std::string toJson(const PlanResult& result) {
    const Product& product = productOf(result.procedure.product);
    const Breakdown& parts = product.breakdown();
    const auto listOf = [&](const std::vector<ComponentId>& components) {
        Json list = Json::array();
        for (const ComponentId component : components) list.push_back(jsonOf(parts[component]));
        return list;
    };
    Json steps = Json::array();
    for (std::size_t index = 0; index < result.procedure.steps.size(); ++index) {
        const ProcedureStep& step = result.procedure.steps[index];
        const CheckedPath& path = result.paths.at(index);
        steps.emplace_back(jsonOf(parts[step.component]))
            .update({{"kind", kindOf(step)},
                     {"with", listOf(companionsOf(product, step))},
                     {"from", step.from ? Json(*step.from) : Json()},
                     {"after", step.after},
                     {"offsets", offsetRowsOf(path.offsets)},
                     {"interferences", jsonOf(parts, path.interferences)}});
    }
    return document({{"found", result.found},
                     {"timedOut", result.timedOut},
                     {"steps", steps},
                     {"stuck", listOf(result.stuck)},
                     {"blockers", listOf(result.blockers)},
                     {"remarks", result.remarks}});
}

std::string toCsv(const PlanResult& result) {
    const Product& product = productOf(result.procedure.product);
    Csv csv("step,object,part,path,with,from,after,kind,moves,end_x,end_y,end_z");
    for (std::size_t index = 0; index < result.procedure.steps.size(); ++index) {
        const ProcedureStep& step = result.procedure.steps[index];
        csv << static_cast<double>(index + 1) << product.breakdown()[step.component]
            << static_cast<double>(companionsOf(product, step).size()) << (step.from ? numbersOf({*step.from}) : "")
            << numbersOf(step.after) << kindOf(step) << static_cast<double>(step.moves.size())
            << result.paths.at(index).offsets.back().getTrans();
    }
    return csv.text();
}

std::string toHtml(const PlanResult& result, const AnalysisMonitor& monitor) {
    const Procedure& procedure = result.procedure;
    std::map<std::size_t, std::string> captions;
    for (const ProcedureStep& step : procedure.steps) {
        std::string caption = (step.action == ProcedureStep::Action::Open ? "Open " : "Take out ") +
                              stepTitleOf(productOf(procedure.product), step) + '.';
        if (!step.after.empty())
            caption += (step.after.size() > 1 ? " Steps " : " Step ") + numbersOf(step.after) + " must be done first.";
        captions.emplace(captions.size(), caption);
    }
    const std::string figures = stepFiguresOf(procedure, captions, monitor);

    std::vector<std::string> lines = summaryOf(result);
    std::string body = "<p><b>" + escaped(lines.back()) + ".</b> The tolerance is " + brief(procedure.tolerance) +
                       ", and the clearance " + brief(procedure.clearance) + ", in the model's units.</p>\n";
    lines.pop_back();
    for (const std::string& remark : result.remarks) lines.push_back("Note: " + remark);
    for (const std::string& line : lines) body += "<p>" + escaped(line) + ".</p>\n";
    if (!procedure.steps.empty()) {
        body += "<h2>Order</h2>\n<p>A step can be done once the steps under <i>after</i> have been. In reverse, the "
                "steps put "
                "the parts back.</p>\n" +
                htmlTable(stepRowsOf(procedure)) + "<h2>Steps</h2>\n" + figures;
    }
    return htmlPage("Removal plan for " + osgDB::getSimpleFileName(procedure.name), body);
}

} // namespace osgcollide
