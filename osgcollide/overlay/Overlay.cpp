#include "osgcollide/Overlay.h"

#include "osgcollide/overlay/Hud.h"
#include "osgcollide/overlay/Inside.h"
#include "osgcollide/overlay/Survey.h"
#include "osgcollide/world/WorldControl.h"

#include <osg/MatrixTransform>
#include <osgGA/EventVisitor>

#include <iomanip>
#include <set>
#include <sstream>

namespace osgcollide {

class Overlay::Display final : public StepListener {
public:
    Display(World& world, const OverlayOptions& options)
        : _world(&world), _options(options), _controls(world), _cache(world) {
        _root->addChild(_inWorld);
        if (options.hud) _root->addChild(_hud.node());
        addListener(world, *this);
    }
    ~Display() override { removeListener(*_world, *this); }
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    osg::Node& root() const { return *_root; }
    overlay::Controls& controls() { return _controls; }
    overlay::Hud& hud() { return _hud; }

    void stepped(double time) override {
        const FrameStatistics& statistics = _world->statistics();
        const bool flashing = !_impacts.empty() && _time - _impacts.front().time <= overlay::kFlashTime;
        _stale = _stale || statistics.changedObjects > 0 || !_world->events().empty() || time < _time ||
                 (flashing && time > _time);
        _time = time;
        std::erase_if(_impacts, [&](const ContactEvent& impact) { return impact.time > time; });
        for (const ContactEvent& event : _world->events()) {
            if (event.type == ContactEvent::Type::Begin) _impacts.push_front(event);
        }
        if (optionsOf(*_world).impacts) addBlowsWithoutEvents();
        _impacts.resize(std::min(_impacts.size(), kMostImpacts));
        const std::array seconds{statistics.graphSeconds, statistics.broadPhaseSeconds, statistics.narrowPhaseSeconds};
        for (std::size_t stage = 0; stage < seconds.size(); ++stage)
            _meanSeconds[stage] = std::lerp(_meanSeconds[stage], seconds[stage], kSmoothing);
    }

    void frameEnded() override {
        if (_controls.takeChanged() || _stale) {
            _stale = false;
            _survey = overlay::Survey::of(*_world, _cache, _controls.choices(), _impacts, _time);
            _inWorld->removeChildren(0, _inWorld->getNumChildren());
            _inWorld->addChild(_survey.marks);
        }
        if (!_options.hud) return;
        const char* const hint = _options.controls ? "?  keys" : "";
        _hud.setText(heading() + _survey.text, _controls.choices().help ? _controls.helpText() : hint);
    }

    /// A world that is attached above the overlay steps after this, and calls frameEnded itself.
    void update(const osg::NodePath& path) {
        _inWorld->setMatrix(osg::computeWorldToLocal(path));
        if (std::none_of(path.begin(), path.end(), [&](const osg::Node* node) { return isAttachedTo(*_world, node); }))
            frameEnded();
    }

    void handle(osgGA::EventVisitor& visitor) {
        osg::View* view = visitor.getActionAdapter() ? visitor.getActionAdapter()->asView() : nullptr;
        if (!view) return;
        const osg::Camera& camera = view->getCamera()->getViewport() || view->getNumSlaves() == 0
                                        ? *view->getCamera()
                                        : *view->getSlave(0)._camera;
        if (const osg::Viewport* viewport = camera.getViewport()) _hud.setSize(viewport->width(), viewport->height());
        for (const osg::ref_ptr<osgGA::Event>& event : visitor.getEvents()) {
            const osgGA::GUIEventAdapter* input = event->asGUIEventAdapter();
            if (_options.controls && input && !input->getHandled() && _controls.handle(*input, *view))
                input->setHandled(true);
        }
    }

private:
    static constexpr std::size_t kMostImpacts = 64;
    static constexpr double kSmoothing = 0.1;

    /// Those between objects that were touching already.
    void addBlowsWithoutEvents() {
        if (_world->impacts().empty()) return;
        std::set<ObjectPair> begun;
        for (const ContactEvent& event : _world->events()) {
            if (event.type == ContactEvent::Type::Begin) begun.insert({event.a.object, event.b.object});
        }
        for (const ImpactEvent& impact : _world->impacts()) {
            if (begun.contains({impact.a.object, impact.b.object})) continue;
            _impacts.push_front({ContactEvent::Type::Begin, impact.time, impact.a, impact.b, impact.point, impact.point,
                                 impact.normal, 0, impact.closingSpeed});
            _stale = true;
        }
    }

    std::string heading() const {
        const FrameStatistics& statistics = _world->statistics();
        std::ostringstream text;
        text << std::fixed << std::setprecision(3) << "time " << _time << " s"
             << (_controls.clock().isPaused() ? ", paused" : "") << "    objects " << statistics.objects << ", moving "
             << statistics.changedObjects << "\ngraph " << 1e3 * _meanSeconds[0] << "  broad " << 1e3 * _meanSeconds[1]
             << "  narrow " << 1e3 * _meanSeconds[2] << " ms";
        return text.str();
    }

    osg::ref_ptr<World> _world;
    OverlayOptions _options;
    overlay::Controls _controls;
    overlay::MarkCache _cache;
    overlay::Hud _hud;
    overlay::Survey _survey;
    osg::ref_ptr<osg::Group> _root = new osg::Group;
    osg::ref_ptr<osg::MatrixTransform> _inWorld =
        new osg::MatrixTransform; ///< Undoes the transforms above the overlay.
    std::deque<ContactEvent> _impacts;
    std::array<double, 3> _meanSeconds{};
    double _time = 0;
    bool _stale = true;
};

osg::ref_ptr<Overlay> Overlay::create(World& world, const OverlayOptions& options) {
    return new Overlay(world, options);
}

Overlay::Overlay(World& world, const OverlayOptions& options) : _display(std::make_unique<Display>(world, options)) {
    setDataVariance(DYNAMIC);
    setCullingActive(false); // it has no bounds, so that it does not move the viewer's home position
    setNumChildrenRequiringUpdateTraversal(1);
    setNumChildrenRequiringEventTraversal(1);
}

Overlay::~Overlay() = default;

overlay::Controls& overlay::Inside::controlsOf(Overlay& overlay) {
    return overlay._display->controls();
}

overlay::Hud& overlay::Inside::hudOf(Overlay& overlay) {
    return overlay._display->hud();
}

void Overlay::traverse(osg::NodeVisitor& visitor) {
    if (visitor.getVisitorType() == osg::NodeVisitor::CULL_VISITOR) _display->root().accept(visitor);
    if (visitor.getVisitorType() == osg::NodeVisitor::UPDATE_VISITOR) _display->update(visitor.getNodePath());
    if (osgGA::EventVisitor* events = visitor.asEventVisitor()) _display->handle(*events);
}

void Overlay::resizeGLObjectBuffers(unsigned size) {
    osg::Node::resizeGLObjectBuffers(size);
    _display->root().resizeGLObjectBuffers(size);
}

void Overlay::releaseGLObjects(osg::State* state) const {
    osg::Node::releaseGLObjects(state);
    _display->root().releaseGLObjects(state);
}

} // namespace osgcollide
