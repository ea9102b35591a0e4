// One ray from the point serves all shells. A shell has the point if its winding number there is not zero. One without
// a winding number has it if the ray crosses any of its cycles an odd number of times. If a cycle is round the point
// and the winding number is zero, the place is a gap between bodies or the overlap of two that are wound in opposite
// ways, and nothing tells which.

#include "core/solid/ShellSet.h"

#include "core/geometry/TriangleDistance.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/kernels/TreeWalk.h"
#include "core/solid/Crossings.h"

namespace osgcollide::core {
namespace {

struct ShellTally {
    std::uint32_t shell;
    int winding;
    std::uint64_t cycles;
    bool onSurface;
};

bool hasSeams(const Skin& skin, const Shell& shell) {
    return std::any_of(shell.copies.begin(), shell.copies.end(), [&](std::uint32_t copy) {
        return skin.copies[copy].moved || !skin.fillersOf(skin.copies[copy].face).empty();
    });
}

} // namespace

ShellSet::ShellSet(const TriangleMesh& mesh, const Skin& skin, const Shells& shells) : _source(&mesh) {
    for (const Shell& shell : shells.shells) _wound.push_back(shell.wound);
    if (shells.shells.empty()) return;
    if (std::none_of(shells.shells.begin(), shells.shells.end(),
                     [&](const Shell& shell) { return hasSeams(skin, shell); })) {
        _labels.resize(mesh.idLimit());
        for (std::size_t copy = 0; copy < skin.copies.size(); ++copy)
            _labels[raw(skin.copies[copy].id)] = shells.labels[copy];
        return;
    }

    VertexSet vertices;
    for (const Vec3& point : skin.points) vertices.offsets.emplace_back(point.cast<float>());
    std::vector<Face> faces;
    for (std::size_t copy = 0; copy < skin.copies.size(); ++copy) {
        ShellLabel label = shells.labels[copy];
        if (label.shell == kNoIndex) continue;
        label.weight *= skin.copies[copy].turn;
        const std::span<const Face> fillers = skin.fillersOf(skin.copies[copy].face);
        faces.push_back(skin.faces[skin.copies[copy].face]);
        faces.insert(faces.end(), fillers.begin(), fillers.end());
        _labels.resize(faces.size(), label);
    }
    _mended.emplace(std::move(vertices), faces);
}

void ShellSet::judge(const Vec3& point, std::vector<Verdict>& verdicts) const {
    verdicts.clear();
    if (_wound.empty() || !surface().tree().bounds.cast<double>().contains(point)) return;
    thread_local std::vector<ShellTally> tallies;
    tallies.clear();
    walkCrossings(surface(), point, [&](LeafOrderIndex index, int facing) {
        const ShellLabel& label = labelAt(index);
        if (label.shell != kNoIndex) tallies.push_back({label.shell, facing * label.weight, label.cycles, facing == 0});
        return Walk::Continue;
    });
    std::sort(tallies.begin(), tallies.end(),
              [](const ShellTally& a, const ShellTally& b) { return a.shell < b.shell; });

    for (std::size_t next = 0; next < tallies.size();) {
        ShellTally sum{tallies[next].shell, 0, 0, false};
        for (; next < tallies.size() && tallies[next].shell == sum.shell; ++next) {
            sum.winding += tallies[next].winding;
            sum.cycles ^= tallies[next].cycles;
            sum.onSurface = sum.onSurface || tallies[next].onSurface;
        }
        const bool inside = sum.onSurface || (_wound[sum.shell] ? sum.winding != 0 : sum.cycles != 0);
        if (inside || sum.cycles != 0)
            verdicts.push_back({sum.shell, inside ? Enclosure::Inside : Enclosure::Unknown, sum.onSurface});
    }
}

void ShellSet::visitNear(const Triangle& triangle, double gap, std::uint32_t own,
                         FunctionRef<void(std::uint32_t shell)> visit) const {
    const Box box = grown(boundsOf(triangle), gap);
    const Vec3 normal = areaNormal(triangle).normalized();
    const Interval slab = project(triangle, normal);
    std::array<HalfSpace, 8> region{{{normal, slab.max + gap}, {-normal, gap - slab.min}}};
    for (int axis = 0; axis < 3; ++axis) {
        region[2 + axis] = {Vec3::Unit(axis), box.max()[axis]};
        region[5 + axis] = {-Vec3::Unit(axis), -box.min()[axis]};
    }
    wide::walkRegion(surface(), region, [&](LeafOrderIndex index) {
        const std::uint32_t shell = labelAt(index).shell;
        if (shell == own || shell == kNoIndex) return Walk::Continue;
        const Triangle other = surface().triangleAt(index);
        if (overlap(box, boundsOf(other)) &&
            (trianglesMeet(triangle, other) || closestPointsApart(triangle, other).squaredDistance() <= gap * gap))
            visit(shell);
        return Walk::Continue;
    });
}

} // namespace osgcollide::core
