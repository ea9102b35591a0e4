#pragma once

#include "core/contact/ExcusedPatches.h"
#include "core/contact/Interference.h"
#include "core/geometry/Motion.h"

namespace osgcollide::core {

/// An interference of two parts at rest, and what it excuses: its patches may cross, but no deeper than they do.
class RestOverlap {
public:
    /// Nothing if the shapes do not interfere at these poses.
    static std::optional<RestOverlap> of(const ShapePair& pair, const ForBoth<Affine>& poses);

    double depth() const { return _depth; }
    const ExcusedPatches& patches() const { return _patches; }

    /// When the motions of the shapes first take the patches deeper than at rest by more than the allowance.
    std::optional<Interference> firstDeeper(const ShapePair& pair, const ForBoth<Motion>& motions, double limit) const;

private:
    /// A point of a patch, whose depth past one sheet of the other part is watched.
    struct Probe {
        Vec3 point;
        double depthAtRest; ///< Negative if it is not sunk.
    };

    struct WatchedSheet {
        std::size_t owner;
        std::uint32_t sheet;
        Side sunk;
        std::vector<Probe> probes;
        double mostDepth; ///< At rest, of any point of the patches past this sheet.
    };

    class ProbeWalk;

    RestOverlap(const ShapePair& pair, const ForBoth<Affine>& poses, std::span<const Intrusion> intrusions);
    std::vector<Probe> probesOf(const ShapePair& pair, const ForBoth<Affine>& poses, const Intrusion& intrusion) const;

    ExcusedPatches _patches;
    std::vector<WatchedSheet> _watched;
    double _depth = 0;
};

} // namespace osgcollide::core
