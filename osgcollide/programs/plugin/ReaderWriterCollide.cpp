// The pseudo-loader behind `osgviewer crash.xml.collide`.

#include <osgcollide/WalkManipulator.h>
#include <osgcollide/osgcollide.h>

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>
#include <osgGA/EventVisitor>
#include <osgViewer/View>

#include <charconv>
#include <sstream>

namespace {

/// What follows `name=` in the options. It is empty for the bare name.
std::optional<std::string> optionCalled(const osgDB::Options* options, const std::string& name) {
    std::istringstream words(options ? options->getOptionString() : "");
    for (std::string word; words >> word;) {
        if (word == name || word.starts_with(name + '=')) return word.substr(std::min(word.size(), name.size() + 1));
    }
    return std::nullopt;
}

osgcollide::LoadOptions loadingOf(const osgDB::Options* options) {
    osgcollide::LoadOptions loading{.readerOptions = options, .convert = optionCalled(options, "convert").has_value()};
    if (const std::optional<std::string> text = optionCalled(options, "chordError")) {
        const char* const end = text->data() + text->size();
        if (text->empty() || std::from_chars(text->data(), end, loading.chordError.emplace()).ptr != end)
            throw osgcollide::Error("chordError needs a length in metres, such as chordError=0.0001, not '" + *text +
                                    "'");
    }
    return loading;
}

/// Gives a walking or flying camera to the view that first sends the scene an event.
class CameraSetter : public osg::NodeCallback {
public:
    CameraSetter(const osgcollide::Scene& scene, bool flies)
        : _world(osgcollide::World::create()), _options{.flies = flies} {
        for (const osgcollide::SceneObject& object : scene.objects)
            _world->add(object.path, {.mask = 0, .isStatic = object.options.isStatic, .mesh = object.options.mesh});
        _world->attach(*scene.root);
        for (double* length : {&_options.radius, &_options.eyeHeight, &_options.stepHeight, &_options.speed})
            *length /= scene.units.metresPerUnit.value_or(1);
    }

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override {
        osgGA::EventVisitor* events = visitor->asEventVisitor();
        auto* view = events ? dynamic_cast<osgViewer::View*>(events->getActionAdapter()) : nullptr;
        if (view && !std::exchange(_isSet, true)) {
            // It starts over the near edge of the scene, and a walker falls to the ground there.
            osg::BoundingBoxd all;
            for (const osgcollide::ObjectId object : _world->objects()) all.expandBy(_world->bounds(object));
            const osg::Vec3d eye(all.center().x(), all.yMin() + 2 * _options.radius,
                                 all.zMax() + 1.1 * _options.eyeHeight);
            const osg::ref_ptr<osgcollide::WalkManipulator> camera = new osgcollide::WalkManipulator(*_world, _options);
            camera->setHomePosition(eye, _options.flies ? all.center() : eye + osg::Vec3d(0, 1, 0), osg::Z_AXIS);
            view->setCameraManipulator(camera);
        }
        if (view) claimArrowKeys(events->getEvents());
        traverse(node, visitor);
    }

private:
    /// They would also seek in the replay below.
    static void claimArrowKeys(const osgGA::EventQueue::Events& events) {
        for (const osg::ref_ptr<osgGA::Event>& event : events) {
            const osgGA::GUIEventAdapter* input = event->asGUIEventAdapter();
            if (input &&
                (input->getKey() == osgGA::GUIEventAdapter::KEY_Left ||
                 input->getKey() == osgGA::GUIEventAdapter::KEY_Right) &&
                input->getEventType() == osgGA::GUIEventAdapter::KEYDOWN)
                input->setHandled(true);
        }
    }

    osg::ref_ptr<osgcollide::World> _world;
    osgcollide::WalkOptions _options;
    bool _isSet = false;
};

class ReaderWriterCollide : public osgDB::ReaderWriter {
public:
    ReaderWriterCollide() {
        supportsExtension("collide", "Shows the collisions in a model or an osgcollide scene");
        supportsOption("continuous", "Sweep all objects between frames");
        supportsOption("convert", "Take each model to metres and z up, by what its file states");
        supportsOption("chordError=<metres>", "Mesh STEP and IGES to within this distance");
        supportsOption("walk", "Walk through the scene, with a camera that keeps out of walls");
        supportsOption("fly", "The same, but flying");
        supportsOption("guard", "Let this process load no network address or script from now on");
    }

    const char* className() const override { return "osgcollide pseudo-loader"; }

    ReadResult readObject(const std::string& file, const Options* options) const override {
        return readNode(file, options);
    }

    ReadResult readNode(const std::string& file, const Options* options) const override {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(file))) return ReadResult::FILE_NOT_HANDLED;
        try {
            if (optionCalled(options, "guard")) osgcollide::guardLoading();
            const std::string inner = osgDB::getNameLessExtension(file);
            const std::string found = osgDB::findDataFile(inner, options);
            osgcollide::Scene scene = osgcollide::loadScene(found.empty() ? inner : found, loadingOf(options));
            for (osgcollide::SceneObject& object : scene.objects)
                object.options.continuous =
                    object.options.continuous || optionCalled(options, "continuous").has_value();
            const osg::ref_ptr<osg::Node> viewable = osgcollide::viewableScene(scene);
            if (optionCalled(options, "walk") || optionCalled(options, "fly"))
                viewable->addEventCallback(new CameraSetter(scene, !optionCalled(options, "walk")));
            return viewable.get();
        } catch (const std::exception& error) {
            return {std::string("osgcollide: ") + error.what()};
        }
    }
};

} // namespace

REGISTER_OSGPLUGIN(collide, ReaderWriterCollide)
