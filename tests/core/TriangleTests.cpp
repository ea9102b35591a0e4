#include "core/geometry/Polygon.h"
#include "core/geometry/Predicates.h"
#include "core/geometry/TriangleIntersection.h"
#include "core/geometry/TriangleOverlap.h"
#include "nodevisitors/Convert.h"
#include "tests/support/BruteForce.h"

#include <gmpxx.h>

namespace test {
namespace {

using core::Triangle;
using core::Vec3;

constexpr std::size_t kRows = 5;
using Rows = std::array<std::vector<mpq_class>, kRows>;

bool hasOneSolutionWithNoneNegative(Rows rows, std::size_t unknowns) {
    for (std::size_t pivot = 0; pivot < unknowns; ++pivot) {
        std::size_t found = pivot;
        while (found < kRows && rows[found][pivot] == 0) ++found;
        if (found == kRows) return false;
        std::swap(rows[pivot], rows[found]);
        for (std::size_t row = 0; row < kRows; ++row) {
            if (row == pivot) continue;
            const mpq_class factor = rows[row][pivot] / rows[pivot][pivot];
            for (std::size_t column = pivot; column <= unknowns; ++column)
                rows[row][column] -= factor * rows[pivot][column];
        }
    }
    for (std::size_t row = 0; row < kRows; ++row) {
        if (row < unknowns ? rows[row].back() / rows[row][row] < 0 : rows[row].back() != 0) return false;
    }
    return true;
}

/// Whether some weights >= 0 blend both triangles' corners to one point, in rational arithmetic. If any do, so do
/// those of a set of independent columns, and all such sets are tried.
bool meetByLinearAlgebra(const Triangle& a, const Triangle& b) {
    for (unsigned chosen = 1; chosen < 64; ++chosen) {
        Rows rows;
        for (std::size_t column = 0; column < 6; ++column) {
            if ((chosen >> column & 1U) == 0) continue;
            for (int axis = 0; axis < 3; ++axis)
                rows[axis].emplace_back(column < 3 ? a[column][axis] : -b[column - 3][axis]);
            rows[3].emplace_back(column < 3 ? 1 : 0);
            rows[4].emplace_back(column < 3 ? 0 : 1);
        }
        const std::size_t unknowns = rows[0].size();
        for (std::size_t row = 0; row < kRows; ++row) rows[row].emplace_back(row < 3 ? 0 : 1);

        if (rows[3] != rows[4] && unknowns <= kRows && hasOneSolutionWithNoneNegative(rows, unknowns)) return true;
    }
    return false;
}

/// On so small a grid, most pairs are coplanar, collinear or touching.
Triangle gridTriangle(Random& random, bool flat) {
    Triangle triangle;
    for (Vec3& corner : triangle)
        corner = Vec3{1.0 * random.below(4), 1.0 * random.below(4), flat ? 0.0 : random.below(3)};
    if (random.chance(0.25)) triangle[2] = random.chance(0.5) ? triangle[1] : Vec3(0.5 * (triangle[0] + triangle[1]));
    if (random.chance(0.05)) triangle[0] = triangle[2] = triangle[1];
    return triangle;
}

} // namespace

TEST_SUITE("core") {

    TEST_CASE("the exact triangle test agrees with rational arithmetic on degenerate, rounded and extreme input") {
        Random random(1);
        int meeting = 0;
        for (int round = 0; round < 2400; ++round) {
            core::Affine map;
            if (round % 3 == 1) map = graph::toCore(random.affinePose(1));
            if (round % 6 == 2) map.linear.diagonal() << 0x1p-400, 0x1p300, 0x1p-700;
            const bool flat = random.chance(0.4);
            const Triangle a = map(gridTriangle(random, flat));
            const Triangle b = map(gridTriangle(random, flat));
            const bool expected = meetByLinearAlgebra(a, b);
            CAPTURE(round);
            REQUIRE(core::trianglesMeet(a, b) == expected);
            REQUIRE(core::trianglesMeet(b, a) == expected);
            meeting += expected ? 1 : 0;
            if (!expected || round % 6 == 2) continue;
            std::vector<core::Segment> segments;
            core::appendSharedSegments(a, b, segments);
            REQUIRE(!segments.empty());
            for (const Vec3& point : {segments.front()[0], segments.back()[1], core::sharedPoint(a, b)}) {
                REQUIRE(std::max(distanceTo({a}, graph::toOsg(point)), distanceTo({b}, graph::toOsg(point))) < 1e-9);
            }
        }
        CHECK(meeting > 600);
        CHECK(meeting < 1800);
    }

    TEST_CASE("triangulating a concave polygon covers its area and no more") {
        Random random(2);
        for (int round = 0; round < 200; ++round) {
            std::vector<Vec3> outline;
            const std::uint32_t count = 5 + random.below(20);
            for (std::uint32_t corner = 0; corner < count; ++corner) {
                const double angle = 2 * osg::PI * corner / count;
                outline.emplace_back(random.between(0.2, 1) * Vec3(std::cos(angle), std::sin(angle), 0));
                if (random.chance(0.1)) outline.push_back(outline.back());
            }
            double expected = 0;
            for (std::size_t i = 0; i < outline.size(); ++i)
                expected += outline[i].cross(outline[(i + 1) % outline.size()]).z();
            const core::Affine pose = graph::toCore(random.rigidPose(1));
            for (Vec3& corner : outline) corner = pose(corner);
            double area = 0;
            const auto triangles = core::triangulate(outline);
            for (const auto& [a, b, c] : triangles)
                area += core::areaNormal({outline[a], outline[b], outline[c]}).norm();
            REQUIRE(triangles.size() == outline.size() - 2);
            REQUIRE(near(area, expected));
        }
    }
}

} // namespace test
