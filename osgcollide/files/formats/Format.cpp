#include "osgcollide/files/formats/Format.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Prechecks.h"
#include "osgcollide/files/formats/Readers.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <algorithm>

#ifdef OSGCOLLIDE_WITH_ASSIMP
#define IF_ASSIMP(function) function
#else
#define IF_ASSIMP(function) nullptr
#endif

namespace osgcollide {
namespace {

std::vector<Format> makeFormatTable() {
    using enum Format::Content;
    using enum Format::Safety;
    return {
        {.extensions = {"osg", "osga", "osgb", "osgt", "osgx", "osgz", "ive", "ivez"}},
        {.extensions = {"3ds", "ac", "dxf", "iv", "lw", "lwo", "lws", "md2", "ply", "shp", "sta", "stl"}},
        // Without that option, COLLADA's reader fans concave polygons, which cannot be repaired afterwards.
        {.extensions = {"dae"},
         .precheck = precheckCollada,
         .read = readCollada,
         .osgOptions = "daeTessellatePolygons"},
        {.extensions = {"flt"}, .read = readOpenFlight, .up = UpAxis::Z},
        {.extensions = {"obj"}, .read = readObj},
        {.extensions = {"wrl"}, .up = UpAxis::Y, .metresPerUnit = 1},
        {.extensions = {"x"}, .isAlwaysTurned = true},

        {.extensions = {"3mf"},
         .precheck = IF_ASSIMP(precheck3mf),
         .read = IF_ASSIMP(readWithAssimp),
         .library = "Assimp",
         .up = UpAxis::Z},
        {.extensions = {"fbx"}, .read = IF_ASSIMP(readFbx), .library = "Assimp"},
        {.extensions = {"glb", "gltf"},
         .precheck = IF_ASSIMP(precheckGltf),
         .read = IF_ASSIMP(readWithAssimp),
         .library = "Assimp",
         .up = UpAxis::Y,
         .metresPerUnit = 1},
        {.extensions = {"off"}, .read = IF_ASSIMP(readOff), .library = "Assimp"},

        {.extensions = {"step", "stp", "stpz",  "iges",   "igs",    "ifc",     "jt",         "x_t", "x_b", "sat",
                        "3dm",  "f3d", "fcstd", "sldprt", "sldasm", "catpart", "catproduct", "ipt", "iam", "prt"},
         .safety = Unlisted,
         .advice = ", which hold CAD surfaces; convert the model to triangles in a CAD program, such as FreeCAD: "
                   "to glTF or OBJ, which keep the names of parts, or to STL"},

        {.extensions = {"gz"}, .safety = Wrapper},
        {.extensions = {"collide"}, .safety = Wrapper, .precheck = precheckView},
        {.extensions = {"rot", "scale", "trans"}, .safety = WrapperWithParameter},
        {.extensions = {"curl", "lua", "osc", "osgtgz", "p3d", "python", "tgz"}, .safety = Active},

        {.extensions = {"xml"}, .content = Xml, .safety = Unlisted},
        {.extensions = {"bmp", "bw",  "dds", "gif", "hdr", "int", "inta", "jpeg", "jpg", "ktx", "pbm",
                        "pgm", "pic", "png", "pnm", "ppm", "rgb", "rgba", "sgi",  "tga", "tif", "tiff"},
         .content = Image},
        {.extensions = {"attr", "frag", "fs", "geom", "gl", "glsl", "otf", "ttc", "ttf", "txf", "vert", "vs"},
         .content = Other},
    };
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

ImportedModel importModel(const std::string& name, const ReadRequest& request) {
    const Format& format = formatOf(name);
    if (!format.library.empty()) {
        const std::string extension = osgDB::getLowerCaseFileExtension(name);
        if (request.file.empty() || osgDB::Registry::instance()->getReaderWriterForExtension(extension))
            return {request.readWithOsg("")};
        if (!format.read) throw Error(whyNoReader(name));
    }
    const Preview preview = format.precheck ? format.precheck(request.file) : Preview();
    ImportedModel model = format.read ? format.read(request, preview) : ImportedModel{request.readWithOsg("")};
    if (!model.up) model.up = preview.up ? preview.up : format.up;
    if (!model.metresPerUnit)
        model.metresPerUnit = preview.metresPerUnit ? preview.metresPerUnit : format.metresPerUnit;
    return model;
}

std::string whyNoReader(const std::string& file) {
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    if (extension.empty()) return "it has no extension to tell its format by";
    const Format& format = formatOf(file);
    const std::string none = "there is no reader for '." + extension + "' files";
    if (!format.library.empty())
        return none + ", since this osgcollide was built without " + std::string(format.library) +
               "; convert the model to DAE, OBJ or STL";
    if (!format.advice.empty()) return none + std::string(format.advice);
    return none +
           "; convert the model to glTF, OBJ, STL, PLY, DAE, FBX, 3MF, OFF, AC, 3DS, OpenFlight or OSG's own formats";
}

} // namespace osgcollide
