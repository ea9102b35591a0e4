// What must be learnt from a file before its reader runs.
//
// The readers of COLLADA, glTF and 3MF copy a node for each instance of it, so a small file can take endless time and
// memory. Each precheck reads only the links between the file's nodes into a Hierarchy, and throws Error if that is
// past a model's limits. On the way it notes what the reader would drop. A damaged file is left for the reader to
// refuse.
#pragma once

#include "osgcollide/files/formats/Format.h"

namespace osgcollide {

Preview precheckCollada(const std::string& file);
/// Always throws, since a model may not name a `.collide` view.
Preview precheckView(const std::string& file);

// These are built only with Assimp.
Preview precheck3mf(const std::string& file);
/// For GLB too.
Preview precheckGltf(const std::string& file);

} // namespace osgcollide
