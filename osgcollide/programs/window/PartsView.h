#pragma once

#include <osgcollide/Product.h>

#include <osg/ClipNode>
#include <osg/MatrixTransform>

namespace osgcollide::window {

/// Draws a product's parts where it has them, as the user has chosen to see them. It never changes the product.
class PartsView {
public:
    enum class Look { Solid, Ghost, Hidden };
    enum class Tint { Chosen, Other, Alarm, Ready };

    explicit PartsView(const Product& product);

    const Product& product() const { return *_product; }
    osg::Node& node() const { return *_root; }
    std::vector<ComponentId> partsOf(ComponentId component) const;

    // The user's choices.
    std::vector<Look> looks;           ///< For each component.
    float explosion = 0;               ///< At 1, each part is twice as far from the middle.
    std::optional<osg::Plane> section; ///< What is above it is drawn.

    // What holds for one frame. It is drawn by `update`.
    /// Colours a part, and shows it through what hides it.
    void tint(ComponentId part, Tint tint) { _tints[part] = tint; }
    void addPhantom(ComponentId part, const osg::Matrixd& offset);
    void addNode(osg::Node& node, const osg::Matrixd& offset);
    /// Only those that are `present` are drawn, or all if that is empty.
    void update(const std::vector<bool>& present);

    struct Hit {
        ComponentId part;
        osg::Vec3d point; ///< Without the explosion.
    };
    /// A tinted part comes before a larger one that hides it, and a ghost after what it hides.
    std::optional<Hit> pick(const Ray& ray) const;
    /// How far the explosion has taken a part.
    osg::Vec3d shiftOf(ComponentId part) const;
    /// The direction from which least hides the sphere. It is across `way`, and near to `usual`, where it can be.
    osg::Vec3d clearestSide(const osg::BoundingSphered& sphere, const osg::Vec3d& usual,
                            const osg::Vec3d& way = {}) const;

private:
    bool isShown(ComponentId part) const { return _nodes[part] && _nodes[part]->getNodeMask() != 0; }
    void addCopy(ComponentId part, const osg::Matrixd& offset, osg::StateSet* state);

    osg::ref_ptr<const Product> _product;
    osg::ref_ptr<osg::ClipNode> _root = new osg::ClipNode;
    osg::ref_ptr<osg::ClipPlane> _plane = new osg::ClipPlane(0);
    osg::ref_ptr<osg::Group> _extras = new osg::Group;
    osg::ref_ptr<osg::Group> _nextExtras = new osg::Group;
    std::vector<osg::ref_ptr<osg::MatrixTransform>> _nodes; ///< Null for a component that is no part.
    std::map<ComponentId, Tint> _tints;
    std::map<ComponentId, Tint> _shownTints;
    osg::ref_ptr<osg::StateSet> _ghost;
    std::array<osg::ref_ptr<osg::StateSet>, 4> _solidTints;
    std::array<osg::ref_ptr<osg::StateSet>, 4> _faintTints;
};

inline osg::BoundingSphered sphereOf(const osg::BoundingBoxd& box, double scale = 1) {
    return {box.center(), scale * box.radius()};
}

/// Its label and its name.
std::string titleOf(const Component& component);
/// All the text that a product brings into a window.
std::string lettersOf(const Product& product);

} // namespace osgcollide::window
