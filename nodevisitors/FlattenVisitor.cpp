#include "nodevisitors/FlattenVisitor.h"

#include "nodevisitors/Visibility.h"

#include <osg/Billboard>
#include <osg/Camera>
#include <osg/Geometry>
#include <osg/PagedLOD>
#include <osg/Projection>
#include <osg/ProxyNode>
#include <osgFX/Effect>
#include <osgParticle/PrecipitationEffect>
#include <osgText/TextBase>

namespace osgcollide::graph {

/// Records a node, and makes it the parent of what is visited while this lives.
class FlattenVisitor::Scope {
public:
    Scope(FlattenVisitor& visitor, osg::Node& node, Omission omission = Omission::None)
        : _visitor(visitor), _outer(visitor._current), _outerIndex(visitor._index) {
        visitor.noteRead(node);
        const Selection& selection = *visitor._selection;
        const bool hidden = _outer.hidden || (node.getNodeMask() & selection.mask) == 0;
        if (hidden && !visitor._withHidden) return;
        if (selection.ownPartOnly && _outerIndex != core::kNoIndex && !node.getName().empty()) return;
        const auto& excluded = selection.excludedNames;
        if (std::find(excluded.begin(), excluded.end(), node.getName()) != excluded.end())
            omission = Omission::ExcludedName;
        visitor._current = {&node, _outerIndex, _outer.frame, omission, hidden};
        visitor._index = static_cast<std::uint32_t>(visitor._result->visits.size());
        visitor._result->visits.push_back(visitor._current);
        _entered = omission == Omission::None;
        if (!visitor._withHidden) visitor._reads.back().entered = _entered;
    }
    ~Scope() {
        _visitor._current = _outer;
        _visitor._index = _outerIndex;
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

    /// Whether to go on below the node.
    explicit operator bool() const { return _entered; }

private:
    FlattenVisitor& _visitor;
    Visit _outer;
    std::uint32_t _outerIndex;
    bool _entered = false;
};

FlattenVisitor::FlattenVisitor() : osg::NodeVisitor(TRAVERSE_ACTIVE_CHILDREN) {
    setNodeMaskOverride(~0U);
}

void FlattenVisitor::flatten(osg::Node& root, const Selection& selection, bool withHidden, FlattenedNodes& result) {
    _selection = &selection;
    _result = &result;
    _withHidden = withHidden;
    if (!withHidden) _reads.clear();
    result.visits.clear();
    result.frames.assign(1, {});
    root.accept(*this);
}

void FlattenVisitor::noteRead(osg::Node& node) {
    if (!_withHidden) _reads.push_back({&node});
}

/// For the node that has just been entered.
void FlattenVisitor::notePaged() {
    if (!_withHidden) _reads.back().paged = true;
}

void FlattenVisitor::apply(osg::Node& node) {
    const bool isRain = dynamic_cast<osgParticle::PrecipitationEffect*>(&node) != nullptr;
    if (const Scope scope(*this, node, isRain ? Omission::Particles : Omission::None); scope) traverse(node);
}

void FlattenVisitor::apply(osg::Drawable& drawable) {
    const Scope scope(*this, drawable, dynamic_cast<osgText::TextBase*>(&drawable) ? Omission::Text : Omission::None);
}

void FlattenVisitor::apply(osg::Geometry& geometry) {
    const Scope scope(*this, geometry);
}

void FlattenVisitor::apply(osg::Billboard& billboard) {
    const Scope scope(*this, billboard, Omission::Billboard);
}

void FlattenVisitor::apply(osg::Projection& projection) {
    const Scope scope(*this, projection, Omission::Projection);
}

void FlattenVisitor::apply(osg::Group& group) {
    const Scope scope(*this, group);
    if (!scope) return;
    // An effect's own traversal visits its children once for each pass, and not at all until it has been drawn.
    if (!isPlain(group) && dynamic_cast<osgFX::Effect*>(&group)) return group.osg::Group::traverse(*this);
    if (!isSelector(group)) return traverse(group);
    const bool hidden = _current.hidden;
    for (unsigned child = 0; child < group.getNumChildren(); ++child) {
        _current.hidden = hidden || !shows(group, child);
        group.getChild(child)->accept(*this);
    }
}

void FlattenVisitor::apply(osg::Transform& transform) {
    const bool isRoot = _index == core::kNoIndex;
    core::Affine pose;
    Omission omission = isRoot ? Omission::None : readTransform(transform, pose);
    if (!isRoot && omission == Omission::None) {
        if (_current.frame != 0) pose = _result->frames[_current.frame] * pose;
        omission = omissionOf(pose);
    }
    const Scope scope(*this, transform, omission);
    if (!scope) return;
    if (!isRoot && !_current.hidden) {
        _current.frame = static_cast<std::uint32_t>(_result->frames.size());
        _result->frames.push_back(pose);
    }
    traverse(transform);
}

void FlattenVisitor::noteMissingChild() {
    _result->visits.push_back({_current.node, _index, _current.frame, Omission::NotLoaded, _current.hidden});
}

void FlattenVisitor::applyLevels(osg::LOD& lod, unsigned fileCount) {
    const osg::Group* parent = _index == core::kNoIndex ? nullptr : _current.node->asGroup();
    if (parent && hasFinerSibling(lod, *parent)) return noteRead(lod);
    const Scope scope(*this, lod);
    if (!scope) return;
    if (dynamic_cast<osg::PagedLOD*>(&lod)) notePaged();
    const FinestLevel loaded(lod, lod.getNumChildren());
    for (unsigned child = 0; child < lod.getNumChildren(); ++child) {
        if (loaded.includes(child)) {
            lod.getChild(child)->accept(*this);
        } else if (dynamic_cast<osg::LOD*>(lod.getChild(child))) {
            noteRead(*lod.getChild(child)); // its ranges can make a sibling count or not
        }
    }
    const FinestLevel wanted(lod, fileCount);
    for (unsigned child = lod.getNumChildren(); child < fileCount; ++child) {
        if (wanted.includes(child)) noteMissingChild();
    }
}

void FlattenVisitor::apply(osg::LOD& lod) {
    applyLevels(lod, 0);
}

void FlattenVisitor::apply(osg::PagedLOD& lod) {
    applyLevels(lod, lod.getNumFileNames());
}

void FlattenVisitor::apply(osg::ProxyNode& proxy) {
    const Scope scope(*this, proxy);
    if (!scope) return;
    if (proxy.getNumChildren() < proxy.getNumFileNames()) notePaged();
    proxy.osg::Group::traverse(*this);
    for (unsigned child = proxy.getNumChildren(); child < proxy.getNumFileNames(); ++child) noteMissingChild();
}

} // namespace osgcollide::graph
