#pragma once

#include "osgcollide/product/PairWatch.h"

namespace osgcollide {

/// Follows a component along its way, and makes its events. It leaves the product as it is.
class Watch {
public:
    Watch(const Access::ProductState& product, ComponentId component, const RemovalOptions& options);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    const std::vector<ComponentId>& parts() const { return _parts; }
    const core::Affine& offset() const { return _offset; }
    /// Of the moving parts, as assembled.
    const core::Box& bounds() const { return _bounds; }
    Alarms& alarms() { return _alarms; }

    /// For when other parts have been moved.
    void forgetGaps();
    /// Takes the assembled point `pivot` straight to where `to` has it, and turns the short way about it. If `solid`,
    /// it stops just short of the first strike, and returns the direction in which it is blocked.
    std::optional<core::Vec3> move(const core::Affine& to, const core::Vec3& pivot, bool solid);

private:
    PairWatch& pairOf(ComponentId by, ComponentId other);
    void findSeats();
    std::vector<PairWatch*> pairsAlong(const Stretch& stretch);
    bool isTooLong(const Stretch& stretch, std::span<PairWatch* const> pairs) const;
    static std::pair<PairWatch*, PairWatch::Contact> firstContact(const Stretch& stretch,
                                                                  std::span<PairWatch* const> pairs);
    void advance(const Stretch& stretch, double until, std::span<PairWatch* const> pairs);
    double travelAlong(const Stretch& stretch, double until) const;

    const Access::ProductState& _product;
    std::vector<ComponentId> _parts;
    core::Box _bounds;
    WatchLimits _limits{};
    Alarms _alarms;
    std::map<std::pair<ComponentId, ComponentId>, PairWatch> _pairs;
    core::Affine _offset;
    double _travel = 0;
    double _odometer = 0;
};

} // namespace osgcollide
