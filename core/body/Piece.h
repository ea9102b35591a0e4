#pragma once

#include "core/mesh/TriangleMesh.h"

#include <memory>

namespace osgcollide::core {

/// One placed copy of a mesh that is not empty.
struct Piece {
    std::shared_ptr<const TriangleMesh> mesh;
    Affine local;
    std::uint32_t part = 0; ///< Pieces of one part make one surface.
};

} // namespace osgcollide::core
