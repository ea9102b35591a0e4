#pragma once

#include "osgcollide/Product.h"
#include "osgcollide/files/SceneXml.h"
#include "osgcollide/world/WorldState.h"

#include <osg/MatrixTransform>

namespace osgcollide {

/// A product's components in its graph and in its world, and where each has been moved to.
class Product::State {
public:
    struct Placement {
        core::Affine offset;
        bool detached = false;
        core::Box bounds; ///< With its members'.

        // For a component that has a node:
        osg::ref_ptr<osg::MatrixTransform> transform; ///< Put in above the node.
        core::Affine above;                           ///< From above that transform to the product, as assembled.
        ComponentId owner = core::kNoIndex;           ///< Whose transform is the next above.
        std::vector<ComponentId> owned;

        // For a part:
        ObjectId object;
        core::Affine home;                ///< The object's pose, as assembled.
        std::optional<double> chordError; ///< In the product's units, if the model's reader has stated it.
    };

    /// `converted` says whether the objects' paths already do what their attribute files ask.
    State(const LoadedScene& loaded, bool converted, const ProductOptions& options);

    const Breakdown& breakdown() const { return *_breakdown; }
    osg::Group& root() const { return *_root; }
    const World& world() const { return *_world; }
    const Access::WorldState& worldState() const { return Access::state(world()); }

    /// Throws for an index that is out of range.
    const Placement& operator[](ComponentId component) const;
    const Object& objectOf(ComponentId part) const { return worldState().objects[_placements[part].object.index]; }
    /// Rises with each move.
    std::uint64_t revision() const { return _revision; }

    /// The parts in the component, in rising order; without the detached ones unless `detachedToo`.
    std::vector<ComponentId> partsOf(ComponentId component, bool detachedToo) const;
    /// With no offset, the component follows its assembly.
    void move(ComponentId component, const std::optional<core::Affine>& offset);

private:
    void carry(ComponentId component, const core::Affine& offset, std::vector<ComponentId>& moved);
    void setTransform(ComponentId component);
    void measure(ComponentId component);

    std::optional<Breakdown> _breakdown;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<World> _world;
    std::vector<Placement> _placements;
    std::uint64_t _revision = 0;
};

/// Throws unless the matrix only turns and moves.
core::Affine checkedOffset(const osg::Matrixd& offset);

} // namespace osgcollide
