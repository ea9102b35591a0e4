// Filtered exact predicates. A determinant is first evaluated in double, with a bound on its error. If it is farther
// from zero than the bound, its sign is right. Otherwise it is evaluated again without any error, as an expansion.

#include "core/geometry/Predicates.h"

#include "core/geometry/Expansion.h"
#include "core/geometry/Rounding.h"

namespace osgcollide::core {
namespace {

// Rounding errors of the two determinants, as fractions of the sum of their terms' magnitudes. Shewchuk's bounds are 3
// u and 7 u, plus terms in u squared; each is rounded up to a power of two.
constexpr double kTurnError = 4 * kDoubleRounding;
constexpr double kOrientationError = 8 * kDoubleRounding;
constexpr double kUnderflowError = 0x1p-700; ///< Absolute, and a generous margin for terms that underflow.

/// Its cube is 2^750, which leaves 3 * 53 more bits for a product's low terms within the exponent's 1022.
constexpr double kLargestModerate = 0x1p250;

/// Whether products of three such coordinates, and their rounding errors, fit a double's exponent.
bool isModerate(const Vec3& point) {
    return std::all_of(point.data(), point.data() + 3, [](double value) {
        return value == 0 || (std::abs(value) > 1 / kLargestModerate && std::abs(value) < kLargestModerate);
    });
}

template <class Real>
Expansion<Real, 16> exactNormalComponent(const Vec3& a, const Vec3& b, const Vec3& c, int axis) {
    const int u = nextOfThree(axis);
    const int v = nextOfThree(u);
    Expansion<Real, 16> component;
    component.addProduct(exactDifference<Real>(b[u], a[u]), exactDifference<Real>(c[v], a[v]), 1);
    component.addProduct(exactDifference<Real>(b[v], a[v]), exactDifference<Real>(c[u], a[u]), -1);
    return component;
}

template <class Real>
int exactOrientation(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    Expansion<Real, 192> determinant;
    for (int axis = 0; axis < 3; ++axis) {
        if (point[axis] == a[axis]) continue;
        determinant.addProduct(exactNormalComponent<Real>(a, b, c, axis), exactDifference<Real>(point[axis], a[axis]),
                               1);
    }
    return determinant.sign();
}

} // namespace

int orientation(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& point) {
    const Vec3 u = b - a;
    const Vec3 v = c - a;
    const Vec3 w = point - a;
    double determinant = 0;
    double magnitude = 0;
    for (int i = 0; i < 3; ++i) {
        const int j = nextOfThree(i);
        const int k = nextOfThree(j);
        const double forward = u[j] * v[k];
        const double backward = u[k] * v[j];
        determinant += w[i] * (forward - backward);
        magnitude += std::abs(w[i]) * (std::abs(forward) + std::abs(backward));
    }
    if (std::abs(determinant) > kOrientationError * magnitude + kUnderflowError) return determinant > 0 ? 1 : -1;

    for (int axis = 0; axis < 3; ++axis) {
        if (u[axis] == 0 && v[axis] == 0 && w[axis] == 0) return 0;
    }
    if (point == b || point == c || b == c) return 0;
    const bool moderate = isModerate(a) && isModerate(b) && isModerate(c) && isModerate(point);
    return moderate ? exactOrientation<double>(a, b, c, point) : exactOrientation<long double>(a, b, c, point);
}

int turn(const Vec3& a, const Vec3& b, const Vec3& c, int axis) {
    const int u = nextOfThree(axis);
    const int v = nextOfThree(u);
    const double forward = (b[u] - a[u]) * (c[v] - a[v]);
    const double backward = (b[v] - a[v]) * (c[u] - a[u]);
    if (std::abs(forward - backward) > kTurnError * (std::abs(forward) + std::abs(backward)) + kUnderflowError) {
        return forward > backward ? 1 : -1;
    }
    if ((b[u] == a[u] || c[v] == a[v]) && (b[v] == a[v] || c[u] == a[u])) return 0;
    const bool moderate = isModerate(a) && isModerate(b) && isModerate(c);
    return moderate ? exactNormalComponent<double>(a, b, c, axis).sign()
                    : exactNormalComponent<long double>(a, b, c, axis).sign();
}

int viewingAxis(const Triangle& triangle) {
    int axis = 0;
    areaNormal(triangle).cwiseAbs().maxCoeff(&axis);
    for (int tried = 0; tried < 3; ++tried, axis = nextOfThree(axis)) {
        if (turn(triangle[0], triangle[1], triangle[2], axis) != 0) return axis;
    }
    return -1;
}

} // namespace osgcollide::core
