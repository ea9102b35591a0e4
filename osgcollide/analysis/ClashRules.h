#pragma once

#include "osgcollide/Inspection.h"

namespace osgcollide::analysis {

/// Which pairs of parts are checked, within what limits, and which may clash. Without a rules file, all are checked
/// within the limits of the options.
class ClashRules {
public:
    /// Each of the two sets has a flag for every component.
    struct Pairs {
        std::vector<bool> a;
        std::vector<bool> b;

        bool hold(ComponentId one, ComponentId other) const { return (a[one] && b[other]) || (a[other] && b[one]); }
    };

    struct Check {
        std::string name;
        double clearance;
        double tolerance;
        Pairs pairs = {};
    };

    ClashRules(const Breakdown& breakdown, const ClashOptions& options);

    double mostClearance() const;
    /// The last that holds the pair. It is null if the pair is not to be checked.
    const Check* checkOf(ComponentId a, ComponentId b) const;
    ClashReview reviewOf(const Clash& clash, const ClashAssessment& assessment) const;

private:
    class Reader;

    struct Permit {
        Pairs pairs;
        std::optional<double> mostDepth;
        std::string reason;
    };

    Check _others;
    bool _skipsOthers = false;
    std::vector<Check> _checks;
    std::vector<Permit> _permits;
    std::vector<bool> _ignored;
};

} // namespace osgcollide::analysis
