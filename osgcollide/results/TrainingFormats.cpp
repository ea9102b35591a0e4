#include "osgcollide/Training.h"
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

const Product& productOf(const ToolAccess& access) {
    if (!access.product) throw Error("the result has no product");
    return *access.product;
}

Json accessJsonOf(const ToolAccess& access) {
    const Breakdown& parts = productOf(access).breakdown();
    Json blockers = Json::array();
    for (const ComponentId blocker : access.blockers) blockers.push_back(jsonOf(parts[blocker]));
    return {{"tool", access.tool.name},
            {"usable", access.usable},
            {"reaches", access.reaches},
            {"swing", access.swing},
            {"leastSwing", access.tool.leastSwing.value_or(0)},
            {"point", jsonOf(access.point)},
            {"axis", jsonOf(access.axis)},
            {"blockers", blockers}};
}

Json faultsJsonOf(const Breakdown& parts, const std::vector<StepFault>& faults) {
    Json list = Json::array();
    for (const StepFault& fault : faults) {
        list.push_back({{"type", std::array{"strike", "order", "tool", "motion", "time", "undone"}.at(
                                     static_cast<std::size_t>(fault.kind))},
                        {"text", fault.text},
                        {"other", fault.other ? jsonOf(parts[*fault.other]) : Json()}});
    }
    return list;
}

std::string sentencesOf(const std::vector<StepFault>& faults) {
    std::string text;
    for (const StepFault& fault : faults)
        text.append(text.empty() ? "" : " ").append(fault.text).append(fault.text.ends_with('.') ? "" : ".");
    return text;
}

std::vector<Row> verdictRowsOf(const ProcedureVerdict& verdict) {
    std::vector<Row> rows{{"", "step", "tool", verdict.score ? "seconds" : "swing", "result", "faults"}};
    for (std::size_t index = 0; index < verdict.steps.size(); ++index) {
        const StepVerdict& own = verdict.steps[index];
        const std::optional<std::size_t> tool = verdict.procedure.steps.at(index).tool;
        std::string figure = own.seconds ? fixed(*own.seconds, 0) : "";
        if (own.access) figure = fixed(own.access->swing, 0);
        rows.push_back({std::to_string(index + 1), promptOf(verdict.procedure, index),
                        tool ? verdict.procedure.tools.at(*tool).name : "", figure,
                        own.faults.empty() ? "passed" : "failed", sentencesOf(own.faults)});
    }
    return rows;
}

/// The faults of no step, and what was excused, as sentences.
std::vector<std::string> notesOf(const ProcedureVerdict& verdict) {
    std::vector<std::string> notes;
    if (!verdict.faults.empty()) notes.push_back(sentencesOf(verdict.faults));
    for (std::size_t index = 0; index < verdict.steps.size(); ++index) {
        for (const RestInterference& overlap : verdict.steps[index].interferences)
            notes.push_back("Excused in step " + std::to_string(index + 1) + ": " +
                            overlapText(analysis::productOf(verdict.procedure.product), overlap) + '.');
    }
    return notes;
}

std::string conclusionOf(const ProcedureVerdict& verdict) {
    const std::string word = verdict.passed ? "Passed" : "Failed";
    if (verdict.score) {
        const auto done =
            std::ranges::count_if(verdict.steps, [](const StepVerdict& step) { return step.seconds.has_value(); });
        return word + (verdict.guided ? " with guidance" : " the examination") + ": " + brief(*verdict.score) +
               " of 100, with a pass mark of " + brief(verdict.procedure.passMark) + "; " + std::to_string(done) +
               " of " + counted(verdict.steps.size(), "step") + " done in " + fixed(verdict.seconds, 0) + " seconds";
    }
    const auto sound =
        std::ranges::count_if(verdict.steps, [](const StepVerdict& step) { return step.faults.empty(); });
    return word + ": " + std::to_string(sound) + " of " + counted(verdict.steps.size(), "step") + " without a fault";
}

} // namespace

std::string toText(const ToolAccess& access) {
    std::vector<Row> rows{
        {"fastener", titleOf(productOf(access), access.fastener)},
        {"head", fixed(access.point, 4)},
        {"axis", fixed(access.axis, 3)},
        {"tool", access.tool.name},
        {"gets there", access.reaches ? "yes" : "no"},
        {"free swing", brief(access.swing) + " degrees; it needs " + brief(access.tool.leastSwing.value_or(0))},
        {"usable", access.usable ? "yes" : "no"}};
    for (const ComponentId& blocker : access.blockers)
        rows.push_back({&blocker == access.blockers.data() ? "limited by" : "", titleOf(productOf(access), blocker)});
    return table(rows);
}

std::string toJson(const ToolAccess& access) {
    Json json = jsonOf(productOf(access).breakdown()[access.fastener]);
    json.update(accessJsonOf(access));
    return document(json);
}

std::string toText(const ProcedureVerdict& verdict) {
    std::string text = table(verdictRowsOf(verdict)) + '\n';
    for (const std::string& note : notesOf(verdict)) text += note + '\n';
    return text + conclusionOf(verdict) + '\n';
}

std::string toJson(const ProcedureVerdict& verdict) {
    const Breakdown& parts = analysis::productOf(verdict.procedure.product).breakdown();
    Json json{{"passed", verdict.passed}};
    if (verdict.score)
        json.update({{"score", *verdict.score},
                     {"passMark", verdict.procedure.passMark},
                     {"seconds", verdict.seconds},
                     {"guided", verdict.guided}});
    json.update({{"steps", Json::array()}, {"faults", faultsJsonOf(parts, verdict.faults)}});
    for (std::size_t index = 0; index < verdict.steps.size(); ++index) {
        const StepVerdict& own = verdict.steps[index];
        Json& row = json["steps"].emplace_back(jsonOf(parts[verdict.procedure.steps.at(index).component]));
        row.update({{"prompt", promptOf(verdict.procedure, index)},
                    {"passed", own.faults.empty()},
                    {"faults", faultsJsonOf(parts, own.faults)}});
        if (!verdict.score) row["interferences"] = jsonOf(parts, own.interferences);
        if (own.access) row["access"] = accessJsonOf(*own.access);
        if (own.seconds) row["seconds"] = *own.seconds;
    }
    return document(json);
}

std::string toCsv(const ProcedureVerdict& verdict) {
    const std::vector<Row> rows = verdictRowsOf(verdict);
    Csv csv("number", {rows[0].begin() + 1, rows[0].end()});
    for (const Row& row : std::span(rows).subspan(1)) {
        for (const std::string& cell : row) csv << cell;
    }
    return csv.text();
}

std::string toHtml(const ProcedureVerdict& verdict, const AnalysisMonitor& monitor) {
    const Procedure& procedure = verdict.procedure;
    std::string body = "<p><b>" + escaped(conclusionOf(verdict)) + ".</b></p>\n";
    if (verdict.score)
        body += "<p>The steps share 100 points. A wrong order, a missing tool or a strike costs 10, and a late step 5. "
                "To pass, every step must be done.</p>\n";
    body += htmlTable(verdictRowsOf(verdict));
    for (const std::string& note : notesOf(verdict)) body += "<p>" + escaped(note) + "</p>\n";

    std::map<std::size_t, std::string> captions;
    for (std::size_t index = 0; index < verdict.steps.size(); ++index) {
        const std::vector<StepFault>& faults = verdict.steps[index].faults;
        if (faults.empty() || faults.front().kind == StepFault::Kind::Undone) continue;
        const std::string& caution = procedure.steps[index].caution;
        captions[index] = sentencesOf(faults) + (caution.empty() ? "" : " Caution: " + caution);
    }
    if (!captions.empty())
        body +=
            "<h2>The steps with faults, as the procedure has them</h2>\n" + stepFiguresOf(procedure, captions, monitor);
    return htmlPage((verdict.score ? "Debrief: " : "Verification: ") +
                        (procedure.title.empty() ? osgDB::getSimpleFileName(procedure.name) : procedure.title),
                    body);
}

} // namespace osgcollide
