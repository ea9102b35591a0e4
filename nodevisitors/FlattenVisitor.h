#pragma once

#include "core/geometry/Affine.h"
#include "nodevisitors/Omission.h"

#include <osg/NodeVisitor>

#include <string>
#include <vector>

namespace osgcollide::graph {

struct Selection {
    osg::Node::NodeMask mask = ~0U;
    std::vector<std::string> excludedNames;
    std::vector<std::string> excludedPaths = {}; ///< PartList leaves these out, since it makes the paths.
    bool ownPartOnly = false;                    ///< Leaves out the named nodes below the root.

    bool operator==(const Selection&) const = default;
};

/// A node that a walk has looked at, whether or not it counts.
struct NodeRead {
    osg::Node* node;
    bool entered = false; ///< The walk went on to its children or its arrays.
    bool paged = false;   ///< A pager may add and remove its children.
};

/// One node, as reached by one path.
struct Visit {
    osg::Node* node;
    std::uint32_t parent; ///< kNoIndex for the root.
    std::uint32_t frame;  ///< Index of the pose that applies to it and below it.
    Omission omission;
    bool hidden; ///< Masked or switched off.

    bool operator==(const Visit&) const = default;
};

/// The nodes of a subgraph that count, parents first.
struct FlattenedNodes {
    std::vector<Visit> visits;
    /// Relative to the root, whose own matrix is left out: the identity, then one for each transform below.
    std::vector<core::Affine> frames;
};

/// The one walk of the scene graph, which decides what counts. It reads no vertices.
class FlattenVisitor : public osg::NodeVisitor {
public:
    FlattenVisitor();

    /// What is hidden is listed too if `withHidden`, so that parts keep their paths while siblings come and go.
    void flatten(osg::Node& root, const Selection& selection, bool withHidden, FlattenedNodes& result);

    /// All that the last walk without hidden nodes looked at, the root first.
    const std::vector<NodeRead>& reads() const { return _reads; }

    void apply(osg::Node& node) override;
    void apply(osg::Drawable& drawable) override;
    void apply(osg::Geometry& geometry) override;
    void apply(osg::Billboard& billboard) override;
    void apply(osg::Projection& projection) override;
    void apply(osg::Group& group) override;
    void apply(osg::Transform& transform) override;
    void apply(osg::LOD& lod) override;
    void apply(osg::PagedLOD& lod) override;
    void apply(osg::ProxyNode& proxy) override;

private:
    class Scope;

    void applyLevels(osg::LOD& lod, unsigned fileCount);
    void noteMissingChild();
    void noteRead(osg::Node& node);
    void notePaged();

    const Selection* _selection = nullptr;
    FlattenedNodes* _result = nullptr;
    bool _withHidden = false;
    std::vector<NodeRead> _reads;
    Visit _current{};                      ///< What the next node inherits.
    std::uint32_t _index = core::kNoIndex; ///< Of the node being traversed.
};

} // namespace osgcollide::graph
