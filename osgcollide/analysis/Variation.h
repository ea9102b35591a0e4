#pragma once

#include "osgcollide/Playback.h"
#include "osgcollide/files/Timetable.h"

#include <map>

namespace osgcollide::analysis {

/// Throws unless each object's path leads down from the root. A program may have put the scene together by hand.
void checkScene(const Scene& scene);

/// As VariedRange::parse reads it, with the shortest numbers that read back the same.
std::string textOf(const VariedRange& range);

/// The seeded changes that make each trial of a scene different.
class Variation {
public:
    /// Moves the scene to time 0, and puts a node of its own above each object that varies and follows no track. Until
    /// `choose`, the scene moves as it did. Throws for a range that is out of bounds, or is for no object.
    Variation(const PlayOptions& options, Scene& scene, const AnalysisMonitor& monitor);

    bool varies(std::size_t object) const { return object < _varies.size() && _varies[object]; }
    /// In rising order.
    std::vector<std::uint32_t> variedObjects() const;
    /// For each range. A value depends on the seed, the trial and its own range alone. It is NaN where each object
    /// draws its own.
    std::vector<double> valuesOf(std::uint64_t trial) const;
    /// Returns when the last path ends in that trial.
    double choose(std::uint64_t trial) const;
    /// The same, at its latest in any trial.
    double longestDuration() const;

private:
    struct Changes;
    class Mover;
    struct Varied {
        std::string name;
        std::vector<std::size_t> ranges = {};
        // The scene owns these, and one of them is null.
        Mover* mover = nullptr;
        TrackFollower* follower = nullptr;
    };

    std::uint64_t _seed;
    double _duration;
    std::vector<VariedRange> _ranges;
    std::map<std::size_t, Varied> _objects;
    std::vector<bool> _varies;
    Timetable* _timetable = nullptr; ///< If any of its objects vary.
};

} // namespace osgcollide::analysis
