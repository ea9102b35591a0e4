#pragma once

#include "osgcollide/files/cad/Meshing.h"

#include <TDocStd_Document.hxx>

namespace osgcollide::cad {

/// The tree of a document, with the shapes that are yet to be meshed.
struct Assembly {
    struct Body {
        std::size_t definition;
        TopoDS_Shape shape;
        std::string owner; ///< The name of the part that it is, or belongs to.
    };

    CadModel model;
    std::vector<Body> bodies;
    FaceColours faceColours;
    std::vector<std::string> emptyParts; ///< They are left out of the model.

    static Assembly of(const Handle(TDocStd_Document)& document, CadRequest::Format format);
};

} // namespace osgcollide::cad
