#pragma once

#include "core/queries/BodyQueries.h"
#include "osgcollide/product/Alarms.h"
#include "osgcollide/product/MotionValidator.h"

namespace osgcollide {

/// The gaps by which a removal's events are judged.
struct EventGaps {
    double clearance;
    double clearAgain; ///< The clearance with its hysteresis.
    double returnReach;
};

/// The history of one moving part against one that stands still: whether it is seated, near or struck. Whether a move
/// is a strike does not depend on this; the history only decides which events tell of it.
class PairTracker {
public:
    /// The pair is seated if it touches as assembled, and still does with the moving part at `offset`.
    PairTracker(const MotionValidator& validator, const EventGaps& gaps, const MovingPair& pair,
                const core::Affine& offset);

    const PairState& state() const { return _state; }
    /// Whether it has anything to tell even of a move that is nowhere near.
    bool isActive() const { return _state != PairState() || _resting; }
    /// Whether the moving part has gone into the other, which then cannot stop it.
    bool isThrough() const { return _through; }

    struct Change {
        double time;
        PairState before;
        PairState after;
        core::Vec3 point;
    };

    /// Follows the whole stroke, through whatever it strikes.
    std::vector<Change> passThrough(const Stroke& stroke) { return follow(stroke, 1, true); }
    /// Follows the stroke up to a time before which it is known to strike nothing.
    std::vector<Change> advance(const Stroke& stroke, double until) { return follow(stroke, until, false); }

    /// With the moving part at `offset`.
    Change strike(double time, const core::Interference& interference, const core::Affine& offset, bool through);
    /// Ends the strike of a seat that is no longer pressed.
    std::optional<Change> ease();

private:
    class Pass;

    std::vector<Change> follow(const Stroke& stroke, double until, bool strikes);
    Change become(double time, const PairState& after, const core::Vec3& point);
    bool isWithin(const core::Affine& offset, double distance);
    bool isBuried(const core::Affine& offset) const;
    core::Affine relative(const core::Affine& offset) const;

    const MotionValidator& _validator;
    const EventGaps& _gaps;
    MovingPair _pair;
    const ContactSurvey::Rest* _seat = nullptr; ///< Null unless they touch as assembled.
    double _apart;                              ///< Beyond this gap, they have come apart.

    PairState _state;
    bool _through = false;
    bool _resting = false; ///< It touches its seat's part again, but not where it left.
    core::Affine _left;    ///< Its offset against the other's when it last came off its seat.
    core::Vec3 _struckAt = core::Vec3::Zero();
    core::Vec3 _deeper = core::Vec3::Zero();   ///< The normal of the last strike.
    core::Vec3 _striking = core::Vec3::Zero(); ///< The moving part's point that struck, as assembled.
    core::BodyWitness _witness;
};

} // namespace osgcollide
