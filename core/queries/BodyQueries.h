#pragma once

// Questions about two bodies. Points are in the world.

#include "core/body/BodyPair.h"
#include "core/queries/MeshPairQueries.h"

namespace osgcollide::core {

/// A Witness with the pieces that it is for.
struct BodyWitness {
    PiecePair pieces;
    Witness indices = kNoWitness;
};

bool bodiesMeet(const BodyPair& pair, BodyWitness& witness);
bool bodiesWithin(const BodyPair& pair, double distance, BodyWitness& witness);

/// In rising order.
std::vector<Parts> meetingParts(const BodyPair& pair);

struct BodyNearest {
    double distance;
    PointPair points;
    FeaturePair features;
};

/// The lowest triangles that meet, of these parts or of any, and a point that they share.
std::optional<BodyNearest> firstMeeting(const BodyPair& pair, const BodyWitness& witness,
                                        const std::optional<Parts>& parts = std::nullopt);

/// The closest points, if no more than `limit` apart. Of equals, the lowest features.
std::optional<BodyNearest> nearestPoints(const BodyPair& pair, double limit, BodyWitness& witness);

/// For bodies that do not meet: a corner of the lowest piece of the inner body that is within a solid of the outer.
/// The features name parts only.
std::optional<BodyNearest> enclosedCorner(const BodyPair& pair, bool outerIsA);

/// For bodies that do not meet: whether all of the inner is within one solid of the outer.
bool enclosesWhole(const BodyPair& pair, bool outerIsA);

} // namespace osgcollide::core
