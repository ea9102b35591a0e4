#pragma once

#include <osgcollide/Playback.h>
#include <osgcollide/World.h>

#include <osg/Node>

namespace osgcollide {

namespace overlay {
struct Inside;
}

struct OverlayOptions {
    /// The panel of contacts, impacts and timings.
    bool hud = true;
    /// The keys, picking and dragging. Pause, step and restart work by setting the simulation time of the viewer's
    /// frame stamp.
    bool controls = true;
};

/// Shows what a world knows: `root->addChild(Overlay::create(*world));`
///
/// Touching parts light up, with their curves of intersection, points and normals. It is safe under all of the
/// viewer's threading models. Only the update, event and cull traversals see what it draws, so it is never collided,
/// optimised or saved. It keeps the world alive.
class OSGCOLLIDE_API Overlay : public osg::Node {
public:
    static osg::ref_ptr<Overlay> create(World& world, const OverlayOptions& options = {});

    void traverse(osg::NodeVisitor& visitor) override;
    void resizeGLObjectBuffers(unsigned size) override;
    void releaseGLObjects(osg::State* state = nullptr) const override;

    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

private:
    friend struct overlay::Inside;
    class OSGCOLLIDE_HIDDEN Display;

    OSGCOLLIDE_HIDDEN Overlay(World& world, const OverlayOptions& options);
    ~Overlay() override;

    std::unique_ptr<Display> _display;
};

/// The scene with a world and an overlay of its own, ready to be any viewer's scene data. osgUtil::Optimizer leaves
/// it alone. Throws if a drawable has indices out of range, which would crash the viewer that drew it.
///
/// If it has paths or tracks, it gets a timeline. The scene is then played ahead, a little in each of the viewer's
/// frames, to mark its impacts there and, for tracks, its encounters within 2 m.
OSGCOLLIDE_API osg::ref_ptr<osg::Node> viewableScene(const Scene& scene);
/// The timeline is that of a run with these options. Their ranges are not used: see varyScene.
OSGCOLLIDE_API osg::ref_ptr<osg::Node> viewableScene(const Scene& scene, const PlayOptions& options);

} // namespace osgcollide
