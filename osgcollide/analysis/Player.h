#pragma once

#include "osgcollide/analysis/Footing.h"
#include "osgcollide/analysis/Partners.h"
#include "osgcollide/analysis/Roster.h"
#include "osgcollide/analysis/SceneUpdater.h"
#include "osgcollide/analysis/Variation.h"
#include "osgcollide/files/SharedTables.h"
#include "osgcollide/world/EncounterMode.h"

#include <osgcollide/World.h>

#include <utility>

namespace osgcollide::analysis {

/// The event, in terms that hold for every copy of the scene.
PlayedEvent playedEvent(const ContactEvent& event, unsigned frame);
PlayedImpact playedImpact(const ImpactEvent& impact, unsigned frame);

/// A copy of a scene in a world of its own, played without a window. What a frame gives does not depend on which
/// frames were played before it. An object's id has its index in the scene. A scene that keeps state is
/// loaded again to go back in time, so the world and its ids last only until the next `choose`, `play` or `show`.
///
/// After `start`, its frames and trials cost what can move. The rest of the scene is *scenery*.
class Player {
public:
    /// Loads the scene, but builds no tree yet. The files that it reads are added to `files`, unless that is null. The
    /// source and the monitor must outlive it. It shares its tables of tracks with `first`, a player of the same
    /// source.
    Player(const SceneSource& source, RunOptions options, const AnalysisMonitor& monitor,
           std::vector<std::string>* files = nullptr, const Player* first = nullptr);
    /// Plays the nodes of a scene that keeps no state, which others may pose too between its frames.
    Player(const Scene& scene, RunOptions options);
    Player(const Player&) = delete; // its partners refer to it
    Player& operator=(const Player&) = delete;

    const Scene& scene() const { return _scene; }
    const SharedTables& tables() const { return *_tables; }
    const RunOptions& options() const { return _options; }
    /// Whether any of its objects are vehicles of a table of tracks.
    bool hasVehicles() const { return _hasVehicles; }

    /// Makes the world. If `forStudy`, it notes the objects that touch at time 0 in the unvaried scene, and leaves
    /// out the events and impacts of pairs in which neither object varies, as far as it can.
    void start(unsigned threads, bool forStudy);
    const World& world() const { return *_world; }
    const std::vector<ObjectId>& objects() const { return _objects; }
    /// Sorted.
    const std::vector<ObjectPair>& restingPairs() const { return _footing.restingPairs(); }
    const Footing& footing() const { return _footing; }
    const Partners& partners() const { return _partners; }

    bool canMove(std::size_t object) const;
    bool sceneKeepsState() const { return _keepsState; }
    const Variation& variation() const { return *_variation; }
    /// With no ranges, every trial is the scene as it is.
    void choose(std::uint64_t trial);
    /// In the chosen trial.
    unsigned frameCount() const { return framesIn(_duration); }
    double rate() const { return _rate; }
    double timeOf(unsigned frame) const { return frame / _rate; }
    /// This frame, unless it is idle: nothing that moves is present in it or in the one before. Then the next that is
    /// not.
    unsigned nextBusyFrame(unsigned frame) const;

    /// Leaves the world with the poses, events and impacts of that frame. It is quickest for the one after the last.
    void play(unsigned frame);
    /// Leaves it with events that mean nothing, and with the poses at a time up to that frame's. A scene that keeps
    /// state is at the frame itself.
    void show(unsigned frame, double time);

    /// For the frames that `play` is asked for from now on. At first, it keeps none.
    void keepEncounters(EncounterMode mode) { _encounterMode = mode; }
    void clearEncounters();
    std::vector<PlayedEncounter> encounters() const;

    /// The warnings of what has come to be left out since the last call.
    std::vector<std::string> takeWarnings() { return std::exchange(_warnings, {}); }

private:
    void checkOptions() const;
    void take(Scene scene);
    /// With a new copy of the scene, which is the only way back for one that keeps state.
    void restart();
    void prepareStudy();
    void ignoreUnvariedContacts();
    unsigned framesIn(double duration) const;
    void pose(unsigned frame, double time);
    void step(double time, EncounterMode mode = EncounterMode::Off);
    /// Those that can move, except the absent ones of the roster.
    std::vector<ObjectId> movers() const;
    void noteOmissions(std::span<const ObjectId> objects);

    const SceneSource& _source;
    RunOptions _options;
    const AnalysisMonitor& _monitor;
    std::optional<std::uint64_t> _trial; ///< Until one is chosen, the scene is not varied.
    unsigned _threads = 1;
    bool _forStudy = false;

    std::shared_ptr<SharedTables> _tables = std::make_shared<SharedTables>();
    Scene _scene;
    const Timetable* _timetable = nullptr;
    bool _hasVehicles = false;
    bool _mayIdle = false; ///< Nothing moves but what the timetable has.
    double _rate = 0;
    bool _keepsState = false; ///< Whether its poses may depend on the updates before, not on the time alone.
    osg::ref_ptr<SceneUpdater> _updater;
    unsigned _updatedFrames = 0;
    std::optional<Variation> _variation;
    double _duration = 0;

    osg::ref_ptr<World> _world;
    std::vector<ObjectId> _objects;
    std::vector<ObjectId> _movable; ///< Those that are no scenery, and are not in the roster.
    Roster _roster;
    EncounterMode _encounterMode = EncounterMode::Off;
    Footing _footing;
    Partners _partners;
    bool _hasStepped = false;
    std::optional<unsigned> _nextFrame;       ///< That the world's contacts are ready for.
    std::vector<std::size_t> _omissionCounts; ///< The most that each object has had.
    std::vector<std::string> _warnings;
};

} // namespace osgcollide::analysis
