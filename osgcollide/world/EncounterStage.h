#pragma once

#include "osgcollide/world/ConflictLog.h"
#include "osgcollide/world/EncounterMode.h"

#include <mutex>

namespace osgcollide {

/// The stage of a step that keeps each near pair's least clearance.
///
/// It looks only around the objects that have changed, and measures a pair only if its boxes are nearer than the
/// pair has been before.
class EncounterStage {
public:
    /// Before the scene is settled.
    void step(const ObjectTable& objects, double time, std::span<const ContactEvent> events,
              std::span<const ImpactEvent> impacts, const WorldOptions& options);
    void noteRemoved(core::BodyId body) { _conflicts.noteRemoved(body); }
    void setMode(EncounterMode mode) { _mode = mode; }
    void clear();

    /// It is safe from several threads.
    std::vector<Encounter> encounters(const WorldOptions& options) const;
    /// Of two present objects as they are now.
    std::optional<double> clearanceOf(const ObjectTable& objects, const core::IdPair& pair, double limit,
                                      const WorldOptions& options) const;

private:
    struct NearPair {
        RestingRule::View view;
        double limit; ///< What would be a new least clearance.
        std::optional<core::BodyNearest> nearest = {};
    };

    void gatherAround(const ObjectTable& objects, core::BodyId body, const WorldOptions& options);
    void noteMeeting(const Encounter& meeting);
    void noteNearest(const ObjectTable& objects, const NearPair& near, double time);

    EncounterMode _mode = EncounterMode::Full;
    bool _looksAtAll = true; ///< In the next step, at the objects that have not changed too.
    RestingRule _resting;
    std::map<ObjectPair, Encounter> _encounters;
    std::vector<NearPair> _near;
    std::vector<core::BodyId> _around;
    mutable std::mutex _mutex;
    mutable ConflictLog _conflicts;
};

} // namespace osgcollide
