#pragma once

#include "core/scene/Scene.h"
#include "core/support/Workers.h"
#include "osgcollide/Product.h"
#include "osgcollide/files/SceneXml.h"
#include "osgcollide/internal/Access.h"
#include "osgcollide/product/ContactSurvey.h"

#include <osg/MatrixTransform>

#include <deque>
#include <set>

namespace osgcollide {

/// A product's components, and where each has been moved to.
///
/// Each part is a body of the product's core::Scene, whose pose is always `offset * home`. A move pushes that pose into
/// the scene, and sets the graph's transforms to match. The graph is only for drawing, and is never read again. The
/// public world is a view of the same scene. Const functions are safe from several threads.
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
        ObjectId object;   ///< Its index is the part's BodyId.
        core::Affine home; ///< The body's pose, as assembled.
    };

    /// `converted` says whether the objects' paths already do what their attribute files ask.
    State(const LoadedScene& loaded, bool converted, const ProductOptions& options);

    const Breakdown& breakdown() const { return *_breakdown; }
    osg::Group& root() const { return *_root; }
    const ModelUnits& units() const { return _units; }
    const World& world() const { return *_world; }
    const core::Scene& scene() const { return _bodies->scene; }
    const ContactSurvey& survey() const { return _survey; }
    const core::Workers& workers() const { return _workers; }

    /// Throws for an index that is out of range.
    const Placement& operator[](ComponentId component) const;
    /// A part's body, with its present pose and bounds.
    const core::PlacedBody& bodyOf(ComponentId part) const { return scene()[_placements[part].object.index]; }
    core::BodyPair bodiesOf(ComponentId a, ComponentId b) const { return core::bodiesOf(bodyOf(a), bodyOf(b)); }
    /// Bodies are in the order of their parts.
    ComponentId partOf(core::BodyId body) const { return _partOfBody[body]; }
    /// Calls `visit` with each part whose present bounds overlap the box, in no fixed order.
    void forEachPartIn(const core::Box& box, core::FunctionRef<void(ComponentId)> visit) const;
    /// Likewise, for the bounds that the parts have as assembled.
    void forEachPartAssembledIn(const core::Box& box, core::FunctionRef<void(ComponentId)> visit) const;
    /// Rises with each move.
    std::uint64_t revision() const { return _revision; }

    /// The parts in the component, in rising order; without the detached ones unless `detachedToo`.
    std::vector<ComponentId> partsOf(ComponentId component, bool detachedToo) const;
    /// With no offset, the component follows its assembly.
    void move(ComponentId component, const std::optional<core::Affine>& offset);

private:
    /// The public world shares these, and may outlive the product.
    struct Bodies {
        core::Scene scene;
        /// For each body: its part's offset, and then the transforms that make its home. Parts with equal offsets thus
        /// share the start of their chains, and stay exactly flush.
        std::deque<std::vector<core::Affine>> chains;
    };

    void adopt(ComponentId part, ObjectId object);
    void pushPose(ComponentId part);
    void carry(ComponentId component, const core::Affine& offset, std::vector<ComponentId>& moved);
    void setTransform(ComponentId component);
    void measure(ComponentId component);

    std::optional<Breakdown> _breakdown;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    ModelUnits _units;
    const core::Workers& _workers;
    std::shared_ptr<Bodies> _bodies = std::make_shared<Bodies>();
    osg::ref_ptr<World> _world;
    ContactSurvey _survey;
    std::vector<Placement> _placements;
    std::vector<ComponentId> _partOfBody;
    std::set<ComponentId> _displaced; ///< The parts whose offset is not the identity.
    std::uint64_t _revision = 0;
};

/// Throws unless the matrix only turns and moves.
core::Affine checkedOffset(const osg::Matrixd& offset);

} // namespace osgcollide
