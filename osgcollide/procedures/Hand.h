#pragma once

#include "osgcollide/procedures/Rail.h"
#include "osgcollide/procedures/Shop.h"

namespace osgcollide::procedures {

/// Leads the parts of one step after a pointer, which gives only two of their six freedoms.
///
/// Rails give the rest: the step's own way and, for parts that may leave freely, straight pulls along their own axes.
/// While the parts are in their seat, the rail that is nearest to the pointer is taken. Once they are clear of it, a
/// pointer that strays far leads them off the rail, and they then move across the view and slide along what they meet.
/// Every move is swept.
class Hand {
public:
    /// The shop has the parts at the start of `way`. That is empty if the step has no moves yet.
    Hand(Shop& shop, ProcedureStep step, const std::vector<Stroke>& way);

    const ProcedureStep& step() const { return _step; }
    /// `grip` is a point of the parts as assembled.
    void take(const Vec3& grip);
    /// Returns the part that it is pressed against, unless that is a seat.
    std::optional<MovingPair> drag(const Vec3& origin, const Vec3& direction);
    /// Whether the step is as good as done: what is left of it is free, and needs no skill.
    bool mayLetGo() const;
    bool touchesSeat() const { return _validator.seatAt(_offset).has_value(); }
    /// Takes the parts as far as they have been led. It is empty if they are in their seat.
    std::vector<Move> moves() const;

private:
    struct Guide {
        std::vector<Move> moves;
        std::vector<Stroke> strokes;
        bool isStuck = false; ///< It is stopped in the seat.
    };

    void addGuide(const Move& move);
    std::optional<MotionValidator::Block> blockOn(const Stroke& stroke) const;
    /// Moves the place toward `goal`, up to what stops it.
    std::optional<MovingPair> sweep(const Rail& rail, double& place, double goal) const;
    std::optional<MovingPair> leaveSeat(const Vec3& origin, const Vec3& direction);
    std::optional<MovingPair> slideToward(const Vec3& origin, const Vec3& direction);

    Shop& _shop;
    ProcedureStep _step;
    MotionValidator _validator;
    double _size;
    bool _isFree;
    std::vector<Guide> _guides;
    std::vector<Rail> _rails; ///< Of the guides, for the present grip.
    Vec3 _grip = Vec3::Zero();
    std::size_t _rail = 0;
    double _place = 0;
    Affine _offset;
    std::vector<Vec3> _trail; ///< The shifts since it was led off the rail.
    bool _wasDoneOnRail = false;
};

} // namespace osgcollide::procedures
