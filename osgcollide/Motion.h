// Whether parts of a product can make a move.
//
// Parts may touch and slide on each other. A move is blocked where it makes two surfaces cross by more than their
// allowance, which is at most the tolerance plus the errors of their facets and floats. Parts that overlap as assembled
// are excused where they do, and no deeper. The whole move is swept, however long it is. docs/touching.md has the rule.

#pragma once

#include <osgcollide/Product.h>

namespace osgcollide {

/// A straight move, a turn about an axis, or both at once, which makes a screw. It is in the product's coordinates.
struct Move {
    osg::Vec3d by = {};
    /// In degrees, anticlockwise about the axis. It may be many turns.
    double turn = 0;
    osg::Vec3d axis = {0, 0, 1};
    /// A point on the axis at the start of the move; by default, the middle of the moving parts. It travels with `by`.
    std::optional<osg::Vec3d> about = {};
};

struct MotionOptions {
    /// The ceiling of the allowance. Small parts and thin walls get less.
    double tolerance = 0.001;
    /// Parts and assemblies that have been taken away.
    std::vector<ComponentId> without = {};
};

/// What stops a move.
struct Obstruction {
    ComponentId other = 0; ///< The part that stands still.
    ComponentId by = 0;    ///< The part that moves.
    double fraction = 0;   ///< Of the move, from 0 to 1, at which they come into touch there.
    osg::Vec3d point;
    osg::Vec3d normal;   ///< Into the other part. It is zero if they interfere from the start.
    osg::Matrixd offset; ///< Of the moving parts, at that moment.
};

/// An overlap of two parts as they are assembled.
struct RestInterference {
    ComponentId other = 0;
    ComponentId by = 0;
    double depth = 0; ///< How far they interfere at the worst place.
};

/// Checks moves of some components together, among all the other parts as the product has them placed.
///
/// It has no history and moves nothing, so a search may ask in any order. It is a cheap value that keeps the product
/// alive. Its functions are safe from several threads while the product is not changed. An offset is as in
/// Product::offset, and is the same for all the moving parts.
class OSGCOLLIDE_API MotionCheck {
public:
    /// Throws if nothing moves, if a part is both moved and left out, or for a negative tolerance.
    MotionCheck(const Product& product, const std::vector<ComponentId>& moving, const MotionOptions& options = {});

    /// Nothing if the whole move from that offset is free. Throws for a zero axis.
    std::optional<Obstruction> firstObstruction(const osg::Matrixd& from, const Move& move) const;
    /// Whether the parts interfere with none at that offset.
    bool isFree(const osg::Matrixd& offset) const;
    /// Whether they are clear of the convex hull of the rest at that offset.
    bool isOut(const osg::Matrixd& offset) const;
    /// Where the move from that offset ends.
    osg::Matrixd offsetAfter(const osg::Matrixd& from, const Move& move) const;
    /// The overlaps that are excused, deepest first.
    std::vector<RestInterference> interferences() const;

private:
    struct OSGCOLLIDE_HIDDEN Data;

    std::shared_ptr<const Data> _data;
};

} // namespace osgcollide
