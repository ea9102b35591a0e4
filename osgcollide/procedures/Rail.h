#pragma once

#include "osgcollide/procedures/Replay.h"

namespace osgcollide::procedures {

/// Strokes in a row, along which a hand can lead some parts. A place on it runs from 0 to the number of strokes.
class Rail {
public:
    /// `middle` and `grip` are points of the parts as assembled.
    Rail(std::vector<Stroke> strokes, const Vec3& middle, const Vec3& grip);

    const std::vector<Stroke>& strokes() const { return _strokes; }
    double end() const { return static_cast<double>(_strokes.size()); }
    Affine at(double place) const;
    /// How far the grip has gone at that place, and the place at which it has gone so far.
    double travelAt(double place) const;
    double placeAfter(double travel) const;

    struct Nearest {
        double place;
        double miss; ///< The distance of the grip from the ray.
    };
    /// Of places that are about as near to the ray, it takes the one that is nearest to `from` along the rail.
    Nearest nearestTo(const Vec3& origin, const Vec3& direction, double from) const;

private:
    struct Mark {
        double place;
        double travel;
        Vec3 point;
    };

    double interpolated(double Mark::*given, double value, double Mark::*wanted) const;

    std::vector<Stroke> _strokes;
    std::vector<Mark> _marks;
};

} // namespace osgcollide::procedures
