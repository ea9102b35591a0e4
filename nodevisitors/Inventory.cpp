#include "nodevisitors/Inventory.h"

#include "nodevisitors/PathMaker.h"

namespace osgcollide::graph {

void note(std::vector<Skip>& skipped, const std::string& path, const Omitted& what) {
    for (auto entry = skipped.rbegin(); entry != skipped.rend() && entry->path == path; ++entry) {
        if (entry->what.reason != what.reason) continue;
        entry->what.count += what.count;
        return;
    }
    skipped.push_back({path, what});
}

Inventory Inventory::of(const Outline& outline, const PrimitiveRestart& restart) {
    Inventory inventory;
    if (outline.visits.empty()) return inventory;
    // Paths start below the root, so that they are the same whatever the model's file or root is called.
    PathMaker paths;
    std::vector<NamedNode>& named = inventory.named = {{outline.visits.front().node, ""}};
    std::vector<std::uint32_t> owners(outline.visits.size(), 0);
    std::vector<PrimitiveRestart> restarts(outline.visits.size());
    for (std::size_t index = 0; index < outline.visits.size(); ++index) {
        const Visit& visit = outline.visits[index];
        restarts[index] = (index == 0 ? restart : restarts[visit.parent]).below(visit.node->getStateSet());
        if (index == 0) continue;
        owners[index] = owners[visit.parent];
        if (visit.node->getName().empty() || visit.omission == Omission::NotLoaded) continue;
        named.push_back({visit.node, paths.below(named[owners[index]].path, visit.node->getName()),
                         static_cast<std::uint32_t>(index), owners[index]});
        owners[index] = static_cast<std::uint32_t>(named.size() - 1);
    }
    named.front().path = paths.below("", named.front().node->getName());

    for (std::size_t index = 0; index < outline.visits.size(); ++index) {
        const Visit& visit = outline.visits[index];
        NamedNode& owner = named[owners[index]];
        osg::Drawable* drawable = visit.node->asDrawable();
        inventory.mayGrow = inventory.mayGrow || visit.omission == Omission::NotLoaded || (visit.hidden && drawable);
        if (visit.hidden) continue;
        if (visit.omission != Omission::None) {
            note(inventory.skipped, owner.path, {visit.omission, 1});
        } else if (drawable) {
            if (owner.part == core::kNoIndex) {
                owner.part = static_cast<std::uint32_t>(inventory.parts.size());
                inventory.parts.push_back(
                    std::make_shared<const PartInfo>(PartInfo{owner.node->getName(), owner.path, owner.node}));
            }
            inventory.instances.push_back({drawable, owner.part, visit.frame, restarts[index]});
        }
    }
    return inventory;
}

} // namespace osgcollide::graph
