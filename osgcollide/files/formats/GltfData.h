#pragma once

#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/ReadRequest.h"

#include <nlohmann/json.hpp>

#include <map>

namespace osgcollide {

/// The member of that name, or null. Null has no members and no entries.
const nlohmann::json& memberOf(const nlohmann::json& object, const char* name);
inline const nlohmann::json& extensionOf(const nlohmann::json& object, const char* name) {
    return memberOf(memberOf(object, "extensions"), name);
}

/// The values of an accessor.
struct GltfArray {
    std::size_t width = 1;
    std::vector<double> values = {};

    std::size_t count() const { return values.size() / width; }
    const double* operator[](std::size_t entry) const { return &values[entry * width]; }
    osg::Vec3d vector(std::size_t entry) const { return {(*this)[entry][0], (*this)[entry][1], (*this)[entry][2]}; }
};

/// A primitive's attributes by their names, and its indices as "indices".
using GltfArrays = std::map<std::string, GltfArray>;

/// The JSON of a glTF or GLB file, and the numbers in its buffers. Faults throw Error, or one of the JSON library's.
class GltfData {
public:
    explicit GltfData(const ReadRequest& request);

    const nlohmann::json& json() const { return _json; }
    /// The entry of one of the file's lists, such as "meshes", that an index in the file names.
    const nlohmann::json& entry(const char* list, const nlohmann::json& index) const;

    /// Throws unless its entries have at least so many numbers.
    GltfArray read(const nlohmann::json& accessorIndex, std::size_t leastWidth);
    /// Those of a primitive that give its shape and its colours.
    GltfArrays arraysOf(const nlohmann::json& primitive);

private:
    std::string_view buffer(const nlohmann::json& index);
    std::string_view bytesIn(const nlohmann::json& range);
    std::string_view view(const nlohmann::json& index);
    std::vector<double> numbersAt(const nlohmann::json& place, const NumberType& type, std::size_t count,
                                  std::size_t width);

    const ReadRequest& _request;
    std::string _bytes;
    std::string_view _binaryChunk;
    nlohmann::json _json;
    std::map<const nlohmann::json*, std::string> _unpacked; ///< By buffer or view.
};

// Each throws if the build lacks its library.

/// The bytes of a view that has the extension EXT_meshopt_compression.
std::string unpackMeshopt(const nlohmann::json& extension, std::string_view packed);
/// The arrays of a primitive that has the extension KHR_draco_mesh_compression. Whole numbers are not normalised.
GltfArrays unpackDraco(const nlohmann::json& extension, std::string_view packed);

} // namespace osgcollide
