#pragma once

#include "osgcollide/Bullet.h"
#include "osgcollide/bullet/Convert.h"

namespace osgcollide::bullet {

struct MassProperties {
    Frame principal; ///< At the centre of mass, along the principal axes.
    osg::Vec3d moments;
};

/// For the mesh as `toLengths` places it, where `options.centre` is too. Throws for a bad value.
MassProperties massPropertiesOf(const Mesh& mesh, const osg::Matrixd& toLengths, const MassOptions& options,
                                const std::string& label);

} // namespace osgcollide::bullet
