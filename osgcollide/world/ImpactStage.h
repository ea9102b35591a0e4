#pragma once

#include "core/queries/Impacts.h"
#include "osgcollide/world/PairTest.h"

#include <map>

namespace osgcollide {

/// The stage of a step that finds impacts.
///
/// It examines only the pairs that the contact tests have found touching at some time in the step, and those that end
/// it within rounding of each other. All that it carries from one step to the next is the normals of the last blows.
class ImpactStage {
public:
    void begin() { _pairs.clear(); }
    /// A pair whose contacts have been tested in this step. `touched` is whether it had or has any.
    void offer(const ObjectTable& objects, const core::IdPair& pair, bool touched);
    void find(const ObjectTable& objects, const StepSpan& span, double tolerance);

    const std::vector<ImpactEvent>& impacts() const { return _impacts; }

private:
    struct Pair {
        core::IdPair objects;
        bool touched;
        std::vector<core::BodyImpact> blows = {};
    };

    void examine(const ObjectTable& objects, Pair& pair, double tolerance) const;

    std::vector<Pair> _pairs;
    std::vector<ImpactEvent> _impacts;
    std::multimap<ObjectPair, core::Vec3> _lateNormals;
};

} // namespace osgcollide
