#include "osgcollide/programs/tool/PlayJob.h"

#include "osgcollide/programs/tool/Format.h"

namespace osgcollide::tool {

PlayJob::PlayJob(const PlayRequest& request, const LoadOptions& loading, bool withoutResting)
    : _play(request), _withoutResting(withoutResting) {
    const auto start = std::chrono::steady_clock::now();
    _first = std::make_shared<Playback>(request, loading);
    _loadTime = std::chrono::steady_clock::now() - start;
    warnOnce(_first->takeWarnings());
}

jobs::Record PlayJob::settings() const {
    const auto orNull = [](const auto& value) { return value ? jobs::Record(*value) : jobs::Record(); };
    return {{"--rate", _play.rate},
            {"--duration", orNull(_play.duration)},
            {"--continuous", _play.continuous},
            {"--parts", _play.parts},
            {"--vary", _play.variation.ranges},
            {"--seed", _play.variation.seed},
            {"--trial", orNull(_play.variation.trial)}};
}

jobs::Job::Mapper PlayJob::mapper(unsigned threads) {
    const std::shared_ptr<Playback> own =
        std::exchange(_firstIsTaken, true) ? std::make_shared<Playback>(_play, LoadOptions{.textures = false}) : _first;
    own->start(threads, _withoutResting);
    return [this, own](std::size_t task) {
        jobs::Record result = map(*own, task);
        if (result.is_object()) result["warnings"] = own->takeWarnings();
        return result;
    };
}

} // namespace osgcollide::tool
