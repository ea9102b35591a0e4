#pragma once

#include "Task.h"

#include <osgcollide/ReportKit.h>

#include <osgcollide/Removal.h>

namespace trainer {

using osgcollide::ComponentId;

/// A trainee's work on a product, with or without a window: what was done, and what came of it.
class Training {
public:
    Training(osgcollide::Product& product, const osgcollide::RemovalOptions& options)
        : _product(&product), _options(options) {}

    const osgcollide::Product& product() const { return *_product; }
    /// What moves when the part is pulled: itself, or the assembly from which it has its kind of motion.
    ComponentId handleOf(ComponentId part) const;

    /// `grip` is a point of the component, as assembled.
    void takeHold(ComponentId component, const osg::Vec3d& grip);
    void drag(const osg::Matrixd& offset);
    /// Straight into its seat, through whatever is in the way.
    void putBack(ComponentId component);
    void replay(const Task& task);

    std::vector<osgcollide::RemovalEvent> alarmsOf(ComponentId component) const;
    const Task& task() const { return _task; }
    /// A heading, and then a row for each event.
    const std::vector<osgcollide::report::Row>& log() const { return _log; }
    std::size_t strikes() const { return _strikes; }

private:
    std::string pathOf(ComponentId component) const;

    osg::ref_ptr<osgcollide::Product> _product;
    osgcollide::RemovalOptions _options;
    std::map<ComponentId, osgcollide::Removal> _removals;
    ComponentId _held = 0;
    osg::Vec3d _grip;
    bool _moved = false;
    Task _task;
    std::vector<osgcollide::report::Row> _log{{"step", "moving", "event", "part", "travel"}};
    std::size_t _strikes = 0;
};

} // namespace trainer
