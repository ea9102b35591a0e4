#pragma once

#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/Records.h"
#include "osgcollide/report/Csv.h"

namespace osgcollide::tool {

/// A ContactEvent that means the same in every copy of the scene.
struct PlayedEvent {
    struct Side {
        std::uint32_t index = 0; ///< Among the scene's objects.
        std::string object;
        std::string part;
        std::string path;

        static Side of(const EventSide& side) {
            return {side.object.index, side.name, side.part.name(), side.part.path()};
        }
        std::string label() const { return path.empty() ? object : object + ": " + path; }
        Json json() const { return partJson(object, part, path); }
    };

    bool begins = true;
    unsigned frame = 0;
    double time = 0;
    Side a;
    Side b;
    osg::Vec3d point;
    osg::Vec3d normal;
    double closingSpeed = 0;
    double depth = 0;
    bool inside = false;

    static PlayedEvent of(const ContactEvent& event, unsigned frame) {
        return {event.type == ContactEvent::Type::Begin,
                frame,
                event.time,
                Side::of(event.a),
                Side::of(event.b),
                event.point,
                event.normal,
                event.closingSpeed,
                event.depth,
                event.inside};
    }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayedEvent::Side, index, object, part, path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayedEvent, begins, frame, time, a, b, point, normal, closingSpeed, depth, inside)

inline Csv& operator<<(Csv& csv, const PlayedEvent::Side& side) {
    return csv << side.object << side.part << side.path;
}

} // namespace osgcollide::tool
