#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/Input.h"

#include <osgDB/FileNameUtils>

#include <filesystem>
#include <iostream>

namespace osgcollide::tool {
namespace {

const char* letterOf(UpAxis axis) {
    return std::array{"x", "y", "z"}[static_cast<std::size_t>(axis)];
}

osg::Vec3d sizeOf(const osg::BoundingBoxd& bounds) {
    return bounds._max - bounds._min;
}

Json treeAsJson(const AssemblySummary& node) {
    Json json{{"name", node.name},
              {"path", node.path},
              {"instances", node.instances},
              {"triangles", node.triangles},
              {"size", jsonOf(sizeOf(node.bounds))},
              {"members", Json::array()}};
    for (const AssemblySummary& member : node.members) json["members"].push_back(treeAsJson(member));
    return json;
}

void addTreeRows(const AssemblySummary& node, const std::string& indent, int decimals, std::vector<Row>& rows) {
    rows.push_back({indent + (node.name.empty() ? "(unnamed)" : node.name), std::to_string(node.instances),
                    std::to_string(node.triangles), fixed(sizeOf(node.bounds), decimals)});
    for (const AssemblySummary& member : node.members) addTreeRows(member, indent + "  ", decimals, rows);
}

/// Otherwise the list of parts says it all.
bool hasStructure(const AssemblySummary& whole) {
    return std::any_of(whole.members.begin(), whole.members.end(),
                       [](const AssemblySummary& member) { return member.instances > 1 || !member.members.empty(); });
}

std::string asJson(const ModelInfo& model) {
    Json json{{"triangles", model.triangles},     {"area", model.area},     {"min", jsonOf(model.bounds._min)},
              {"max", jsonOf(model.bounds._max)}, {"parts", Json::array()}, {"skipped", Json::array()}};
    for (const PartSummary& part : model.parts) {
        json["parts"].push_back({{"name", part.part.name()},
                                 {"path", part.part.path()},
                                 {"triangles", part.triangles},
                                 {"closed", part.closed}});
    }
    for (const Skipped& skip : model.skipped)
        json["skipped"].push_back({{"path", skip.path}, {"reason", skip.reason}, {"count", skip.count}});
    json["metresPerUnit"] = model.stated.metresPerUnit ? Json(*model.stated.metresPerUnit) : Json();
    json["up"] = model.stated.up ? Json(letterOf(*model.stated.up)) : Json();
    json["tree"] = treeAsJson(model.assembly);
    return document(json);
}

std::string asText(const ModelInfo& model) {
    const auto named = [](const std::string& path) { return path.empty() ? "(unnamed)" : path; };
    const double size = sizeOf(model.bounds).length();
    const int decimals = size > 0 ? std::clamp(4 - static_cast<int>(std::floor(std::log10(size))), 3, 12) : 3;
    std::string text =
        table({{"triangles", std::to_string(model.triangles)},
               {"area", brief(model.area)},
               {"min", fixed(model.bounds._min, decimals)},
               {"max", fixed(model.bounds._max, decimals)},
               {"parts", std::to_string(model.parts.size())},
               {"file's unit", model.stated.metresPerUnit ? brief(*model.stated.metresPerUnit) + " m" : "not stated"},
               {"file's up axis", model.stated.up ? letterOf(*model.stated.up) : "not stated"}});
    if (hasStructure(model.assembly)) {
        std::vector<Row> tree{{"assembly", "instances", "triangles of one", "size"}};
        addTreeRows(model.assembly, "", decimals, tree);
        text += '\n' + table(tree);
    }
    std::vector<Row> parts{{"part", "triangles", "closed", "size"}};
    for (const PartSummary& part : model.parts)
        parts.push_back({named(part.part.path()), std::to_string(part.triangles), yesOrNo(part.closed),
                         fixed(sizeOf(part.bounds), decimals)});
    text += '\n' + table(parts);
    std::vector<Row> skipped{{"left out of", "count", "reason"}};
    for (const Skipped& skip : model.skipped)
        skipped.push_back({named(skip.path), std::to_string(skip.count), skip.reason});
    return model.skipped.empty() ? text : text + '\n' + table(skipped);
}

OutputFile draftFile(const InfoRequest& request) {
    if (osgDB::getLowerCaseFileExtension(request.model) == "xml")
        throw Error("--write drafts an attribute file from a model, not from XML");
    if (osgDB::getLowerCaseFileExtension(*request.write) != "xml")
        throw Error("--write needs a name that ends in .xml");
    if (!request.force && std::filesystem::exists(*request.write))
        throw Error(*request.write + ": exists already; --force overwrites it");
    return OutputFile(*request.write, {request.model});
}

} // namespace

Outcome info(const InfoRequest& request, const Context& context) {
    const std::optional<OutputFile> draft = request.write ? std::optional(draftFile(request)) : std::nullopt;
    const ModelInfo model = withModel(request.model, context.loading, [&](const InputModel& input) {
        if (draft) {
            const std::filesystem::path folder = std::filesystem::absolute(*request.write).parent_path();
            draft->write(
                Breakdown::of(*input.node).draft(std::filesystem::proximate(request.model, folder).generic_string()));
            std::cerr << "osgcollide: wrote " << *request.write << '\n';
        }
        return inspect(*input.node, input.options, input.placement);
    });
    return {request.json ? asJson(model) : asText(model)};
}

} // namespace osgcollide::tool
