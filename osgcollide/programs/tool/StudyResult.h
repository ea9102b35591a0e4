#pragma once

#include "osgcollide/programs/tool/Trial.h"
#include "osgcollide/report/Statistics.h"

namespace osgcollide::tool {

/// What a study has found, in each of its forms.
class StudyResult {
public:
    StudyResult(const StudyRequest& request, const Playback& playback, const std::vector<Trial>& trials);

    std::string text() const;
    Json json() const;
    Csv csv() const;
    std::string page() const;

private:
    struct PartHits {
        PlayedEvent::Side part;
        std::size_t hits = 0;
    };

    Share probability() const { return Share::of(_speeds.size(), _trials.size()); }
    std::string summary() const;
    std::vector<Row> spreadRows() const;
    std::vector<Row> partRows() const;
    /// The hardest collision and the closest miss, with how to replay them.
    std::vector<std::string> notes() const;
    std::string plotAgainst(std::size_t range) const;

    const StudyRequest& _request;
    const Playback& _playback;
    const std::vector<Trial>& _trials;
    std::vector<double> _clearances; ///< Sorted, of the trials with no collision.
    std::vector<double> _speeds;     ///< Sorted, of those with one.
    std::vector<PartHits> _parts;    ///< The most hit first.
};

} // namespace osgcollide::tool
