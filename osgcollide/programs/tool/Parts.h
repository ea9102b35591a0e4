// A product's parts, as the commands name and show them.

#pragma once

#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/report/Csv.h"
#include "osgcollide/report/Picture.h"

#include <osgcollide/Product.h>

namespace osgcollide::tool {

/// What is left out of it is warned of.
osg::ref_ptr<Product> loadProduct(const std::string& file, const LoadOptions& loading, const ProductOptions& options);

/// Its path, after its object's name if there are several, and with its label if it has one of its own.
std::string titleOf(const Product& product, ComponentId component);
Json toJson(const Component& part);
/// Three cells: the object, the part and its path.
Csv& operator<<(Csv& csv, const Component& part);
Subject subjectOf(const Product& product, ComponentId a, ComponentId b, const osg::Vec3d& point);

} // namespace osgcollide::tool
