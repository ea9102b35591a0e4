// Taking a part or an assembly out of a product, and putting it back.
//
// Moves are judged as in Motion.h: parts may touch and slide, and a strike is where they cross by more than their
// allowance. Parts that touch as assembled are *seated*, and events tell when they come apart and back together.

#pragma once

#include <osgcollide/Motion.h>

namespace osgcollide {

struct RemovalOptions {
    /// Parts that come this near are warned of; 0 for no warnings.
    double clearance = 0;
    /// How much farther off than the clearance a part must get to be clear again. By default, a tenth of the
    /// clearance, or the tolerance if that is more.
    std::optional<double> hysteresis = {};
    /// The ceiling of the allowance, as in MotionOptions. Seated parts have come apart once their gap is more than
    /// this.
    double tolerance = 0.001;
    /// Events are for each of the moving parts, instead of for all of them as one.
    bool partEvents = false;
    /// Assemblies whose parts count as one in events, when they are what is passed or struck.
    std::vector<ComponentId> wholes = {};
    /// Parts and assemblies that have been taken away.
    std::vector<ComponentId> without = {};
};

struct RemovalEvent {
    enum class Type {
        Near,   ///< It has come within the clearance.
        Strike, ///< It has run into the other. The event is where they came into touch.
        Clear,  ///< A Near or a Strike is over.
        Unseat, ///< It has come apart from what it touched as assembled.
        Reseat, ///< It has come back to that, the way that it left.
    };

    Type type = Type::Strike;
    ComponentId other = 0; ///< The part that stands still.
    ComponentId by = 0;    ///< The part that moves.
    double travel = 0;     ///< The length of the way that the component's middle has gone.
    osg::Vec3d point;      ///< On the other part.
    osg::Matrixd offset;   ///< The component's, at that moment.
};

/// Checks the whole way from where the component is through these offsets, and leaves the product as it is. Between
/// them, it moves as on an osg::AnimationPath. It goes on through what it strikes, and whatever its kind of motion.
OSGCOLLIDE_API std::vector<RemovalEvent> pull(const Product& product, ComponentId component,
                                              const std::vector<osg::Matrixd>& offsets,
                                              const RemovalOptions& options = {});

/// A component in someone's hand. Keep it for as long as the component is out: it remembers the way back.
///
/// Moves are swept, so their length does not matter. Each returns its events in their order, which last until the next.
class OSGCOLLIDE_API Removal {
public:
    Removal(Product& product, ComponentId component, const RemovalOptions& options = {});
    ~Removal();
    Removal(Removal&& other) noexcept;
    Removal& operator=(Removal&& other) noexcept;

    /// Follows the hand toward the offset as far as it can: it stops just short of surfaces and slides along them, and
    /// keeps to its kind of motion. A slide or a hinge follows the point `grip`, which is given as assembled and is
    /// by default the component's middle.
    const std::vector<RemovalEvent>& drag(const osg::Matrixd& offset, const std::optional<osg::Vec3d>& grip = {});
    /// Goes to the offset through whatever is in the way, turning about the component's middle.
    const std::vector<RemovalEvent>& moveTo(const osg::Matrixd& offset);

    /// The Near and Strike events that have not been cleared; of both for one part, the Strike.
    std::vector<RemovalEvent> alarms() const;

private:
    class OSGCOLLIDE_HIDDEN Hand;

    std::unique_ptr<Hand> _hand;
};

} // namespace osgcollide
