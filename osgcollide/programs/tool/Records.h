// How results are kept in Records. Checkpoints hold them, so a key is never renamed.
#pragma once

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
