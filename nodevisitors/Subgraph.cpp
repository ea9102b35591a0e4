#include "nodevisitors/Subgraph.h"

#include "nodevisitors/TileHook.h"
#include "nodevisitors/Visibility.h"

#include <unordered_map>
#include <utility>

namespace osgcollide::graph {

Subgraph::LocalsByIdentity Subgraph::settledLocalsByIdentity() const {
    LocalsByIdentity locals;
    for (std::size_t index = 0; index < body().pieces().size(); ++index) {
        const core::Piece& piece = body().pieces()[index];
        locals.emplace(std::pair(_uses[_useOfPiece[index]].bvh.get(), _parts[piece.part].get()),
                       _settledLocals.empty() ? piece.local : _settledLocals[index]);
    }
    return locals;
}

bool Subgraph::hasSameNodes(const FlattenedNodes& flattened) const {
    // A deleted node's address can come back as another's, but then a drawable or a part has gone too.
    return flattened.visits == _flattened.visits &&
           std::all_of(_uses.begin(), _uses.end(), [](const Use& use) { return use.bvh->drawable().valid(); }) &&
           std::all_of(_parts.begin(), _parts.end(), [](const auto& part) { return part->node.valid(); });
}

void Subgraph::listParts(osg::Node& root, Tracking& tracking, const PrimitiveRestart& restart) {
    ++_listings;
    _flattened = tracking.flattened;
    std::optional<TileCustomer> customer;
    for (const NodeRead& read : tracking.visitor.reads()) {
        if (!read.paged) continue;
        if (!customer) customer = {tracking.bvhs, _selection, _layout, tracking.hooksTiles};
        hookTiles(*read.node, *customer);
    }
    tracking.visitor.flatten(root, _selection, true, tracking.flattened);
    PartList partList = PartList::of(tracking.flattened, restart, _selection.excludedPaths);

    // A part that is still there keeps its identity.
    std::unordered_map<std::string_view, std::shared_ptr<const PartInfo>> known;
    for (const auto& part : _parts) known.emplace(part->path, part);
    for (auto& part : partList.parts) {
        const auto same = known.find(part->path);
        if (same != known.end() && same->second->node.get() == part->node.get()) part = same->second;
    }
    _parts = std::move(partList.parts);
    _skippedNodes = std::move(partList.skipped);
    _mayGrow = partList.mayGrow;

    for (Use& use : _uses) _resting.push_back(std::move(use.bvh));
    _uses.clear();
    for (const Instance& instance : partList.instances)
        _uses.push_back(
            {tracking.bvhs->get(*instance.drawable, instance.restart, _layout), instance.part, instance.frame});
    std::erase_if(_resting, [](const auto& bvh) { return bvh.use_count() > 1 || !bvh->drawable().valid(); });
}

void Subgraph::refreshBvhs(Tracking& tracking, bool thoroughly) {
    for (const Use& use : _uses) {
        if (!use.bvh->refresh(thoroughly)) continue;
        ++tracking.refits;
        tracking.sharedBvhChanged = tracking.sharedBvhChanged || use.bvh.use_count() > 1;
    }
}

std::vector<core::Piece> Subgraph::collectPieces(LocalsByIdentity settled) {
    std::vector<core::Piece> pieces;
    _useOfPiece.clear();
    _skipped = _skippedNodes;
    for (std::uint32_t index = 0; index < _uses.size(); ++index) {
        Use& use = _uses[index];
        use.revision = use.bvh->revision();
        use.listingRevision = use.bvh->listingRevision();
        for (const Omitted& omitted : use.bvh->omitted()) note(_skipped, _parts[use.part]->path, omitted);
        if (use.bvh->mesh()->empty()) continue;
        pieces.push_back({use.bvh->mesh(), _flattened.frames[use.frame], use.part});
        _useOfPiece.push_back(index);
    }
    _settledLocals.clear();
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const core::Piece& piece = pieces[index];
        const auto [first, end] = settled.equal_range({_uses[_useOfPiece[index]].bvh.get(), _parts[piece.part].get()});
        _settledLocals.push_back(first == end ? piece.local : settled.extract(first).mapped());
    }
    return pieces;
}

void Subgraph::movePieces(const std::vector<core::Affine>& frames) {
    if (_settledLocals.empty()) {
        for (const core::Piece& piece : body().pieces()) _settledLocals.push_back(piece.local);
    }
    _flattened.frames = frames;
    core::Body& body = _body.edit();
    for (std::uint32_t piece = 0; piece < _useOfPiece.size(); ++piece)
        body.setLocal(piece, frames[_uses[_useOfPiece[piece]].frame]);
}

bool Subgraph::refreshBounds() {
    bool changed = false;
    for (Use& use : _uses) {
        if (use.listingRevision != use.bvh->listingRevision()) {
            std::vector<core::Piece> pieces = collectPieces(settledLocalsByIdentity());
            _body.edit() = core::Body(std::move(pieces));
            return true;
        }
        changed = std::exchange(use.revision, use.bvh->revision()) != use.bvh->revision() || changed;
    }
    if (changed) _body.edit().refit();
    return changed;
}

bool Subgraph::refresh(osg::Node& root, Tracking& tracking, bool thoroughly,
                       core::FunctionRef<PrimitiveRestart()> restartAbove) {
    tracking.visitor.flatten(root, _selection, false, tracking.flattened);
    if (thoroughly || !hasSameNodes(tracking.flattened)) {
        LocalsByIdentity settled = settledLocalsByIdentity();
        listParts(root, tracking, restartAbove());
        refreshBvhs(tracking, thoroughly);
        std::vector<core::Piece> pieces = collectPieces(std::move(settled));
        std::uint64_t revisions = 0;
        for (const std::uint32_t use : _useOfPiece) revisions += _uses[use].revision;
        _body = tracking.bodies.get(std::move(pieces), revisions);
        return true;
    }
    const bool moved = tracking.flattened.frames != _flattened.frames;
    if (moved) movePieces(tracking.flattened.frames);
    refreshBvhs(tracking, false);
    if (refreshBounds()) return true;
    if (moved) _body.edit().refit();
    return moved;
}

bool Subgraph::listDependencies(const Tracking& tracking, bool all, std::vector<Dependency>& dependencies) const {
    const std::vector<NodeRead>& reads = tracking.visitor.reads();
    // Children are judged through their parent, since a class of the application's may not let the walk in at all.
    const auto isForeseeable = [](const NodeRead& read) {
        const osg::Group* group = read.entered ? read.node->asGroup() : nullptr;
        return !group || std::ranges::all_of(childrenOf(*group), [](const auto& child) { return isStock(*child); });
    };
    const bool listsAll =
        all && !reads.empty() && isStock(*reads.front().node) && std::ranges::all_of(reads, isForeseeable);
    const bool readsNames =
        _selection.ownPartOnly || !_selection.excludedNames.empty() || !_selection.excludedPaths.empty();

    dependencies.clear();
    for (const NodeRead& read : reads) {
        Aspects aspects = read.paged ? aspect::kTiles : 0;
        if (listsAll) {
            aspects |= aspect::kOwn | (readsNames ? aspect::kName : 0);
            if (read.entered) aspects |= aspect::kChildren | aspect::kArrays;
            if (&read != reads.data()) aspects |= aspect::kMatrix; // the root's own matrix is part of the pose
        }
        if (aspects != 0) dependencies.push_back({read.node, aspects});
    }
    return listsAll || !all;
}

} // namespace osgcollide::graph
