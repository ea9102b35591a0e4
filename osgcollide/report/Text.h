#pragma once

#include <osgcollide/Removal.h>
#include <osgcollide/WorldTypes.h>

namespace osgcollide::report {

std::string fixed(double value, int decimals);
std::string fixed(const osg::Vec3d& vector, int decimals);
/// To six significant digits.
std::string brief(double value);
std::string counted(std::size_t count, const std::string& noun);
const char* yesOrNo(bool answer);
std::string labelOf(const EventSide& side);
const char* nameOf(RemovalEvent::Type type);

using Row = std::vector<std::string>;

/// Lines with the columns aligned.
std::string table(const std::vector<Row>& rows);

} // namespace osgcollide::report
