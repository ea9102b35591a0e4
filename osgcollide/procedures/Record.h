#pragma once

#include "osgcollide/Training.h"

namespace osgcollide::procedures {

/// One thing that a trainee did.
struct Deed {
    enum class Kind { Start, Tool, Take, Drag, LetGo, Undo, Finish, Wait };

    Kind kind;
    double time = 0;
    bool guided = false; ///< Of a start.
    std::optional<std::size_t> tool = {};
    ComponentId part = 0;
    osg::Vec3d point = {};     ///< The grip, or the origin of the pointer's ray.
    osg::Vec3d direction = {}; ///< Of that ray. If it is zero, the pointer is the point itself.
};

/// Reads the records of both versions. Throws for one of another model, and for one that is `toAddTo` but would lose
/// something by being written again.
std::vector<Deed> readRecord(const std::string& file, const Procedure& procedure, bool toAddTo);
/// Whole or not at all, so that a process that is killed leaves the last state.
void writeRecord(const std::string& file, const Procedure& procedure, const std::vector<Deed>& deeds);

} // namespace osgcollide::procedures
