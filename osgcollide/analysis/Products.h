// How the analyses of a product load it, and name and picture its parts.

#pragma once

#include "osgcollide/Inspection.h"
#include "osgcollide/report/Picture.h"

namespace osgcollide::analysis {

/// Warns of what is left out of it, and adds the files that are read to `files`.
osg::ref_ptr<Product> loadProduct(const ProductSource& source, unsigned threads, const AnalysisMonitor& monitor,
                                  std::vector<std::string>& files);

/// As Breakdown::find. The first of several siblings has their name as its path, so the user may have meant another,
/// and is warned of that.
ComponentId findComponent(const Breakdown& breakdown, const std::string& name, const AnalysisMonitor& monitor);

/// A result's product. Throws if it has none.
Product& productOf(const osg::ref_ptr<Product>& product);

/// Its path, after its object's name if there are several, and with its label if it has one of its own.
std::string titleOf(const Product& product, ComponentId component);
report::Subject subjectOf(const Product& product, ComponentId a, ComponentId b, const osg::Vec3d& point);

} // namespace osgcollide::analysis
