// What must be read from a file before Assimp does, which copies each instance of a node and drops some names. A
// damaged file is left for it to refuse. These throw Error, with the cause alone, if a model's limits are passed.
#pragma once

#include <map>
#include <string>

namespace osgcollide {

/// Returns the names of the objects, by the "Object_ID" that Assimp calls them instead.
std::map<std::string, std::string> preview3mf(const std::string& file);
/// For GLB too.
void previewGltf(const std::string& file);

} // namespace osgcollide
