#include "osgcollide/files/PartTree.h"

#include "nodevisitors/ExtractedTriangles.h"
#include "osgcollide/files/AttributeFile.h"
#include "osgcollide/internal/Checks.h"

#include <algorithm>

namespace osgcollide {
namespace {

struct TrianglePresence {
    bool own = false;       ///< In the named node's own drawables.
    bool inSubtree = false; ///< There, or anywhere below it.
};

/// For each named node. Owners come before what they own, so one backward pass carries each answer to the root.
std::vector<TrianglePresence> trianglesIn(const graph::ExtractedTriangles& extracted) {
    std::vector<bool> ofPart(extracted.parts.size());
    for (const graph::ExtractedTriangles::Placed& placed : extracted.drawables) ofPart[placed.part] = true;

    std::vector<TrianglePresence> has(extracted.named.size());
    for (std::size_t index = has.size(); index-- > 0;) {
        const graph::NamedNode& named = extracted.named[index];
        has[index].own = named.part != core::kNoIndex && ofPart[named.part];
        has[index].inSubtree = has[index].inSubtree || has[index].own;
        if (index > 0 && has[index].inSubtree) has[named.owner].inSubtree = true;
    }
    return has;
}

osg::NodePath pathTo(const graph::FlattenedNodes& flattened, std::uint32_t visit) {
    osg::NodePath upward;
    for (; visit != core::kNoIndex; visit = flattened.visits[visit].parent)
        upward.push_back(flattened.visits[visit].node);
    return {upward.rbegin(), upward.rend()};
}

} // namespace

PartTree::PartTree(osg::Node& model, osg::Node::NodeMask mask, std::shared_ptr<const AttributeFile> attributes)
    : _attributes(std::move(attributes)), _stated(FileUnits::of(model).stated) {
    if (_attributes) _conversion = _attributes->conversionOf(model);
    graph::ExtractedTriangles all = graph::ExtractedTriangles::of(model, {mask, {}});
    if (all.drawables.empty()) throw Error(noTrianglesMessage(model, all.skipped));
    _flattened = std::move(all.flattened);
    if (_attributes) {
        std::vector<std::string> names;
        names.reserve(_flattened.visits.size());
        for (const graph::Visit& visit : _flattened.visits) names.push_back(visit.node->getName());
        std::vector<std::string> paths;
        for (std::size_t index = 1; index < all.named.size(); ++index) paths.push_back(all.named[index].path);
        _ignored = _attributes->ignoredAmong(names, paths);
    }

    const std::vector<TrianglePresence> has = trianglesIn(all);
    std::vector<ComponentId> entryOf(all.named.size());
    for (std::size_t index = 0; index < all.named.size(); ++index) {
        if (!has[index].inSubtree) continue;
        const graph::NamedNode& named = all.named[index];
        entryOf[index] = static_cast<ComponentId>(_entries.size());
        _entries.push_back(
            {named.node->getName(), named.path, named.visit, index == 0 ? 0 : entryOf[named.owner], has[index].own});
    }
}

PartTree PartTree::of(osg::Node& model, osg::Node::NodeMask mask, const std::string& attributeFile) {
    return {model, mask, attributeFile.empty() ? nullptr : std::make_shared<const AttributeFile>(attributeFile)};
}

MeshOptions PartTree::withIgnored(MeshOptions options) const {
    for (const auto list : {&MeshOptions::excludedNames, &MeshOptions::excludedPaths}) {
        std::vector<std::string>& all = options.*list;
        all.insert(all.end(), (_ignored.*list).begin(), (_ignored.*list).end());
        std::sort(all.begin(), all.end());
        all.erase(std::unique(all.begin(), all.end()), all.end());
    }
    return options;
}

std::vector<Component> PartTree::components(const std::string& objectName, const MeshOptions& options) const {
    // What is ignored stays a component, though no part, so that it can be described and can move with an assembly.
    const MeshOptions left = withIgnored(options);
    std::vector<bool> ignored(_entries.size());
    std::vector<Component> all;
    for (std::size_t index = 0; index < _entries.size(); ++index) {
        const Entry& entry = _entries[index];
        ignored[index] = ignored[entry.owner] || std::ranges::binary_search(left.excludedNames, entry.name) ||
                         std::ranges::binary_search(left.excludedPaths, entry.path);
        const bool isPart = entry.hasOwnTriangles && !ignored[index];
        all.push_back({entry.name, index > 0 || isPart ? entry.path : "", objectName, entry.owner, {}, isPart});
    }
    if (_attributes) _attributes->describe(all);
    return all;
}

std::vector<PartTree::Source> PartTree::sourcesIn(osg::Node& model) const {
    const bool isCopy = &model != _flattened.visits.front().node;
    graph::FlattenedNodes ofCopy;
    if (isCopy) {
        graph::FlattenVisitor().flatten(model, {}, true, ofCopy);
        if (!std::ranges::equal(ofCopy.visits, _flattened.visits, {}, &graph::Visit::parent, &graph::Visit::parent))
            throw Error("the model cannot be a product: a copy of it has other nodes than the model itself");
    }
    std::vector<Source> sources;
    sources.reserve(_entries.size());
    for (const Entry& entry : _entries)
        sources.push_back({pathTo(isCopy ? ofCopy : _flattened, entry.visit), entry.owner});
    return sources;
}

} // namespace osgcollide
