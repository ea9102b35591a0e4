#pragma once

#include "osgcollide/internal/Access.h"

#include <unordered_map>

namespace osgcollide {

struct Breakdown::Data {
    std::vector<Component> components;
    std::unordered_map<std::string, ComponentId> byPath; ///< Of the first object's components.
    osg::Matrixd conversion;
    MeshOptions meshOptions;

    /// Where a component is in the graph.
    struct Source {
        osg::NodePath path;    ///< From the model's root; empty if the attribute file has made the component.
        ComponentId owner = 0; ///< That of the nearest named node above.
    };

    /// Leaves `members`, `attributes` and `byPath` to `finish`. `sources` gets one for each component.
    static Data of(osg::Node& model, const std::string& attributeFile, const std::string& objectName,
                   const MeshOptions& options, std::vector<Source>& sources);
    Breakdown finish() &&;
};

} // namespace osgcollide
