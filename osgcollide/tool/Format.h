#pragma once

#include <osgcollide/Part.h>

#include <nlohmann/json.hpp>
#include <osg/Vec3d>

#include <string>
#include <vector>

namespace osgcollide::tool {

using Json = nlohmann::ordered_json;

Json toJson(const osg::Vec3d& vector);
/// Bytes of a name that are not UTF-8 become replacement characters.
std::string document(const Json& json);

std::string fixed(double value, int decimals);
std::string fixed(const osg::Vec3d& vector, int decimals);
/// To six significant digits.
std::string brief(double value);
std::string counted(std::size_t count, const std::string& noun);
const char* yesOrNo(bool answer);

using Row = std::vector<std::string>;

/// Lines with the columns aligned.
std::string table(const std::vector<Row>& rows);

/// On standard error.
void warnOfSkipped(const std::string& owner, const std::vector<Skipped>& skipped);

} // namespace osgcollide::tool
