#pragma once

#include "osgcollide/files/formats/PolygonMesh.h"
#include "osgcollide/files/formats/ReadRequest.h"

#include <osg/Group>

namespace osgcollide {

/// Turns the meshes of one file into OSG's geometry, whose vertices are floats.
///
/// Map coordinates would lose their decimetres in that, so they are stored as offsets below a transform in double.
/// Meshes share an origin wherever they can: equal coordinates then round alike, and flush parts stay flush. Numbers
/// that were floats to begin with are never shifted.
class GeometryMaker {
public:
    GeometryMaker() = default;
    /// For meshes that are all in one frame. If they lie far out together, they get one origin.
    explicit GeometryMaker(std::span<const PolygonMesh> meshes);

    /// A Geometry, or a transform above one. Normals are added if the mesh has none.
    osg::ref_ptr<osg::Node> nodeOf(const PolygonMesh& mesh) const;
    /// The same in a node of its own, which can take a name and a look.
    osg::ref_ptr<osg::Group> partOf(const PolygonMesh& mesh, const std::string& name) const;

    /// Whether a float would spoil a position that is this far out, whatever else the file holds.
    static bool isFarOut(const osg::Vec3d& position);

private:
    osg::Vec3d _origin;
};

/// How a surface is drawn.
struct Look {
    osg::Vec4f colour = {0.8F, 0.8F, 0.8F, 1};
    std::string texture = {}; ///< An image, as the model names it. It is read only if the options ask for textures.
};

osg::ref_ptr<osg::StateSet> stateOf(const Look& look, const ReadRequest& request);

} // namespace osgcollide
