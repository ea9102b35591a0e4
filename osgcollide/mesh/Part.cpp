#include "osgcollide/Part.h"

#include "osgcollide/internal/Access.h"

namespace osgcollide {
namespace {

const graph::PartInfo& infoOf(const Part& part) {
    static const graph::PartInfo none;
    return Access::info(part) ? *Access::info(part) : none;
}

} // namespace

const std::string& Part::name() const {
    return infoOf(*this).name;
}

const std::string& Part::path() const {
    return infoOf(*this).path;
}

osg::ref_ptr<osg::Node> Part::node() const {
    osg::ref_ptr<osg::Node> held;
    infoOf(*this).node.lock(held);
    return held;
}

} // namespace osgcollide
