#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/Scanner.h"

#include <osgDB/FileNameUtils>

#include <cmath>
#include <numeric>

namespace osgcollide {
namespace {

class PlyReader {
public:
    PlyReader(std::string_view bytes, const ReadRequest& request)
        : _request(request), _scanner(bytes, Scanner::Comments::None, &request.options) {}

    osg::ref_ptr<osg::Node> read() {
        readHeader();
        for (const Element& element : _elements) {
            if (element.name == "vertex") {
                readVertices(element);
            } else if (element.name == "face" || element.name == "tristrips") {
                readFaces(element);
            } else {
                forEachRow(element, [] {});
            }
        }
        if (_order ? _body.size() > 2 : _scanner.nextLine())
            _request.warn("it goes on after all the elements that its header counts");
        for (auto& [isStrip, corners] : _waiting) add(isStrip, corners);
        if (_mesh.triangles.empty()) {
            _mesh.points.resize(_mesh.positions.size());
            std::iota(_mesh.points.begin(), _mesh.points.end(), 0);
        }
        const osg::ref_ptr<osg::Group> part = GeometryMaker({&_mesh, 1}).partOf(_mesh, "");
        if (!_texture.empty()) part->setStateSet(stateOf({{1, 1, 1, 1}, _texture}, _request));
        return part;
    }

private:
    struct Property {
        std::string name;
        NumberType type;
        std::optional<NumberType> lengthType; ///< For a list.
    };
    struct Element {
        std::string name;
        std::uint32_t count;
        std::vector<Property> properties = {};

        std::optional<std::size_t> find(std::initializer_list<std::string_view> names, bool isList = false) const {
            for (std::size_t at = 0; at < properties.size(); ++at) {
                if (properties[at].lengthType.has_value() == isList &&
                    std::find(names.begin(), names.end(), properties[at].name) != names.end())
                    return at;
            }
            return std::nullopt;
        }
    };

    std::string lowerWord() { return osgDB::convertToLowerCase(std::string(_scanner.word())); }

    NumberType typeCalled(const std::string& name) const {
        if (name == "char" || name == "int8") return NumberType::of<std::int8_t>();
        if (name == "uchar" || name == "uint8") return NumberType::of<std::uint8_t>();
        if (name == "short" || name == "int16") return NumberType::of<std::int16_t>();
        if (name == "ushort" || name == "uint16") return NumberType::of<std::uint16_t>();
        if (name == "int" || name == "int32") return NumberType::of<std::int32_t>();
        if (name == "uint" || name == "uint32") return NumberType::of<std::uint32_t>();
        if (name == "int64") return NumberType::of<std::int64_t>();
        if (name == "uint64") return NumberType::of<std::uint64_t>();
        if (name == "float" || name == "float32") return NumberType::of<float>();
        if (name == "double" || name == "float64") return NumberType::of<double>();
        _scanner.fail("a property has the unknown type '" + name + "'");
    }

    void readFormat() {
        const std::string format = lowerWord();
        if (format == "binary_little_endian") _order = std::endian::little;
        if (format == "binary_big_endian") _order = std::endian::big;
        if (!_order && format != "ascii") _scanner.fail("the format '" + format + "' is unknown");
    }

    void readProperty() {
        if (_elements.empty()) _scanner.fail("a property comes before any element");
        const std::string first = lowerWord();
        const std::optional<NumberType> length =
            first == "list" ? std::optional(typeCalled(lowerWord())) : std::nullopt;
        const NumberType type = typeCalled(length ? lowerWord() : first);
        _elements.back().properties.push_back({lowerWord(), type, length});
    }

    void readHeader() {
        if (!isKeyword(_scanner.wordOnAnyLine(), "ply")) throw Error("it is no PLY file: it does not start with 'ply'");
        while (_scanner.nextLine()) {
            const std::string keyword = lowerWord();
            if (keyword == "end_header") {
                _body = _scanner.restOfText();
                return;
            }
            if (keyword == "format") readFormat();
            if (keyword == "property") readProperty();
            if (keyword == "element") _elements.push_back({lowerWord(), _scanner.count(_scanner.word())});
            if (keyword == "comment" && lowerWord() == "texturefile") _texture = _scanner.restOfLine();
        }
        throw Error("it is cut short: its header has no 'end_header'");
    }

    double next(const NumberType& type) {
        if (!_order) return _scanner.number(_scanner.wordOnAnyLine());
        if (_body.size() < type.size) throw Error("it is cut short: it holds less than its header counts");
        const double value = type.read(_body.data(), *_order);
        _body.remove_prefix(type.size);
        return value;
    }

    static std::uint32_t indexFrom(double value) {
        if (!(value >= 0 && value < CornerTable::kAbsent) || value != std::floor(value))
            throw Error("it is damaged: a length or an index of a list is negative, or is no whole number");
        return static_cast<std::uint32_t>(value);
    }

    /// Fills `_row` for each call of `use`.
    void forEachRow(const Element& element, core::FunctionRef<void()> use) {
        _row.resize(element.properties.size());
        for (std::uint32_t row = 0; row < element.count && !_row.empty(); ++row) {
            if (!_order) _scanner.nextLine();
            for (std::size_t at = 0; at < _row.size(); ++at) {
                const Property& property = element.properties[at];
                const std::uint32_t length = property.lengthType ? indexFrom(next(*property.lengthType)) : 1;
                for (_row[at].clear(); _row[at].size() < length;) _row[at].push_back(next(property.type));
            }
            use();
        }
    }

    void readVertices(const Element& element) {
        const std::array axes{element.find({"x"}), element.find({"y"}), element.find({"z"})};
        const std::array normal{element.find({"nx"}), element.find({"ny"}), element.find({"nz"})};
        const std::array colour{element.find({"red", "diffuse_red"}), element.find({"green", "diffuse_green"}),
                                element.find({"blue", "diffuse_blue"})};
        const std::array place{element.find({"u", "s", "texture_u"}), element.find({"v", "t", "texture_v"}),
                               std::optional<std::size_t>()};
        if (!axes[0] || !axes[1] || !axes[2]) throw Error("its vertices lack one of the properties x, y and z");
        const auto vectorAt = [&](const std::array<std::optional<std::size_t>, 3>& columns) {
            osg::Vec3d vector;
            for (int axis = 0; axis < 3; ++axis) {
                if (const std::optional<std::size_t> column = columns[axis]) vector[axis] = _row[*column].front();
            }
            return vector;
        };
        const double brightest = element.properties[colour[0].value_or(0)].type.size == 1 ? 255 : 1;
        forEachRow(element, [&] {
            _mesh.positions.push_back(vectorAt(axes));
            if (normal[0]) _mesh.normals.emplace_back(vectorAt(normal));
            if (colour[0]) _mesh.colours.emplace_back(vectorAt(colour) / brightest, 1);
            if (place[0]) _mesh.textureCoordinates.emplace_back(vectorAt(place).x(), vectorAt(place).y());
        });
    }

    void add(bool isStrip, std::vector<std::uint32_t>& corners) {
        (isStrip ? addStrip(_mesh, corners) : addFace(_mesh, corners));
        corners.clear();
    }

    void readFaces(const Element& element) {
        const std::optional<std::size_t> list = element.find({"vertex_indices", "vertex_index"}, true);
        if (!list && element.count > 0) throw Error("its faces have no list called vertex_indices");
        const bool isStrip = element.name == "tristrips";
        std::vector<std::uint32_t> corners;
        const auto finish = [&] {
            if (!_mesh.positions.empty()) return add(isStrip, corners);
            _waiting.emplace_back(isStrip, std::exchange(corners, {}));
        };
        forEachRow(element, [&] {
            for (const double index : _row[list.value_or(0)]) {
                if (isStrip && index == -1) {
                    finish();
                } else {
                    corners.push_back(indexFrom(index));
                }
            }
            finish();
        });
    }

    const ReadRequest& _request;
    Scanner _scanner;
    std::optional<std::endian> _order; ///< Empty for text.
    std::string_view _body;            ///< What is left of a binary file.
    std::vector<Element> _elements;
    std::string _texture;
    std::vector<std::vector<double>> _row;                             ///< The values of each property.
    std::vector<std::pair<bool, std::vector<std::uint32_t>>> _waiting; ///< Faces and strips that precede the vertices.
    PolygonMesh _mesh;
};

} // namespace

ImportedModel readPly(const ReadRequest& request) {
    return {PlyReader(readModelBytes(request.file), request).read()};
}

} // namespace osgcollide
