#include "nodevisitors/PartList.h"

#include "nodevisitors/PathMaker.h"

namespace osgcollide::graph {
namespace {

/// For each named node, whether it has one of the paths or is below such a node.
std::vector<bool> excludedAmong(const std::vector<NamedNode>& named, std::span<const std::string> paths) {
    std::vector<bool> excluded(named.size());
    for (std::size_t index = 1; index < named.size() && !paths.empty(); ++index)
        excluded[index] = excluded[named[index].owner] || std::ranges::find(paths, named[index].path) != paths.end();
    return excluded;
}

} // namespace

void note(std::vector<Skip>& skipped, const std::string& path, const Omitted& what) {
    for (auto entry = skipped.rbegin(); entry != skipped.rend() && entry->path == path; ++entry) {
        if (entry->what.reason != what.reason) continue;
        entry->what.count += what.count;
        return;
    }
    skipped.push_back({path, what});
}

PartList PartList::of(const FlattenedNodes& flattened, const PrimitiveRestart& restart,
                      std::span<const std::string> excludedPaths) {
    PartList partList;
    if (flattened.visits.empty()) return partList;
    // Paths start below the root, so that they are the same whatever the model's file or root is called.
    PathMaker paths;
    std::vector<NamedNode>& named = partList.named = {{flattened.visits.front().node, ""}};
    std::vector<std::uint32_t> owners(flattened.visits.size(), 0);
    std::vector<PrimitiveRestart> restarts(flattened.visits.size());
    for (std::size_t index = 0; index < flattened.visits.size(); ++index) {
        const Visit& visit = flattened.visits[index];
        restarts[index] = (index == 0 ? restart : restarts[visit.parent]).below(visit.node->getStateSet());
        if (index == 0) continue;
        owners[index] = owners[visit.parent];
        if (visit.node->getName().empty() || visit.omission == Omission::NotLoaded) continue;
        named.push_back({visit.node, paths.below(named[owners[index]].path, visit.node->getName()),
                         static_cast<std::uint32_t>(index), owners[index]});
        owners[index] = static_cast<std::uint32_t>(named.size() - 1);
    }
    named.front().path = paths.below("", named.front().node->getName());
    const std::vector<bool> excluded = excludedAmong(named, excludedPaths);

    for (std::size_t index = 0; index < flattened.visits.size(); ++index) {
        const Visit& visit = flattened.visits[index];
        NamedNode& owner = named[owners[index]];
        osg::Drawable* drawable = visit.node->asDrawable();
        partList.mayGrow = partList.mayGrow || visit.omission == Omission::NotLoaded || (visit.hidden && drawable);
        if (visit.hidden) continue;
        if (excluded[owners[index]]) {
            if (owner.visit == index && !excluded[owner.owner])
                note(partList.skipped, owner.path, {Omission::ExcludedName, 1});
        } else if (visit.omission != Omission::None) {
            note(partList.skipped, owner.path, {visit.omission, 1});
        } else if (drawable) {
            if (owner.part == core::kNoIndex) {
                owner.part = static_cast<std::uint32_t>(partList.parts.size());
                partList.parts.push_back(
                    std::make_shared<const PartInfo>(PartInfo{owner.node->getName(), owner.path, owner.node}));
            }
            partList.instances.push_back({drawable, owner.part, visit.frame, restarts[index]});
        }
    }
    return partList;
}

} // namespace osgcollide::graph
