#pragma once

#include "tests/bench/Workload.h"

#include <osgcollide/osgcollide.h>

#include <random>

namespace bench {

/// Where tests/run has unpacked the real models.
void setModelFolder(const std::string& folder);
std::string modelFile(const std::string& name);

/// Centred, and scaled to unit radius. Names are those of the files, without their extensions.
const Soup& unitModel(const std::string& name);

Soup soupOf(const std::string& name, const osg::Node& node, const osgcollide::MeshOptions& options = {});
std::vector<osg::Vec3f> verticesOf(const std::vector<Point>& points);
osgcollide::Mesh meshOf(const Soup& soup);

osg::Matrixd matrixOf(const Pose& pose);
Pose poseOf(const osg::Matrixd& matrix);

using Random = std::mt19937_64;
double uniform(Random& random, double low, double high);
osg::Vec3d randomDirection(Random& random);
osg::Quat randomRotation(Random& random);

} // namespace bench
