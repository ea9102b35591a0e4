// The pseudo-loader behind `osgviewer crash.xml.collide`.

#include <osgcollide/osgcollide.h>

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include <iterator>
#include <sstream>

namespace {

bool hasWord(const osgDB::Options* options, const std::string& word) {
    std::istringstream words(options ? options->getOptionString() : "");
    return std::find(std::istream_iterator<std::string>(words), {}, word) != std::istream_iterator<std::string>();
}

class ReaderWriterCollide : public osgDB::ReaderWriter {
public:
    ReaderWriterCollide() {
        supportsExtension("collide", "Shows the collisions in a model or an osgcollide scene");
        supportsOption("continuous", "Sweep all objects between frames");
        supportsOption("guard", "Let this process load no network address or script from now on");
    }

    const char* className() const override { return "osgcollide pseudo-loader"; }

    ReadResult readObject(const std::string& file, const Options* options) const override {
        return readNode(file, options);
    }

    ReadResult readNode(const std::string& file, const Options* options) const override {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(file))) return ReadResult::FILE_NOT_HANDLED;
        try {
            if (hasWord(options, "guard")) osgcollide::guardLoading();
            const std::string inner = osgDB::getNameLessExtension(file);
            const std::string found = osgDB::findDataFile(inner, options);
            osgcollide::Scene scene = osgcollide::loadScene(found.empty() ? inner : found, {.readerOptions = options});
            for (osgcollide::SceneObject& object : scene.objects)
                object.options.continuous = object.options.continuous || hasWord(options, "continuous");
            return osgcollide::viewableScene(scene).get();
        } catch (const std::exception& error) {
            return {std::string("osgcollide: ") + error.what()};
        }
    }
};

} // namespace

REGISTER_OSGPLUGIN(collide, ReaderWriterCollide)
