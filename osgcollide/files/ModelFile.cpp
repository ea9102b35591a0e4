#include "osgcollide/files/ModelFile.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/ForeignReaderScope.h"
#include "osgcollide/files/NestedReader.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/XmlFile.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/Limits.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <charconv>
#include <cmath>

namespace osgcollide {
namespace {

using ReadResult = osgDB::ReaderWriter::ReadResult;

/// Some loaders look for a texture before they read it, and complain of each that they miss.
class TexturesAlwaysFound : public osgDB::FindFileCallback {
public:
    std::string findDataFile(const std::string& file, const osgDB::Options* options,
                             osgDB::CaseSensitivity sensitivity) override {
        return formatOf(file).content == Format::Content::Image
                   ? file
                   : FindFileCallback::findDataFile(file, options, sensitivity);
    }
};

std::string whyUnread(const std::string& file, const ReadResult& result) {
    if (formatOf(file).content == Format::Content::Image) return "is an image, where a model is needed";
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (!osgDB::Registry::instance()->getReaderWriterForExtension(extension)) return whyNoReader(file);
    return "cannot be read as a '." + extension + "' model: " +
           (result.message().empty() ? "it is damaged, cut short or of another format" : result.message());
}

osg::ref_ptr<osgDB::Options> osgOptionsFor(const LoadOptions& options) {
    osg::ref_ptr<osgDB::Options> reading =
        options.readerOptions ? options.readerOptions->cloneOptions() : new osgDB::Options;
    // COLLADA's plugin would fan concave polygons, which cannot be repaired afterwards.
    reading->setOptionString(reading->getOptionString() + " daeTessellateNone");
    if (!options.textures) reading->setFindFileCallback(new TexturesAlwaysFound);
    return reading;
}

constexpr std::array<std::pair<std::string_view, double>, 5> kNamedUnits{
    {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}}};

std::optional<double> lengthOf(const XmlElement& element, const std::string& attribute) {
    const std::optional<double> length = element.number(attribute);
    if (length && !(*length > 0)) element.fail(attribute + " must be greater than zero");
    return length;
}

std::optional<double> metresPerUnitOf(const XmlElement& element) {
    const std::string word = osgDB::convertToLowerCase(element.text("units").value_or(""));
    for (const auto& [name, metres] : kNamedUnits) {
        if (word == name) return metres;
    }
    if (!word.empty() && word.find_first_not_of("0123456789.,e+-") != std::string::npos)
        element.fail("units is '" + element.text("units").value_or("") +
                     "', but must be one of m, cm, mm, in, ft, or the length of one unit in metres");
    return lengthOf(element, "units");
}

std::string shortestTextOf(double number) {
    std::array<char, 32> text{};
    return {text.begin(), std::to_chars(text.begin(), text.end(), number).ptr};
}

/// COLLADA's inch is 0.0254, and that of an FBX file is 2.54 / 100.
bool isSameUnit(double a, double b) {
    return std::abs(a - b) <= 1e-6 * b;
}

} // namespace

ModelSettings ModelSettings::of(const XmlElement& element) {
    ModelSettings settings{{metresPerUnitOf(element)}, element.flag("convert"), lengthOf(element, "chorderror")};
    if (const std::optional<std::size_t> up = element.choice("up", {"y", "z"}))
        settings.given.up = *up == 0 ? UpAxis::Y : UpAxis::Z;
    return settings;
}

ModelSettings ModelSettings::within(const ModelSettings& outer) const {
    const auto either = [](const auto& own, const auto& other) { return own ? own : other; };
    return {{either(given.metresPerUnit, outer.given.metresPerUnit), either(given.up, outer.given.up)},
            either(convert, outer.convert),
            either(chordError, outer.chordError)};
}

ModelUnits ModelSettings::unitsToApply(const FileUnits& file) const {
    return convert.value_or(false) ? within({file.stated}).given : given;
}

std::string unitsAttributeFor(double metresPerUnit) {
    for (const auto& [name, metres] : kNamedUnits) {
        if (isSameUnit(metresPerUnit, metres)) return std::string(name);
    }
    return shortestTextOf(metresPerUnit);
}

ModelUnits unitsOf(const osg::Node& model) {
    return FileUnits::of(model).asLoaded();
}

std::vector<std::string> unitMismatches(const std::string& nameA, const ModelUnits& a, const std::string& nameB,
                                        const ModelUnits& b) {
    std::vector<std::string> warnings;
    if (a.metresPerUnit && b.metresPerUnit && !isSameUnit(*a.metresPerUnit, *b.metresPerUnit)) {
        warnings.push_back("the units differ: one unit of " + nameA + " is " + shortestTextOf(*a.metresPerUnit) +
                           " m, and one of " + nameB + " is " + shortestTextOf(*b.metresPerUnit) +
                           " m; --convert, or convert=\"true\" in a scene, takes both to metres");
    }
    if (a.up && b.up && a.up != b.up) {
        warnings.push_back("the up axes differ: " + nameA + " has " + letterOf(*a.up) + " up, and " + nameB + " has " +
                           letterOf(*b.up) + " up; --convert, or convert=\"true\" in a scene, turns both to z up");
    }
    return warnings;
}

LoadedModel loadModel(const std::string& file, const ModelSettings& settings, LoadOptions options) {
    if (settings.chordError) options.chordError = settings.chordError;
    if (options.chordError && !(std::isfinite(*options.chordError) && *options.chordError > 0))
        throw Error("the chord error must be a finite length above zero, not " + shortestTextOf(*options.chordError));
    checkReadable(file, limits::kModelMegabytes);
    if (formatOf(file).content == Format::Content::Xml)
        throw Error(file + ": is a scene or an attribute file, where a model is needed");
    const osg::ref_ptr<osgDB::Options> reading = osgOptionsFor(options);
    const osg::ref_ptr<NestedReader> reader = new NestedReader(std::move(options), settings.given.up.has_value());
    reading->setReadFileCallback(reader);

    const ForeignReaderScope scope;
    const ReadResult result = reader->readNode(file, reading);
    const NestedReader::Outermost model = reader->finish();
    if (!reader->refusal().empty()) throw Error(file + ": " + reader->refusal());
    if (!model.node) throw Error(file + ": " + whyUnread(file, result));
    return {model.node, model.size};
}

osg::ref_ptr<osg::MatrixTransform> withNewRoot(osg::Node& root, const osg::Matrixd& matrix) {
    osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrix);
    transform->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    transform->addChild(&root);
    transform->setName(root.getName());
    root.setName("");
    setChordError(*transform, chordErrorOf(root) * matrix.getScale().x());
    return transform;
}

osg::ref_ptr<osg::Node> loadModel(const std::string& file, const LoadOptions& options) {
    const osg::ref_ptr<osg::Node> model = loadModel(file, ModelSettings(), options).node;
    const FileUnits units = FileUnits::of(*model);
    const osg::Matrixd conversion = units.conversionFrom(options.convert ? units.stated : ModelUnits());
    if (conversion.isIdentity()) return model;
    osg::ref_ptr<osg::Node> root = withNewRoot(*model, conversion);
    FileUnits{units.stated, units.applied * conversion}.record(*root);
    return root;
}

} // namespace osgcollide
