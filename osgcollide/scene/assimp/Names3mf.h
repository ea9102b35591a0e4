#pragma once

#include <map>
#include <string>

namespace osgcollide {

/// The names of a 3MF file's objects, by the "Object_ID" that Assimp calls them instead. A damaged file is left for
/// Assimp to refuse. Throws Error, with the cause alone, if the file unpacks to more than a model's limit.
std::map<std::string, std::string> objectNamesOf3mf(const std::string& file);

} // namespace osgcollide
