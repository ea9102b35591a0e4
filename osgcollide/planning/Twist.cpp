#include "osgcollide/planning/Twist.h"

namespace osgcollide::planning {
namespace {

constexpr int kMostActive = 14;
using Column = std::array<double, kMostActive>;
using Square = std::array<Column, kMostActive>;

/// Gaussian elimination, for a symmetric positive definite matrix of which the first `size` rows are used.
Column solved(Square matrix, Column right, int size) {
    for (int row = 0; row < size; ++row) {
        for (int below = row + 1; below < size; ++below) {
            const double factor = matrix[row][below] / matrix[row][row];
            for (int column = below; column < size; ++column) matrix[below][column] -= factor * matrix[row][column];
            right[below] -= factor * right[row];
        }
    }
    for (int row = size - 1; row >= 0; --row) {
        for (int column = row + 1; column < size; ++column) right[row] -= matrix[row][column] * right[column];
        right[row] /= matrix[row][row];
    }
    return right;
}

/// The constraints that hold with equality, and their Lagrange multipliers.
class ActiveSet {
public:
    explicit ActiveSet(const Twist& wanted) : _wanted(wanted) {}

    bool isFull() const { return _size == kMostActive; }
    bool has(const TwistConstraint& constraint) const {
        return std::find(_active.begin(), _active.begin() + _size, &constraint) != _active.begin() + _size;
    }

    /// Drops those whose multipliers the new one turns negative, and returns the new solution.
    Twist add(const TwistConstraint& constraint) {
        _active[_size] = &constraint;
        _multipliers[_size++] = 0;
        while (_size > 0 && !stepToward(equalityMultipliers())) {
        }
        Twist twist = _wanted;
        for (int row = 0; row < _size; ++row) twist += _multipliers[row] * _active[row]->normal;
        return twist;
    }

private:
    Column equalityMultipliers() const {
        // This keeps the matrix regular where constraints repeat or contradict each other.
        constexpr double kSoftness = 1e-6;
        Square gram{};
        Column right{};
        for (int row = 0; row < _size; ++row) {
            for (int column = row; column < _size; ++column)
                gram[row][column] = _active[row]->normal.dot(_active[column]->normal);
            gram[row][row] += kSoftness;
            right[row] = _active[row]->least - _active[row]->normal.dot(_wanted);
        }
        return solved(gram, right, _size);
    }

    /// Whether it got there with no multiplier reaching zero.
    bool stepToward(const Column& goal) {
        double share = 1;
        int spent = -1;
        for (int row = 0; row < _size; ++row) {
            if (goal[row] >= 0 || _multipliers[row] / (_multipliers[row] - goal[row]) >= share) continue;
            share = _multipliers[row] / (_multipliers[row] - goal[row]);
            spent = row;
        }
        for (int row = 0; row < _size; ++row) _multipliers[row] += share * (goal[row] - _multipliers[row]);
        if (spent < 0) return true;
        --_size;
        _active[spent] = _active[_size];
        _multipliers[spent] = _multipliers[_size];
        return false;
    }

    const Twist& _wanted;
    std::array<const TwistConstraint*, kMostActive> _active{};
    Column _multipliers{};
    int _size = 0;
};

} // namespace

/// The dual of this quadratic program is a non-negative least-squares problem, solved as by Lawson and Hanson.
Twist projected(const Twist& wanted, std::span<const TwistConstraint> constraints) {
    constexpr int kMostRounds = 30;
    const double negligible = 1e-5 * wanted.norm();
    ActiveSet active(wanted);
    Twist twist = wanted;
    for (int round = 0; round < kMostRounds && !active.isFull(); ++round) {
        const TwistConstraint* worst = nullptr;
        double mostBroken = negligible;
        for (const TwistConstraint& constraint : constraints) {
            const double broken = constraint.least - constraint.normal.dot(twist);
            if (broken <= mostBroken || active.has(constraint)) continue;
            mostBroken = broken;
            worst = &constraint;
        }
        if (!worst) break;
        twist = active.add(*worst);
    }
    return twist;
}

/// The least eigenvector is found by inverse iteration, with Cauchy weights whose scale halves in each round.
Twist leastHinderedTwist(std::span<const std::pair<Twist, double>> weightedNormals) {
    constexpr int kRounds = 8;
    constexpr int kIterations = 30;
    Twist twist = twistOf({0.3, 0.2, 0.1}, {0.5, 0.4, 0.6});
    for (int round = 0; round < kRounds; ++round) {
        Square moments{};
        double total = 0;
        for (const auto& [normal, weight] : weightedNormals) {
            const double misfit = round == 0 ? 0 : std::ldexp(normal.dot(twist), round);
            const double kept = weight / (1 + misfit * misfit);
            total += kept;
            for (int row = 0; row < 6; ++row) {
                for (int column = row; column < 6; ++column)
                    moments[row][column] += kept * normal[row] * normal[column];
            }
        }
        for (int row = 0; row < 6; ++row) moments[row][row] += 1e-9 * total;
        for (int iteration = 0; iteration < kIterations; ++iteration) {
            Column column{};
            std::copy_n(twist.data(), 6, column.begin());
            twist = Twist(solved(moments, column, 6).data()).normalized();
        }
    }
    return twist;
}

} // namespace osgcollide::planning
