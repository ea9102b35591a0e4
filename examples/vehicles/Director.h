#pragma once

#include "Simulation.h"

namespace vehicles {

/// Plays a scenario against a clock: it pauses, replays the hardest impact slowly, and says where to look.
///
/// A replay runs the simulation again from its start, with the pedals that were pressed, so it shows the dents and the
/// parts that come off as they happened.
class Director {
public:
    explicit Director(Simulation& simulation);
    ~Director();
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    void start(const Scenario& scenario);
    /// Does nothing before the first impact.
    void replay();
    /// `pedals` are the user's, if the user drives. The nodes are left between two frames, so slow motion is smooth.
    void play(double seconds, const std::optional<Pedals>& pedals);

    bool isReplaying() const { return _replayUntil > _simulation.time(); }
    /// The impacts so far.
    const std::vector<Impact>& impacts() const { return _impacts; }
    /// Holds what is about to crash, or has just done so.
    osg::BoundingSphered focus() const;

    static constexpr double kSlowMotion = 0.15;

private:
    struct Shown {
        osg::ref_ptr<osg::MatrixTransform> node;
        osg::Matrixd before;
        osg::Matrixd after;
    };

    void restart();
    void advance(const std::optional<Pedals>& pedals);

    Simulation& _simulation;
    std::function<void(const Impact&)> _onNewImpact; ///< The simulation's own, which a replay does not repeat.
    const Scenario* _scenario = nullptr;
    std::vector<std::optional<Pedals>> _pressed; ///< In each frame that has been played.
    std::vector<Impact> _impacts;
    std::vector<const osg::Node*> _watched;
    std::vector<Shown> _shown;
    bool _isNew = true; ///< The frame has not been played before.
    double _owed = 0;
    double _replayUntil = 0;
};

} // namespace vehicles
