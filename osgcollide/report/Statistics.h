#pragma once

#include "osgcollide/Study.h"
#include "osgcollide/report/Plot.h"

namespace osgcollide::report {

/// With Wilson's 95% interval, which holds up near 0 and 1 too. There must be at least one trial.
StudyResult::Probability probabilityOf(std::size_t hits, std::size_t trials);

/// Of sorted values, interpolated between the two nearest. There must be some.
double quantile(const std::vector<double>& sorted, double share);

/// The outline of a histogram of sorted values. There must be some.
Series histogram(const std::string& name, const std::vector<double>& sorted);

/// Nothing if there are no values.
std::optional<StudyResult::Spread> spreadOf(const std::vector<double>& sorted);

} // namespace osgcollide::report
