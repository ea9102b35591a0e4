// The window as the commands `view` and `train` fill it. Each function returns when it is closed.

#pragma once

#include <osgcollide/Inspection.h>
#include <osgcollide/Training.h>

namespace osgcollide::window {

/// Each function is called when the user first needs its result.
struct ModelSources {
    std::function<osg::ref_ptr<osg::Node>()> play;
    std::function<osg::ref_ptr<Product>()> inspect;
    std::function<ClashResult(Product&)> clashes;
};

/// Where a lesson's results go.
struct LessonFiles {
    std::function<std::string(const ProcedureVerdict&)> writeDebrief; ///< Returns the file's name.
    std::string procedure;                                            ///< That an author saves to.
};

void showModel(const std::string& title, const ModelSources& sources, bool playsFirst);
void showLesson(const std::string& title, Lesson& lesson, const LessonFiles& files);

} // namespace osgcollide::window
