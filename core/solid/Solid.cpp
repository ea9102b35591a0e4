#include "core/solid/Solid.h"

#include "core/kernels/RayWalk.h"
#include "core/solid/Crossings.h"

namespace osgcollide::core {
namespace {

/// What is left of the verdict of a shell that is no cavity, after its cavities have been taken out.
Enclosure lessCavities(const ShellSet::Verdict& own, std::span<const ShellSet::Verdict> all,
                       std::span<const Nest> nests) {
    Enclosure left = own.enclosure;
    for (const ShellSet::Verdict& cavity : all) {
        for (const Nest::Host& host : nests[cavity.shell].hosts) {
            if (host.shell != own.shell || cavity.onSurface) continue;
            const bool certain = host.certain && cavity.enclosure == Enclosure::Inside;
            left = std::min(left, certain ? Enclosure::Outside : Enclosure::Unknown);
        }
    }
    return left;
}

/// Sorts the values.
bool hasValueOddTimes(std::vector<std::uint32_t>& values) {
    if (values.size() % 2 != 0) return true;
    std::sort(values.begin(), values.end());
    for (std::size_t index = 0; index < values.size(); index += 2) {
        if (values[index] != values[index + 1]) return true;
    }
    return false;
}

} // namespace

Solid::Solid(const TriangleMesh& mesh, FunctionRef<std::uint32_t(TriangleId)> partOf)
    : Solid(mesh, Skin::of(mesh), partOf) {}

Solid::Solid(const TriangleMesh& mesh, const Skin& skin, FunctionRef<std::uint32_t(TriangleId)> partOf)
    : Solid(mesh, skin, Shells::of(skin), partOf) {}

Solid::Solid(const TriangleMesh& mesh, const Skin& skin, const Shells& shells,
             FunctionRef<std::uint32_t(TriangleId)> partOf)
    : _mesh(&mesh), _shells(mesh, skin, shells) {
    std::vector<std::uint32_t> parts;
    for (const Shell& shell : shells.shells) {
        const std::uint32_t part = partOf(skin.copies[shell.copies.front()].id);
        const auto isOfPart = [&](std::uint32_t copy) { return partOf(skin.copies[copy].id) == part; };
        parts.push_back(std::all_of(shell.copies.begin(), shell.copies.end(), isOfPart) ? part : kNoIndex);
    }
    _nests = nestShells(skin, shells.shells, _shells, parts);

    for (std::size_t copy = 0; copy < skin.copies.size(); ++copy) {
        if (shells.labels[copy].openPatch == kNoIndex) continue;
        _openPatches.resize(mesh.idLimit(), kNoIndex);
        _openPatches[raw(skin.copies[copy].id)] = shells.labels[copy].openPatch;
    }
}

const Solid& Solid::of(const TriangleMesh& mesh) {
    return *mesh.solidCache().get(
        [&] { return std::make_shared<const Solid>(mesh, [](TriangleId /*id*/) { return kNoIndex; }); });
}

Enclosure Solid::byShells(const Vec3& point) const {
    thread_local std::vector<ShellSet::Verdict> verdicts;
    _shells.judge(point, verdicts);
    Enclosure found = Enclosure::Outside;
    for (const ShellSet::Verdict& verdict : verdicts) {
        if (!_nests[verdict.shell].isCavity()) found = std::max(found, lessCavities(verdict, verdicts, _nests));
    }
    return found;
}

// This samples the generalised winding number (Jacobson, Kavan and Sorkine-Hornung, "Robust Inside-Outside Segmentation
// using Generalized Winding Numbers") modulo 2 and patch by patch, so that it needs no winding. A ray that goes into a
// wall and out of it again leads out, so the hollow of a thick bowl is outside even if the bowl has a hole somewhere.
bool Solid::isSurroundedByOpenFaces(const Vec3& point) const {
    if (!hasOpenFaces() || !_mesh->tree().bounds.cast<double>().contains(point)) return false;
    std::vector<std::uint32_t> crossed;
    int waysOut = 0;
    for (const Vec3& direction : probeDirections()) {
        crossed.clear();
        wide::walkRay(*_mesh, {point, direction}, kInfinity,
                      [&](LeafOrderIndex index, const RayCrossing& /*crossing*/) {
                          const std::uint32_t patch = _openPatches[raw(_mesh->idAt(index))];
                          if (patch != kNoIndex) crossed.push_back(patch);
                          return Walk::Continue;
                      });
        if (!hasValueOddTimes(crossed) && ++waysOut > kMostWaysOut) return false;
    }
    return true;
}

Enclosure Solid::classify(const Vec3& point) const {
    const Enclosure found = byShells(point);
    return found == Enclosure::Outside && isSurroundedByOpenFaces(point) ? Enclosure::Unknown : found;
}

} // namespace osgcollide::core
