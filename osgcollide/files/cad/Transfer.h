// Open CASCADE reports success for most damaged files, and gives empty or holed parts. These read a file into a
// document, whose unit is the millimetre, and throw Error if any of its geometry has been lost on the way.
#pragma once

#include "osgcollide/files/formats/CadModel.h"

#include <Message_ProgressRange.hxx>
#include <TDocStd_Document.hxx>

namespace osgcollide::cad {

/// Returns why a part of the file may have come out empty, or nothing if the file itself gives such a part no faces.
std::optional<std::string> transferStep(const CadRequest& request, Handle(TDocStd_Document)& document,
                                        const Message_ProgressRange& progress);

void transferIges(const CadRequest& request, Handle(TDocStd_Document)& document, const Message_ProgressRange& progress);

} // namespace osgcollide::cad
