#pragma once

#include <osgcollide/Mesh.h>

#include <osg/Matrixd>

#include <limits>
#include <map>
#include <optional>

namespace osgcollide {

/// How something may be moved from its seat.
struct Mobility {
    enum class Kind { Free, Fixed, Slide, Hinge };

    Kind kind = Kind::Free;
    osg::Vec3d axis = {};  ///< Unit length. A hinge turns anticlockwise about it.
    osg::Vec3d pivot = {}; ///< A point on a hinge's axis.
    /// A length along a slide, or degrees about a hinge. The seat is at zero.
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

/// What is empty has not been given.
struct Attributes {
    std::string label;
    std::string material;
    std::optional<double> mass;
    std::optional<Mobility> motion;
    std::map<std::string, std::string> keys;
};

/// The index of a component. The whole product is 0.
using ComponentId = std::uint32_t;

/// A part, an assembly, or the whole product.
struct Component {
    std::string name;
    /// As Part::path, whatever assembly an attribute file has put it in. It is unique within its object.
    std::string path;
    std::string object;       ///< The name of the scene's object that it is in.
    ComponentId assembly = 0; ///< That it is a member of; for the product, itself.
    std::vector<ComponentId> members;
    bool isPart = false;   ///< Whether it has triangles of its own. It may have members too.
    Attributes given;      ///< For this very component.
    Attributes attributes; ///< With each gap filled from its assembly's.
};

/// A model's assemblies and parts, with their attributes. A cheap value that never changes, and has no trees.
class OSGCOLLIDE_API Breakdown {
public:
    /// The named nodes that have triangles, as the attribute file, if one is given, describes and groups them.
    static Breakdown of(const osg::Node& model, const std::string& attributeFile = {});

    const std::vector<Component>& components() const;
    /// Throws for an index that is out of range.
    const Component& operator[](ComponentId component) const;

    /// By path, by "object/path", by an object's name, or by a name that only one has. The Error gives the closest
    /// names for an unknown one, and the paths to choose from for an ambiguous one.
    ComponentId find(const std::string& name) const;
    /// For the part of any hit on the model. Throws if the model has no such part.
    ComponentId indexOf(const Part& part) const;
    /// Whether `member` is `assembly`, or is anywhere below it.
    bool isIn(ComponentId member, ComponentId assembly) const;

    /// Turns the model's own axes and units into z up and metres, in which the attributes are.
    const osg::Matrixd& conversion() const;
    /// Leaves out what the attribute file ignores.
    const MeshOptions& meshOptions() const;

    /// The text of an attribute file that lists all the components, for someone to fill in. It has the up axis and the
    /// unit that the model's file states.
    std::string draft(const std::string& modelFile) const;

private:
    friend struct Access;
    struct OSGCOLLIDE_HIDDEN Data;
    OSGCOLLIDE_HIDDEN explicit Breakdown(std::shared_ptr<const Data> data);

    std::shared_ptr<const Data> _data;
};

} // namespace osgcollide
