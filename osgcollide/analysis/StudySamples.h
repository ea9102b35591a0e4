#pragma once

#include "osgcollide/Study.h"

#include <algorithm>
#include <cmath>

namespace osgcollide::analysis {

/// The values whose spreads and histograms a study shows, each in rising order.
struct StudySamples {
    std::vector<double> clearances; ///< The finite ones, of the trials with no collision.
    std::vector<double> speeds;     ///< The closing speeds of those with one.

    explicit StudySamples(const std::vector<StudyTrial>& trials) {
        for (const StudyTrial& trial : trials) {
            if (trial.collision) {
                speeds.push_back(trial.collision->closingSpeed);
            } else if (std::isfinite(trial.clearance)) {
                clearances.push_back(trial.clearance);
            }
        }
        std::sort(clearances.begin(), clearances.end());
        std::sort(speeds.begin(), speeds.end());
    }
};

} // namespace osgcollide::analysis
