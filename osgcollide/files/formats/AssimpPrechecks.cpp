#include "osgcollide/files/formats/Prechecks.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Hierarchy.h"
#include "osgcollide/files/formats/Limits.h"

#include <minizip/unzip.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include <array>
#include <fstream>
#include <memory>

namespace osgcollide {

namespace {

/// 3MF states the millimetre for a model that names no unit.
std::optional<double> metresPerUnitOf3mf(const pugi::xml_node& model) {
    const std::map<std::string_view, double> units{{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 1e-2},
                                                   {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
    const auto found = units.find(model.attribute("unit").as_string("millimeter"));
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Preview precheck3mf(const std::string& file) {
    Preview preview;
    Hierarchy hierarchy;
    const std::unique_ptr<void, int (*)(unzFile)> zip(unzOpen64(file.c_str()), unzClose);
    for (int found = unzGoToFirstFile(zip.get()); found == UNZ_OK; found = unzGoToNextFile(zip.get())) {
        unz_file_info64 entry{};
        std::array<char, 1024> name{};
        unzGetCurrentFileInfo64(zip.get(), &entry, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
        if (entry.uncompressed_size > limits::kModelMegabytes * 1'000'000)
            throw Error("it unpacks to more than the limit of " + std::to_string(limits::kModelMegabytes) + " MB");
        if (!std::string_view(name.data()).ends_with(".model") || unzOpenCurrentFile(zip.get()) != UNZ_OK) continue;

        std::string text(entry.uncompressed_size, '\0');
        unzReadCurrentFile(zip.get(), text.data(), static_cast<unsigned>(text.size()));
        pugi::xml_document model;
        model.load_buffer_inplace(text.data(), text.size());
        for (const pugi::xml_node object : model.child("model").child("resources").children("object")) {
            const std::string id = object.attribute("id").value();
            if (const std::string given = object.attribute("name").value(); !given.empty())
                preview.trueNames["Object_" + id] = given;
            for (const pugi::xml_node component : object.child("components").children("component"))
                hierarchy.link(id, component.attribute("objectid").value());
        }
        // Only the package's root model has items to build.
        const pugi::xml_node build = model.child("model").child("build");
        if (build.child("item")) preview.metresPerUnit = metresPerUnitOf3mf(model.child("model"));
        for (const pugi::xml_node item : build.children("item")) hierarchy.link("", item.attribute("objectid").value());
    }
    hierarchy.checkLimits();
    return preview;
}

Preview precheckGltf(const std::string& file) {
    constexpr std::streamoff kGlbHeader = 20;
    std::ifstream stream(file, std::ios::binary);
    if (stream.peek() == 'g') stream.seekg(kGlbHeader);
    Hierarchy hierarchy;
    try {
        nlohmann::json json;
        stream >> json;
        const auto linkAll = [&](const std::string& parent, const nlohmann::json& children) {
            for (const nlohmann::json& child : children)
                hierarchy.link(parent, std::to_string(child.get<std::size_t>()));
        };
        for (nlohmann::json& scene : json["scenes"]) linkAll("", scene["nodes"]);
        for (std::size_t node = 0; node < json["nodes"].size(); ++node)
            linkAll(std::to_string(node), json["nodes"][node]["children"]);
    } catch (const nlohmann::json::exception&) {
        return {};
    }
    hierarchy.checkLimits();
    return {};
}

} // namespace osgcollide
