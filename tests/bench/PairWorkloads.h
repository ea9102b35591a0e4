#pragma once

#include "tests/bench/Models.h"
#include "tests/bench/peers/Peers.h"

#include <functional>

namespace bench {

/// Two meshes, with A at the origin, and poses for B.
struct PairWorkload {
    Soup soupA, soupB;
    osgcollide::Mesh a, b;
    std::vector<Pose> mixed;      ///< Random, and about half of them colliding.
    std::vector<Pose> colliding;  ///< Those of `mixed` that do.
    std::vector<Pose> apart;      ///< Those that do not.
    std::vector<Pose> nearMisses; ///< Clear by less than 1% of B's radius.
};

struct NamedWorkload {
    std::string name;
    std::function<const PairWorkload&()> get; ///< Made on first use.
};

/// Three pairs of real models, and a small body in a large room.
const std::vector<NamedWorkload>& movingPairs();
/// Meshes slid along copies of themselves. They have `colliding` poses only.
const std::vector<NamedWorkload>& restingPairs();
const NamedWorkload& sitePair();

/// Two meshes of about unit radius.
PairWorkload pairOf(const Soup& a, const Soup& b);
std::vector<osg::Matrixd> matricesOf(const std::vector<Pose>& poses);

} // namespace bench
