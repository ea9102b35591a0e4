#include "osgcollide/programs/tool/Parts.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

namespace osgcollide::tool {

osg::ref_ptr<Product> loadProduct(const std::string& file, const LoadOptions& loading, const ProductOptions& options) {
    osg::ref_ptr<Product> product = reportingCrashes(file, [&] { return Product::load(file, loading, options); });
    std::vector<Skipped> skipped;
    for (const ObjectId object : product->world().objects()) {
        for (const Skipped& skip : product->world().skipped(object)) skipped.push_back(skip);
    }
    warnOnce(warningsOf(file, skipped));
    return product;
}

std::string titleOf(const Product& product, ComponentId component) {
    const Component& one = product.breakdown()[component];
    std::string label = one.path.empty() ? one.object : one.path;
    if (one.object != product.breakdown()[0].object && !one.path.empty()) label = one.object + ": " + label;
    return one.given.label.empty() ? label : label + " (" + one.given.label + ')';
}

Json toJson(const Component& part) {
    return partJson(part.object, part.name, part.path);
}

Csv& operator<<(Csv& csv, const Component& part) {
    return csv << part.object << part.name << part.path;
}

Subject subjectOf(const Product& product, ComponentId a, ComponentId b, const osg::Vec3d& point) {
    const auto sideOf = [&](ComponentId part) {
        return Subject::Side{product.object(part), product.world().parts(product.object(part)).front(),
                             titleOf(product, part)};
    };
    return {{sideOf(a), sideOf(b)}, point, {}};
}

} // namespace osgcollide::tool
