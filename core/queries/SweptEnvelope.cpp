// A point is *covered* if a triangle comes within a radius r of it. Seen from the triangles, the point follows a curve,
// and each chord of that curve is one capsule query. The border of the covered points is drawn by marching tetrahedra
// on a lattice of spacing h. Only the cubes on the outer border are visited, by spreading from one to the next.
//
// Each vertex of the result is more than sqrt(3) h / 2 from all swept places. Any point of a cube that lies between
// some of its points is within that distance of one of them, so no swept place is on the surface or outside it.
//
// In units of h, the surface is at most this far from a swept place: r, twice the chords' deviation, the error of a
// vertex along its edge, and sqrt(3) / 2 to the middle of a face. That is 0.98 + 0.5 + 0.11 + 0.87.

#include "core/queries/SweptEnvelope.h"

#include "core/body/BoxTree.h"
#include "core/queries/MeshQueries.h"
#include "core/support/DisjointSets.h"
#include "core/support/Workers.h"

#include <unordered_map>
#include <unordered_set>

namespace osgcollide::core {
namespace {

constexpr double kSpacingOfAccuracy = 1 / 2.5;
constexpr double kRadiusOfSpacing = 0.98;
constexpr double kDeviationOfSpacing = 0.25;
/// A vertex is then within a sixteenth of its edge of the border.
constexpr int kEdgeHalvings = 3;

class SweptCover {
public:
    SweptCover(std::span<const Triangle> triangles, std::span<const Motion> motions, double spacing)
        : _radius(kRadiusOfSpacing * spacing) {
        for (const Triangle& triangle : triangles) _atRest.extend(boundsOf(triangle));
        VertexSet vertices{{}, _atRest.center()};
        std::vector<Face> faces;
        for (const Triangle& triangle : triangles) {
            const auto first = static_cast<std::uint32_t>(vertices.offsets.size());
            for (const Vec3& corner : triangle) vertices.offsets.emplace_back((corner - vertices.origin).cast<float>());
            faces.push_back({first, first + 1, first + 2});
        }
        _mesh = TriangleMesh(std::move(vertices), faces);

        std::vector<Box> boxes;
        for (const Motion& motion : motions) {
            const double spin = motion.spin.norm();
            const double speed = motion.velocity.norm();
            const double bend = spin * (spin * (motion.radiusOf(_atRest) + 2 * spacing + speed) + 2 * speed) / 8;
            const int count = 1 + static_cast<int>(std::sqrt(bend / (kDeviationOfSpacing * spacing)));
            const double deviation = bend / count / count;
            for (int index = 0; index < count; ++index) {
                const std::array ends{motion.at(1.0 * index / count), motion.at((index + 1.0) / count)};
                _chords.push_back({{ends[0].inverse(), ends[1].inverse()}, deviation});
                _bounds.extend(
                    boxes.emplace_back(grown(ends[0](_atRest).merged(ends[1](_atRest)), _radius + 3 * deviation)));
            }
        }
        _tree.build(boxes);
    }

    /// Of all the covered points.
    const Box& bounds() const { return _bounds; }

    bool covers(const Vec3& point) const {
        const auto test = [&](std::uint32_t index) {
            const Chord& chord = _chords[index];
            const Segment path{chord.toRest[0](point), chord.toRest[1](point)};
            const double radius = _radius + chord.deviation;
            if (Box(path[0]).extend(path[1]).exteriorDistance(_atRest) > radius) return Walk::Continue;
            return visitTouching(_mesh, {}, Volume::capsule(path[0], path[1], radius),
                                 [](LeafOrderIndex /*index*/) { return Walk::Stop; });
        };
        return _tree.walk([&](const Box& box) { return box.contains(point) ? 0 : kInfinity; }, 0, test) == Walk::Stop;
    }

private:
    struct Chord {
        std::array<Affine, 2> toRest;
        double deviation;
    };

    double _radius;
    Box _atRest;
    Box _bounds;
    TriangleMesh _mesh;
    std::vector<Chord> _chords;
    BoxTree _tree;
};

/// A point of the lattice, with 20 bits for each axis. A cube has the site of its lowest corner.
using Site = std::uint64_t;
constexpr unsigned kBitsOfAxis = 20;

/// The bits of `corner` are its x, y and z.
constexpr Site cornerOf(Site cube, unsigned corner) {
    return cube + (corner & 1U) + (Site{corner >> 1U & 1U} << kBitsOfAxis) + (Site{corner >> 2U} << 2 * kBitsOfAxis);
}

class BorderTracer {
public:
    BorderTracer(const SweptCover& coverage, double spacing)
        : _coverage(coverage), _spacing(spacing), _origin(grown(coverage.bounds(), 2 * spacing).min()) {}

    Site siteNear(const Vec3& point) const {
        Site site = 0;
        for (int axis = 2; axis >= 0; --axis)
            site = site << kBitsOfAxis | static_cast<Site>(std::lround((point[axis] - _origin[axis]) / _spacing));
        return site;
    }

    /// Comes in from outside along the row of a covered site, and traces each border that it meets while outside.
    void traceAround(Site covered) {
        bool isInside = false;
        for (Site site = (covered >> kBitsOfAxis << kBitsOfAxis) + 1; site < covered; ++site) {
            if (!isInside && !_vertices.contains(edgeOf(site, 0, 1))) {
                classify(std::array{site + 1});
                if (_covered.at(site + 1)) spreadFrom(site);
            }
            if (_vertices.contains(edgeOf(site, 0, 1))) isInside = !isInside;
        }
    }

    ClosedSurface finish() && {
        _surface.points.resize(_crossings.size());
        Workers::current().forEach(_crossings.size(), 64, [&](std::size_t index) {
            Vec3 inner = pointOf(_crossings[index][0]);
            Vec3 outer = pointOf(_crossings[index][1]);
            for (int halving = 0; halving < kEdgeHalvings; ++halving) {
                const Vec3 middle = (inner + outer) / 2;
                (_coverage.covers(middle) ? inner : outer) = middle;
            }
            _surface.points[index] = (inner + outer) / 2;
        });
        return std::move(_surface);
    }

private:
    /// The bits of one corner must include those of the other, as on all edges of the tetrahedra.
    static std::uint64_t edgeOf(Site cube, unsigned a, unsigned b) { return cornerOf(cube, a & b) << 3U | (a ^ b); }

    Vec3 pointOf(Site site) const {
        const auto along = [&](unsigned axis) {
            return static_cast<double>(site >> axis * kBitsOfAxis & ((1U << kBitsOfAxis) - 1));
        };
        return _origin + _spacing * Vec3(along(0), along(1), along(2));
    }

    void classify(std::span<const Site> sites) {
        std::vector<std::pair<const Site, bool>*> unknown;
        for (const Site site : sites) {
            if (const auto [entry, isNew] = _covered.try_emplace(site); isNew) unknown.push_back(&*entry);
        }
        Workers::current().forEach(unknown.size(), 32, [&](std::size_t index) {
            unknown[index]->second = _coverage.covers(pointOf(unknown[index]->first));
        });
    }

    void spreadFrom(Site first) {
        constexpr std::array<unsigned, 3> kLowFaces{0x55, 0x33, 0x0f};
        _traced.insert(first);
        for (std::vector<Site> wave{first}; !wave.empty();) {
            std::vector<Site> corners;
            for (const Site cube : wave) {
                for (unsigned corner = 0; corner < 8; ++corner) corners.push_back(cornerOf(cube, corner));
            }
            classify(corners);
            for (const Site cube : std::exchange(wave, {})) {
                unsigned covered = 0;
                for (unsigned corner = 0; corner < 8; ++corner)
                    covered |= _covered.at(cornerOf(cube, corner)) ? 1U << corner : 0;
                const auto goOn = [&](unsigned face, Site next) {
                    if ((covered & face) != 0 && (covered & face) != face && _traced.insert(next).second)
                        wave.push_back(next);
                };
                for (unsigned axis = 0; axis < 3; ++axis) {
                    goOn(kLowFaces[axis], cube - cornerOf(0, 1U << axis));
                    goOn(kLowFaces[axis] ^ 0xffU, cube + cornerOf(0, 1U << axis));
                    // Kuhn's six tetrahedra go from the lowest corner to the highest, one axis at a time.
                    const unsigned second = 1U << (axis + 1) % 3;
                    const unsigned third = 1U << (axis + 2) % 3;
                    cut(cube, {0, 1U << axis, 1U << axis | second, 7}, covered);
                    cut(cube, {0, 1U << axis | third, 1U << axis, 7}, covered);
                }
            }
        }
    }

    /// The corners are in right-handed order, which swapping two pairs of them keeps.
    void cut(Site cube, std::array<unsigned, 4> corners, unsigned covered) {
        const auto isCovered = [&](unsigned corner) { return (covered >> corner & 1U) != 0; };
        const auto count = std::ranges::count_if(corners, isCovered);
        if (count == 0 || count == 4) return;
        const auto vertex = [&](std::size_t from, std::size_t to) {
            const auto [known, isNew] = _vertices.try_emplace(edgeOf(cube, corners[from], corners[to]),
                                                              static_cast<std::uint32_t>(_crossings.size()));
            if (!isCovered(corners[from])) std::swap(from, to);
            if (isNew) _crossings.push_back({cornerOf(cube, corners[from]), cornerOf(cube, corners[to])});
            return known->second;
        };
        // The corner that differs from the others goes first, or else a covered one.
        const auto first = static_cast<std::size_t>(
            std::ranges::find_if(corners, [&](unsigned corner) { return isCovered(corner) == (count < 3); }) -
            corners.begin());
        corners = {corners[first], corners[first ^ 1U], corners[first ^ 2U], corners[first ^ 3U]};
        if (count == 1) _surface.faces.push_back({vertex(0, 1), vertex(0, 2), vertex(0, 3)});
        if (count == 3) _surface.faces.push_back({vertex(0, 1), vertex(0, 3), vertex(0, 2)});
        if (count != 2) return;
        while (!isCovered(corners[1])) corners = {corners[0], corners[2], corners[3], corners[1]};
        _surface.faces.push_back({vertex(0, 2), vertex(0, 3), vertex(1, 3)});
        _surface.faces.push_back({vertex(0, 2), vertex(1, 3), vertex(1, 2)});
    }

    const SweptCover& _coverage;
    double _spacing;
    Vec3 _origin;
    std::unordered_map<Site, bool> _covered;
    std::unordered_set<Site> _traced;
    std::unordered_map<std::uint64_t, std::uint32_t> _vertices; ///< By edge.
    std::vector<std::array<Site, 2>> _crossings;                ///< By vertex: its edge's covered end, and the other.
    ClosedSurface _surface;
};

} // namespace

ClosedSurface sweptEnvelope(std::span<const Triangle> triangles, std::span<const Motion> motions, double accuracy) {
    const double spacing = kSpacingOfAccuracy * accuracy;
    const SweptCover coverage(triangles, motions, spacing);
    BorderTracer tracer(coverage, spacing);

    // Triangles with corners at one site are within one border, so a single row serves them all.
    const Affine start = motions.front().at(0);
    std::unordered_map<Site, std::uint32_t> firstAt;
    DisjointSets joined(triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        for (const Vec3& corner : triangles[index])
            joined.join(index, firstAt.try_emplace(tracer.siteNear(start(corner)), index).first->second);
    }
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        if (joined.find(index) == index) tracer.traceAround(tracer.siteNear(start(triangles[index][0])));
    }
    return std::move(tracer).finish();
}

} // namespace osgcollide::core
