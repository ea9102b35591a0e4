#pragma once

#include "osgcollide/product/PairTracker.h"

namespace osgcollide {

/// Follows a component along its path, and makes its events. It leaves the product as it is.
class RemovalTracker {
public:
    RemovalTracker(const Access::ProductState& product, ComponentId component, const RemovalOptions& options);
    RemovalTracker(const RemovalTracker&) = delete;
    RemovalTracker& operator=(const RemovalTracker&) = delete;

    const MotionValidator& validator() const { return _validator; }
    const core::Affine& offset() const { return _offset; }
    /// Of the moving parts, as assembled.
    core::Vec3 middle() const { return _validator.bounds().center(); }
    Alarms& alarms() { return _alarms; }

    // A stroke starts at the present offset.

    /// Goes on through whatever it strikes.
    void passThrough(const Stroke& stroke);
    /// Stops just short of the first strike, and returns the direction in which it is blocked.
    std::optional<core::Vec3> push(const Stroke& stroke);
    /// Ends the strikes of those seats that nothing has pushed against since the last call.
    void ease();

private:
    PairTracker& trackerOf(const MovingPair& pair);
    std::vector<MovingPair> pairsAlong(const Stroke& stroke);
    void follow(const Stroke& stroke, std::optional<double> until, std::span<const MovingPair> pairs);
    void tell(const MovingPair& pair, const PairTracker::Change& change, double travel, const core::Affine& offset);

    MotionValidator _validator;
    EventGaps _gaps{};
    Alarms _alarms;
    std::map<MovingPair, PairTracker> _trackers;
    std::set<MovingPair> _pressed;
    core::Affine _offset;
    double _travel = 0;
};

/// The strokes through these offsets and then these moves, from where the tracker's component is.
std::vector<Stroke> strokesOf(const RemovalTracker& tracker, std::span<const osg::Matrixd> offsets,
                              std::span<const Move> moves);

} // namespace osgcollide
