// What the elements of a scene say of how things move. Faults name the file and the line.
#pragma once

#include "osgcollide/files/Timetable.h"
#include "osgcollide/files/XmlFile.h"

namespace osgcollide {

/// How an object moves, and when it is in the scene.
struct Movement {
    std::shared_ptr<const TrackTable> path = {}; ///< Null if it stands still.
    std::optional<Stay> stay = {};               ///< Empty if it is always there.
};

/// The element's attributes, except those that are its `own`, over the settings from outside it.
TrackMapping mappingOf(const XmlElement& element, const TrackMapping::Settings& outer = {},
                       std::initializer_list<std::string_view> own = {});
/// That of the object's <map>, if it has one.
TrackMapping pathMappingOf(const XmlElement& object);
/// From `from` and `until`. The path may be null.
std::optional<Stay> stayOf(const XmlElement& element, const TrackTable* path);

} // namespace osgcollide
