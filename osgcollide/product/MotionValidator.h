#pragma once

#include "core/body/MovingBody.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/product/Stroke.h"

namespace osgcollide {

/// A part that stands still, and one that moves. Pairs are ordered by the first, and then by the second.
struct MovingPair {
    ComponentId other;
    ComponentId by;

    auto operator<=>(const MovingPair&) const = default; // NOLINT(modernize-use-nullptr)
};

/// The contact rule for some parts that move together among those that are present, where the product has those.
///
/// It keeps no history, so an answer depends on the arguments alone. It is safe from several threads while the product
/// is not changed.
class MotionValidator {
public:
    /// `parts` are in rising order, and not empty. Throws for bad options. `absent` are more parts to leave out, but
    /// without the parts that they hold.
    MotionValidator(const Access::ProductState& product, std::vector<ComponentId> parts, const MotionOptions& options,
                    std::vector<ComponentId> absent = {});

    const Access::ProductState& product() const { return _product; }
    const std::vector<ComponentId>& parts() const { return _parts; }
    /// Of the moving parts, as assembled.
    const core::Box& bounds() const { return _bounds; }
    core::Box boundsOf(ComponentId part) const { return _product[part].home(_product.bodyOf(part).body->bounds()); }
    double tolerance() const { return _tolerance; }
    /// Whether the component is a part that neither moves nor is left out.
    bool isPresent(ComponentId component) const;

    /// The pairs that may come within `margin` on the stroke, in order.
    std::vector<MovingPair> pairsAlong(const Stroke& stroke, double margin) const;
    /// The pairs that touch as assembled, in order.
    std::vector<MovingPair> seats() const;
    /// The first of those that still touches at the offset.
    std::optional<MovingPair> seatAt(const core::Affine& offset) const;
    const ContactSurvey::Rest& restOf(const MovingPair& pair) const {
        return _product.survey().restOf(pair.by, pair.other, _tolerance);
    }

    /// The moving part is A.
    core::BodyPair bodiesAt(const MovingPair& pair, const core::Affine& offset) const;
    core::ForBoth<core::MovingBody> bodiesAlong(const MovingPair& pair, const Stroke& stroke) const;

    /// When the pair first interferes in that span of the stroke. The normal points into the other part.
    std::optional<core::Interference> firstInterference(const MovingPair& pair, const Stroke& stroke,
                                                        const core::Interval& span = {0, 1}) const;
    bool interferesAt(const MovingPair& pair, const core::Affine& offset) const;

    struct Block {
        MovingPair pair;
        core::Interference interference;
    };
    /// The first of all these pairs to interfere. Of equals, it is the one that is listed first.
    std::optional<Block> firstBlock(const Stroke& stroke, std::span<const MovingPair> pairs) const;

    /// Whether the moving parts are clear of the convex hull of those present.
    bool isOut(const core::Affine& offset) const;
    std::vector<RestInterference> interferences() const;

private:
    /// These have the lower of the two parts as A, as the survey does.
    core::ShapePair shapesOf(const MovingPair& pair) const;
    core::ForBoth<core::Motion> shapeMotions(const MovingPair& pair, const core::Motion& offset) const;
    const core::RestOverlap* overlapOf(const MovingPair& pair) const;

    const Access::ProductState& _product;
    std::vector<ComponentId> _parts;
    std::vector<ComponentId> _absent; ///< In rising order.
    core::Box _bounds;
    double _tolerance;
};

} // namespace osgcollide
