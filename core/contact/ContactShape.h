#pragma once

#include "core/body/Body.h"
#include "core/contact/OffsetSurface.h"

#include <map>
#include <mutex>

namespace osgcollide::core {

/// The scale and shear of a pose, rounded so that instances which differ by a rigid move get the same.
Mat3 stretchOf(const Affine& pose);

/// How far the floats of a posed body's vertices may be from what was meant, in the lengths of the world.
double vertexRoundingOf(const Body& body, const Affine& pose);

/// A part as the contact rule sees it: its sheets, their measures, and their offset surfaces.
///
/// Its coordinates are the body's with the stretch applied, so that their lengths are those of the world. Instances
/// share one. It is safe from several threads.
class ContactShape {
public:
    /// `chordError` is how far the facets are known to be from the true surface, or 0.
    ContactShape(const Body& body, const Mat3& stretch, double chordError = 0);

    /// The shape's pose, for a pose of the body that it was made from.
    const Affine& toBody() const { return _toBody; }

    std::span<const Sheet> sheets() const { return _sheets; }
    /// Piece i is sheet i, and a triangle's id is the index of its face.
    const Body& surface() const { return _surface; }
    const TriangleMesh& surfaceOf(std::uint32_t sheet) const { return *_surface.pieces()[sheet].mesh; }
    /// Made on first use, and kept for as long as the shape.
    const std::shared_ptr<const TriangleMesh>& offsetOf(std::uint32_t sheet, Side side, const Offset& offset) const;
    const ChordErrors& chordErrorsOf(std::uint32_t sheet) const;

    double diagonal() const { return _diagonal; }
    /// The thinnest wall of a sheet, and of them all. It is infinite where nothing is behind the faces.
    double wallOf(std::uint32_t sheet) const { return _walls[sheet]; }
    double wall() const { return _wall; }
    /// The error of its floats and, if it is known, of its facets.
    double rounding() const { return _rounding; }
    double knownError() const { return _rounding + _chordError; }

private:
    Affine _toBody;
    double _rounding;
    double _chordError;
    std::vector<Sheet> _sheets;
    Body _surface;
    std::vector<double> _walls;
    double _wall = kInfinity;
    double _diagonal = 0;
    std::vector<Lazy<ChordErrors>> _chordErrors;
    mutable std::mutex _mutex;
    mutable std::map<std::tuple<std::uint32_t, Side, Offset>, std::shared_ptr<const TriangleMesh>> _offsets;
};

} // namespace osgcollide::core
