// Which formats are read, by their extensions in lower case.
#pragma once

#include <string>

namespace osgcollide {

bool isImageFormat(const std::string& extension);
/// Those that are left to Assimp where OSG has no reader.
bool isAssimpFormat(const std::string& extension);
/// Whether its reader only reads: it runs no script or command, and opens no connection.
bool isPlainFormat(const std::string& extension);

/// That there is no reader, and what to convert to.
std::string adviceOn(const std::string& extension);

} // namespace osgcollide
