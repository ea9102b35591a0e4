#pragma once

// Questions about two bodies. Points are in the world.

#include "core/body/BodyPair.h"
#include "core/queries/MeshPairQueries.h"
#include "core/solid/Solid.h"

namespace osgcollide::core {

/// A Witness with the pieces that it is for.
struct BodyWitness {
    PiecePair pieces;
    Witness indices = kNoWitness;
};

bool bodiesMeet(const BodyPair& pair, BodyWitness& witness);
/// `counts` is as for meshesWithin.
bool bodiesWithin(const BodyPair& pair, double distance, BodyWitness& witness, TestCounts* counts = nullptr);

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

// The questions about inside are answered in InsideQueries.cpp.

/// Whether a point, in the body's coordinates, is in one of its solids or on one.
bool enclosesPoint(const Body& body, const Vec3& point);

/// For bodies that do not meet: a corner of the lowest piece of the inner body that is within a solid of the outer.
/// The features name parts only.
std::optional<BodyNearest> enclosedCorner(const BodyPair& pair, bool outerIsA);

/// For bodies that do not meet: whether all of the inner is within the solids of the outer.
bool enclosesWhole(const BodyPair& pair, bool outerIsA);

/// As enclosesWhole, but Unknown where that cannot be told: mostly where the outer is open and surrounds the inner.
Enclosure enclosureOf(const BodyPair& pair, bool outerIsA);
/// The same for one solid and a body that has pieces. `innerToOuter` leads to the solid's vertex coordinates.
Enclosure enclosureOf(const Solid& outer, const Body& inner, const Affine& innerToOuter);

} // namespace osgcollide::core
