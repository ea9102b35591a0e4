#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/Scanner.h"
#include "osgcollide/files/formats/SharedNodes.h"
#include "osgcollide/files/formats/XmlText.h"

#include <osg/MatrixTransform>
#include <zip.h>

#include <charconv>
#include <memory>

namespace osgcollide {
namespace {

/// The ZIP archive that holds a 3MF's parts. Only those that are asked for are unpacked.
class Package {
public:
    explicit Package(std::string bytes) : _bytes(std::move(bytes)) {
        zip_source_t* const source = zip_source_buffer_create(_bytes.data(), _bytes.size(), 0, nullptr);
        _archive.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (_archive) return;
        zip_source_free(source);
        throw Error("it is no ZIP archive, as a 3MF must be: it is damaged, cut short or of another format");
    }

    std::string bytesOf(const std::string& part) {
        const std::string name = part.substr(part.starts_with('/') ? 1 : 0);
        zip_stat_t entry;
        if (zip_stat(_archive.get(), name.c_str(), ZIP_FL_NOCASE, &entry) != 0 &&
            zip_stat(_archive.get(), percentDecoded(name).c_str(), ZIP_FL_NOCASE, &entry) != 0)
            throw Error("its package lacks the part " + part);
        checkUnpackedSize(entry.size);
        checkUnpackedSize(_unpacked += entry.size);
        std::string bytes(entry.size + 1, '\0'); // reading past the end has the checksum compared
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(_archive.get(), entry.index, 0),
                                                                     zip_fclose);
        if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != std::ssize(bytes) - 1 ||
            zip_fread(file.get(), &bytes.back(), 1) != 0)
            throw Error("its part " + part + " cannot be unpacked: it is damaged or encrypted");
        bytes.pop_back();
        return bytes;
    }

private:
    std::string _bytes;
    std::unique_ptr<zip_t, void (*)(zip_t*)> _archive{nullptr, zip_discard};
    std::uint64_t _unpacked = 0;
};

/// One XML part of the package, with the resources that it defines.
struct ModelPart {
    ModelPart(std::string bytes, const std::string& part) : xml(std::move(bytes)), name(part) {
        for (const pugi::xml_node resource : childCalled(xml.root(), "resources").children())
            resources.emplace(resource.attribute("id").as_llong(-1), resource);
    }

    XmlText xml;
    std::string name;
    std::multimap<long long, pugi::xml_node> resources;
};

class ThreeMfReader {
public:
    explicit ThreeMfReader(const ReadRequest& request) : _request(request), _package(readModelBytes(request.file)) {}

    ImportedModel read() {
        const ModelPart& main = partCalled(nameOfMainPart());
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        root->setName("3MF");
        root->setStateSet(stateOf({}, _request));
        for (const pugi::xml_node item : childrenCalled(childCalled(main.xml.root(), "build"), "item"))
            root->addChild(instanceOf(item, main));
        if (root->getNumChildren() == 0) throw Error("it has no items to build, and so no triangles");
        return {root, {{metresPerUnitOf(main.xml.root())}}};
    }

private:
    std::string nameOfMainPart() {
        const XmlText relationships(_package.bytesOf("/_rels/.rels"));
        for (const pugi::xml_node relationship : relationships.root().children()) {
            if (std::string_view(relationship.attribute("Type").value()).ends_with("/3dmodel"))
                return relationship.attribute("Target").value();
        }
        throw Error("its package names no 3D model");
    }

    static std::optional<double> metresPerUnitOf(const pugi::xml_node& model) {
        const std::map<std::string_view, double> units{{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                                                       {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
        const auto found = units.find(model.attribute("unit").as_string("millimeter"));
        return found == units.end() ? std::nullopt : std::optional(found->second);
    }

    /// Of the others, each may change the shape.
    static void checkExtensions(const pugi::xml_node& model) {
        Scanner prefixes(model.attribute("requiredextensions").value());
        for (std::string_view prefix; !(prefix = prefixes.wordOnAnyLine()).empty();) {
            const std::string space = model.attribute(("xmlns:" + std::string(prefix)).c_str()).value();
            const auto isIn = [&](const char* known) { return space.find(known) != std::string::npos; };
            if (!isIn("/production/") && !isIn("/material/") && !isIn("/core/") && !isIn("/trianglesets/"))
                throw Error("it needs the extension " + (space.empty() ? std::string(prefix) : space) +
                            ", which is not supported");
        }
    }

    const ModelPart& partCalled(const std::string& name) {
        if (const auto known = _parts.find(name); known != _parts.end()) return known->second;
        const ModelPart& part = _parts.try_emplace(name, _package.bytesOf(name), name).first->second;
        checkExtensions(part.xml.root());
        return part;
    }

    /// For an item or a component.
    osg::ref_ptr<osg::Node> instanceOf(const pugi::xml_node& use, const ModelPart& user) {
        const ModelPart* part = &user;
        for (const pugi::xml_attribute attribute : use.attributes()) {
            if (std::string_view(attribute.name()).ends_with(":path")) part = &partCalled(attribute.value());
        }
        const std::string id = use.attribute("objectid").value();
        pugi::xml_node object;
        for (auto [at, end] = part->resources.equal_range(use.attribute("objectid").as_llong(-2)); at != end; ++at) {
            if (localNameOf(at->second) == "object") object = at->second;
        }
        if (!object) throw Error("it uses the object '" + id + "', which " + part->name + " does not have");

        const osg::ref_ptr<osg::MatrixTransform> instance = new osg::MatrixTransform;
        const std::string name = object.attribute("name").value();
        instance->setName(name.empty() ? "Object_" + id : name);
        if (const std::vector<double> m = numbersIn(use.attribute("transform").value(), use); !m.empty()) {
            if (m.size() != 12) throw Error("a transform of '" + instance->getName() + "' does not have 12 numbers");
            instance->setMatrix({m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1});
        }
        instance->addChild(
            &_shared.get(object.internal_object(), [&] { return contentOf(object, *part, instance->getName()); }));
        return instance;
    }

    osg::ref_ptr<osg::Node> contentOf(const pugi::xml_node& object, const ModelPart& part, const std::string& name) {
        const osg::ref_ptr<osg::Group> content = new osg::Group;
        if (const pugi::xml_node mesh = childCalled(object, "mesh")) {
            try {
                content->addChild(nodeOf(mesh, part));
            } catch (const Error& error) {
                throw Error("object '" + name + "': " + error.what());
            }
        }
        for (const pugi::xml_node component : childrenCalled(childCalled(object, "components"), "component"))
            content->addChild(instanceOf(component, part));
        if (content->getNumChildren() == 0) throw Error("object '" + name + "' has neither a mesh nor components");
        return content;
    }

    /// An entry of a group of base materials or of colours, written "#RRGGBB" with perhaps "AA" after it.
    std::optional<osg::Vec4f> colourAt(const ModelPart& part, const pugi::xml_attribute& group, unsigned index) {
        const auto found = part.resources.find(group.as_llong(-2));
        if (found == part.resources.end()) return std::nullopt;
        const auto [palette, isNew] = _palettes.try_emplace(found->second);
        for (pugi::xml_node entry = found->second.first_child(); isNew && entry; entry = entry.next_sibling()) {
            const std::string_view text = entry.attribute("displaycolor").as_string(entry.attribute("color").value());
            unsigned bits = 0;
            if (text.size() < 7 || std::from_chars(&text[1], &text[6] + 1, bits, 16).ec != std::errc()) break;
            const auto channel = [&](unsigned shift) { return static_cast<float>(bits >> shift & 255U) / 255; };
            palette->second.emplace_back(channel(16), channel(8), channel(0), 1);
        }
        return index < palette->second.size() ? std::optional(palette->second[index]) : std::nullopt;
    }

    osg::ref_ptr<osg::Node> nodeOf(const pugi::xml_node& element, const ModelPart& part) {
        if (childCalled(element, "beamlattice")) throw Error("it is a beam lattice, which is not supported");
        PolygonMesh mesh;
        for (const pugi::xml_node vertex : childrenCalled(childCalled(element, "vertices"), "vertex"))
            mesh.positions.emplace_back(numberOf(vertex, "x"), numberOf(vertex, "y"), numberOf(vertex, "z"));
        const pugi::xml_node object = element.parent();
        if (const auto colour = colourAt(part, object.attribute("pid"), object.attribute("pindex").as_uint()))
            mesh.colours.assign(mesh.positions.size(), *colour);
        for (const pugi::xml_node triangle : childrenCalled(childCalled(element, "triangles"), "triangle")) {
            const std::array corners{countOf(triangle, "v1"), countOf(triangle, "v2"), countOf(triangle, "v3")};
            addFace(mesh, corners);
            const pugi::xml_attribute index = triangle.attribute("p1");
            const pugi::xml_node owner = triangle.attribute("pid") ? triangle : object;
            if (const auto colour = index ? colourAt(part, owner.attribute("pid"), index.as_uint()) : std::nullopt) {
                mesh.colours.resize(mesh.positions.size(), Look().colour);
                for (const std::uint32_t corner : corners) mesh.colours[corner] = *colour;
            }
        }
        return GeometryMaker().nodeOf(mesh);
    }

    const ReadRequest& _request;
    Package _package;
    std::map<std::string, ModelPart> _parts;
    std::map<pugi::xml_node, std::vector<osg::Vec4f>> _palettes;
    SharedNodes _shared;
};

} // namespace

ImportedModel read3mf(const ReadRequest& request) {
    return ThreeMfReader(request).read();
}

} // namespace osgcollide
