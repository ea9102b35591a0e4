#pragma once

#include "osgcollide/programs/tool/Playback.h"

namespace osgcollide::tool {

/// A job whose mappers each play a copy of one scene.
class PlayJob : public jobs::Job {
public:
    PlayJob(const PlayRequest& request, const LoadOptions& loading, bool withoutResting);

    jobs::Record settings() const override;
    Mapper mapper(unsigned threads) override;
    jobs::Seconds costOfMapper() const override { return _loadTime; }

protected:
    /// The first mapper's, so it is for use before and after the work.
    Playback& playback() const { return *_first; }
    virtual jobs::Record map(Playback& playback, std::size_t task) const = 0;

private:
    const PlayRequest& _play;
    bool _withoutResting;
    std::shared_ptr<Playback> _first;
    bool _firstIsTaken = false;
    jobs::Seconds _loadTime;
};

} // namespace osgcollide::tool
