#include "osgcollide/files/MovementXml.h"

#include "osgcollide/Error.h"

#include <osgDB/FileNameUtils>

#include <algorithm>

namespace osgcollide {

TrackMapping mappingOf(const XmlElement& element, const TrackMapping::Settings& outer,
                       std::initializer_list<std::string_view> own) {
    TrackMapping::of(outer); // a fault in those is not the element's
    TrackMapping::Settings settings;
    for (const auto& [key, value] : outer) settings[osgDB::convertToLowerCase(key)] = value;
    if (element.text("timeunit") || element.text("framerate"))
        std::erase_if(settings,
                      [](const auto& entry) { return entry.first == "timeunit" || entry.first == "framerate"; });
    for (const auto& [key, value] : element.attributes()) {
        if (!value.empty() && std::ranges::count(own, key) == 0) settings[key] = value;
    }
    try {
        return TrackMapping::of(settings);
    } catch (const Error& error) {
        element.fail(error.what());
    }
}

TrackMapping pathMappingOf(const XmlElement& object) {
    std::optional<TrackMapping> mapping;
    for (const XmlElement& child : object.children()) {
        if (child.name() != "map") continue;
        if (mapping || !object.text("path")) child.fail("an object may have one <map>, for its path");
        mapping = mappingOf(child);
    }
    return mapping.value_or(TrackMapping());
}

std::optional<Stay> stayOf(const XmlElement& element, const TrackTable* path) {
    if (!element.text("from") && !element.text("until")) return std::nullopt;
    const auto timeOf = [&](const char* attribute, double otherwise) {
        if (osgDB::convertToLowerCase(element.text(attribute).value_or("")) != "path")
            return element.number(attribute).value_or(otherwise) - (path ? path->start.value_or(0) : 0);
        if (!path) element.fail(std::string(attribute) + "=\"path\" needs a path");
        return otherwise < 0 ? path->tracks.front().points.front().time : path->tracks.front().points.back().time;
    };
    const Stay stay{timeOf("from", Stay().from), timeOf("until", Stay().until)};
    if (stay.until < std::max(stay.from, 0.0)) element.fail("until is before from, or before the scene starts");
    return stay;
}

} // namespace osgcollide
