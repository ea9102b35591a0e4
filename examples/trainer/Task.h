#pragma once

#include <osg/Matrixd>

#include <string>
#include <vector>

namespace trainer {

/// What a hand did from taking hold of something to letting go.
struct Step {
    std::string part; ///< As "object/path".
    osg::Vec3d grip;
    std::vector<osg::Matrixd> moves; ///< The offsets that the hand asked for. With none, the part was put back.
};

using Task = std::vector<Step>;

/// Throws osgcollide::Error with the file and the cause.
Task readTask(const std::string& file);
std::string toJson(const Task& task);

} // namespace trainer
