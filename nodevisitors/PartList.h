#pragma once

#include "nodevisitors/FlattenVisitor.h"
#include "nodevisitors/PrimitiveRestart.h"

#include <osg/Drawable>
#include <osg/observer_ptr>

#include <memory>
#include <span>

namespace osgcollide::graph {

struct PartInfo {
    std::string name;
    std::string path;
    osg::observer_ptr<osg::Node> node;
};

/// One drawable, as reached by one path.
struct Instance {
    osg::Drawable* drawable;
    std::uint32_t part;
    std::uint32_t frame;
    PrimitiveRestart restart;
};

/// A named node, as reached by one path.
struct NamedNode {
    osg::Node* node;
    std::string path;
    std::uint32_t visit = 0;
    std::uint32_t owner = core::kNoIndex; ///< The nearest named node above.
    std::uint32_t part = core::kNoIndex;  ///< If it has drawables of its own.
};

/// A subgraph's drawables, sorted into named parts.
struct PartList {
    std::vector<std::shared_ptr<const PartInfo>> parts; ///< In the order of their first drawables.
    std::vector<Instance> instances;                    ///< In drawing order.
    std::vector<NamedNode> named;                       ///< The root, named or not, and then in drawing order.
    std::vector<Skip> skipped;
    bool mayGrow = false; ///< Whether there are drawables that are hidden or not yet loaded.

    /// From nodes that include the hidden ones. `restart` is the state above their root.
    static PartList of(const FlattenedNodes& flattened, const PrimitiveRestart& restart,
                       std::span<const std::string> excludedPaths = {});
};

/// Adds to the count of an entry with the same path and reason, if there is one among the last.
void note(std::vector<Skip>& skipped, const std::string& path, const Omitted& what);

} // namespace osgcollide::graph
