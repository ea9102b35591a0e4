#pragma once

#include "osgcollide/product/ProductState.h"
#include "osgcollide/product/Stroke.h"

namespace osgcollide {

/// A component's declared kind of motion. A slide or a hinge is fixed to the assembly, wherever that has been taken.
///
/// Its *position* is a length along a slide, or radians about a hinge, from the seat.
class Joint {
public:
    Joint(const Access::ProductState& product, ComponentId component);

    Mobility::Kind kind() const { return _mobility.kind; }
    const core::Vec3& pivot() const { return _pivot; }

    /// The position that takes the assembled point `grip` nearest to where the offset has it. For a hinge, it is within
    /// half a turn of `near`. It may be beyond the limits.
    double positionOf(const core::Affine& offset, const core::Vec3& grip, double near) const;
    double withinLimits(double position) const;
    core::Affine offsetAt(double position) const;

    /// How the strokes go against the declared motion by more than the tolerance, if they do, as the end of a sentence
    /// about the component.
    std::optional<std::string> objectionTo(std::span<const Stroke> strokes, double tolerance) const;

private:
    Mobility _mobility;
    core::Affine _mount;
    core::Box _bounds;
    core::Vec3 _axis;
    core::Vec3 _pivot;
};

} // namespace osgcollide
