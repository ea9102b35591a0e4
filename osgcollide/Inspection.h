// Checks of a whole product, with results that Report.h can format: its clashes, and a part's way out.

#pragma once

#include <osgcollide/Analysis.h>
#include <osgcollide/Removal.h>

namespace osgcollide {

/// `load` is called once. To check a product that you already have, return that from it.
using ProductSource = AnalysisSource<osg::ref_ptr<Product>>;

struct ClashOptions {
    /// Parts that are this near each other are listed too.
    double clearance = 0;
    /// As for Product::assess.
    double tolerance = 0.001;
};

struct ClashResult : AnalysisResult {
    std::string name; ///< The source's.
    osg::ref_ptr<Product> product;
    ClashOptions options;
    std::vector<Clash> clashes;               ///< As Product::clashes gives them.
    std::vector<ClashAssessment> assessments; ///< One for each clash.
    /// Pairs of which it cannot be told whether one is inside the other, since that is open. They are sorted.
    std::vector<std::pair<ComponentId, ComponentId>> undecided;
};

/// Product::clashes as a job, which can be watched, cancelled, resumed and shared among ranks.
OSGCOLLIDE_API ClashResult findClashes(const ProductSource& source, const ClashOptions& options = {},
                                       const JobOptions& job = {});

struct PullOptions {
    /// What is taken out, as Breakdown::find takes it.
    std::string part = {};
    /// Its way, as for `pull`.
    std::vector<osg::Matrixd> offsets = {};
    RemovalOptions removal = {};
    /// More offsets, after those. It may be null. A turn between two of them that is ambiguous is remarked on.
    osg::ref_ptr<const osg::AnimationPath> path = {};
    /// Moves that follow the offsets.
    std::vector<Move> moves = {};
    /// What has been taken away, by name, in addition to `removal.without`.
    std::vector<std::string> without = {};
};

/// Where a pull comes nearest to a part that it is not seated on.
struct LeastClearance {
    ComponentId other = 0;
    ComponentId by = 0;
    double distance = 0; ///< It is at most 0.1% above the true one, and zero where the parts touch.
    double travel = 0;   ///< As in RemovalEvent.
    osg::Vec3d point;    ///< On the other part.
};

struct PullResult : AnalysisResult {
    std::string name; ///< The source's.
    osg::ref_ptr<Product> product;
    ComponentId component = 0;
    std::vector<RemovalEvent> events;
    /// Whether it ends clear of the convex hull of the rest.
    bool out = false;
    /// Nothing if it is seated on all the other parts.
    std::optional<LeastClearance> leastClearance;
    /// The overlaps as assembled, which were excused. The deepest is first.
    std::vector<RestInterference> interferences;
    /// Sentences on what makes the answer doubtful: a move against the declared motion, or an ambiguous turn. The
    /// monitor gets each as a warning too.
    std::vector<std::string> remarks;
};

/// Checks the way with `pull`. That is a single task, which is not interrupted once it has begun.
OSGCOLLIDE_API PullResult checkPull(const ProductSource& source, const PullOptions& options,
                                    const AnalysisMonitor& monitor = {});

} // namespace osgcollide
