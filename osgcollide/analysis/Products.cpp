#include "osgcollide/analysis/Products.h"

#include "osgcollide/analysis/Loading.h"
#include "osgcollide/detail/ForPrograms.h"

namespace osgcollide::analysis {

osg::ref_ptr<Product> loadProduct(const ProductSource& source, unsigned threads, const AnalysisMonitor& monitor,
                                  std::vector<std::string>& files) {
    const LoadOptions loading =
        loadingFor(source.options, monitor, [&](const std::string& file) { files.push_back(file); });
    osg::ref_ptr<Product> product = source.load ? source.load(loading) : Product::load(source.name, loading, {threads});
    if (!product) throw Error(source.name + ": its source gave no product");
    warnOfSkipped(source.name, *product, monitor);
    return product;
}

ComponentId findComponent(const Breakdown& breakdown, const std::string& name, const AnalysisMonitor& monitor) {
    const ComponentId found = breakdown.find(name);
    const std::vector<Component>& all = breakdown.components();
    const auto isNamesake = [&](const Component& one) { return one.name == name && &one != &all[found]; };
    if (const auto other = std::find_if(all.begin(), all.end(), isNamesake); other != all.end() && monitor.onWarning)
        monitor.onWarning("'" + name + "' is taken as a path; others of that name have paths such as '" + other->path +
                          "'");
    return found;
}

Product& productOf(const osg::ref_ptr<Product>& product) {
    if (!product) throw Error("the result has no product");
    return *product;
}

std::string titleOf(const Product& product, ComponentId component) {
    const Component& one = product.breakdown()[component];
    std::string label = one.path.empty() ? one.object : one.path;
    if (one.object != product.breakdown()[0].object && !one.path.empty()) label = one.object + ": " + label;
    return one.given.label.empty() ? label : label + " (" + one.given.label + ')';
}

report::Subject subjectOf(const Product& product, ComponentId a, ComponentId b, const osg::Vec3d& point) {
    const auto sideOf = [&](ComponentId part) {
        return report::Subject::Side{product.object(part), product.world().parts(product.object(part)).front(),
                                     titleOf(product, part)};
    };
    return {{sideOf(a), sideOf(b)}, point, {}};
}

} // namespace osgcollide::analysis

void osgcollide::warnOfSkipped(const std::string& owner, const Product& product, const AnalysisMonitor& monitor) {
    std::vector<Skipped> skipped;
    for (const ObjectId object : product.world().objects()) {
        for (const Skipped& skip : product.world().skipped(object)) skipped.push_back(skip);
    }
    warnOfSkipped(owner, skipped, monitor);
}
