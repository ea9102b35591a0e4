#include "osgcollide/Error.h"
#include "osgcollide/files/formats/GltfData.h"

#if OSGCOLLIDE_WITH_DRACO
#include <draco/compression/decode.h>
#endif
#if OSGCOLLIDE_WITH_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

namespace osgcollide {

#if OSGCOLLIDE_WITH_MESHOPTIMIZER

std::string unpackMeshopt(const nlohmann::json& extension, std::string_view packed) {
    const auto count = extension.at("count").get<std::size_t>();
    const auto stride = extension.at("byteStride").get<std::size_t>();
    const auto mode = extension.at("mode").get<std::string>();
    const std::string filter = extension.value("filter", "NONE");

    // The library asserts these.
    const bool fitsMode = mode == "ATTRIBUTES" ? stride > 0 && stride % 4 == 0 && stride <= 256
                                               : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    const bool fitsFilter = filter == "NONE" || (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) ||
                            (filter == "QUATERNION" && stride == 8) || (filter == "EXPONENTIAL" && stride % 4 == 0);
    if (!fitsMode || !fitsFilter) throw Error("it is damaged: the stride of a compressed view does not suit its mode");
    checkUnpackedSize(count);
    checkUnpackedSize(count * stride);

    std::string bytes(count * stride, '\0');
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode != "ATTRIBUTES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0)
        throw Error("it is damaged: a view that has EXT_meshopt_compression cannot be unpacked");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

#else

std::string unpackMeshopt(const nlohmann::json& /*extension*/, std::string_view /*packed*/) {
    throw Error("it needs the extension EXT_meshopt_compression, and this osgcollide was built without meshoptimizer");
}

#endif
#if OSGCOLLIDE_WITH_DRACO

GltfArrays unpackDraco(const nlohmann::json& extension, std::string_view packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        throw Error("it is damaged: a mesh that Draco has compressed cannot be unpacked: " +
                    decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();

    GltfArrays arrays;
    std::vector<double>& indices = arrays["indices"].values;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) indices.push_back(corner.value());
    }
    for (const auto& listed : extension.at("attributes").items()) {
        const draco::PointAttribute* const attribute = mesh.GetAttributeByUniqueId(listed.value().get<std::uint32_t>());
        if (!attribute) throw Error("it is damaged: a mesh that Draco has compressed lacks its " + listed.key());
        const_cast<draco::PointAttribute*>(attribute)->set_normalized(false);
        GltfArray& array = arrays[listed.key()] = {std::clamp<std::size_t>(attribute->num_components(), 1, 4)};
        array.values.resize(array.width * mesh.num_points());
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            attribute->ConvertValue(attribute->mapped_index(point), static_cast<std::int8_t>(array.width),
                                    &array.values[array.width * point.value()]);
        }
    }
    return arrays;
}

#else

GltfArrays unpackDraco(const nlohmann::json& /*extension*/, std::string_view /*packed*/) {
    throw Error("it needs the extension KHR_draco_mesh_compression, and this osgcollide was built without Draco");
}

#endif

} // namespace osgcollide
