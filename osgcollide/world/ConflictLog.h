#pragma once

#include "core/traffic/Conflict.h"
#include "osgcollide/world/EncounterMode.h"
#include "osgcollide/world/RestingRule.h"

#include <unordered_map>

namespace osgcollide {

struct ConflictTimes {
    std::optional<double> toCollision;
    std::optional<double> postEncroachment;
};

/// Keeps the recent trails of the objects that move, and measures the pairs that have been near on them.
///
/// That is done for many steps at once, since one sweep then settles a pair's time to collision in all of them.
class ConflictLog {
public:
    /// In each step, before the scene is settled.
    void follow(const ObjectTable& objects, double time);
    void noteRemoved(core::BodyId body);
    /// For a pair that is near now.
    void watch(const ObjectTable& objects, const RestingRule::View& view);
    /// For a pair whose times no longer matter.
    void drop(const ObjectPair& pair) { _watches.erase(pair); }
    /// At the end of each step. It measures when enough time has passed.
    void endStep(double sweepTolerance);

    /// Measures all up to the last step.
    void catchUp(double sweepTolerance);
    ConflictTimes timesOf(const ObjectPair& pair) const;

private:
    struct Stay {
        core::Trail trail;
        bool isOver = false;
        std::optional<core::Route> route = {}; ///< While it is measured.
    };
    struct Watch {
        ObjectPair pair;
        std::array<std::shared_ptr<Stay>, 2> stays; ///< The body's and the other's, as in RestingRule::View.
        std::array<core::PartRules, 2> rules;
        core::Obstacles obstacles;
        core::Vec3 supportedAt;
        double from;   ///< What is yet to be measured starts here.
        double nearAt; ///< When it was last near.
    };

    const std::shared_ptr<Stay>& stayOf(const core::Scene& scene, core::BodyId body, const core::Affine& pose);

    std::optional<double> _start;
    double _before = 0; ///< The time of the step before the last.
    double _time = 0;
    double _measuredAt = 0;
    std::unordered_map<core::BodyId, std::shared_ptr<Stay>> _stays; ///< One that has not changed needs none.
    std::map<ObjectPair, Watch> _watches;
    std::vector<Watch> _superseded; ///< One of their objects has come back, for another stay.
    std::map<ObjectPair, ConflictTimes> _times;
};

} // namespace osgcollide
