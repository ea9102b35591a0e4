#include "osgcollide/product/ProductState.h"

#include "osgcollide/files/formats/FileUnits.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/BreakdownData.h"
#include "osgcollide/world/WorldControl.h"

namespace osgcollide {
namespace {

using Placement = Access::ProductState::Placement;
using Source = PartTree::Source;

core::Affine poseOf(const osg::NodePath& path) {
    osg::Matrixd matrix;
    for (const osg::Node* node : path) {
        if (node->asTransform()) node->asTransform()->computeLocalToWorldMatrix(matrix, nullptr);
    }
    return toCore(matrix);
}

void place(Mobility& mobility, const core::Affine& placement) {
    const core::Vec3 axis = placement.direction(toCore(mobility.axis));
    const bool reversed = mobility.kind == Mobility::Kind::Hinge && placement.linear.determinant() < 0;
    mobility.axis = toOsg(core::Vec3(reversed ? -axis.normalized() : axis.normalized()));
    mobility.pivot = toOsg(placement(toCore(mobility.pivot)));
    if (mobility.kind != Mobility::Kind::Slide) return;
    mobility.min *= axis.norm();
    mobility.max *= axis.norm();
}

/// An object's parts are looked for in `copy` if loading has not done so.
std::shared_ptr<const PartTree> partTreeOf(const LoadedScene& loaded, std::size_t index, osg::Node& copy) {
    const SceneObject& object = loaded.scene.objects[index];
    if (!loaded.parts.empty()) return loaded.parts[index];
    return std::make_shared<const PartTree>(PartTree::of(copy, object.options.mesh.nodeMask, object.attributeFile));
}

/// Puts a transform above each source's node. `top` leads to the model's parent, and the paths then start with it.
void insertTransforms(std::vector<Source>& sources, const osg::NodePath& top) {
    std::vector<std::size_t> lengths(sources.size());
    for (std::size_t index = 0; index < sources.size() && !sources[index].path.empty(); ++index) {
        Source& source = sources[index];
        lengths[index] = source.path.size();
        osg::NodePath path = index == 0 ? top : sources[source.owner].path;
        path.insert(path.end(),
                    source.path.begin() + static_cast<std::ptrdiff_t>(index == 0 ? 0 : lengths[source.owner]),
                    source.path.end());

        const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform;
        transform->setDataVariance(osg::Object::DYNAMIC);
        transform->addChild(path.back());
        osg::Group* parent = path.rbegin()[1]->asGroup();
        if (!parent || !parent->replaceChild(path.back(), transform))
            throw Error("'" + path.back()->getName() +
                        "' cannot be a part: it is no ordinary child of the node above it");
        path.insert(path.end() - 1, transform);
        source.path = std::move(path);
    }
}

} // namespace

core::Affine checkedOffset(const osg::Matrixd& offset) {
    // A rotation that has passed through floats is orthonormal only to a few times 6e-8.
    constexpr double kRigidRounding = 1e-6;
    core::Affine rigid = checkedPose(offset, "the offset");
    if (!rigid.linear.isUnitary(kRigidRounding) || rigid.linear.determinant() < 0)
        throw Error("the offset must be rigid, but it scales, shears or mirrors");
    return rigid;
}

Product::State::State(const LoadedScene& loaded, bool converted, const ProductOptions& options)
    : _units(loaded.scene.units), _workers(core::Workers::upTo(options.threads)),
      _world(createWorldOver({_bodies, &_bodies->scene}, {.threads = options.threads})) {
    const core::Workers::Use use(_workers);
    const std::vector<SceneObject>& objects = loaded.scene.objects;
    Access::BreakdownData whole;
    if (objects.size() != 1) {
        whole.components.emplace_back();
        _placements.emplace_back();
    }

    for (std::size_t which = 0; which < objects.size(); ++which) {
        const SceneObject& object = objects[which];
        const osg::ref_ptr<osg::Node> model = osg::clone(object.path.back(), osg::CopyOp::DEEP_COPY_NODES);
        const std::shared_ptr<const PartTree> parts = partTreeOf(loaded, which, *model);
        Access::BreakdownData own = Access::BreakdownData::of(*parts, object.options.name, object.options.mesh);
        std::vector<Source> sources = parts->sourcesIn(*model);
        sources.resize(own.components.size());
        own.meshOptions.tree = options.tree.value_or(own.meshOptions.tree);
        own.meshOptions.excludedPaths.clear(); // those are no parts, and a part's own paths start at it
        const core::Affine conversion = toCore(own.conversion);
        const core::Affine pose =
            poseOf({object.path.begin(), object.path.end() - 1}) * (converted ? core::Affine() : conversion);

        const osg::ref_ptr<osg::MatrixTransform> top = new osg::MatrixTransform(toOsg(pose));
        top->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        top->addChild(model);
        _root->addChild(top);
        insertTransforms(sources, {_root, top});

        const auto first = static_cast<ComponentId>(whole.components.size());
        if (first > 0 && !own.components.front().isPart) own.components.front().name = object.options.name;
        for (std::size_t index = 0; index < sources.size(); ++index) {
            Component& component = whole.components.emplace_back(std::move(own.components[index]));
            component.assembly += index == 0 ? 0 : first;
            if (component.given.motion) place(*component.given.motion, pose * conversion.inverse());

            Placement& placement = _placements.emplace_back();
            const osg::NodePath& path = sources[index].path;
            if (path.empty()) continue;
            placement.transform = path.rbegin()[1]->asTransform()->asMatrixTransform();
            placement.above = poseOf({path.begin(), path.end() - 1});
            if (index > 0)
                _placements[placement.owner = first + sources[index].owner].owned.push_back(
                    first + static_cast<ComponentId>(index));
            if (!component.isPart) continue;

            const ObjectOptions partOptions{
                .isStatic = true, .attribute = first + static_cast<ComponentId>(index), .mesh = own.meshOptions};
            const bool ownsNext =
                index + 1 < sources.size() && !sources[index + 1].path.empty() && sources[index + 1].owner == index;
            adopt(first + static_cast<ComponentId>(index), addPart(*_world, path, partOptions, ownsNext));
            _survey.add(first + static_cast<ComponentId>(index), *scene()[placement.object.index].body, placement.home,
                        chordErrorOf(*path.back()) * placement.home.linear.colwise().norm().maxCoeff());
        }
    }
    if (_partOfBody.empty()) throw Error("the product has no parts: all its triangles are ignored");
    _breakdown = std::move(whole).finish();

    std::vector<ComponentId> membersFirst;
    carry(0, {}, membersFirst);
    for (const ComponentId component : membersFirst) measure(component);
}

/// The world gives its objects the indices 0, 1, 2 and so on, since none is ever removed.
void Product::State::adopt(ComponentId part, ObjectId object) {
    Placement& own = _placements[part];
    const core::PlacedBody& placed = scene()[object.index];
    own.object = object;
    own.home = placed.pose;
    std::vector<core::Affine>& chain = _bodies->chains.emplace_back(placed.chain.size() + 1);
    std::copy(placed.chain.begin(), placed.chain.end(), chain.begin() + 1);
    _bodies->scene.setChain(object.index, chain);
    _partOfBody.push_back(part);
}

void Product::State::pushPose(ComponentId part) {
    const Placement& own = _placements[part];
    std::vector<core::Affine>& chain = _bodies->chains[own.object.index];
    chain.front() = own.offset;
    _bodies->scene.setChain(own.object.index, chain);
    _bodies->scene.move(own.object.index, own.offset * own.home);
    if (own.offset == core::Affine()) {
        _displaced.erase(part);
    } else {
        _displaced.insert(part);
    }
}

void Product::State::forEachPartIn(const core::Box& box, core::FunctionRef<void(ComponentId)> visit) const {
    scene().forEachInBox(box, [&](core::BodyId body) { visit(partOf(body)); });
}

void Product::State::forEachPartAssembledIn(const core::Box& box, core::FunctionRef<void(ComponentId)> visit) const {
    forEachPartIn(box, [&](ComponentId part) {
        if (!_displaced.contains(part)) visit(part);
    });
    for (const ComponentId part : _displaced) {
        if (core::overlap(box, _placements[part].home(bodyOf(part).body->bounds()))) visit(part);
    }
}

const Placement& Product::State::operator[](ComponentId component) const {
    static_cast<void>(breakdown()[component]);
    return _placements[component];
}

std::vector<ComponentId> Product::State::partsOf(ComponentId component, bool detachedToo) const {
    std::vector<ComponentId> found{component};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const ComponentId member : breakdown()[found[next]].members) {
            if (detachedToo || !_placements[member].detached) found.push_back(member);
        }
    }
    std::erase_if(found, [&](ComponentId one) { return !_placements[one].object; });
    std::sort(found.begin(), found.end());
    return found;
}

/// Lists members before their assemblies.
void Product::State::carry(ComponentId component, const core::Affine& offset, std::vector<ComponentId>& moved) {
    _placements[component].offset = offset;
    for (const ComponentId member : breakdown()[component].members) {
        if (!_placements[member].detached) carry(member, offset, moved);
    }
    moved.push_back(component);
}

void Product::State::setTransform(ComponentId component) {
    const Placement& own = _placements[component];
    if (!own.transform) return;
    const core::Affine carried = own.owner == core::kNoIndex ? core::Affine() : _placements[own.owner].offset;
    own.transform->setMatrix(toOsg(core::relativePose(own.offset * own.above, carried * own.above)));
}

void Product::State::measure(ComponentId component) {
    Placement& own = _placements[component];
    own.bounds = own.object ? bodyOf(component).bounds : core::Box();
    for (const ComponentId member : breakdown()[component].members) own.bounds.extend(_placements[member].bounds);
}

void Product::State::move(ComponentId component, const std::optional<core::Affine>& offset) {
    const ComponentId assembly = breakdown()[component].assembly;
    _placements[component].detached = offset.has_value();
    std::vector<ComponentId> moved;
    carry(component, offset.value_or(component == 0 ? core::Affine() : _placements[assembly].offset), moved);
    ++_revision;

    // A node's children that belong to another assembly are moved back by as much.
    for (const ComponentId one : moved) {
        setTransform(one);
        for (const ComponentId owned : _placements[one].owned) setTransform(owned);
    }
    for (const ComponentId one : moved) {
        if (_placements[one].object) pushPose(one);
        measure(one);
    }
    for (ComponentId above = component; above != 0;) measure(above = breakdown()[above].assembly);
}

} // namespace osgcollide
