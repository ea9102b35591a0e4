#include "osgcollide/planning/Axes.h"

#include <cmath>

namespace osgcollide::planning {
namespace {

using core::Vec3;

/// Votes for lines through the origin.
class LineVotes {
public:
    void add(const Vec3& unit, double weight) {
        constexpr double kBins = 100;
        // No common direction lies in the plane of this vector.
        const Vec3 line = unit.dot(Vec3(0.81, 0.53, 0.25)) < 0 ? Vec3(-unit) : unit;
        std::uint32_t bin = 0;
        for (int axis = 0; axis < 3; ++axis)
            bin = bin << 8U | static_cast<std::uint32_t>(std::lrint(kBins * (line[axis] + 1)));
        _votes.push_back({bin, line, weight});
    }

    /// Each is the weighted median of its bin, which stray votes do not tilt.
    std::vector<Vec3> heaviest(std::size_t most) && {
        std::ranges::stable_sort(_votes, {}, &Vote::bin);
        std::vector<std::pair<double, std::span<Vote>>> bins;
        for (auto first = _votes.begin(), last = first; first != _votes.end(); first = last) {
            double weight = 0;
            for (; last != _votes.end() && last->bin == first->bin; ++last) weight += last->weight;
            bins.emplace_back(weight, std::span(first, last));
        }
        std::ranges::stable_sort(bins, [](const auto& a, const auto& b) { return a.first > b.first; });
        bins.resize(std::min(bins.size(), most));

        std::vector<Vec3> lines;
        lines.reserve(bins.size());
        for (const auto& [weight, votes] : bins)
            lines.push_back(
                Vec3(median(votes, weight, 0), median(votes, weight, 1), median(votes, weight, 2)).normalized());
        return lines;
    }

private:
    struct Vote {
        std::uint32_t bin;
        Vec3 line;
        double weight;
    };

    static double median(std::span<Vote> votes, double weight, int axis) {
        std::ranges::stable_sort(votes, {}, [&](const Vote& vote) { return vote.line[axis]; });
        double below = 0;
        for (const Vote& vote : votes) {
            if ((below += vote.weight) >= weight / 2) return vote.line[axis];
        }
        return votes.back().line[axis];
    }

    std::vector<Vote> _votes;
};

} // namespace

std::vector<Vec3> slidingAxesOf(const core::ContactShape& shape) {
    // A gentle crease, of 0.6 to 45 degrees, runs along the axis of a cylinder.
    constexpr core::Interval kCreaseCosines{0.7, 0.99995};
    LineVotes creases;
    LineVotes flats;
    for (const core::Sheet& sheet : shape.sheets()) {
        for (std::uint32_t face = 0; face < sheet.faces.size(); ++face) {
            if (sheet.normals[face].isZero(0)) continue;
            const core::Triangle triangle = sheet.triangle(face);
            const double area = core::areaNormal(triangle).norm();
            flats.add(sheet.normals[face], area);
            for (int edge = 0; edge < 3; ++edge) {
                const std::uint32_t across = sheet.neighbours[face][edge];
                const double cosine = across == core::kNoIndex ? 0 : sheet.normals[face].dot(sheet.normals[across]);
                if (cosine > kCreaseCosines.min && cosine < kCreaseCosines.max)
                    creases.add(core::edgeOf(triangle, edge).normalized(), area);
            }
        }
    }

    std::vector<Vec3> axes = std::move(creases).heaviest(3);
    const std::vector<Vec3> normals = std::move(flats).heaviest(4);
    axes.insert(axes.end(), normals.begin(), normals.end());
    for (std::size_t first = 0; first < normals.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            const Vec3 edge = normals[first].cross(normals[second]);
            if (edge.norm() > 0.2) axes.push_back(edge.normalized());
        }
    }
    return axes;
}

} // namespace osgcollide::planning
