#include "osgcollide/files/Formats.h"

#include <string_view>

namespace osgcollide {
namespace {

bool isAmong(std::string_view words, const std::string& word) {
    return word.find(' ') == std::string::npos && words.find(' ' + word + ' ') != std::string_view::npos;
}

} // namespace

bool isImageFormat(const std::string& extension) {
    return isAmong(" bmp bw dds gif hdr int inta jpeg jpg ktx pbm pgm pic png pnm ppm rgb rgba sgi tga tif tiff ",
                   extension);
}

bool isAssimpFormat(const std::string& extension) {
    return isAmong(" 3mf fbx glb gltf off ", extension);
}

bool isPlainFormat(const std::string& extension) {
    return isImageFormat(extension) || isAssimpFormat(extension) ||
           isAmong(
               " 3ds ac dae dxf flt iv ive ivez lw lwo lws md2 obj osg osga osgb osgt osgx osgz ply shp sta stl wrl x ",
               extension) ||
           isAmong(" attr frag fs geom gl glsl otf ttc ttf txf vert vs ", extension);
}

std::string adviceOn(const std::string& extension) {
    if (extension.empty()) return "it has no extension to tell its format by";
    const std::string none = "there is no reader for '." + extension + "' files";
    if (isAssimpFormat(extension))
        return none + ", since this osgcollide was built without Assimp; convert the model to DAE, OBJ or STL";
    if (isAmong(
            " step stp stpz iges igs ifc jt x_t x_b sat 3dm f3d fcstd sldprt sldasm catpart catproduct ipt iam prt ",
            extension)) {
        return none + ", which hold CAD surfaces; convert the model to triangles in a CAD program, such as FreeCAD: "
                      "to glTF or OBJ, which keep the names of parts, or to STL";
    }
    return none +
           "; convert the model to glTF, OBJ, STL, PLY, DAE, FBX, 3MF, OFF, AC, 3DS, OpenFlight or OSG's own formats";
}

} // namespace osgcollide
