#pragma once

#include "core/support/Lazy.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/files/PartTree.h"
#include "osgcollide/internal/Access.h"

#include <unordered_map>

namespace osgcollide {

struct Breakdown::Data {
    std::vector<Component> components;
    std::unordered_map<std::string, ComponentId> byPath; ///< Of the first object's components.
    osg::Matrixd conversion;
    MeshOptions meshOptions;
    ModelUnits stated = {}; ///< By the model's file.
    core::Lazy<ComponentIndex> byName = {};

    /// Leaves `members`, `attributes` and `byPath` to `finish`.
    static Data of(const PartTree& parts, const std::string& objectName, const MeshOptions& options);
    Breakdown finish() &&;
};

} // namespace osgcollide
