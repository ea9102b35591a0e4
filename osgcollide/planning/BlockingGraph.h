#pragma once

#include "osgcollide/planning/Judge.h"

#include <unordered_map>

namespace osgcollide::planning {

/// Opposite directions differ in their lowest bit.
using DirectionId = std::uint32_t;

/// Which mover stops which on a straight pull along each direction, worked out as it is asked for.
///
/// An answer rests on a few poses, so it may miss a block. The caller sweeps the pull that it chooses, and reports what
/// that finds. It is for one thread.
class BlockingGraph {
public:
    /// `bounds` hold all the movers.
    BlockingGraph(const Problem& problem, const Box& bounds);

    const Vec3& operator[](DirectionId direction) const { return _directions[direction]; }
    /// Those that are worth trying, likeliest first. Each is followed by its opposite, if the mover is free.
    const std::vector<DirectionId>& directionsOf(MoverId mover);

    bool blocks(const Placed& other, MoverId mover, DirectionId direction);
    void noteBlock(const Placed& other, MoverId mover, DirectionId direction);
    /// Any one of them, the nearest being likeliest.
    std::optional<MoverId> anyBlockerOf(MoverId mover, DirectionId direction, const Stage& stage);
    /// In rising order.
    std::vector<MoverId> blockersOf(MoverId mover, DirectionId direction, const Stage& stage);

private:
    DirectionId idOf(const Vec3& direction);
    const std::vector<Vec3>& axesOf(MoverId mover);
    std::vector<Vec3> linesFor(MoverId mover);
    bool areNeighbours(const Box& a, const Box& b) const;
    std::uint64_t keyOf(const Placed& other, MoverId mover, DirectionId direction) const;

    const Problem& _problem;
    Box _bounds;
    std::vector<Judge> _judges;
    std::vector<Vec3> _directions;
    std::map<std::array<std::int64_t, 3>, DirectionId> _ids;
    std::map<const core::ContactShape*, std::vector<Vec3>> _shapeAxes;
    std::map<MoverId, std::vector<Vec3>> _axes;
    std::map<MoverId, std::vector<DirectionId>> _directionsOf;
    std::unordered_map<std::uint64_t, bool> _blocks;
};

} // namespace osgcollide::planning
