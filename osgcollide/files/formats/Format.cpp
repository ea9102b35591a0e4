#include "osgcollide/files/formats/Format.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Readers.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <algorithm>

#if OSGCOLLIDE_WITH_ASSIMP
#define IF_ASSIMP(function) function
#else
#define IF_ASSIMP(function) nullptr
#endif
#if OSGCOLLIDE_WITH_LIBZIP
#define IF_LIBZIP(function) function
#else
#define IF_LIBZIP(function) nullptr
#endif

namespace osgcollide {
namespace {

ImportedModel refuseView(const ReadRequest& /*request*/) {
    throw Error("a model cannot hold a view of a scene, which might include itself");
}

std::vector<Format> makeFormatTable() {
    using enum Format::Content;
    using enum Format::Safety;
    return {
        {.extensions = {"osg", "osga", "osgb", "osgt", "osgx", "osgz", "ive", "ivez"}},
        {.extensions = {"3ds", "ac", "dxf", "lw", "lwo", "lws", "md2", "shp"}},
        {.extensions = {"flt"}, .read = readOpenFlight, .stated = {.up = UpAxis::Z}},
        {.extensions = {"iv"}, .read = readInventor},
        {.extensions = {"wrl"}, .read = readInventor, .stated = {1, UpAxis::Y}},

        {.extensions = {"3mf"},
         .read = IF_LIBZIP(read3mf),
         .library = "libzip",
         .yieldsToPlugin = true,
         .stated = {.up = UpAxis::Z}},
        {.extensions = {"dae"}, .read = readCollada},
        {.extensions = {"fbx"}, .read = readFbx, .yieldsToPlugin = true},
        {.extensions = {"glb", "gltf"}, .read = readGltf, .yieldsToPlugin = true},
        {.extensions = {"obj"}, .read = readObj},
        {.extensions = {"off"}, .read = readOff, .yieldsToPlugin = true},
        {.extensions = {"ply"}, .read = readPly},
        {.extensions = {"sta", "stl"}, .read = readStl},

        {.extensions = {"x"}, .read = IF_ASSIMP(readDirectX), .library = "Assimp"},

        {.extensions = {"p21", "step", "stp", "stpz"}, .read = readStep, .stated = {1}},
        {.extensions = {"iges", "igs"}, .read = readIges, .stated = {1}},
        {.extensions = {"ifc", "jt", "x_t", "x_b", "sat", "3dm", "f3d", "fcstd", "sldprt", "sldasm", "catpart",
                        "catproduct", "ipt", "iam", "prt"},
         .safety = Unlisted,
         .advice = ", which hold CAD surfaces; export the model as STEP from a CAD program, such as FreeCAD"},

        {.extensions = {"gz"}, .safety = Wrapper},
        {.extensions = {"collide"}, .safety = Wrapper, .read = refuseView},
        {.extensions = {"rot", "scale", "trans"}, .safety = WrapperWithParameter},
        {.extensions = {"curl", "lua", "osc", "osgtgz", "p3d", "python", "tgz"}, .safety = Active},

        {.extensions = {"xml"}, .content = Xml, .safety = Unlisted},
        {.extensions = {"csv", "json", "jsonl", "ndjson", "tsv", "txt"},
         .content = Tracks,
         .safety = Unlisted,
         .advice = " as models; a table of tracks can only be played, by run, study or view"},
        {.extensions = {"bmp", "bw",  "dds", "gif", "hdr", "int", "inta", "jpeg", "jpg", "ktx", "pbm",
                        "pgm", "pic", "png", "pnm", "ppm", "rgb", "rgba", "sgi",  "tga", "tif", "tiff"},
         .content = Image},
        {.extensions = {"attr", "frag", "fs", "geom", "gl", "glsl", "otf", "ttc", "ttf", "txf", "vert", "vs"},
         .content = Other},
    };
}

ImportedModel readBy(const Format& format, const ReadRequest& request) try {
    return format.read ? format.read(request) : readAsWritten(request);
} catch (const Error& error) {
    const std::string cause = error.what();
    throw Error(cause.starts_with("cannot be ") ? cause : "cannot be read: " + cause);
}

} // namespace

std::span<const Format> allFormats() {
    static const std::vector<Format> table = makeFormatTable();
    return table;
}

const Format& formatOf(const std::string& file) {
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    for (const Format& format : allFormats()) {
        if (std::ranges::find(format.extensions, extension) != format.extensions.end()) return format;
    }
    static const Format unlisted{.safety = Format::Safety::Unlisted};
    return unlisted;
}

osg::ref_ptr<osg::Node> importModel(const std::string& name, const ReadRequest& request) {
    const std::string inner = osgDB::getLowerCaseFileExtension(name) == "gz" ? osgDB::getNameLessExtension(name) : name;
    const Format& format = formatOf(inner);
    const bool isForPlugin = (request.file.empty() && format.safety == Format::Safety::Plain) ||
                             (format.yieldsToPlugin && osgDB::Registry::instance()->getReaderWriterForExtension(
                                                           osgDB::getLowerCaseFileExtension(inner)));
    if (isForPlugin) return request.readWithOsg();
    if (!format.read && !format.library.empty()) throw Error(whyNoReader(inner));

    ImportedModel model = readBy(format, request);
    ModelUnits& stated = model.units.stated;
    if (!stated.up) stated.up = format.stated.up;
    if (!stated.metresPerUnit) stated.metresPerUnit = format.stated.metresPerUnit;
    if (model.node) model.units.record(*model.node);
    return model.node;
}

std::string whyNoReader(const std::string& file) {
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (extension.empty()) return "it has no extension to tell its format by";
    const Format& format = formatOf(file);
    const std::string none = "there is no reader for '." + extension + "' files";
    if (!format.library.empty())
        return none + ", since this osgcollide was built without " + std::string(format.library) +
               "; convert the model to glTF, OBJ or STL";
    if (!format.advice.empty()) return none + std::string(format.advice);
    return none + "; convert the model to STEP, glTF, OBJ, STL, PLY, DAE, FBX, 3MF, OFF, AC, 3DS, OpenFlight or OSG's "
                  "own formats";
}

} // namespace osgcollide
