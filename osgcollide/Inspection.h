// Checks of a whole product, with results that Report.h can format: its clashes, and a part's way out.

#pragma once

#include <osgcollide/Playback.h>
#include <osgcollide/Removal.h>

namespace osgcollide {

/// `load` is called once. To check a product that you already have, return that from it.
using ProductSource = AnalysisSource<osg::ref_ptr<Product>>;

struct ClashOptions {
    /// Parts that are this near each other are listed too.
    double clearance = 0;
    /// As for Product::assess.
    double tolerance = 0.001;
    /// A rules file, which gives pairs of parts other limits than these two, and says which are meant to interfere.
    std::string rules = {};
    /// The JSON of an earlier result, to compare with.
    std::string baseline = {};
};

/// What the rules and the baseline say of a clash.
struct ClashReview {
    std::string rule;                   ///< The name of the check that set its limits.
    std::optional<std::string> allowed; ///< Why the two parts may clash like this.
    /// It is not in the baseline, or has grown since.
    bool isNew = true;
    /// What a person has written in the baseline. A clash that has grown keeps the comment alone.
    std::string review;
    std::string comment;
};

/// A clash of the baseline that is gone.
struct ResolvedClash {
    PlayedPart a;
    PlayedPart b;
    Severity severity = Severity::Contact;
    double depth = 0;
    std::string review;
    std::string comment;
};

struct ClashResult : AnalysisResult {
    std::string name; ///< The source's.
    osg::ref_ptr<Product> product;
    ClashOptions options;
    std::vector<Clash> clashes;               ///< As Product::clashes gives them.
    std::vector<ClashAssessment> assessments; ///< One for each clash.
    /// Pairs of which it cannot be told whether one is inside the other, since that is open. They are sorted.
    std::vector<std::pair<ComponentId, ComponentId>> undecided;
    std::vector<ClashReview> reviews = {}; ///< One for each clash, if there are rules or a baseline.
    std::vector<ResolvedClash> resolved = {};
    std::vector<std::string> files = {}; ///< That the product was read from.
};

/// Product::clashes as a job, which can be watched, cancelled, resumed and shared among ranks.
OSGCOLLIDE_API ClashResult findClashes(const ProductSource& source, const ClashOptions& options = {},
                                       const JobOptions& job = {});

/// The indices of the clashes: the gravest severity first, then the deepest, then the nearest. Those that a rule allows
/// come last.
OSGCOLLIDE_API std::vector<std::size_t> worstFirst(const ClashResult& result);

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
