#include "osgcollide/files/formats/GltfData.h"

#include "osgcollide/Error.h"

#include <osgDB/ConvertBase64>

namespace osgcollide {
namespace {

struct GltfComponent {
    NumberType type;
    double largest; ///< What a normalised value is divided by.
};

GltfComponent componentOf(const nlohmann::json& holder) {
    switch (holder.at("componentType").get<int>()) {
    case 5120:
        return {NumberType::of<std::int8_t>(), 127};
    case 5121:
        return {NumberType::of<std::uint8_t>(), 255};
    case 5122:
        return {NumberType::of<std::int16_t>(), 32767};
    case 5123:
        return {NumberType::of<std::uint16_t>(), 65535};
    case 5125:
        return {NumberType::of<std::uint32_t>(), 4294967295};
    case 5126:
        return {NumberType::of<float>(), 1};
    default:
        throw Error("an accessor has the unknown componentType " + holder.at("componentType").dump());
    }
}

void normalise(GltfArray& array, const nlohmann::json& accessor) {
    const double largest = componentOf(accessor).largest;
    if (largest == 1 || !accessor.value("normalized", false)) return;
    for (double& value : array.values) value = std::max(value / largest, -1.0);
}

/// The least width of each attribute that is read, or 0.
std::size_t widthOfAttribute(const std::string& name) {
    if (name == "POSITION" || name == "NORMAL" || name == "COLOR_0") return 3;
    return name.starts_with("JOINTS_") || name.starts_with("WEIGHTS_") ? 4 : 0;
}

} // namespace

const nlohmann::json& memberOf(const nlohmann::json& object, const char* name) {
    static const nlohmann::json absent;
    const auto found = object.find(name);
    return found == object.end() ? absent : *found;
}

/// A GLB has 12 bytes of header, and then chunks, each after its length and its type. That of version 1 has only its
/// JSON in such a chunk.
GltfData::GltfData(const ReadRequest& request) : _request(request), _bytes(readModelBytes(request.file)) {
    constexpr std::size_t kChunkHeader = 8;
    std::string_view text = _bytes;
    if (text.starts_with("glTF")) {
        std::string_view rest = text.substr(std::min<std::size_t>(12, text.size()));
        const auto takeChunk = [&] {
            if (rest.size() < kChunkHeader || rest.size() - kChunkHeader < numberAt<std::uint32_t>(rest.data()))
                throw Error("it is cut short: a chunk is longer than the file");
            const std::string_view chunk = rest.substr(kChunkHeader, numberAt<std::uint32_t>(rest.data()));
            rest.remove_prefix(kChunkHeader + chunk.size());
            return chunk;
        };
        text = takeChunk();
        if (rest.size() >= kChunkHeader && rest.substr(4, 3) == "BIN") _binaryChunk = takeChunk();
    }
    _json = nlohmann::json::parse(text);
}

const nlohmann::json& GltfData::entry(const char* list, const nlohmann::json& index) const {
    const nlohmann::json& entries = memberOf(_json, list);
    if (!index.is_number() || !(index.get<double>() >= 0 && index.get<double>() < static_cast<double>(entries.size())))
        throw Error(std::string("it is damaged: an index into its ") + list + " is missing or out of range");
    return entries.at(index.get<std::size_t>());
}

std::string_view GltfData::buffer(const nlohmann::json& index) {
    const nlohmann::json& described = entry("buffers", index);
    if (!described.contains("uri")) return index == 0 ? _binaryChunk : std::string_view();
    const auto [known, isNew] = _unpacked.try_emplace(&described);
    std::string& bytes = known->second;
    if (!isNew) return bytes;
    const auto& uri = described.at("uri").get_ref<const std::string&>();
    if (!uri.starts_with("data:")) {
        // Some programs write a name with a '%' in it as it is.
        const bool isAsWritten =
            !whyUnreadable(_request.locate(uri), ~0U) && whyUnreadable(_request.locate(percentDecoded(uri)), ~0U);
        return bytes = _request.bytesOfNamed(isAsWritten ? uri : percentDecoded(uri));
    }
    const std::size_t start = uri.find(',') + 1;
    bytes.resize(uri.size());
    bytes.resize(osgDB::Base64decoder().decode(&uri[start], static_cast<int>(uri.size() - start), bytes.data()));
    return bytes;
}

std::string_view GltfData::bytesIn(const nlohmann::json& range) {
    const std::string_view whole = buffer(memberOf(range, "buffer"));
    const auto offset = range.value<std::size_t>("byteOffset", 0);
    const auto length = range.at("byteLength").get<std::size_t>();
    if (offset > whole.size() || length > whole.size() - offset)
        throw Error("it is cut short: a view reaches past the end of its buffer");
    return whole.substr(offset, length);
}

std::string_view GltfData::view(const nlohmann::json& index) {
    const nlohmann::json& described = entry("bufferViews", index);
    const nlohmann::json& packed = extensionOf(described, "EXT_meshopt_compression");
    if (packed.is_null()) return bytesIn(described);
    if (!_unpacked.contains(&described)) _unpacked[&described] = unpackMeshopt(packed, bytesIn(packed));
    return _unpacked[&described];
}

/// `place` has the view, and the offset in it.
std::vector<double> GltfData::numbersAt(const nlohmann::json& place, const NumberType& type, std::size_t count,
                                        std::size_t width) {
    const std::string_view bytes = view(place.at("bufferView"));
    const std::size_t size = width * type.size;
    const std::size_t stride = std::max(size, entry("bufferViews", place.at("bufferView")).value("byteStride", size));
    const auto offset = place.value<std::size_t>("byteOffset", 0);
    if (count > 0 &&
        (size > bytes.size() || offset > bytes.size() - size || count - 1 > (bytes.size() - size - offset) / stride))
        throw Error("it is damaged: an accessor reaches past the end of its view");
    std::vector<double> values(count * width);
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = type.read(&bytes[offset + at / width * stride + at % width * type.size], std::endian::little);
    return values;
}

GltfArray GltfData::read(const nlohmann::json& accessorIndex, std::size_t leastWidth) {
    static const std::map<std::string, std::size_t> kWidths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const nlohmann::json& accessor = entry("accessors", accessorIndex);
    const auto width = kWidths.find(accessor.at("type").get<std::string>());
    if (width == kWidths.end() || width->second < leastWidth)
        throw Error("it is damaged: accessor " + accessorIndex.dump() + " has the wrong type for its use");
    const NumberType type = componentOf(accessor).type;
    const auto count = accessor.at("count").get<std::size_t>();

    GltfArray array{width->second};
    if (accessor.contains("bufferView")) {
        array.values = numbersAt(accessor, type, count, array.width);
    } else {
        checkUnpackedSize(count);
        checkUnpackedSize(count * array.width * sizeof(double));
        array.values.resize(count * array.width);
    }
    if (const nlohmann::json& sparse = memberOf(accessor, "sparse"); !sparse.is_null()) {
        const auto changes = sparse.at("count").get<std::size_t>();
        const std::vector<double> places =
            numbersAt(sparse.at("indices"), componentOf(sparse.at("indices")).type, changes, 1);
        const std::vector<double> values = numbersAt(sparse.at("values"), type, changes, array.width);
        for (std::size_t change = 0; change < changes; ++change) {
            if (!(places[change] >= 0 && places[change] < static_cast<double>(count)))
                throw Error("it is damaged: a sparse accessor has an index that is out of range");
            std::copy_n(&values[change * array.width], array.width,
                        &array.values[static_cast<std::size_t>(places[change]) * array.width]);
        }
    }
    normalise(array, accessor);
    return array;
}

GltfArrays GltfData::arraysOf(const nlohmann::json& primitive) {
    GltfArrays packed;
    if (const nlohmann::json& draco = extensionOf(primitive, "KHR_draco_mesh_compression"); !draco.is_null())
        packed = unpackDraco(draco, view(draco.at("bufferView")));

    GltfArrays arrays;
    for (const auto& attribute : primitive.at("attributes").items()) {
        const std::size_t width = widthOfAttribute(attribute.key());
        if (width == 0) continue;
        if (!packed.contains(attribute.key())) {
            arrays[attribute.key()] = read(attribute.value(), width);
            continue;
        }
        GltfArray& array = arrays[attribute.key()] = std::move(packed[attribute.key()]);
        if (array.width < width) throw Error("it is damaged: a compressed attribute has the wrong type for its use");
        normalise(array, entry("accessors", attribute.value()));
    }
    if (packed.contains("indices")) {
        arrays["indices"] = std::move(packed["indices"]);
    } else if (primitive.contains("indices")) {
        arrays["indices"] = read(primitive.at("indices"), 1);
    }
    return arrays;
}

} // namespace osgcollide
