// How results are kept in Records. Checkpoints hold them, so a key is never renamed.
#pragma once

#include "osgcollide/Playback.h"
#include "osgcollide/Product.h"
#include "osgcollide/jobs/Job.h"

#include <osg/Vec3d>

template <>
struct nlohmann::adl_serializer<osg::Vec3d> {
    // NOLINTBEGIN(readability-identifier-naming)
    static void to_json(json& record, const osg::Vec3d& vector) { record = {vector.x(), vector.y(), vector.z()}; }
    static void from_json(const json& record, osg::Vec3d& vector) {
        vector.set(record.at(0), record.at(1), record.at(2));
    }
    // NOLINTEND(readability-identifier-naming)
};

template <>
struct nlohmann::adl_serializer<std::optional<double>> {
    // NOLINTBEGIN(readability-identifier-naming)
    static void to_json(json& record, const std::optional<double>& value) { record = value ? json(*value) : json(); }
    static void from_json(const json& record, std::optional<double>& value) {
        value = record.is_null() ? std::nullopt : std::optional(record.get<double>());
    }
    // NOLINTEND(readability-identifier-naming)
};

namespace osgcollide {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayedPart, index, object, part, path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayedEvent, begins, frame, time, a, b, point, normal, closingSpeed, depth, inside)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClashAssessment, severity, depth, allowance)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayedImpact, frame, time, a, b, point, normal, closingSpeed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlayedEncounter, frame, time, recordedTime, a, b, clearance, pointA, pointB,
                                   timeToCollision, postEncroachmentTime, typeA, typeB)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Clash, type, a, b, distance, pointA, pointB)

} // namespace osgcollide
