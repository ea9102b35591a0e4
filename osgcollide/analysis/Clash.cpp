#include "osgcollide/analysis/Products.h"
#include "osgcollide/analysis/Records.h"
#include "osgcollide/analysis/Warnings.h"
#include "osgcollide/jobs/Coordinator.h"

namespace osgcollide::analysis {
namespace {

bool isContact(const Clash& clash) {
    return clash.type != Clash::Type::Near;
}

/// A task is a few pairs of parts.
class ClashJob : public jobs::TypedJob<std::vector<Clash>> {
public:
    /// The result has its product and its options.
    ClashJob(ClashResult& result, const JobOptions& job)
        : _result(result), _job(job), _pairs(result.product->clashCandidates(result.options.clearance)) {
        divide(_pairs.size(), std::max<std::size_t>(32, _pairs.size() / 4096));
    }

    jobs::Settings settings() const override {
        return {{"command", {"the command", "clash"}},
                {"--any", {nameIn(_job.monitor, "answerOnly"), _job.answerOnly}},
                {"--clearance", {nameIn(_job.monitor, "clearance"), _result.options.clearance}}};
    }

private:
    Task makeTask(unsigned /*threads*/) override {
        return [this](std::size_t task) -> Outcome {
            std::vector<Clash> found;
            for (auto [index, end] = itemsOf(task); index < end; ++index) {
                const std::optional<Clash> clash =
                    _result.product->clash(_pairs[index].first, _pairs[index].second, _result.options.clearance);
                if (!clash) continue;
                if (_job.answerOnly && isContact(*clash)) return jobs::FirstContact();
                found.push_back(*clash);
            }
            return found;
        };
    }

    bool add(std::vector<Clash> found) override {
        if (!_job.answerOnly) _result.clashes.insert(_result.clashes.end(), found.begin(), found.end());
        return std::any_of(found.begin(), found.end(), isContact);
    }

    ClashResult& _result;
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
    std::optional<analysis::ClashJob> clashes;
    static_cast<AnalysisResult&>(result) = jobs::carryOut(job, [&](std::vector<std::string>& files) -> jobs::Job& {
        result.product = analysis::loadProduct(source, job.threads, job.monitor, files);
        return clashes.emplace(result, job);
    });
    return result;
}
