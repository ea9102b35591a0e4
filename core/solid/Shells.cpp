// Nearly every shell is one closed patch. Where bodies share edges or a body has inner walls, a group of patches has
// several cycles, and the edges alone do not tell which of them were meant: six slabs round a room have the room's
// outline as a cycle too. Two kinds of evidence settle that, in this order.
//
// 1. Files list one body after another. If the group's triangles, in their order, fall into runs that are each closed,
//    each run is a shell. This needs no winding.
// 2. If the mesh winds the whole group consistently, it is one shell with that winding number.
//
// With neither, the group is one shell that has all that any of its cycles encloses.

#include "core/solid/Shells.h"

#include "core/solid/Patches.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace osgcollide::core {
namespace {

using Copies = std::vector<std::uint32_t>;

/// A run that is thinner than this, for its size, is the two sides of one polygon.
constexpr double kFlatRun = 1e-5;
/// A winding that spans less volume than this times area^1.5 is that of a two-sided surface, whose sides cancel.
constexpr double kLeastWoundVolume = 1e-5;

class ShellFinder {
public:
    explicit ShellFinder(const Skin& skin)
        : _skin(skin), _edgeSums(skin.halfEdges.size()), _lastRuns(skin.faces.size()) {
        _found.labels.resize(skin.copies.size());
    }

    Shells find() && {
        Copies all(_skin.copies.size());
        std::iota(all.begin(), all.end(), 0U);
        divide(all);
        return std::move(_found);
    }

private:
    Triangle triangleOf(std::uint32_t copy) const { return _skin.triangle(_skin.faces[_skin.copies[copy].face]); }

    /// It calls itself only for fewer triangles, all of which are in cycles.
    void divide(const Copies& copies) {
        const Patches cut = Patches::of(_skin, copies);
        std::vector<Copies> groups(cut.patches.size());
        std::vector<bool> hasSeveralPatches(cut.patches.size());
        for (std::size_t member = 0; member < copies.size(); ++member) {
            const auto [number, turn, repeated] = cut.members[member];
            const Patches::Patch& patch = cut.patches[number];
            _found.labels[copies[member]] = {kNoIndex, patch.cycles == 0 && !repeated ? number : kNoIndex,
                                             repeated ? 0 : turn, repeated ? 0 : patch.cycles};
            if (patch.cycles != 0) groups[patch.group].push_back(copies[member]);
            if (patch.group != number) hasSeveralPatches[patch.group] = true;
        }
        for (std::size_t group = 0; group < groups.size(); ++group) {
            if (groups[group].empty()) continue;
            if (!hasSeveralPatches[group]) {
                addShell(groups[group], senseOf(groups[group]), !cut.patches[group].twisted);
            } else if (groups[group].size() < copies.size()) {
                divide(groups[group]);
            } else {
                divideGroup(copies);
            }
        }
    }

    void divideGroup(const Copies& copies) {
        if (const std::vector<Copies> runs = closedRuns(copies); runs.size() > 1) {
            for (const Copies& run : runs) divide(run);
            return;
        }
        const int sense = senseOf(copies);
        for (const std::uint32_t copy : copies) _found.labels[copy].weight = 1;
        addShell(copies, sense, sense != 0);
    }

    void addShell(const Copies& copies, int sense, bool wound) {
        Shell shell{copies, {}, sense, wound};
        for (const std::uint32_t copy : copies) {
            shell.bounds.extend(boundsOf(triangleOf(copy)));
            _found.labels[copy].shell = static_cast<std::uint32_t>(_found.shells.size());
        }
        _found.shells.push_back(std::move(shell));
    }

    /// Clears the sums at the triangles' edges, and returns whether they were all zero.
    bool clearSums(const Copies& copies) {
        bool allZero = true;
        for (const std::uint32_t copy : copies) {
            for (const Skin::HalfEdge& half : _skin.outlineOf(_skin.copies[copy].face))
                allZero = std::exchange(_edgeSums[half.edge], 0) == 0 && allZero;
        }
        return allZero;
    }

    int senseOf(const Copies& copies) {
        const Vec3 apex = triangleOf(copies.front())[0];
        double volume = 0;
        double area = 0;
        for (const std::uint32_t copy : copies) {
            const int turn = _skin.copies[copy].turn;
            for (const Skin::HalfEdge& half : _skin.outlineOf(_skin.copies[copy].face))
                _edgeSums[half.edge] += turn * half.direction;
            const Triangle triangle = triangleOf(copy);
            const Vec3 normal = areaNormal(triangle);
            volume += turn * normal.dot(triangle[0] - apex) / 6;
            area += normal.norm() / 2;
        }
        if (!clearSums(copies) || std::abs(volume) <= kLeastWoundVolume * area * std::sqrt(area)) return 0;
        return volume > 0 ? 1 : -1;
    }

    /// Whether a closed run is only the front and the back of a polygon, cut along different diagonals. For a
    /// quadrilateral that is not flat, those are a tetrahedron.
    bool isTwoSidedPolygon(const Copies& run) const {
        Vec3 normal = Vec3::Zero();
        Box bounds;
        for (const std::uint32_t copy : run) {
            const Vec3 own = areaNormal(triangleOf(copy));
            if (own.squaredNorm() > normal.squaredNorm()) normal = own;
            bounds.extend(boundsOf(triangleOf(copy)));
        }
        const double level = normal.dot(triangleOf(run.front())[0]);
        const double most = kFlatRun * normal.norm() * bounds.sizes().norm();
        return run.size() <= 4 || std::all_of(run.begin(), run.end(), [&](std::uint32_t copy) {
                   const Interval span = project(triangleOf(copy), normal);
                   return span.max - level <= most && level - span.min <= most;
               });
    }

    /// Empty unless all the triangles fall into closed runs. Within a run, a repeated face counts once.
    std::vector<Copies> closedRuns(const Copies& copies) {
        std::vector<Copies> runs;
        std::ptrdiff_t oddEdges = 0;
        for (const std::uint32_t copy : copies) {
            if (oddEdges == 0) {
                runs.emplace_back();
                ++_runCount;
            }
            runs.back().push_back(copy);
            const std::uint32_t face = _skin.copies[copy].face;
            if (std::exchange(_lastRuns[face], _runCount) == _runCount) continue;
            for (const Skin::HalfEdge& half : _skin.outlineOf(face)) {
                _edgeSums[half.edge] = 1 - _edgeSums[half.edge];
                oddEdges += 2 * _edgeSums[half.edge] - 1;
            }
        }
        if (!clearSums(copies) ||
            std::any_of(runs.begin(), runs.end(), [&](const Copies& run) { return isTwoSidedPolygon(run); }))
            runs.clear();
        return runs;
    }

    const Skin& _skin;
    Shells _found;
    std::vector<int> _edgeSums;           ///< By edge. All are zero between calls.
    std::vector<std::uint32_t> _lastRuns; ///< By face: the last run that had it.
    std::uint32_t _runCount = 0;
};

} // namespace

Shells Shells::of(const Skin& skin) {
    return ShellFinder(skin).find();
}

} // namespace osgcollide::core
