#include "osgcollide/Product.h"

#include "osgcollide/files/formats/Format.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/ProductState.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

/// Visits the parts of `a` and of `b` that may be within `limit` of each other. The visitor may lower `limit`.
core::Walk walkParts(const Access::ProductState& product, ComponentId a, ComponentId b, const double& limit,
                     core::FunctionRef<core::Walk(ComponentId, ComponentId)> visit) {
    const Breakdown& breakdown = product.breakdown();
    if (a == b) throw Error("'" + breakdown[a].name + "' is given as both components of a pair");
    const bool aIsInB = breakdown.isIn(a, b);

    std::vector<std::pair<double, ComponentId>> nearestFirst;
    for (const ComponentId part : product.partsOf(a, true)) {
        if (aIsInB || !breakdown.isIn(part, b))
            nearestFirst.emplace_back(product.bodyOf(part).bounds.exteriorDistance(product[b].bounds), part);
    }
    std::sort(nearestFirst.begin(), nearestFirst.end());

    const auto isOfB = [&](core::BodyId body) {
        const ComponentId other = product.partOf(body);
        return breakdown.isIn(other, b) && !(aIsInB && breakdown.isIn(other, a));
    };
    for (const auto& [least, part] : nearestFirst) {
        if (least > limit) break;
        const ComponentId own = part;
        const auto gapTo = [&](const core::Box& box) { return box.exteriorDistance(product.bodyOf(own).bounds); };
        const core::Walk end = product.scene().walk(
            gapTo, limit, isOfB, [&](core::BodyId body) { return visit(own, product.partOf(body)); });
        if (end == core::Walk::Stop) return end;
    }
    return core::Walk::Continue;
}

} // namespace

Product::Product(std::unique_ptr<State> state) : _state(std::move(state)) {}

Product::~Product() = default;

osg::ref_ptr<Product> Product::create(const osg::Node& model, const std::string& attributeFile,
                                      const ProductOptions& options) {
    const SceneObject object{{const_cast<osg::Node*>(&model)}, {.name = model.getName()}, attributeFile};
    const ModelUnits units = attributeFile.empty() ? unitsOf(model) : ModelUnits();
    return new Product(std::make_unique<State>(LoadedScene{{.objects = {object}, .units = units}}, false, options));
}

osg::ref_ptr<Product> Product::create(const Scene& scene, const ProductOptions& options) {
    for (const SceneObject& object : scene.objects) {
        if (object.path.empty()) throw Error("object '" + object.options.name + "' has an empty node path");
    }
    return new Product(std::make_unique<State>(LoadedScene{scene}, true, options));
}

osg::ref_ptr<Product> Product::load(const std::string& file, const LoadOptions& loading,
                                    const ProductOptions& options) {
    if (formatOf(file).content == Format::Content::Xml)
        return new Product(std::make_unique<State>(loadSceneXml(file, loading), true, options));

    const osg::ref_ptr<osg::Node> model = loadModel(file, loading);
    const SceneObject object{{model.get()}, {.name = osgDB::getStrippedName(file)}};
    try {
        return new Product(
            std::make_unique<State>(LoadedScene{{.objects = {object}, .units = unitsOf(*model)}}, true, options));
    } catch (const Error& error) {
        throw Error(file + ": " + error.what());
    }
}

const Breakdown& Product::breakdown() const {
    return _state->breakdown();
}

osg::Group& Product::node() const {
    return _state->root();
}

osg::Group* Product::node(ComponentId component) const {
    return (*_state)[component].transform;
}

const World& Product::world() const {
    return _state->world();
}

ObjectId Product::object(ComponentId component) const {
    return (*_state)[component].object;
}

osg::Matrixd Product::offset(ComponentId component) const {
    return toOsg((*_state)[component].offset);
}

void Product::setOffset(ComponentId component, const osg::Matrixd& offset) {
    _state->move(component, checkedOffset(offset));
}

void Product::putBack(ComponentId component) {
    _state->move(component, std::nullopt);
}

osg::BoundingBoxd Product::bounds(ComponentId component) const {
    return toOsg((*_state)[component].bounds);
}

bool Product::intersects(ComponentId a, ComponentId b) const {
    const core::Workers::Use use(_state->workers());
    return walkParts(*_state, a, b, 0, [&](ComponentId own, ComponentId other) {
               core::BodyWitness witness;
               return core::bodiesMeet(_state->bodiesOf(own, other), witness) ? core::Walk::Stop : core::Walk::Continue;
           }) == core::Walk::Stop;
}

WorldClosestPoints Product::closestPoints(ComponentId a, ComponentId b) const {
    double limit = core::kInfinity;
    std::optional<std::pair<ComponentId, ComponentId>> best;
    walkParts(*_state, a, b, limit, [&](ComponentId own, ComponentId other) {
        core::BodyWitness witness;
        const std::optional<core::BodyNearest> found =
            core::nearestPoints(_state->bodiesOf(own, other), limit, witness);
        if (found && (!best || found->distance < limit || std::pair(own, other) < *best)) {
            best = {own, other};
            limit = found->distance;
        }
        return core::Walk::Continue;
    });
    return best ? world().closestPoints(object(best->first), object(best->second)) : WorldClosestPoints();
}

} // namespace osgcollide
