#pragma once

#include <osgcollide/Breakdown.h>
#include <osgcollide/Scene.h>
#include <osgcollide/World.h>

namespace osgcollide {

struct ProductOptions {
    /// The most threads that it uses; 0 for all cores. Answers do not depend on it.
    unsigned threads = 0;
    /// For all parts. If it is not given, a scene's objects keep their own.
    std::optional<TreeLayout> tree = {};
};

struct Clash {
    enum class Type {
        Touch,  ///< The surfaces meet.
        Near,   ///< They are apart by no more than the clearance, or than the rounding of their vertices.
        Inside, ///< All of one is in the other, which is closed, and the surfaces do not meet.
    };

    Type type = Type::Touch;
    ComponentId a = 0; ///< Two parts, with a < b.
    ComponentId b = 0;
    double distance = 0; ///< Between the surfaces.
    osg::Vec3d pointA;   ///< The closest points; the same one, where they touch.
    osg::Vec3d pointB;
};

/// How much a clash matters, from least to most.
enum class Severity {
    Clearance,    ///< The parts are apart, but within the clearance.
    Contact,      ///< They touch: they cross by no more than their allowance, or miss by no more than rounding.
    Interference, ///< They cross by more than their allowance, or one is buried in the other.
    Duplicate,    ///< They are the same surface in the same place.
};

struct ClashAssessment {
    Severity severity = Severity::Clearance;
    /// How far the parts interfere at the deepest point that was found. It is not the move that would separate them,
    /// and is zero unless they interfere.
    double depth = 0;
    /// How far they could cross and still be in contact. It is zero for parts that do not touch.
    double allowance = 0;
};

/// A model or a scene as an assembly of parts that can be taken out and put back.
///
/// It works on its own copy of the nodes, as they are when it is made, which shares the drawables. Draw `node()` in
/// their place. Coordinates are those of that node. An index that is out of range throws Error. Const functions are
/// safe from several threads while no other is running.
class OSGCOLLIDE_API Product : public osg::Referenced {
public:
    static osg::ref_ptr<Product> create(const osg::Node& model, const std::string& attributeFile = {},
                                        const ProductOptions& options = {});
    /// With several objects, each is an assembly of the product.
    static osg::ref_ptr<Product> create(const Scene& scene, const ProductOptions& options = {});
    /// A model, an attribute file that names its model, or a scene in XML.
    static osg::ref_ptr<Product> load(const std::string& file, const LoadOptions& loading = {},
                                      const ProductOptions& options = {});

    /// Its slides and hinges are in the product's coordinates.
    const Breakdown& breakdown() const;
    osg::Group& node() const;
    /// The node that moves with the component, for showing it off. It is null for an assembly that only an attribute
    /// file has made.
    osg::Group* node(ComponentId component) const;

    /// Each part is an object of this world, for rays, volumes and the like. A hit's `attribute` is its ComponentId.
    const World& world() const;
    /// Null unless the component is a part.
    ObjectId object(ComponentId component) const;

    /// The rigid move that has taken the component from where it was assembled.
    osg::Matrixd offset(ComponentId component) const;
    /// Detaches the component from its assembly and moves it, with no check for collisions. Its members follow, unless
    /// they are detached. No tree is rebuilt. Throws unless the offset is rigid.
    void setOffset(ComponentId component, const osg::Matrixd& offset);
    /// Seats the component in its assembly again, wherever that is.
    void putBack(ComponentId component);

    osg::BoundingBoxd bounds(ComponentId component) const;
    // Between any two components, as in PairQueries.h. If one is in the other, it is held against the rest of that.
    bool intersects(ComponentId a, ComponentId b) const;
    WorldClosestPoints closestPoints(ComponentId a, ComponentId b) const;

    /// Every two parts that touch, are within `clearance`, or lie one inside the other. Sorted by `a`, then by `b`.
    std::vector<Clash> clashes(double clearance = 0) const;
    /// Its two halves, for sharing the work out: the pairs of parts that may clash, sorted; and the answer for two
    /// parts.
    std::vector<std::pair<ComponentId, ComponentId>> clashCandidates(double clearance = 0) const;
    std::optional<Clash> clash(ComponentId a, ComponentId b, double clearance = 0) const;

    /// Judges one of the clashes by the rule of Motion.h, with the parts where they are now. Throws for a negative
    /// tolerance.
    ClashAssessment assess(const Clash& clash, double tolerance = 0.001) const;

    Product(const Product&) = delete;
    Product& operator=(const Product&) = delete;

private:
    friend struct Access;
    class OSGCOLLIDE_HIDDEN State;
    OSGCOLLIDE_HIDDEN explicit Product(std::unique_ptr<State> state);
    ~Product() override;

    std::unique_ptr<State> _state;
};

} // namespace osgcollide
