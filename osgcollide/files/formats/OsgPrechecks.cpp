#include "osgcollide/files/formats/Prechecks.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Hierarchy.h"

#include <osgDB/XmlParser>
#include <pugixml.hpp>

#include <charconv>
#include <cmath>

namespace osgcollide {
namespace {

struct ColladaLinker : pugi::xml_tree_walker {
    static std::string idOf(const pugi::xml_node& node) {
        if (std::string_view(node.name()) == "visual_scene") return "";
        return node.attribute("id") ? '#' + std::string(node.attribute("id").value())
                                    : std::to_string(node.offset_debug());
    }

    bool for_each(pugi::xml_node& node) override { // NOLINT(readability-identifier-naming)
        const std::string_view name = node.name();
        if (name == "node") hierarchy.link(idOf(node.parent()), idOf(node));
        if (name == "instance_node") hierarchy.link(idOf(node.parent()), node.attribute("url").as_string("?"));
        return true;
    }

    Hierarchy hierarchy;
};

/// COLLADA states y for a file that names no axis.
std::optional<UpAxis> colladaUpAxis(const pugi::xml_node& asset) {
    const std::string word = osgDB::trimEnclosingSpaces(asset.child("up_axis").text().as_string("Y_UP"));
    if (word == "X_UP") return UpAxis::X;
    if (word == "Y_UP") return UpAxis::Y;
    if (word == "Z_UP") return UpAxis::Z;
    return std::nullopt;
}

/// COLLADA states the metre for a file that names no unit.
std::optional<double> colladaMetresPerUnit(const pugi::xml_node& asset) {
    const std::string word = osgDB::trimEnclosingSpaces(asset.child("unit").attribute("meter").as_string("1"));
    double metres = 0;
    const char* const end = word.data() + word.size();
    const bool isNumber = std::from_chars(word.data(), end, metres).ptr == end;
    return isNumber && std::isfinite(metres) && metres > 0 ? std::optional(metres) : std::nullopt;
}

} // namespace

Preview precheckCollada(const std::string& file) {
    pugi::xml_document document;
    const bool isWellFormed = document.load_file(file.c_str());
    ColladaLinker linker;
    document.traverse(linker);
    linker.hierarchy.checkLimits();
    if (!isWellFormed) return {};
    const pugi::xml_node asset = document.document_element().child("asset");
    return {colladaUpAxis(asset), colladaMetresPerUnit(asset)};
}

Preview precheckView(const std::string& /*file*/) {
    throw Error("a model cannot hold a view of a scene, which might include itself");
}

} // namespace osgcollide
