#include "osgcollide/Breakdown.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/product/BreakdownData.h"

namespace osgcollide {
namespace {

/// Fills each gap in the attributes of a component, and of all below it, from those of its assembly.
void inherit(std::vector<Component>& components, ComponentId index, const Attributes& above) {
    Attributes& own = components[index].attributes = components[index].given;
    if (own.label.empty()) own.label = above.label;
    if (own.material.empty()) own.material = above.material;
    if (!own.mass) own.mass = above.mass;
    if (!own.motion) own.motion = above.motion;
    own.keys.insert(above.keys.begin(), above.keys.end());
    for (const ComponentId member : components[index].members) inherit(components, member, own);
}

} // namespace

Breakdown::Data Breakdown::Data::of(const PartTree& parts, const std::string& objectName, const MeshOptions& options) {
    return {parts.components(objectName, options), {}, parts.conversion(), parts.withIgnored(options), parts.stated()};
}

Breakdown Breakdown::Data::finish() && {
    for (ComponentId index = 0; index < components.size(); ++index) {
        if (index > 0) components[components[index].assembly].members.push_back(index);
        byPath.emplace(components[index].path, index);
    }
    inherit(components, 0, {});
    return Breakdown(std::make_shared<const Data>(std::move(*this)));
}

Breakdown::Breakdown(std::shared_ptr<const Data> data) : _data(std::move(data)) {}

Breakdown Breakdown::of(const osg::Node& model, const std::string& attributeFile) {
    const MeshOptions options;
    const PartTree parts = PartTree::of(const_cast<osg::Node&>(model), options.nodeMask, attributeFile);
    return Data::of(parts, model.getName(), options).finish();
}

const std::vector<Component>& Breakdown::components() const {
    return _data->components;
}

const Component& Breakdown::operator[](ComponentId component) const {
    if (component < components().size()) return components()[component];
    throw Error("component " + std::to_string(component) + " is out of range: there are " +
                std::to_string(components().size()));
}

ComponentId Breakdown::find(const std::string& name) const {
    return _data->byName.get([&] { return ComponentIndex(components()); }).find(components(), name);
}

ComponentId Breakdown::indexOf(const Part& part) const {
    const auto found = _data->byPath.find(part.path());
    if (found == _data->byPath.end()) throw Error("the model has no part '" + part.path() + "'");
    return found->second;
}

bool Breakdown::isIn(ComponentId member, ComponentId assembly) const {
    static_cast<void>((*this)[assembly]);
    while (member != assembly && member != 0) member = (*this)[member].assembly;
    return member == assembly;
}

const osg::Matrixd& Breakdown::conversion() const {
    return _data->conversion;
}

const MeshOptions& Breakdown::meshOptions() const {
    return _data->meshOptions;
}

} // namespace osgcollide
