// The readers that the table of formats names. Each keeps the file's names, hierarchy and instances.
#pragma once

#include "osgcollide/files/formats/Format.h"

namespace osgcollide {

// These go through OSG's plugins.
ImportedModel readCollada(const ReadRequest& request, const Preview& preview);
ImportedModel readObj(const ReadRequest& request, const Preview& preview);
ImportedModel readOpenFlight(const ReadRequest& request, const Preview& preview);

// These are built only with Assimp. They leave the model in the file's own axes and units.
ImportedModel readWithAssimp(const ReadRequest& request, const Preview& preview);
ImportedModel readFbx(const ReadRequest& request, const Preview& preview);
ImportedModel readOff(const ReadRequest& request, const Preview& preview);

} // namespace osgcollide
