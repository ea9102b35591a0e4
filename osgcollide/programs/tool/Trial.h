#pragma once

#include "osgcollide/programs/tool/Playback.h"
#include "osgcollide/programs/tool/PlayedEvent.h"

namespace osgcollide::tool {

/// What became of the objects that vary.
struct Trial {
    std::optional<PlayedEvent> collision; ///< The first.
    /// Their least distance from another in any frame: zero after a collision, and infinite if there is no other.
    double clearance = 0;

    static Trial play(Playback& playback, std::uint64_t number, bool withClearance);

    jobs::Record record() const { return collision ? jobs::Record(*collision) : jobs::Record(clearance); }
    static Trial of(const jobs::Record& record) {
        return record.is_object() ? Trial{record.get<PlayedEvent>()} : Trial{{}, record};
    }
};

} // namespace osgcollide::tool
