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
};

struct ClashResult : AnalysisResult {
    std::string name; ///< The source's.
    osg::ref_ptr<Product> product;
    ClashOptions options;
    std::vector<Clash> clashes; ///< As Product::clashes gives them.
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
};

struct PullResult : AnalysisResult {
    std::string name; ///< The source's.
    osg::ref_ptr<Product> product;
    ComponentId component = 0;
    std::vector<RemovalEvent> events;
};

/// Checks the way with `pull`. That is a single task, which is not interrupted once it has begun.
OSGCOLLIDE_API PullResult checkPull(const ProductSource& source, const PullOptions& options,
                                    const AnalysisMonitor& monitor = {});

} // namespace osgcollide
