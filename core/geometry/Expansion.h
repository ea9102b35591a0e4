#pragma once

// Exact sums and products as expansions: lists of floating-point terms that do not overlap, smallest
// first (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates").
// Zero terms are dropped as they arise, so the short values of flush and aligned geometry stay cheap.

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace osgcollide::core {

template <class Real, int Capacity>
class Expansion {
public:
    int size() const { return _size; }
    Real operator[](int index) const { return _terms[index]; }
    int sign() const { return _size == 0 ? 0 : (_terms[_size - 1] > 0 ? 1 : -1); }

    /// Adds one term, exactly.
    void add(Real carry) {
        if (carry == 0) return;
        int kept = 0;
        for (int index = 0; index < _size; ++index) {
            const Real term = _terms[index];
            const Real sum = carry + term;
            const Real termPart = sum - carry;
            const Real error = (carry - (sum - termPart)) + (term - termPart);
            _terms[kept] = error;
            kept += error != 0 ? 1 : 0;
            carry = sum;
        }
        _terms[kept] = carry;
        _size = kept + (carry != 0 ? 1 : 0);
    }

    /// Adds sign * a * b, exactly. It takes room for 2 * a.size() * b.size() more terms.
    template <int A, int B>
    void addProduct(const Expansion<Real, A>& a, const Expansion<Real, B>& b, Real sign) {
        for (int i = 0; i < a.size(); ++i) {
            for (int j = 0; j < b.size(); ++j) addProduct(sign * a[i], b[j]);
        }
    }

private:
    static Real upperHalf(Real value) {
        constexpr Real splitter = Real((std::uint64_t{1} << ((std::numeric_limits<Real>::digits + 1) / 2)) + 1);
        const Real scaled = splitter * value;
        return scaled - (scaled - value);
    }

    void addProduct(Real a, Real b) {
        const Real product = a * b;
        const Real aHigh = upperHalf(a);
        const Real bHigh = upperHalf(b);
        const Real aLow = a - aHigh;
        const Real bLow = b - bHigh;
        add(aLow * bLow - (((product - aHigh * bHigh) - aLow * bHigh) - aHigh * bLow));
        add(product);
    }

    std::array<Real, Capacity> _terms;
    int _size = 0;
};

template <class Real>
Expansion<Real, 2> exactDifference(double a, double b) {
    Expansion<Real, 2> difference;
    difference.add(a);
    difference.add(-b);
    return difference;
}

} // namespace osgcollide::core
