#pragma once

// Builds the BVHs of paged tiles on the thread that loads them, before the pager merges them into the scene. The step
// that first meets a tile then finds its BVHs ready, so it neither stalls nor goes without the tile.
//
// The pager reads a tile with the database options of the node that asked for it. So that node is given a copy of its
// options, with a callback that reads the file as before and then prepares what was read. Nothing of the process's own
// settings is changed, and the callback does nothing more once its worlds are gone.

#include "nodevisitors/DrawableBvh.h"
#include "nodevisitors/FlattenVisitor.h"

namespace osgcollide::graph {

/// For whom BVHs are built ahead, and which.
struct TileCustomer {
    std::weak_ptr<DrawableBvhCache> bvhs;
    Selection selection;
    core::LayoutKind layout;
    bool hooksTiles = true;
};

/// Builds the BVHs below `root`, and hooks the paged nodes there. It is safe on any thread that has the nodes to
/// itself.
void prepareBvhs(osg::Node& root, const TileCustomer& customer);

/// Has the tiles that a PagedLOD or a ProxyNode loads from now on prepared. The first time, it also prepares the
/// coarser levels that are loaded already, which take over when the finest expires.
void hookTiles(osg::Node& paged, const TileCustomer& customer);

} // namespace osgcollide::graph
