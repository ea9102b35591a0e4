#include "core/queries/BodyQueries.h"
#include "osgcollide/analysis/Baseline.h"
#include "osgcollide/analysis/ClashRules.h"
#include "osgcollide/analysis/Loading.h"
#include "osgcollide/analysis/Products.h"
#include "osgcollide/analysis/Records.h"
#include "osgcollide/analysis/Warnings.h"
#include "osgcollide/jobs/Coordinator.h"
#include "osgcollide/product/ProductState.h"

namespace osgcollide::analysis {
namespace {

/// What one task has found.
struct ClashFindings {
    std::vector<Clash> clashes;
    std::vector<ClashAssessment> assessments;
    std::vector<std::pair<ComponentId, ComponentId>> undecided;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClashFindings, clashes, assessments, undecided)

bool isContact(const ClashAssessment& assessment) {
    return assessment.severity != Severity::Clearance;
}

/// A task is a few pairs of parts.
class ClashJob : public jobs::TypedJob<ClashFindings> {
public:
    /// The result has its product and its options.
    ClashJob(ClashResult& result, const ClashRules& rules, const LoadOptions& loading, const JobOptions& job)
        : _result(result), _rules(rules), _loading(loading), _job(job),
          _pairs(result.product->clashCandidates(rules.mostClearance())) {
        // Checkpoints store the number of tasks, so the pairs that only rounding brings within reach do not add to it.
        const std::size_t counted = Access::state(*result.product).scene().pairsWithin(rules.mostClearance()).size();
        divide(std::max(counted, std::min<std::size_t>(_pairs.size(), 1)), std::max<std::size_t>(32, counted / 4096));
    }

    jobs::Settings settings() const override {
        const double tolerance = _result.options.tolerance;
        const jobs::Settings own{{"command", {"the command", "clash"}},
                                 {"--any", {nameIn(_job.monitor, "answerOnly"), _job.answerOnly}},
                                 {"--clearance", {nameIn(_job.monitor, "clearance"), _result.options.clearance}},
                                 {"--tolerance",
                                  {nameIn(_job.monitor, "tolerance"),
                                   tolerance == ClashOptions().tolerance ? jobs::Record() : jobs::Record(tolerance)}}};
        return withLoading(own, _loading, _job.monitor);
    }

    /// Release 1.0 stored a bare list, without severities.
    bool isCurrent(const jobs::Record& stored) const override { return !stored.is_array(); }

private:
    /// For parts that do not meet.
    bool isUndecided(const std::pair<ComponentId, ComponentId>& parts) const {
        const core::BodyPair bodies = Access::state(*_result.product).bodiesOf(parts.first, parts.second);
        return core::enclosureOf(bodies, true) == core::Enclosure::Unknown ||
               core::enclosureOf(bodies, false) == core::Enclosure::Unknown;
    }

    Task makeTask(unsigned /*threads*/) override {
        return [this](std::size_t task, jobs::Heartbeat /*heartbeat*/) -> Outcome {
            const Product& product = *_result.product;
            ClashFindings found;
            const std::size_t end = (task + 1) * _pairs.size() / taskCount();
            for (std::size_t index = task * _pairs.size() / taskCount(); index < end; ++index) {
                const ClashRules::Check* check = _rules.checkOf(_pairs[index].first, _pairs[index].second);
                if (!check) continue;
                const std::optional<Clash> clash =
                    product.clash(_pairs[index].first, _pairs[index].second, check->clearance);
                if (!_job.answerOnly && (!clash || clash->type == Clash::Type::Near) && isUndecided(_pairs[index]))
                    found.undecided.push_back(_pairs[index]);
                if (!clash) continue;
                if (_job.answerOnly && clash->type != Clash::Type::Near) return jobs::FirstContact();
                found.clashes.push_back(*clash);
                found.assessments.push_back(product.assess(*clash, check->tolerance));
                if (_job.answerOnly && isContact(found.assessments.back())) return jobs::FirstContact();
            }
            return found;
        };
    }

    bool add(ClashFindings found) override {
        if (_job.answerOnly) return false;
        _result.clashes.insert(_result.clashes.end(), found.clashes.begin(), found.clashes.end());
        _result.assessments.insert(_result.assessments.end(), found.assessments.begin(), found.assessments.end());
        _result.undecided.insert(_result.undecided.end(), found.undecided.begin(), found.undecided.end());
        return std::any_of(found.assessments.begin(), found.assessments.end(), isContact);
    }

    ClashResult& _result;
    const ClashRules& _rules;
    const LoadOptions& _loading;
    const JobOptions& _job;
    std::vector<std::pair<ComponentId, ComponentId>> _pairs;
};

} // namespace
} // namespace osgcollide::analysis

osgcollide::ClashResult osgcollide::findClashes(const ProductSource& source, const ClashOptions& options,
                                                const JobOptions& job) {
    ClashResult result;
    result.name = source.name;
    result.options = options;
    std::optional<analysis::Baseline> baseline;
    std::optional<analysis::ClashRules> rules;
    std::optional<analysis::ClashJob> clashes;
    static_cast<AnalysisResult&>(result) = jobs::carryOut(job, [&](std::vector<std::string>& files) -> jobs::Job& {
        result.product = analysis::loadProduct(source, job.threads, job.monitor, files);
        result.files = files;
        if (!options.baseline.empty()) baseline.emplace(options.baseline, *result.product);
        if (!options.rules.empty()) files.push_back(options.rules);
        return clashes.emplace(result, rules.emplace(result.product->breakdown(), options), source.options, job);
    });
    if (result.answerOnly || !rules || (options.rules.empty() && !baseline)) return result;
    for (std::size_t index = 0; index < result.clashes.size(); ++index)
        result.reviews.push_back(rules->reviewOf(result.clashes[index], result.assessments[index]));
    if (baseline) baseline->compare(result, job.monitor);
    return result;
}
