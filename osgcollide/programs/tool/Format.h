#pragma once

#include "osgcollide/report/Text.h"

#include <nlohmann/json.hpp>

namespace osgcollide::tool {

using namespace report;
using Json = nlohmann::ordered_json;

Json toJson(const osg::Vec3d& vector);
/// {object, part, path}. What has no named node in its model goes by its object's name.
Json partJson(const std::string& object, const std::string& part, const std::string& path);
/// Bytes of a name that are not UTF-8 become replacement characters.
std::string document(const Json& json);

std::vector<std::string> warningsOf(const std::string& owner, const std::vector<Skipped>& skipped);
/// On standard error, from the main thread.
void warnOnce(const std::vector<std::string>& warnings);

} // namespace osgcollide::tool
