#pragma once

#include "osgcollide/report/Plot.h"

namespace osgcollide::report {

struct Share {
    double value;
    double low; ///< The ends of Wilson's 95% interval, which holds up near 0 and 1 too.
    double high;

    /// For at least one trial.
    static Share of(std::size_t hits, std::size_t trials);
};

/// Of sorted values, interpolated between the two nearest. There must be some.
double quantile(const std::vector<double>& sorted, double share);

/// The outline of a histogram of sorted values. There must be some.
Series histogram(const std::string& name, const std::vector<double>& sorted);

} // namespace osgcollide::report
