#pragma once

#include "tests/bench/Workload.h"

#include <osgcollide/osgcollide.h>

#include <random>

namespace bench {

/// Where tests/run has unpacked the real models.
void setModelFolder(const std::string& folder);
std::string modelFile(const std::string& name);

/// A file of data/.
std::string ownFile(const std::string& name);

inline constexpr std::array kSingleModels{"bae125", "M18B_Dromader", "bunny00"};

/// Centred, and scaled to unit radius. Names are those of the files, without their extensions.
const Soup& unitModel(const std::string& name);

Soup soupOf(const std::string& name, const osg::Node& node, const osgcollide::MeshOptions& options = {});
std::vector<osg::Vec3f> verticesOf(const std::vector<Point>& points);
osgcollide::Mesh meshOf(const Soup& soup, unsigned threads = 1);
osg::Vec3d vectorOf(const Point& point);
Point pointOf(const osg::Vec3f& vector);
/// From a sphere around a unit model toward points in its bounds.
std::vector<Beam> beamsAt(const Soup& soup, std::size_t count);
osgcollide::Ray rayOf(const Beam& beam);

osg::Matrixd matrixOf(const Pose& pose);
Pose poseOf(const osg::Matrixd& matrix);

using Random = std::mt19937_64;
double uniform(Random& random, double low, double high);
osg::Vec3d randomDirection(Random& random);
osg::Quat randomRotation(Random& random);

} // namespace bench
