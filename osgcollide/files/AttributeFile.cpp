#include "osgcollide/files/AttributeFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/Names.h"

#include <osgDB/XmlParser>

#include <algorithm>

namespace osgcollide {
namespace {

std::optional<Mobility> mobilityOf(const XmlElement& element) {
    using Kind = Mobility::Kind;
    const std::optional<std::size_t> word = element.choice("motion", {"free", "fixed", "slide", "hinge"});
    Mobility mobility{static_cast<Kind>(word.value_or(0))};
    const bool guided = mobility.kind == Kind::Slide || mobility.kind == Kind::Hinge;
    const std::optional<osg::Vec3d> axis = element.vector("axis");
    const std::optional<osg::Vec3d> pivot = element.vector("pivot");
    if (!guided && (axis || element.text("min") || element.text("max")))
        element.fail("axis, min and max need a slide or a hinge as the motion of the same element");
    if (pivot.has_value() != (mobility.kind == Kind::Hinge))
        element.fail(pivot ? "only a hinge has a pivot" : "a hinge needs a pivot: a point on its axis");
    if (!guided) return word ? std::optional(mobility) : std::nullopt;

    if (!axis || !std::isnormal(axis->length())) element.fail("a slide or a hinge needs an axis that is not zero");
    mobility.axis = *axis / axis->length();
    mobility.pivot = pivot.value_or(osg::Vec3d());
    mobility.min = element.number("min").value_or(mobility.min);
    mobility.max = element.number("max").value_or(mobility.max);
    if (mobility.min > 0 || mobility.max < 0)
        element.fail("the seat is at 0, so min cannot be above that, nor max below");
    return mobility;
}

/// Later elements add to what earlier ones gave.
void addAttributes(const XmlElement& element, Attributes& attributes) {
    attributes.label = element.text("label").value_or(attributes.label);
    attributes.material = element.text("material").value_or(attributes.material);
    if (const std::optional<double> mass = element.number("mass")) attributes.mass = mass;
    if (attributes.mass.value_or(0) < 0) element.fail("mass cannot be negative");
    if (const std::optional<Mobility> motion = mobilityOf(element)) attributes.motion = motion;

    for (const XmlElement& key : element.children()) {
        if (key.name() != "key") continue;
        key.allowOnly({"name", "value"});
        if (!key.text("name")) key.fail("<key> needs a name");
        if (!key.children().empty()) key.fail("<key> holds no elements; is the '/' of its '/>' missing?");
        attributes.keys[*key.text("name")] = key.text("value").value_or("");
    }
}

/// Applies an attribute file's <assembly> and <part> elements to a model's components.
///
/// It walks the elements in the order of the file. Each finds its components by path or by name, gives them its
/// attributes, and makes them members of the enclosing assembly unless they are below it already. An assembly whose
/// name no node has is appended as a new component. The components stay a tree throughout: a move that would put one
/// below itself, or in two unrelated assemblies, is refused.
class Describer {
public:
    explicit Describer(std::vector<Component>& components) : _components(components) {
        for (const Component& component : components) add(component);
    }

    void describeMembers(const XmlElement& parent, ComponentId assembly) {
        for (const XmlElement& element : parent.children()) {
            if (element.name() == "key" || (element.name() == "ignore" && parent.name() == AttributeFile::kRoot))
                continue;
            if (parent.name() == "part")
                element.fail("<part> holds only <key> elements; is the '/' of its '/>' missing?");
            if (element.name() != "part" && element.name() != "assembly")
                element.fail(parent.tag() + " holds <assembly>, <part> and <key> elements, not " + element.tag());
            element.allowOnly({"name", "path", "label", "material", "mass", "motion", "axis", "pivot", "min", "max"});

            const std::size_t known = _components.size();
            const std::vector<ComponentId> found = componentsOf(element, assembly);
            if (found.size() > 1 && element.name() == "assembly")
                element.fail("several nodes are called '" + *element.text("name") +
                             "': give the path of one, such as '" + _components[found[1]].path + "'");
            for (const ComponentId component : found) {
                join(element, component, assembly);
                addAttributes(element, _components[component].given);
                describeMembers(element, component);
            }
            if (found.front() == known && _memberCounts[known] == 0) {
                const std::string& name = _index.names()[known];
                element.fail("no node is called '" + name + "', and as a new assembly it has no members" +
                             closestTo(std::span(_index.names()).first(known), name));
            }
        }
    }

private:
    void add(const Component& component) {
        _byPath.emplace(osgDB::trimEnclosingSpaces(component.path), static_cast<ComponentId>(_memberCounts.size()));
        _index.add(component.name);
        _memberCounts.push_back(0);
        ++_memberCounts[component.assembly];
    }

    bool isBelow(ComponentId member, ComponentId assembly) const {
        while (member != 0 && _components[member].assembly != assembly) member = _components[member].assembly;
        return member != 0;
    }

    /// Within an assembly that the model itself has, a name is looked for among that assembly's members first.
    std::vector<ComponentId> componentsOf(const XmlElement& element, ComponentId assembly) {
        const std::optional<std::string> name = element.text("name");
        const std::optional<std::string> path = element.text("path");
        if (name.has_value() == path.has_value()) element.fail(element.tag() + " needs either a name or a path");
        if (path) {
            const auto known = _byPath.find(*path);
            if (known == _byPath.end())
                element.fail("no part or assembly has the path '" + *path + "'" + closestTo(paths(), *path));
            return {known->second};
        }

        std::vector<ComponentId> found = _index.matching(*name);
        if (assembly != 0) std::erase_if(found, [&](ComponentId one) { return one == assembly || one == 0; });
        std::vector<ComponentId> below;
        std::copy_if(found.begin(), found.end(), std::back_inserter(below),
                     [&](ComponentId one) { return isBelow(one, assembly); });
        if (!found.empty()) return below.empty() || assembly >= _modelCount ? found : below;

        if (element.name() == "part")
            element.fail("no part is called '" + *name + "'" + closestTo(_index.names(), *name));
        if (_byPath.contains(*name)) element.fail("'" + *name + "' is a path: write path=\"...\"");
        add(_components.emplace_back(Component{.name = *name, .path = *name, .object = _components.front().object}));
        return {static_cast<ComponentId>(_components.size() - 1)};
    }

    std::vector<std::string> paths() const {
        std::vector<std::string> all;
        for (const auto& entry : _byPath) all.push_back(entry.first);
        return all;
    }

    void join(const XmlElement& element, ComponentId member, ComponentId assembly) {
        if (assembly == 0 || isBelow(member, assembly)) return;
        if (member == assembly || member == 0 || isBelow(assembly, member))
            element.fail("'" + _components[member].path + "' would be a member of itself");
        if (const auto [entry, isNew] = _joined.emplace(member, assembly); !isNew && !isBelow(assembly, entry->second))
            element.fail("'" + _components[member].path + "' has been put in '" + _components[entry->second].path +
                         "' already");
        --_memberCounts[_components[member].assembly];
        ++_memberCounts[assembly];
        _components[member].assembly = _joined[member] = assembly;
    }

    std::vector<Component>& _components;
    std::size_t _modelCount = _components.size();
    NameIndex _index;
    std::vector<std::size_t> _memberCounts; ///< For each component.
    std::map<std::string, ComponentId> _byPath;
    std::map<ComponentId, ComponentId> _joined;
};

} // namespace

AttributeFile::AttributeFile(const std::string& file) : AttributeFile(std::make_unique<const XmlFile>(file)) {}

AttributeFile::AttributeFile(std::unique_ptr<const XmlFile> xml)
    : _xml(std::move(xml)), _root(_xml->root(kRoot, kVersion)) {
    _root.allowOnly({"version", "model", "up", "units", "convert", "chorderror", "label", "material", "mass", "motion",
                     "axis", "pivot", "min", "max"});
    _settings = ModelSettings::of(_root);
}

osg::Matrixd AttributeFile::conversionOf(const osg::Node& model) const {
    const FileUnits units = FileUnits::of(model);
    return units.conversionFrom(_settings.unitsToApply(units));
}

LoadedModel AttributeFile::loadModel(const LoadOptions& options, const ModelSettings& outer) const {
    const std::optional<std::string> file = _root.file("model");
    if (!file) _root.fail("<product> needs a model, to be loaded by itself");
    try {
        return osgcollide::loadModel(*file, _settings.within(outer), options);
    } catch (const Error& error) {
        _root.fail(error.what());
    }
}

MeshOptions AttributeFile::ignoredAmong(std::span<const std::string> names, std::span<const std::string> paths) const {
    MeshOptions ignored;
    NameIndex index;
    for (const XmlElement& element : _root.children()) {
        if (element.name() != "ignore") continue;
        element.allowOnly({"name", "path"});
        const std::optional<std::string> name = element.text("name");
        const std::optional<std::string> path = element.text("path");
        if (name.has_value() == path.has_value()) element.fail("<ignore> needs a name or a path, and not both");
        if (!element.children().empty()) element.fail("<ignore> holds no elements; is the '/' of its '/>' missing?");
        if (path) {
            const auto known = std::ranges::find(paths, *path, osgDB::trimEnclosingSpaces);
            if (known == paths.end()) element.fail("no node has the path '" + *path + "'" + closestTo(paths, *path));
            ignored.excludedPaths.push_back(*known);
            continue;
        }
        for (const std::string& known : names.subspan(index.names().size())) index.add(known);
        const std::vector<std::uint32_t> found = index.matching(*name);
        if (found.empty()) element.fail("no node is called '" + *name + "'" + closestTo(names, *name));
        for (const std::uint32_t number : found) ignored.excludedNames.push_back(names[number]);
    }
    return ignored;
}

void AttributeFile::describe(std::vector<Component>& components) const {
    addAttributes(_root, components.front().given);
    Describer(components).describeMembers(_root, 0);
}

} // namespace osgcollide
