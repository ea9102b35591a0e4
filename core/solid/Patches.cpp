// Faces are joined into patches across the edges that have exactly two of them, since a cycle has both or neither. The
// union-find has an element for each side of each face, so the same pass turns the faces to agree. Every other edge
// gives an equation modulo 2: a cycle has an even number of the faces there. The cycles are the null space of these
// equations, and sparse Gaussian elimination finds it. No step looks at a coordinate or at the mesh's winding.

#include "core/solid/Patches.h"

#include "core/support/DisjointSets.h"
#include "core/support/Numbering.h"
#include "core/support/SortByKey.h"

#include <iterator>
#include <utility>

namespace osgcollide::core {
namespace {

struct EdgeUse {
    std::uint32_t edge;
    std::uint32_t face;
    int direction;
};

/// The patches, in rising order, that have an odd number of faces at one edge.
using Equation = std::vector<std::uint32_t>;

struct FaceInPatch {
    std::uint32_t patch;
    int turn;
};

/// Sorted by edge. Faces are numbered by their positions in `faces`.
std::vector<EdgeUse> usesOfEdges(const Skin& skin, std::span<const std::uint32_t> faces) {
    std::vector<EdgeUse> uses;
    uses.reserve(3 * faces.size());
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        for (const Skin::HalfEdge& half : skin.outlineOf(faces[face]))
            uses.push_back({half.edge, face, half.direction});
    }
    std::vector<EdgeUse> scratch;
    sortByKey(uses, scratch, [](const EdgeUse& use) { return use.edge; });
    return uses;
}

template <class Visit>
void forEachEdgeOf(std::span<const EdgeUse> uses, const Visit& visit) {
    for (std::size_t first = 0, end = 0; first < uses.size(); first = end) {
        while (end < uses.size() && uses[end].edge == uses[first].edge) ++end;
        visit(uses.subspan(first, end - first));
    }
}

std::vector<FaceInPatch> joinFaces(std::span<const EdgeUse> uses, std::size_t faceCount,
                                   std::vector<Patches::Patch>& patches) {
    DisjointSets sides(2 * faceCount);
    forEachEdgeOf(uses, [&](std::span<const EdgeUse> atEdge) {
        if (atEdge.size() != 2) return;
        // Faces that agree run along their edge in opposite directions.
        const std::uint32_t flip = atEdge[0].direction == atEdge[1].direction ? 1 : 0;
        sides.join(2 * atEdge[0].face, 2 * atEdge[1].face + flip);
        sides.join(2 * atEdge[0].face + 1, 2 * atEdge[1].face + 1 - flip);
    });
    std::vector<FaceInPatch> faces(faceCount);
    for (std::uint32_t face = 0; face < faceCount; ++face) {
        const std::uint32_t front = sides.find(2 * face);
        if (front / 2 == face) {
            faces[face] = {static_cast<std::uint32_t>(patches.size()), 1};
            patches.push_back({.twisted = sides.find(2 * face + 1) == front});
        } else {
            faces[face] = {faces[front / 2].patch, front % 2 == 0 ? 1 : -1};
        }
    }
    return faces;
}

/// Each once, the shortest first. Marks the patches that meet themselves at an edge without agreeing there.
std::vector<Equation> equationsOf(std::span<const EdgeUse> uses, std::span<const FaceInPatch> faces,
                                  std::vector<Patches::Patch>& patches) {
    std::vector<Equation> equations;
    std::vector<int> sums(patches.size());
    Equation equation;
    forEachEdgeOf(uses, [&](std::span<const EdgeUse> atEdge) {
        if (atEdge.size() == 2) return;
        for (const EdgeUse& use : atEdge) sums[faces[use.face].patch] += use.direction * faces[use.face].turn;
        equation.clear();
        for (const EdgeUse& use : atEdge) {
            const std::uint32_t patch = faces[use.face].patch;
            const int sum = std::exchange(sums[patch], 0);
            if (sum % 2 != 0) equation.push_back(patch);
            if (std::abs(sum) > 1) patches[patch].twisted = true;
        }
        std::sort(equation.begin(), equation.end());
        if (!equation.empty() && (equations.empty() || equations.back() != equation)) equations.push_back(equation);
    });
    std::sort(equations.begin(), equations.end(),
              [](const Equation& a, const Equation& b) { return a.size() != b.size() ? a.size() < b.size() : a < b; });
    equations.erase(std::unique(equations.begin(), equations.end()), equations.end());
    return equations;
}

/// Each equation is reduced until no other has the same highest patch, which it then decides. The other patches are
/// free. The first 64 of those each start one cycle, which gives a basis. Any more join pseudo-random halves of these
/// cycles, and the chance that a ray's crossings then cancel in all 64 when they do not in every cycle is 2^-64.
void findCycles(std::span<const Equation> equations, std::vector<Patches::Patch>& patches) {
    std::vector<Equation> deciding(patches.size());
    Equation sum;
    for (Equation equation : equations) {
        while (!equation.empty() && !deciding[equation.back()].empty()) {
            const Equation& other = deciding[equation.back()];
            sum.clear();
            std::set_symmetric_difference(equation.begin(), equation.end(), other.begin(), other.end(),
                                          std::back_inserter(sum));
            equation.swap(sum);
        }
        if (equation.empty()) continue;
        const std::uint32_t highest = equation.back();
        deciding[highest] = std::move(equation);
    }

    std::uint64_t freeCount = 0;
    for (std::size_t patch = 0; patch < patches.size(); ++patch) {
        std::uint64_t cycles = 0;
        for (const std::uint32_t other : deciding[patch]) cycles ^= patches[other].cycles;
        if (deciding[patch].empty()) {
            cycles = freeCount < 64 ? std::uint64_t{1} << freeCount : mixedBits(mixedBits(freeCount));
            ++freeCount;
        }
        patches[patch].cycles = cycles;
    }
}

void findGroups(std::span<const Equation> equations, std::vector<Patches::Patch>& patches) {
    DisjointSets groups(patches.size());
    for (const Equation& equation : equations) {
        std::uint32_t previous = kNoIndex;
        for (const std::uint32_t patch : equation) {
            if (patches[patch].cycles == 0) continue;
            if (previous != kNoIndex) groups.join(previous, patch);
            previous = patch;
        }
    }
    for (std::uint32_t patch = 0; patch < patches.size(); ++patch) patches[patch].group = groups.find(patch);
}

} // namespace

Patches Patches::of(const Skin& skin, std::span<const std::uint32_t> copies) {
    Numbering<std::uint32_t> faces(copies.size());
    std::vector<std::uint32_t> faceOfCopy;
    faceOfCopy.reserve(copies.size());
    for (const std::uint32_t copy : copies)
        faceOfCopy.push_back(faces.numberOf(skin.copies[copy].face, mixedBits(skin.copies[copy].face)));

    Patches found;
    const std::vector<EdgeUse> uses = usesOfEdges(skin, faces.values);
    const std::vector<FaceInPatch> joined = joinFaces(uses, faces.values.size(), found.patches);
    const std::vector<Equation> equations = equationsOf(uses, joined, found.patches);
    findCycles(equations, found.patches);
    findGroups(equations, found.patches);

    std::uint32_t facesSeen = 0;
    for (std::size_t member = 0; member < copies.size(); ++member) {
        const std::uint32_t face = faceOfCopy[member];
        found.members.push_back(
            {joined[face].patch, joined[face].turn * skin.copies[copies[member]].turn, face < facesSeen});
        facesSeen = std::max(facesSeen, face + 1);
    }
    return found;
}

} // namespace osgcollide::core
