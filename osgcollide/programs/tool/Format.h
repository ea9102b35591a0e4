// For the commands that print answers of the library's plain queries.

#pragma once

#include <osgcollide/ReportKit.h>

#include <nlohmann/json.hpp>

namespace osgcollide::tool {

using namespace report;
using Json = nlohmann::ordered_json;

inline const char* yesOrNo(bool answer) {
    return answer ? "yes" : "no";
}

inline Json jsonOf(const osg::Vec3d& vector) {
    return {vector.x() + 0.0, vector.y() + 0.0, vector.z() + 0.0}; // adding zero turns -0 into 0
}

/// Bytes of a name that are not UTF-8 become replacement characters.
inline std::string document(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace osgcollide::tool
