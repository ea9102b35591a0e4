#include "nodevisitors/Snapshot.h"

#include "nodevisitors/Visibility.h"

#include <map>

namespace osgcollide::graph {

Snapshot Snapshot::of(osg::Node& root, const Selection& selection) {
    Snapshot snapshot;
    core::Affine rootPose;
    if (root.asTransform() && !root.asCamera()) {
        Omission omission = readTransform(*root.asTransform(), rootPose);
        if (omission == Omission::None) omission = omissionOf(rootPose);
        if (omission != Omission::None) {
            snapshot.skipped.push_back({root.getName(), {omission, 1}});
            return snapshot;
        }
    }
    Outline& outline = snapshot.outline;
    OutlineVisitor().outline(root, selection, true, outline);
    Inventory inventory = Inventory::of(outline, {});
    snapshot.mayGrow = inventory.mayGrow;
    snapshot.parts = std::move(inventory.parts);
    snapshot.named = std::move(inventory.named);
    snapshot.skipped = std::move(inventory.skipped);

    std::map<std::pair<osg::Drawable*, PrimitiveRestart>, std::shared_ptr<const DrawableTriangles>> known;
    for (const Instance& instance : inventory.instances) {
        auto& triangles = known[{instance.drawable, instance.restart}];
        if (!triangles)
            triangles =
                std::make_shared<const DrawableTriangles>(DrawableTriangles::of(*instance.drawable, instance.restart));
        for (const Omitted& omitted : triangles->omitted)
            note(snapshot.skipped, snapshot.parts[instance.part]->path, omitted);
        if (!triangles->faces.empty())
            snapshot.drawables.push_back(
                {instance.drawable, instance.part, rootPose * outline.frames[instance.frame], triangles});
    }
    return snapshot;
}

} // namespace osgcollide::graph
