#include "osgcollide/files/formats/ColladaFiles.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/Scanner.h"

#include <osgDB/XmlParser>

namespace osgcollide {
namespace {

std::string trimmedTextOf(const pugi::xml_node& element) {
    return osgDB::trimEnclosingSpaces(element.text().get());
}

std::string fileOfUri(const std::string& uri) {
    const std::string name = percentDecoded(uri.starts_with("file://") ? uri.substr(7) : uri);
    return name.find(':') == 2 && name.starts_with('/') ? name.substr(1) : name; // as in "file:///C:/a.png"
}

/// Adds the triangles or lines of one group of primitives, whose lists of corners `read` gives.
void addPrimitives(const pugi::xml_node& group, PolygonMesh& mesh,
                   core::FunctionRef<std::vector<std::uint32_t>(const pugi::xml_node&)> read) {
    const std::string_view kind = localNameOf(group);
    for (const pugi::xml_node holed : childrenCalled(group, "ph")) {
        std::vector<std::vector<std::uint32_t>> holes;
        for (const pugi::xml_node hole : childrenCalled(holed, "h")) holes.push_back(read(hole));
        addFace(mesh, read(childCalled(holed, "p")), holes);
    }
    std::vector<std::uint32_t> all;
    for (const pugi::xml_node list : childrenCalled(group, "p")) {
        const std::vector<std::uint32_t> corners = read(list);
        if (kind == "polygons") addFace(mesh, corners);
        if (kind == "trifans") addFan(mesh, corners);
        if (kind == "tristrips") addStrip(mesh, corners);
        if (kind == "linestrips") addPolyline(mesh, corners);
        all.insert(all.end(), corners.begin(), corners.end());
    }
    if (kind == "lines") mesh.lines.assign(all.begin(), all.end() - std::ssize(all) % 2);
    if (kind != "triangles" && kind != "polylist") return;

    const pugi::xml_node vcount = childCalled(group, "vcount");
    const std::vector<std::uint32_t> sizes =
        kind == "polylist" ? countsIn(vcount.text().get(), vcount) : std::vector<std::uint32_t>(all.size() / 3, 3);
    std::span<const std::uint32_t> left = all;
    for (const std::uint32_t size : sizes) {
        if (size > left.size()) throw Error("a <polylist> has fewer indices than its <vcount> asks for");
        addFace(mesh, left.first(size));
        left = left.subspan(size);
    }
    if (!left.empty()) throw Error("the indices of a <" + std::string(kind) + "> do not make whole faces");
}

} // namespace

ColladaFiles::ColladaFiles(const ReadRequest& request)
    : _request(request), _root(add("", readModelBytes(request.file))) {}

pugi::xml_node ColladaFiles::add(const std::string& name, std::string&& bytes) {
    const pugi::xml_node top = _documents.try_emplace(name, std::move(bytes)).first->second.root();
    if (localNameOf(top) != "COLLADA")
        throw Error("it is no COLLADA file: its root is <" + std::string(top.name()) + '>');
    top.find_node([&](const pugi::xml_node& element) {
        if (const pugi::xml_attribute id = element.attribute("id")) _byId.insert({{top.root(), id.value()}, element});
        return false;
    });
    return top;
}

pugi::xml_node ColladaFiles::find(const pugi::xml_node& user, const std::string& url, std::string_view name) {
    const std::size_t hash = url.find('#');
    pugi::xml_node document = user.root();
    if (hash != 0 && hash != std::string::npos) {
        const std::string file = fileOfUri(url.substr(0, hash));
        const auto known = _documents.find(file);
        document = (known == _documents.end() ? add(file, _request.bytesOfNamed(file)) : known->second.root()).root();
    }
    const std::string id = url.substr(hash + 1);
    for (const std::string& spelling : {id, percentDecoded(id)}) {
        for (auto [at, end] = _byId.equal_range({document, spelling}); at != end; ++at) {
            if (localNameOf(at->second) == name) return at->second;
        }
    }
    return {};
}

pugi::xml_node ColladaFiles::follow(const pugi::xml_node& user, const char* attribute, std::string_view name) {
    const std::string url = user.attribute(attribute).value();
    if (const pugi::xml_node found = find(user, url, name)) return found;
    throw Error("it refers to the <" + std::string(name) + "> '" + url + "', which it does not have");
}

/// The first three named parameters of each entry.
std::vector<osg::Vec3d> ColladaFiles::vectorsOf(const pugi::xml_node& source) {
    if (!source) return {};
    const pugi::xml_node accessor = childCalled(childCalled(source, "technique_common"), "accessor");
    pugi::xml_node array = childCalled(source, "float_array");
    if (!array) array = childCalled(source, "int_array");
    if (!array) array = follow(accessor, "source", "float_array");
    const std::vector<double> values = numbersIn(array.text().get(), array);

    std::vector<std::size_t> columns;
    std::size_t parameters = 0;
    for (const pugi::xml_node parameter : childrenCalled(accessor, "param")) {
        if (parameter.attribute("name") && columns.size() < 3) columns.push_back(parameters);
        ++parameters;
    }
    const std::size_t stride =
        std::max({std::size_t{accessor.attribute("stride").as_uint()}, parameters, std::size_t{1}});
    const bool hasNames = !columns.empty();
    for (std::size_t column = 0; !hasNames && column < std::min<std::size_t>(stride, 3); ++column)
        columns.push_back(column);

    std::vector<osg::Vec3d> vectors;
    const std::size_t count = accessor.attribute("count").as_uint();
    for (std::size_t at = accessor.attribute("offset").as_uint();
         vectors.size() < count && at + columns.back() < values.size(); at += stride) {
        osg::Vec3d& vector = vectors.emplace_back();
        for (std::size_t axis = 0; axis < columns.size(); ++axis) vector._v[axis] = values[at + columns[axis]];
    }
    return vectors;
}

const PolygonMesh& ColladaFiles::attributesOf(const Inputs& inputs) {
    const auto isNew = [&](CornerTable::Attribute which) {
        return std::exchange(_lastSources[which], inputs[which].source) != inputs[which].source;
    };
    if (isNew(CornerTable::Position)) _lastAttributes.positions = vectorsOf(inputs[CornerTable::Position].source);
    if (isNew(CornerTable::Normal)) {
        const std::vector<osg::Vec3d> normals = vectorsOf(inputs[CornerTable::Normal].source);
        _lastAttributes.normals.assign(normals.begin(), normals.end());
    }
    if (isNew(CornerTable::TextureCoordinate)) {
        _lastAttributes.textureCoordinates.clear();
        for (const osg::Vec3d& place : vectorsOf(inputs[CornerTable::TextureCoordinate].source))
            _lastAttributes.textureCoordinates.emplace_back(place.x(), place.y());
    }
    if (isNew(CornerTable::Colour)) {
        _lastAttributes.colours.clear();
        for (const osg::Vec3d& colour : vectorsOf(inputs[CornerTable::Colour].source))
            _lastAttributes.colours.emplace_back(colour, 1);
    }
    return _lastAttributes;
}

std::size_t ColladaFiles::readInputs(const pugi::xml_node& primitives, Inputs& inputs) {
    constexpr std::array<std::string_view, 4> kSemantics{"POSITION", "NORMAL", "TEXCOORD", "COLOR"};
    const auto take = [&](const pugi::xml_node& input, std::uint32_t offset) {
        for (std::size_t which = 0; which < inputs.size(); ++which) {
            if (!inputs[which].source && kSemantics[which] == input.attribute("semantic").value())
                inputs[which] = {find(input, input.attribute("source").value(), "source"), offset};
        }
    };
    std::size_t stride = 1;
    for (const pugi::xml_node input : childrenCalled(primitives, "input")) {
        const std::uint32_t offset = input.attribute("offset").as_uint();
        stride = std::max(stride, std::size_t{offset} + 1);
        take(input, offset);
        if (std::string_view(input.attribute("semantic").value()) != "VERTEX") continue;
        for (const pugi::xml_node shared : childrenCalled(childCalled(primitives.parent(), "vertices"), "input"))
            take(shared, offset);
    }
    return stride;
}

PolygonMesh ColladaFiles::meshOf(const pugi::xml_node& primitives) {
    Inputs inputs;
    const std::size_t stride = readInputs(primitives, inputs);
    PolygonMesh mesh;
    CornerTable table(attributesOf(inputs), mesh);
    addPrimitives(primitives, mesh, [&](const pugi::xml_node& list) {
        const std::vector<std::uint32_t> indices = countsIn(list.text().get(), list);
        if (indices.size() % stride != 0) throw Error("the indices of a <p> do not make whole corners");
        std::vector<std::uint32_t> corners;
        for (std::size_t first = 0; first < indices.size(); first += stride) {
            CornerTable::Corner corner{};
            for (std::size_t which = 0; which < inputs.size(); ++which)
                corner[which] = inputs[which].source ? indices[first + inputs[which].offset] : 0;
            corners.push_back(table.vertexOf(corner));
        }
        return corners;
    });
    return mesh;
}

Look ColladaFiles::lookOf(const pugi::xml_node& material) {
    const pugi::xml_node effect =
        find(material, childCalled(material, "instance_effect").attribute("url").value(), "effect");
    const auto below = [](const pugi::xml_node& top, std::string_view name) {
        return top.find_node([&](const pugi::xml_node& element) { return localNameOf(element) == name; });
    };
    const pugi::xml_node diffuse = below(effect, "diffuse");
    Look look;
    Scanner colour(childCalled(diffuse, "color").text().get());
    for (int channel = 0; channel < 3; ++channel)
        look.colour[channel] = static_cast<float>(numberIn(colour.wordOnAnyLine()).value_or(look.colour[channel]));

    // A texture names a sampler, which names a surface, which names an image. Each step may be left out.
    std::string name = childCalled(diffuse, "texture").attribute("texture").value();
    if (name.empty()) return look;
    for (const char* link : {"source", "init_from"}) {
        const pugi::xml_node parameter =
            effect.find_node([&](const pugi::xml_node& element) { return name == element.attribute("sid").value(); });
        if (const pugi::xml_node next = below(parameter, link)) name = trimmedTextOf(next);
        if (const pugi::xml_node image = below(parameter, "instance_image")) name = image.attribute("url").value();
    }
    const pugi::xml_node file = childCalled(find(effect, name, "image"), "init_from");
    return {{1, 1, 1, 1}, fileOfUri(trimmedTextOf(childCalled(file, "ref") ? childCalled(file, "ref") : file))};
}

} // namespace osgcollide
