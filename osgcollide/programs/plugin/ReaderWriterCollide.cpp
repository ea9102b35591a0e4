// The pseudo-loader behind `osgviewer crash.xml.collide`.

#include <osgcollide/osgcollide.h>

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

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

class ReaderWriterCollide : public osgDB::ReaderWriter {
public:
    ReaderWriterCollide() {
        supportsExtension("collide", "Shows the collisions in a model or an osgcollide scene");
        supportsOption("continuous", "Sweep all objects between frames");
        supportsOption("convert", "Take each model to metres and z up, by what its file states");
        supportsOption("chordError=<metres>", "Mesh STEP and IGES to within this distance");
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
            return osgcollide::viewableScene(scene).get();
        } catch (const std::exception& error) {
            return {std::string("osgcollide: ") + error.what()};
        }
    }
};

} // namespace

REGISTER_OSGPLUGIN(collide, ReaderWriterCollide)
