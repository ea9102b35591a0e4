// The readers that the table of formats names. Each keeps the file's names, hierarchy and instances.
#pragma once

#include "osgcollide/files/formats/ReadRequest.h"

namespace osgcollide {

// These go through OSG's plugins.
ImportedModel readAsWritten(const ReadRequest& request);
ImportedModel readInventor(const ReadRequest& request);
ImportedModel readOpenFlight(const ReadRequest& request);
/// With the animations, skins and switches that readCollada cannot make. `turn` is given to the root.
osg::ref_ptr<osg::Node> readAnimatedCollada(const ReadRequest& request, const osg::Matrixd& turn);

ImportedModel read3mf(const ReadRequest& request); ///< It is built only with libzip.
ImportedModel readCollada(const ReadRequest& request);
ImportedModel readFbx(const ReadRequest& request);
ImportedModel readGltf(const ReadRequest& request);
ImportedModel readObj(const ReadRequest& request);
ImportedModel readOff(const ReadRequest& request);
ImportedModel readPly(const ReadRequest& request);
ImportedModel readStl(const ReadRequest& request);

// These are built only with Assimp.
ImportedModel readDirectX(const ReadRequest& request);
ImportedModel readGltf1(const ReadRequest& request);

// These load the module that has Open CASCADE.
ImportedModel readIges(const ReadRequest& request);
ImportedModel readStep(const ReadRequest& request);

} // namespace osgcollide
