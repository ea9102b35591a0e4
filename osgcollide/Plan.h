// Finding a part's way out of a product, and the order in which a product comes apart.
//
// Every path is checked by the sweep of Motion.h before it is returned. The search is not complete: where it finds
// nothing, there may still be a way. docs/planning.md has the method.

#pragma once

#include <osgcollide/Inspection.h>
#include <osgcollide/Procedure.h>

namespace osgcollide {

struct PlanOptions {
    /// What is taken out, as Breakdown::find takes it. If it is empty, the whole product is taken apart.
    std::string part = {};
    /// No other part may be moved first.
    bool alone = false;
    /// The offset that the part is to reach, in place of any that is outside the product.
    std::optional<osg::Matrixd> goal = {};
    /// Parts and assemblies that have been taken away, by name.
    std::vector<std::string> without = {};
    /// As in MotionOptions. With 0, parts that do not touch as assembled never touch.
    double tolerance = 0.001;
    /// The gap to keep from all parts but those that the moving part is seated on. Two parts that are nearer than this
    /// as assembled come no nearer.
    double clearance = 0;
    /// One seed gives one plan on any number of threads, unless the time runs out.
    std::uint64_t seed = 1;
    /// In seconds, from when the product has been loaded.
    double timeLimit = 30;
    /// The most threads for a product that is loaded from its file; 0 for all cores. Any other uses its own.
    unsigned threads = 0;
};

/// What the check of a step has established.
struct CheckedPath {
    /// The step's moves as `pull` takes them, starting with the seat. Turns are cut into rows that are fine enough.
    std::vector<osg::Matrixd> offsets;
    /// The overlaps as assembled, which were excused. The deepest is first.
    std::vector<RestInterference> interferences;
};

struct PlanResult {
    /// If false, the procedure has the steps that were found before the search ended.
    bool found = false;
    bool timedOut = false;
    Procedure procedure;
    std::vector<CheckedPath> paths; ///< One for each step.
    /// What should have been moved and was not, and the parts that stop its straight pulls.
    std::vector<ComponentId> stuck;
    std::vector<ComponentId> blockers;
    /// Sentences on what the plan could not do as it was asked. The monitor gets each as a warning too.
    std::vector<std::string> remarks;
};

/// Parts that have been moved from their seats stay where they are, and the product is left as it is. Throws for a part
/// that is unknown, fixed or not seated, for a goal that interferes, and for a time limit that is not positive.
OSGCOLLIDE_API PlanResult findPlan(const ProductSource& source, const PlanOptions& options = {},
                                   const AnalysisMonitor& monitor = {});

/// The space that a move needs.
struct Envelope {
    /// Closed surfaces that contain the moving parts at every moment, in the product's coordinates.
    osg::ref_ptr<osg::Node> node;
    /// No point of those surfaces is farther than this from where a part has been.
    double accuracy = 0;
};

/// With a surface for each step. By default, the accuracy is 4% of the size of what moves, or more for a long move.
/// Throws for one that is not positive, or so fine that the surface would have many millions of triangles.
OSGCOLLIDE_API Envelope envelopeOf(const Procedure& procedure, std::optional<double> accuracy = {},
                                   const AnalysisMonitor& monitor = {});
/// Of the pull that those options describe.
OSGCOLLIDE_API Envelope envelopeOf(const Product& product, const PullOptions& pull,
                                   std::optional<double> accuracy = {});

} // namespace osgcollide
