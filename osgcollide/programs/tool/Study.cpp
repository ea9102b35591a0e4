#include "osgcollide/programs/tool/PlayJob.h"
#include "osgcollide/programs/tool/SharedCommand.h"
#include "osgcollide/programs/tool/StudyResult.h"

namespace osgcollide::tool {
namespace {

/// A task is a few trials.
class StudyJob : public PlayJob {
public:
    StudyJob(const StudyRequest& request, const LoadOptions& loading)
        : PlayJob(request.play, loading, true), _request(request),
          _batch(std::min<std::size_t>(1 + request.trials / 512, 32)) {}

    jobs::Record settings() const override {
        jobs::Record all = PlayJob::settings();
        all.update({{"command", "study"}, {"--any", _request.any}, {"--trials", _request.trials}});
        return all;
    }

    std::size_t taskCount() const override { return (_request.trials + _batch - 1) / _batch; }

    void reduce(const jobs::Record& result) override {
        _anyContact = _anyContact || result.is_boolean();
        if (result.is_boolean()) return;
        warnOnce(result.at("warnings"));
        for (const jobs::Record& record : result.at("trials"))
            _anyContact = _trials.emplace_back(Trial::of(record)).collision || _anyContact;
    }

    bool anyContact() const { return _anyContact; }
    std::string text() const { return result().text(); }
    Json json() const { return result().json(); }
    Csv csv() const { return result().csv(); }
    std::string page() const { return result().page(); }

private:
    StudyResult result() const { return {_request, playback(), _trials}; }

    jobs::Record map(Playback& playback, std::size_t task) const override {
        jobs::Record trials;
        for (std::size_t number = task * _batch; number < std::min((task + 1) * _batch, _request.trials); ++number) {
            const Trial trial = Trial::play(playback, number, !_request.any);
            if (_request.any && trial.collision) return true;
            trials.push_back(trial.record());
        }
        return {{"trials", trials}};
    }

    const StudyRequest& _request;
    std::size_t _batch;
    std::vector<Trial> _trials;
    bool _anyContact = false;
};

} // namespace

Outcome study(const StudyRequest& request, jobs::Crew& crew) {
    return carryOut<StudyJob>(request, crew);
}

} // namespace osgcollide::tool
