#include "tests/support/Support.h"

#include <gmpxx.h>

namespace test {
namespace {

using RationalPoint = std::array<mpq_class, 3>;
using WholePoint = std::array<long, 3>;
using WholeTriangle = std::array<WholePoint, 3>;

/// Solves linear equations, whose right sides are in the last column. Returns nothing
/// unless there is just one solution.
std::optional<std::vector<mpq_class>> solveUniquely(std::vector<std::vector<mpq_class>> rows) {
    const std::size_t unknowns = rows[0].size() - 1;
    if (unknowns > rows.size()) return std::nullopt;
    for (std::size_t column = 0; column < unknowns; ++column) {
        std::size_t pivot = column;
        while (pivot < rows.size() && rows[pivot][column] == 0) ++pivot;
        if (pivot == rows.size()) return std::nullopt;
        std::swap(rows[pivot], rows[column]);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (row == column || rows[row][column] == 0) continue;
            const mpq_class factor = rows[row][column] / rows[column][column];
            for (std::size_t entry = column; entry <= unknowns; ++entry)
                rows[row][entry] -= factor * rows[column][entry];
        }
    }
    std::vector<mpq_class> solution;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (row < unknowns) solution.emplace_back(rows[row].back() / rows[row][row]);
        if (row >= unknowns && rows[row].back() != 0) return std::nullopt;
    }
    return solution;
}

/// Points whose convex hull is all that the triangles share. A shared point is a convex combination of the corners of
/// each, and these are the basic solutions of that system: one for each choice of corners that has a single solution.
std::vector<RationalPoint> extremeSharedPoints(const WholeTriangle& a, const WholeTriangle& b) {
    std::vector<RationalPoint> points;
    for (unsigned chosen = 0; chosen < 64; ++chosen) {
        if (chosen % 8 == 0 || chosen / 8 == 0) continue;
        std::vector<std::vector<mpq_class>> rows(5);
        std::vector<WholePoint> ofA;
        for (unsigned corner = 0; corner < 6; ++corner) {
            if ((chosen >> corner & 1U) == 0) continue;
            for (int axis = 0; axis < 3; ++axis)
                rows[axis].emplace_back(corner < 3 ? a[corner][axis] : -b[corner - 3][axis]);
            rows[3].emplace_back(corner < 3 ? 1 : 0);
            rows[4].emplace_back(corner < 3 ? 0 : 1);
            if (corner < 3) ofA.push_back(a[corner]);
        }
        for (int row = 0; row < 5; ++row) rows[row].emplace_back(row / 3);
        const auto weights = solveUniquely(std::move(rows));
        if (!weights || *std::min_element(weights->begin(), weights->end()) < 0) continue;
        RationalPoint& point = points.emplace_back();
        for (std::size_t term = 0; term < 3 * ofA.size(); ++term)
            point[term % 3] += (*weights)[term / 3] * ofA[term / 3][term % 3];
    }
    return points;
}

bool isBetween(const RationalPoint& point, const WholePoint& from, const WholePoint& to) {
    mpq_class along = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (to[axis] != from[axis]) along = (point[axis] - from[axis]) / (to[axis] - from[axis]);
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (point[axis] != from[axis] + along * (to[axis] - from[axis])) return false;
    }
    return along >= 0 && along <= 1;
}

bool shareMoreThanAnEdge(const WholeTriangle& a, const WholeTriangle& b) {
    std::vector<WholePoint> shared;
    std::copy_if(a.begin(), a.end(), std::back_inserter(shared),
                 [&](const WholePoint& corner) { return std::find(b.begin(), b.end(), corner) != b.end(); });
    const std::vector<RationalPoint> points = extremeSharedPoints(a, b);
    for (const WholePoint& from : shared) {
        for (const WholePoint& to : shared) {
            if (std::all_of(points.begin(), points.end(),
                            [&](const auto& point) { return isBetween(point, from, to); }))
                return false;
        }
    }
    return !points.empty();
}

TEST_SUITE("queries") {
    TEST_CASE("self-intersections with neighbours match rational arithmetic") {
        // On so small a grid, most triangles share corners, and many are coplanar or have no area.
        Random random(21);
        std::size_t neighbours = 0;
        for (const WholePoint& cells : {WholePoint{3, 2, 2}, WholePoint{4, 3, 1}, WholePoint{5, 1, 1}}) {
            const osg::Matrixd shear(1, 2, 3, 0, -1, 1, 5, 0, 2, 0, 1, 0, 7, 8, 9, 1);
            std::vector<WholeTriangle> triangles(20);
            Soup soup;
            for (WholeTriangle& triangle : triangles) {
                for (WholePoint& corner : triangle) {
                    osg::Vec3d point;
                    for (int axis = 0; axis < 3; ++axis) {
                        corner[axis] = random.below(cells[axis]);
                        point[axis] = static_cast<double>(corner[axis]);
                    }
                    soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size()));
                    soup.vertices.emplace_back(point * shear);
                }
            }
            std::vector<TrianglePair> expected;
            for (std::uint32_t a = 0; a < triangles.size(); ++a) {
                for (std::uint32_t b = a + 1; b < triangles.size(); ++b) {
                    if (shareMoreThanAnEdge(triangles[a], triangles[b])) expected.push_back({a, b});
                }
            }
            CHECK((selfIntersections(soup.mesh(), {.neighbours = true}) == expected));
            CHECK((selfIntersections(soup.mesh(), {}) == selfIntersections(soup.mesh())));
            neighbours += expected.size() - selfIntersections(soup.mesh()).size();
        }
        CHECK(neighbours > 50);
    }

    TEST_CASE("neighbours count if they fold flat or pierce, and not if they miss by one float") {
        const auto count = [](const osg::Vec3f& second, const osg::Vec3f& third) {
            const Soup soup{{{0, 0, 1}, {4, 0, 1}, {0, 4, 1}, second, third}, {0, 1, 2, 0, 3, 4}};
            CHECK(selfIntersections(soup.mesh()).empty());
            return selfIntersections(soup.mesh(), {.neighbours = true}).size();
        };
        const float above = std::nextafter(1.0F, 2.0F);
        CHECK(count({4, 0, 1}, {1, 1, 1}) == 1);
        CHECK(count({4, 0, 1}, {1, 1, above}) == 0);
        CHECK(count({4, 0, 1}, {1, -1, 1}) == 0);
        CHECK(count({4, 0, 1}, {0, 4, 1}) == 1);
        CHECK(count({1, 1, 0}, {1, 1, 2}) == 1);
        CHECK(count({1, 1, above}, {1, 1, 2}) == 0);
        CHECK(selfIntersections(ball(9).mesh(), {.neighbours = true}).empty());
        CHECK(selfIntersections(sheet(1, 5).mesh(), {.neighbours = true}).empty());
    }
}

} // namespace
} // namespace test
