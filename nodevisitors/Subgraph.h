#pragma once

#include "core/body/Body.h"
#include "nodevisitors/DrawableBvh.h"
#include "nodevisitors/PartList.h"
#include "nodevisitors/SharedBody.h"
#include "nodevisitors/WatchList.h"

namespace osgcollide::graph {

/// What all the subgraphs of one world share.
struct Tracking {
    std::shared_ptr<DrawableBvhCache> bvhs = std::make_shared<DrawableBvhCache>();
    SharedBody::Pool bodies;
    bool hooksTiles = true; ///< See TileHook.h.
    FlattenVisitor visitor;
    FlattenedNodes flattened;
    std::size_t refits = 0;        ///< Drawables that have changed.
    bool sharedBvhChanged = false; ///< Whether one of them has other instances, which may not know yet.
};

/// A Body that is kept up with the nodes below a root. It holds none of them alive.
///
/// Each refresh flattens the nodes and compares the list with the last one. If the nodes are the same, it only moves
/// the pieces whose transforms have changed, and refits the drawables that were dirtied. Otherwise it lists the parts
/// and assembles the body again, from the BVHs that it already has. A stored address is followed only after that walk
/// has met it again, so nodes may be deleted between refreshes.
class Subgraph {
public:
    Subgraph(Selection selection, core::LayoutKind layout) : _selection(std::move(selection)), _layout(layout) {}

    /// Catches up with the graph. If `thoroughly`, names, state and arrays that were not dirtied are read again too.
    /// `restartAbove` is asked only when the nodes have changed. Returns whether the body changed.
    bool refresh(osg::Node& root, Tracking& tracking, bool thoroughly,
                 core::FunctionRef<PrimitiveRestart()> restartAbove);

    /// Catches up with its drawables' BVHs only, which another subgraph may have refreshed.
    bool refreshBounds();

    /// Lists what the refresh that has just run has read: all of it, or only the nodes that page. Returns false if all
    /// was wanted, but a node of the application's own class may change unseen. Only those that page are listed then.
    bool listDependencies(const Tracking& tracking, bool all, std::vector<Dependency>& dependencies) const;
    /// Rises when a refresh finds other nodes.
    std::uint32_t listings() const { return _listings; }

    /// A change may move it.
    const core::Body& body() const { return _body.get(); }
    const std::vector<std::shared_ptr<const PartInfo>>& parts() const { return _parts; }
    const std::vector<Skip>& skipped() const { return _skipped; }
    const DrawableBvh& bvhOf(std::uint32_t piece) const { return *_uses[_useOfPiece[piece]].bvh; }
    /// Whether the body has all that is drawn below the root.
    bool isWhole() const { return _skipped.empty() && !_selection.ownPartOnly && _selection.mask == ~0U; }
    bool mayGrow() const { return _mayGrow; }

    /// The pieces' local poses at the last `settle`; empty if none has moved since.
    std::span<const core::Affine> settledLocals() const { return _settledLocals; }
    void settle() { _settledLocals.clear(); }

private:
    struct Use {
        std::shared_ptr<DrawableBvh> bvh;
        std::uint32_t part;
        std::uint32_t frame;
        std::uint64_t revision = 0;
        std::uint64_t listingRevision = 0;
    };

    /// Pieces are matched across a change of nodes by their drawable's BVH, their part and their order.
    using LocalsByIdentity = std::multimap<std::pair<const void*, const void*>, core::Affine>;

    LocalsByIdentity settledLocalsByIdentity() const;
    bool hasSameNodes(const FlattenedNodes& flattened) const;
    void listParts(osg::Node& root, Tracking& tracking, const PrimitiveRestart& restart);
    void refreshBvhs(Tracking& tracking, bool thoroughly);
    std::vector<core::Piece> collectPieces(LocalsByIdentity settled);
    void movePieces(const std::vector<core::Affine>& frames);

    Selection _selection;
    core::LayoutKind _layout;
    FlattenedNodes _flattened; ///< Its node addresses are only compared, never followed.
    std::vector<Use> _uses;
    /// BVHs of drawables that were in use and still exist, so that a switch that flips builds nothing.
    std::vector<std::shared_ptr<DrawableBvh>> _resting;
    std::vector<std::uint32_t> _useOfPiece;
    std::vector<std::shared_ptr<const PartInfo>> _parts;
    std::vector<Skip> _skippedNodes;
    std::vector<Skip> _skipped;
    bool _mayGrow = false;
    std::uint32_t _listings = 0;
    SharedBody _body;
    std::vector<core::Affine> _settledLocals;
};

} // namespace osgcollide::graph
