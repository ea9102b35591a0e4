#pragma once

#include "osgcollide/procedures/Hand.h"
#include "osgcollide/procedures/Record.h"

namespace osgcollide::procedures {

/// A trainee's work on a procedure. What comes of it depends on the deeds alone, so a record gives the same again.
class Attempt {
public:
    /// It keeps `status` up to date.
    Attempt(Shop& shop, Lesson::Status& status);

    void apply(const Deed& deed);
    /// Applies those of a record's last attempt.
    void redo(const std::vector<Deed>& deeds);
    bool isHolding() const { return _isHolding; }
    ProcedureVerdict verdict() const;

private:
    std::string name(ComponentId component) const { return nameOf(_shop.product().breakdown(), component); }
    /// Places the parts as the steps that are done have left them.
    void settle();
    void blame(std::optional<std::size_t> step, StepFault fault);
    std::optional<StepFault> objectionTo(std::size_t step) const;
    void take(ComponentId part, const Vec3& grip);
    void drag(const Deed& deed);
    void letGo();

    Shop& _shop;
    const Procedure& _procedure;
    Lesson::Status& _status;
    std::vector<std::vector<bool>> _prerequisites;
    Replay _replay;
    std::vector<std::size_t> _done; ///< In the order in which they were.
    std::vector<StepVerdict> _steps;
    std::vector<StepFault> _faults;
    double _stepBegan = 0;
    std::optional<Hand> _hand;
    std::size_t _stepInHand = 0;
    bool _isHolding = false;
};

/// Sets which parts the status shows.
void showPresent(const Replay& replay, Lesson::Status& status);

} // namespace osgcollide::procedures
