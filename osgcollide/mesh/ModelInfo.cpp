#include "osgcollide/ModelInfo.h"

#include "core/mesh/Topology.h"
#include "nodevisitors/ExtractedTriangles.h"
#include "osgcollide/internal/Access.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"

namespace osgcollide {

ModelInfo inspect(const osg::Node& node, const MeshOptions& options, const osg::Matrixd& pose) {
    const core::Affine modelToWorld = checkedPose(pose, "the pose");
    const graph::ExtractedTriangles extracted =
        graph::ExtractedTriangles::of(const_cast<osg::Node&>(node), {options.nodeMask, options.excludedNames});
    if (extracted.drawables.empty()) throw Error(noTrianglesMessage(node, extracted.skipped));
    std::vector<std::vector<const graph::ExtractedTriangles::Placed*>> drawablesOfPart(extracted.parts.size());
    for (const graph::ExtractedTriangles::Placed& placed : extracted.drawables)
        drawablesOfPart[placed.part].push_back(&placed);

    ModelInfo info;
    info.skipped = toPublic(extracted.skipped);
    for (std::size_t part = 0; part < extracted.parts.size(); ++part) {
        std::vector<core::Triangle> triangles;
        core::Box bounds;
        for (const graph::ExtractedTriangles::Placed* placed : drawablesOfPart[part]) {
            const core::VertexSet& vertices = placed->triangles->vertices;
            const core::Affine toWorld = modelToWorld * placed->pose * core::Affine::shift(vertices.origin);
            for (const auto& [a, b, c] : placed->triangles->faces) {
                const core::Triangle turned = toWorld.withoutTranslation()(
                    core::Triangle{vertices.offsets[a].cast<double>(), vertices.offsets[b].cast<double>(),
                                   vertices.offsets[c].cast<double>()});
                info.area += 0.5 * core::areaNormal(turned).norm();
                bounds.extend(core::boundsOf(triangles.emplace_back(core::shifted(turned, toWorld.translation))));
            }
        }
        if (triangles.empty()) continue;
        info.triangles += triangles.size();
        info.bounds.expandBy(toOsg(bounds));
        info.parts.push_back({Access::part(extracted.parts[part]), triangles.size(),
                              core::Topology::of(triangles).closed, toOsg(bounds)});
    }
    return info;
}

} // namespace osgcollide
