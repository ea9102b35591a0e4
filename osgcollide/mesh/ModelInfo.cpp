#include "osgcollide/ModelInfo.h"

#include "core/mesh/Topology.h"
#include "nodevisitors/ExtractedTriangles.h"
#include "osgcollide/files/formats/FileUnits.h"
#include "osgcollide/internal/Access.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/internal/Results.h"

#include <map>

namespace osgcollide {
namespace {

using Drawables = std::vector<const graph::ExtractedTriangles::Placed*>;

/// Works from the last named node to the first, since members come after their assembly. Nodes of one name whose own
/// drawables and whose members are alike get the same kind.
AssemblySummary assemblyOf(const graph::ExtractedTriangles& extracted, const std::vector<Drawables>& drawablesOfPart,
                           const std::vector<osg::BoundingBoxd>& boundsOfPart) {
    using Likeness = std::tuple<std::string, std::vector<const void*>, std::vector<std::size_t>>;
    std::map<Likeness, std::size_t> kinds;
    std::vector<std::vector<std::pair<std::size_t, AssemblySummary>>> membersOf(extracted.named.size());
    AssemblySummary node;
    for (std::size_t index = extracted.named.size(); index-- > 0;) {
        const graph::NamedNode& named = extracted.named[index];
        node = {named.node->getName(), named.path};
        Likeness likeness{node.name, {}, {}};
        if (named.part != core::kNoIndex) {
            node.bounds = boundsOfPart[named.part];
            for (const graph::ExtractedTriangles::Placed* placed : drawablesOfPart[named.part]) {
                node.triangles += placed->triangles->faces.size();
                std::get<1>(likeness).push_back(placed->drawable);
            }
        }
        std::map<std::size_t, std::size_t> placeOfKind;
        for (; !membersOf[index].empty(); membersOf[index].pop_back()) {
            auto& [kind, member] = membersOf[index].back();
            std::get<2>(likeness).push_back(kind);
            node.triangles += member.triangles;
            node.bounds.expandBy(member.bounds);
            if (const auto [known, isNew] = placeOfKind.try_emplace(kind, node.members.size()); isNew) {
                node.members.push_back(std::move(member));
            } else {
                ++node.members[known->second].instances;
            }
        }
        if (index > 0 && node.triangles > 0)
            membersOf[named.owner].emplace_back(kinds.try_emplace(likeness, kinds.size()).first->second,
                                                std::exchange(node, {}));
    }
    return node;
}

} // namespace

ModelInfo inspect(const osg::Node& node, const MeshOptions& options, const osg::Matrixd& pose) {
    const core::Affine modelToWorld = checkedPose(pose, "the pose");
    const graph::ExtractedTriangles extracted = graph::ExtractedTriangles::of(
        const_cast<osg::Node&>(node), {options.nodeMask, options.excludedNames, options.excludedPaths});
    if (extracted.drawables.empty()) throw Error(noTrianglesMessage(node, extracted.skipped));
    std::vector<Drawables> drawablesOfPart(extracted.parts.size());
    std::vector<osg::BoundingBoxd> boundsOfPart(extracted.parts.size());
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
        info.bounds.expandBy(boundsOfPart[part] = toOsg(bounds));
        info.parts.push_back({Access::part(extracted.parts[part]), triangles.size(),
                              core::Topology::of(triangles).closed, toOsg(bounds)});
    }
    info.assembly = assemblyOf(extracted, drawablesOfPart, boundsOfPart);
    info.stated = FileUnits::of(node).stated;
    return info;
}

} // namespace osgcollide
