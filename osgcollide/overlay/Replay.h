#pragma once

#include "osgcollide/files/Timetable.h"
#include "osgcollide/overlay/Inside.h"
#include "osgcollide/overlay/Timeline.h"
#include "osgcollide/world/WorldControl.h"

#include <deque>

namespace osgcollide::overlay {

/// Adds to an overlay what a recording needs: a timeline, a ground plane, trails, labels and a following camera. Like
/// the overlay, it has no bounds, and only the event and cull traversals see it.
class Replay final : public osg::Node, private StepListener {
public:
    /// `objects` are those of the scene in the world.
    Replay(const Scene& scene, World& world, std::vector<ObjectId> objects, Overlay& overlay,
           std::unique_ptr<Foresight> foresight);

    void traverse(osg::NodeVisitor& visitor) override;
    void resizeGLObjectBuffers(unsigned size) override;
    void releaseGLObjects(osg::State* state) const override;

private:
    ~Replay() override;

    void stepped(double time) override;
    void frameEnded() override;

    bool handle(const osgGA::GUIEventAdapter& event, osg::View& view);
    bool handleKey(const osgGA::GUIEventAdapter& event);
    void beginFrame(osg::View& view);
    void seek(double time);
    void jump(bool forward);
    void toggleFollowing();
    void moveCamera();

    osg::ref_ptr<osg::Node> makeGround() const;
    void addTrails(osg::Group& group) const;
    std::vector<Timeline::Label> labels() const;
    std::string caption() const;
    Clock& clock() const { return Inside::controlsOf(*_overlay).clock(); }

    osg::ref_ptr<World> _world;
    osg::ref_ptr<Overlay> _overlay;
    std::unique_ptr<Foresight> _foresight;
    std::vector<ObjectId> _objects;
    std::vector<const TrackFollower*> _followers; ///< As `_objects`, with nulls.
    osg::ref_ptr<const Timetable> _timetable;     ///< It may be null.
    osg::BoundingSphered _bounds;
    Timeline _timeline;

    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osg::Group> _inWorld = new osg::Group;
    osg::ref_ptr<osg::Node> _ground;
    osg::observer_ptr<osg::View> _view;

    bool _showsGround;
    bool _showsTrails;
    bool _showsLabels;
    bool _skipsIdleTime = false; ///< Nothing moves but what the timetable has.
    bool _isScrubbing = false;
    double _time = 0;
    std::optional<Moment> _moment;    ///< That was last jumped to.
    std::optional<bool> _pendingJump; ///< Whether it is forward, while the foresight has yet to get there.
    bool _looksAtMoment = false;
    bool _raisesCamera = false;
    std::optional<ObjectId> _followed;
    std::map<std::uint32_t, std::deque<std::pair<double, osg::Vec3d>>>
        _trails; ///< Of the objects that follow no track.
};

} // namespace osgcollide::overlay
