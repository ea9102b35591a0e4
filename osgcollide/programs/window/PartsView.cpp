#include "osgcollide/programs/window/PartsView.h"

#include <osgcollide/Procedure.h>

#include <osg/BlendColor>
#include <osg/BlendFunc>
#include <osg/Depth>
#include <osg/LightModel>
#include <osg/Material>

#include <algorithm>

namespace osgcollide::window {
namespace {

constexpr auto kForced = osg::StateAttribute::ON | osg::StateAttribute::OVERRIDE;

osg::ref_ptr<osg::StateSet> colouredState(const osg::Vec3& colour) {
    const osg::ref_ptr<osg::Material> material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, {colour * 0.5F, 1});
    material->setAmbient(osg::Material::FRONT_AND_BACK, {0, 0, 0, 1});
    material->setEmission(osg::Material::FRONT_AND_BACK, {colour * 0.68F, 1});
    osg::ref_ptr<osg::StateSet> state = new osg::StateSet;
    state->setAttribute(material, kForced);
    state->setMode(GL_LIGHTING, kForced);
    state->setTextureMode(0, GL_TEXTURE_2D, osg::StateAttribute::OFF | osg::StateAttribute::OVERRIDE);
    return state;
}

/// It is drawn after the solid parts, where the depth test gives `where`.
osg::ref_ptr<osg::StateSet> faintState(const osg::Vec3& colour, float opacity, osg::Depth::Function where) {
    osg::ref_ptr<osg::StateSet> state = colouredState(colour);
    state->setAttribute(new osg::BlendColor({0, 0, 0, opacity}), kForced);
    state->setAttributeAndModes(new osg::BlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA), kForced);
    state->setAttribute(new osg::Depth(where, 0, 1, false), kForced);
    state->setRenderBinDetails(where == osg::Depth::LESS ? 10 : 11, "RenderBin",
                               osg::StateSet::OVERRIDE_RENDERBIN_DETAILS);
    return state;
}

} // namespace

PartsView::PartsView(const Product& product)
    : looks(product.breakdown().components().size()), _product(&product), _nodes(looks.size()),
      _ghost(faintState({0.8F, 0.82F, 0.86F}, 0.08F, osg::Depth::LESS)) {
    const std::array<osg::Vec3, 4> colours{
        {{0.09F, 0.78F, 0.92F}, {0.98F, 0.62F, 0.1F}, {1, 0.1F, 0.08F}, {0.45F, 0.9F, 0.3F}}};
    for (std::size_t tint = 0; tint < colours.size(); ++tint) {
        _solidTints[tint] = colouredState(colours[tint]);
        _faintTints[tint] = faintState(colours[tint], 0.25F, osg::Depth::ALWAYS);
    }
    for (const ComponentId part : partsOf(0)) {
        _nodes[part] = new osg::MatrixTransform(product.offset(part));
        _nodes[part]->addChild(nodeOfPart(product, part));
        _root->addChild(_nodes[part]);
    }
    _root->addChild(_extras);
    _root->addClipPlane(_plane);
    const osg::ref_ptr<osg::LightModel> light = new osg::LightModel;
    light->setTwoSided(true);
    light->setAmbientIntensity({0.3F, 0.3F, 0.3F, 1});
    _root->getOrCreateStateSet()->setAttribute(light);
}

std::vector<ComponentId> PartsView::partsOf(ComponentId component) const {
    std::vector<ComponentId> found{component};
    for (std::size_t next = 0; next < found.size(); ++next)
        std::ranges::copy(_product->breakdown()[found[next]].members, std::back_inserter(found));
    std::erase_if(found, [&](ComponentId one) { return !_product->breakdown()[one].isPart; });
    return found;
}

osg::Vec3d PartsView::shiftOf(ComponentId part) const {
    return explosion > 0 ? (_product->bounds(part).center() - _product->bounds(0).center()) * explosion : osg::Vec3d();
}

void PartsView::addNode(osg::Node& node, const osg::Matrixd& offset) {
    const osg::ref_ptr<osg::MatrixTransform> placed = new osg::MatrixTransform(offset);
    placed->addChild(&node);
    _nextExtras->addChild(placed);
}

void PartsView::addCopy(ComponentId part, const osg::Matrixd& offset, osg::StateSet* state) {
    addNode(*_nodes[part]->getChild(0), offset * osg::Matrixd::translate(shiftOf(part)));
    _nextExtras->getChild(_nextExtras->getNumChildren() - 1)->setStateSet(state);
}

void PartsView::addPhantom(ComponentId part, const osg::Matrixd& offset) {
    addCopy(part, offset, _faintTints[static_cast<std::size_t>(Tint::Ready)]);
}

void PartsView::update(const std::vector<bool>& present) {
    for (ComponentId part = 0; part < _nodes.size(); ++part) {
        if (!_nodes[part]) continue;
        const auto tint = _tints.find(part);
        const bool isTinted = tint != _tints.end();
        _nodes[part]->setNodeMask((present.empty() || present[part]) && (looks[part] != Look::Hidden || isTinted) ? ~0U
                                                                                                                  : 0);
        const osg::Matrixd pose = _product->offset(part) * osg::Matrixd::translate(shiftOf(part));
        if (pose != _nodes[part]->getMatrix()) _nodes[part]->setMatrix(pose);
        osg::StateSet* const untinted = looks[part] == Look::Ghost ? _ghost.get() : nullptr;
        _nodes[part]->setStateSet(isTinted && !untinted ? _solidTints[static_cast<std::size_t>(tint->second)].get()
                                                        : untinted);
        if (isTinted && isShown(part))
            addCopy(part, _product->offset(part), _faintTints[static_cast<std::size_t>(tint->second)]);
    }
    _shownTints = std::exchange(_tints, {});
    _root->replaceChild(_extras, _nextExtras);
    _extras = std::exchange(_nextExtras, new osg::Group);
    if (section) _plane->setClipPlane(*section);
    _root->setLocalStateSetModes(section ? osg::StateAttribute::ON : osg::StateAttribute::OFF);
}

std::optional<PartsView::Hit> PartsView::pick(const Ray& ray) const {
    std::vector<std::pair<double, Hit>> hits;
    const auto cast = [&](const osg::Vec3d& shift, std::optional<ComponentId> only) {
        for (const WorldRayHit& hit : _product->world().castRayAll({ray.origin - shift, ray.direction})) {
            const ComponentId part = hit.surface.attribute;
            if (part != only.value_or(part) || !isShown(part) || (section && section->distance(hit.point + shift) < 0))
                continue;
            hits.emplace_back(hit.distance, Hit{part, hit.point});
        }
    };
    if (explosion == 0) cast({}, std::nullopt);
    for (ComponentId part = 0; explosion > 0 && part < _nodes.size(); ++part) {
        const osg::BoundingBoxd bounds = _product->bounds(part);
        if (isShown(part) && ((bounds.center() + shiftOf(part) - ray.origin) ^ ray.direction).length() <=
                                 bounds.radius() * ray.direction.length())
            cast(shiftOf(part), part);
    }
    for (const auto& entry : _shownTints) {
        // A small one is taken as a little larger than it is, or a slip would grab what is round it.
        const osg::BoundingSphered sphere = sphereOf(_product->bounds(entry.first));
        const osg::Vec3d away = sphere.center() + shiftOf(entry.first) - ray.origin;
        const double miss = (away ^ ray.direction).length() / ray.direction.length();
        if (isShown(entry.first) && sphere.radius() < away.length() / 30 &&
            miss < sphere.radius() + away.length() / 150)
            return Hit{entry.first, sphere.center()};
    }
    if (hits.empty()) return std::nullopt;
    const auto rankOf = [&](const std::pair<double, Hit>& hit) {
        return std::pair(looks[hit.second.part] == Look::Ghost, hit.first);
    };
    std::ranges::sort(hits, {}, rankOf);
    const Hit& first = hits.front().second;
    for (const auto& [distance, hit] : hits) {
        if (_shownTints.contains(hit.part) &&
            _product->bounds(hit.part).radius() <= _product->bounds(first.part).radius())
            return hit;
    }
    return first;
}

osg::Vec3d PartsView::clearestSide(const osg::BoundingSphered& sphere, const osg::Vec3d& usual,
                                   const osg::Vec3d& way) const {
    constexpr int kBearings = 12;
    constexpr double kRadiiToEye = 4;
    osg::Vec3d best = usual;
    double leastCost = std::numeric_limits<double>::infinity();
    for (const double rise : {0.4, 0.9, -0.3}) {
        for (int bearing = 0; bearing < kBearings; ++bearing) {
            const double angle = 2 * osg::PI * (bearing + 0.5) / kBearings;
            const osg::Vec3d side(std::cos(angle) * std::cos(rise), std::sin(angle) * std::cos(rise), std::sin(rise));
            const double along = way.length() > 0 ? side * way / way.length() : 0;
            double cost =
                0.3 * std::abs(rise - 0.4) - 0.3 * (side * usual) / usual.length() + 4 * std::pow(along - 0.2, 2);
            for (const WorldRayHit& hit :
                 _product->world().castRayAll({sphere.center(), side, kRadiiToEye * sphere.radius()}))
                cost += isShown(hit.surface.attribute) && looks[hit.surface.attribute] == Look::Solid ? 0.6 : 0;
            if (cost < leastCost) best = side;
            leastCost = std::min(leastCost, cost);
        }
    }
    return best;
}

std::string titleOf(const Component& component) {
    std::string name = component.path.empty() ? component.object : component.path.substr(component.path.rfind('/') + 1);
    if (!name.starts_with(component.name) && !component.path.empty()) name = component.name;
    if (name.empty()) name = "product";
    return component.given.label.empty() ? name : component.given.label + " (" + name + ')';
}

std::string lettersOf(const Product& product) {
    std::string text;
    for (const Component& component : product.breakdown().components()) {
        text += component.name + component.object + component.given.label + component.given.material;
        for (const auto& [key, value] : component.given.keys) text += key + value;
    }
    return text;
}

} // namespace osgcollide::window
