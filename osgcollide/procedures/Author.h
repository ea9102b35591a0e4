#pragma once

#include "osgcollide/procedures/Attempt.h"

namespace osgcollide::procedures {

/// Adds steps to the end of a procedure. Each follows all that were there.
class Author {
public:
    /// `procedure` is the shop's. It keeps `status` up to date, and says there why it refuses something.
    Author(Shop& shop, Procedure& procedure, Lesson::Status& status);

    bool take(ComponentId part, const Vec3& grip);
    void drag(const Ray& pointer);
    void undo();
    bool keepStep();
    bool planSteps(ComponentId component, const AnalysisMonitor& monitor);
    bool addRefitting();

private:
    void settle();
    bool refuse(const std::string& message);
    /// The steps that no other must follow.
    std::vector<std::size_t> lastSteps() const;

    Shop& _shop;
    Procedure& _procedure;
    Lesson::Status& _status;
    Replay _replay;
    std::optional<Hand> _hand;
};

} // namespace osgcollide::procedures
