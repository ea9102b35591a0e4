#pragma once

#include "core/body/Body.h"

namespace osgcollide::core {

/// Where a point is against a surface.
struct Sounding {
    enum class Side { Front, Behind, Aside };

    double distance = kInfinity;
    Vec3 foot = Vec3::Zero(); ///< The surface's nearest point...
    Triangle triangle{};      ///< ...which is on this.
    Side side = Side::Aside;

    bool isBehind() const { return side == Side::Behind; }
};

/// Measures points against the surface of a posed body of one part.
///
/// A point is behind a closed surface if it is in its solid. It is behind an open one if it faces the back of the
/// nearest triangles, and aside if it is off the rim or those disagree.
class Sounder {
public:
    Sounder(const Body& body, const Affine& pose);

    bool isClosed() const { return _solid != nullptr; }
    /// Swaps an open surface's front and back.
    void turnOver() { _frontSign = -_frontSign; }

    Sounding sound(const Vec3& point) const;

private:
    struct PlacedPiece {
        Affine fromVertices;
        Affine toVertices;
        Vec3 weights;
        double frontSign;
    };

    const Body* _body;
    Affine _toBody;
    Vec3 _weights;
    std::vector<PlacedPiece> _pieces;
    const Piece* _solid = nullptr;
    Affine _toSolid;
    double _frontSign = 1;
};

} // namespace osgcollide::core
