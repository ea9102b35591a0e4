#include "osgcollide/Breakdown.h"

#include "nodevisitors/Snapshot.h"
#include "osgcollide/files/AttributeFile.h"
#include "osgcollide/files/Names.h"
#include "osgcollide/internal/Checks.h"
#include "osgcollide/product/BreakdownData.h"

namespace osgcollide {
namespace {

osg::NodePath pathTo(const graph::Outline& outline, std::uint32_t visit) {
    osg::NodePath upward;
    for (; visit != core::kNoIndex; visit = outline.visits[visit].parent) upward.push_back(outline.visits[visit].node);
    return {upward.rbegin(), upward.rend()};
}

/// For each named node: whether there are triangles in its own drawables, and whether anywhere below it.
std::vector<std::pair<bool, bool>> trianglesIn(const graph::Snapshot& snapshot) {
    std::vector<bool> ofPart(snapshot.parts.size());
    for (const graph::Snapshot::Placed& placed : snapshot.drawables) ofPart[placed.part] = true;

    std::vector<std::pair<bool, bool>> has(snapshot.named.size());
    for (std::size_t index = has.size(); index-- > 0;) {
        const graph::NamedNode& named = snapshot.named[index];
        has[index].first = named.part != core::kNoIndex && ofPart[named.part];
        has[index].second = has[index].second || has[index].first;
        if (index > 0 && has[index].second) has[named.owner].second = true;
    }
    return has;
}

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

Breakdown::Data Breakdown::Data::of(osg::Node& model, const std::string& attributeFile, const std::string& objectName,
                                    const MeshOptions& options, std::vector<Source>& sources) {
    Data data{.meshOptions = options};
    std::vector<std::string>& ignoredNames = data.meshOptions.excludedNames;
    std::optional<AttributeFile> file;
    if (!attributeFile.empty()) {
        data.conversion = file.emplace(attributeFile).conversion();
        for (const std::string& name : file->ignoredIn(model)) ignoredNames.push_back(name);
    }
    std::sort(ignoredNames.begin(), ignoredNames.end());
    ignoredNames.erase(std::unique(ignoredNames.begin(), ignoredNames.end()), ignoredNames.end());

    // What is ignored stays a component, though no part, so that it can be described and can move with an assembly.
    const graph::Snapshot all = graph::Snapshot::of(model, {options.nodeMask, {}});
    if (all.drawables.empty()) throw Error(noTrianglesMessage(model, all.skipped));
    const std::vector<std::pair<bool, bool>> has = trianglesIn(all);
    std::vector<ComponentId> componentOf(all.named.size());
    std::vector<bool> ignored(all.named.size());
    sources.clear();
    for (std::size_t index = 0; index < all.named.size(); ++index) {
        if (!has[index].second) continue;
        const graph::NamedNode& named = all.named[index];
        const ComponentId owner = index == 0 ? 0 : componentOf[named.owner];
        ignored[index] = (index > 0 && ignored[named.owner]) ||
                         std::binary_search(ignoredNames.begin(), ignoredNames.end(), named.node->getName());
        componentOf[index] = static_cast<ComponentId>(data.components.size());
        const bool isPart = has[index].first && !ignored[index];
        data.components.push_back(
            {named.node->getName(), index > 0 || isPart ? named.path : "", objectName, owner, {}, isPart});
        sources.push_back({pathTo(all.outline, named.visit), owner});
    }

    if (file) file->describe(data.components);
    sources.resize(data.components.size());
    return data;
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
    std::vector<Data::Source> unused;
    return Data::of(const_cast<osg::Node&>(model), attributeFile, model.getName(), {}, unused).finish();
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
    return findComponent(components(), name);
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
