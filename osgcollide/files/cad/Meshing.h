#pragma once

#include "osgcollide/files/formats/CadModel.h"

#include <TopoDS_Shape.hxx>

#include <map>

namespace osgcollide::cad {

inline constexpr double kMetresPerMillimetre = 0.001;

/// By the shape that all the uses of a face share.
using FaceColours = std::map<const TopoDS_TShape*, osg::Vec4f>;

/// Gives the definition its mesh and its chord error. The shape is only read, so shapes that share faces can be meshed
/// at once. Throws Error, with the cause alone, if a face gets no triangles. Returns false if the
/// shape is closed but its mesh has gaps.
bool meshShape(const TopoDS_Shape& shape, const FaceColours& colours, const CadRequest& request,
               CadModel::Definition& definition);

} // namespace osgcollide::cad
