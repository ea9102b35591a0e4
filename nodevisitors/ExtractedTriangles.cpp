#include "nodevisitors/ExtractedTriangles.h"

#include "nodevisitors/Visibility.h"

#include <map>

namespace osgcollide::graph {

ExtractedTriangles ExtractedTriangles::of(osg::Node& root, const Selection& selection) {
    ExtractedTriangles extracted;
    core::Affine rootPose;
    if (root.asTransform() && !root.asCamera()) {
        Omission omission = readTransform(*root.asTransform(), rootPose);
        if (omission == Omission::None) omission = omissionOf(rootPose);
        if (omission != Omission::None) {
            extracted.skipped.push_back({root.getName(), {omission, 1}});
            return extracted;
        }
    }
    FlattenedNodes& flattened = extracted.flattened;
    FlattenVisitor().flatten(root, selection, true, flattened);
    PartList partList = PartList::of(flattened, {}, selection.excludedPaths);
    extracted.mayGrow = partList.mayGrow;
    extracted.parts = std::move(partList.parts);
    extracted.named = std::move(partList.named);
    extracted.skipped = std::move(partList.skipped);

    std::map<std::pair<osg::Drawable*, PrimitiveRestart>, std::shared_ptr<const DrawableTriangles>> known;
    for (const Instance& instance : partList.instances) {
        auto& triangles = known[{instance.drawable, instance.restart}];
        if (!triangles)
            triangles =
                std::make_shared<const DrawableTriangles>(DrawableTriangles::of(*instance.drawable, instance.restart));
        for (const Omitted& omitted : triangles->omitted)
            note(extracted.skipped, extracted.parts[instance.part]->path, omitted);
        if (!triangles->faces.empty())
            extracted.drawables.push_back(
                {instance.drawable, instance.part, rootPose * flattened.frames[instance.frame], triangles});
    }
    return extracted;
}

} // namespace osgcollide::graph
