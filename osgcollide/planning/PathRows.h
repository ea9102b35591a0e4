#pragma once

#include "osgcollide/planning/Judge.h"

namespace osgcollide::planning {

struct PathRows {
    std::vector<Affine> offsets;   ///< Starting with the seat.
    std::vector<MoverId> blockers; ///< If there are any, the offsets are no way.
};

/// The final check of a way: the offsets that follow the moves, swept just as `pull` sweeps them.
///
/// Between two offsets, `pull` turns a part about the product's origin, and so strays from a turn about any other
/// point. Such a turn is therefore cut into rows, and a row that is blocked is cut again.
PathRows checkedRowsOf(const Judge& judge, std::span<const Move> moves, const Stage& stage);

} // namespace osgcollide::planning
