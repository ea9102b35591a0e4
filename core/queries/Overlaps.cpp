#include "core/queries/Overlaps.h"

#include "core/geometry/TriangleOverlap.h"
#include "core/queries/MeshPairQueries.h"
#include "core/support/DisjointSets.h"

#include <map>

namespace osgcollide::core {

Overlaps Overlaps::of(const BodyPair& pair, FunctionRef<bool(const PiecePair&)> wanted) {
    Overlaps all;
    for (const PiecePair& pieces : pair.piecesInOrder()) {
        if (!wanted(pieces)) continue;
        const MeshPair meshes = pair.meshes(pieces);
        const Affine& toNear = meshes.hostToWorld();
        for (const LeafOrderPair& indices : meetingTriangles(meshes)) {
            const std::array<Triangle, 2> triangles{meshes.triangle(Host, indices), meshes.triangle(Guest, indices)};
            const std::size_t first = all.segments.size();
            appendSharedSegments(triangles[Host], triangles[Guest], all.segments);
            for (Segment& segment : std::span(all.segments).subspan(first))
                segment = {toNear(segment[0]), toNear(segment[1])};
            all.pairs.push_back({pair.features(pieces, meshes.ids(indices)), toNear(triangles[meshes.roleOfA()]),
                                 toNear(triangles[meshes.roleOfB()]), static_cast<std::uint32_t>(first),
                                 static_cast<std::uint32_t>(all.segments.size() - first)});
        }
    }
    return all;
}

std::vector<Overlaps> Overlaps::regions(double reach) const {
    if (pairs.empty()) return {};
    // Segments mark the cells of a grid, and those in the same or in neighbouring cells are joined.
    using Cell = std::array<int, 3>;
    std::map<Cell, std::uint32_t> cells;
    DisjointSets sets(pairs.size());
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        for (const auto& [start, end] : segmentsOf(pairs[index])) {
            const int steps = 1 + static_cast<int>((end - start).norm() / reach);
            for (int step = 0; step <= steps; ++step) {
                const Vec3 point = start + (end - start) * step / steps;
                const Eigen::Vector3i cell = ((point - segments.front()[0]) / reach).array().floor().cast<int>();
                sets.join(index, cells.try_emplace({cell.x(), cell.y(), cell.z()}, index).first->second);
            }
        }
    }
    for (const auto& [cell, member] : cells) {
        for (int neighbour = 0; neighbour < 13; ++neighbour) {
            const auto found =
                cells.find({cell[0] + neighbour / 9 - 1, cell[1] + neighbour / 3 % 3 - 1, cell[2] + neighbour % 3 - 1});
            if (found != cells.end()) sets.join(member, found->second);
        }
    }

    std::vector<Overlaps> regions;
    std::vector<std::size_t> regionOfSet(pairs.size());
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        if (sets.find(index) == index) {
            regionOfSet[index] = regions.size();
            regions.emplace_back();
        }
        Overlaps& region = regions[regionOfSet[sets.find(index)]];
        const std::span<const Segment> own = segmentsOf(pairs[index]);
        region.pairs.emplace_back(pairs[index]).firstSegment = static_cast<std::uint32_t>(region.segments.size());
        region.segments.insert(region.segments.end(), own.begin(), own.end());
    }
    return regions;
}

} // namespace osgcollide::core
