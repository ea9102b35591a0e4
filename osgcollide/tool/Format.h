#pragma once

#include "osgcollide/report/Text.h"

#include <nlohmann/json.hpp>

namespace osgcollide::tool {

using namespace report;
using Json = nlohmann::ordered_json;

Json toJson(const osg::Vec3d& vector);
/// Bytes of a name that are not UTF-8 become replacement characters.
std::string document(const Json& json);

/// On standard error.
void warnOfSkipped(const std::string& owner, const std::vector<Skipped>& skipped);

} // namespace osgcollide::tool
