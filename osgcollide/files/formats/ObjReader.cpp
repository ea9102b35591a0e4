#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/Scanner.h"

#include <cmath>
#include <map>
#include <tuple>

namespace osgcollide {
namespace {

/// For values that are only drawn, so that a fault in them refuses no model.
osg::Vec3f lenientVector(Scanner& scanner) {
    osg::Vec3f vector;
    for (int axis = 0; axis < 3; ++axis) vector[axis] = static_cast<float>(numberIn(scanner.word()).value_or(0));
    return vector;
}

/// The image's name follows any options, such as "-s 2 2 1" or "-clamp on", and may hold spaces.
std::string imageOfMap(Scanner& scanner) {
    for (Scanner ahead = scanner;; scanner = ahead) {
        const std::string_view word = ahead.word();
        if (!word.starts_with('-') && word != "on" && word != "off" && !numberIn(word))
            return std::string(scanner.restOfLine());
    }
}

void readMaterials(const std::string& text, std::map<std::string, Look>& looks) {
    Look unnamed;
    Look* look = &unnamed;
    for (Scanner scanner(text); scanner.nextLine();) {
        const std::string_view keyword = scanner.word();
        if (keyword == "newmtl") look = &looks[std::string(scanner.restOfLine())];
        if (isKeyword(keyword, "kd")) look->colour = {lenientVector(scanner), look->colour.a()};
        if (keyword == "d") look->colour.a() = static_cast<float>(numberIn(scanner.word()).value_or(1));
        if (isKeyword(keyword, "map_kd")) look->texture = imageOfMap(scanner);
    }
}

/// Parts are divided, named and ordered as OSG's reader has them, since attribute files hold their paths. That reader
/// also joins objects that have one name. Here each is a part, and the later ones come after all others.
class ObjReader {
public:
    ObjReader(std::string_view text, const ReadRequest& request)
        : _request(request), _scanner(text, Scanner::Comments::FromHash, &request.options) {}

    ImportedModel read() {
        while (_scanner.nextLine()) readStatement(_scanner.word());
        if (_pieces.empty()) throw Error("it has no faces, and so no triangles");
        const bool turns = !_request.keepAxes && !_request.hasOption("noRotation");
        if (turns) {
            for (osg::Vec3d& p : _source.positions) p = {p.x(), -p.z(), p.y()};
            for (osg::Vec3f& n : _source.normals) n = {n.x(), -n.z(), n.y()};
        }
        return {assemble(), {.applied = turnToZUp(turns ? UpAxis::Y : UpAxis::Z)}};
    }

private:
    /// What all the elements of a part have in common.
    struct Kind {
        std::string material;
        std::string object;
        std::string group;
        int attributes = 0; ///< 1 for normals, and 2 for texture coordinates.
        double smoothingGroup = 0;

        auto fields() const { return std::tie(material, object, group, attributes, smoothingGroup); }
        bool operator<(const Kind& other) const { return fields() < other.fields(); }
    };
    enum class Element : std::uint8_t { Face, Line, Points };
    struct Piece {
        std::size_t objectNumber;
        std::vector<CornerTable::Corner> corners = {};
        std::vector<std::pair<Element, std::uint32_t>> elements = {}; ///< With their numbers of corners.
    };

    void readStatement(std::string_view keyword) {
        if (isKeyword(keyword, "v")) return readVertex();
        if (isKeyword(keyword, "f") || keyword == "fo") return readElement(Element::Face);
        if (isKeyword(keyword, "vn")) return _source.normals.push_back(lenientVector(_scanner));
        if (isKeyword(keyword, "vt")) {
            const osg::Vec3f place = lenientVector(_scanner);
            _source.textureCoordinates.emplace_back(place.x(), place.y());
            return;
        }
        if (keyword == "l" || keyword == "p") return readElement(keyword == "l" ? Element::Line : Element::Points);
        if (keyword == "surf") _scanner.fail("it has a free-form surface; export it as polygons, or as STEP");
        if (keyword == "mtllib") _materialFiles.emplace_back(_scanner.restOfLine());
        if (keyword == "usemtl") _kind.material = _scanner.restOfLine();
        if (isKeyword(keyword, "g")) _kind.group = _scanner.restOfLine();
        if (keyword == "s") _kind.smoothingGroup = smoothingGroupOf(numberIn(_scanner.word()));
        if (isKeyword(keyword, "o")) {
            _kind.object = _scanner.restOfLine();
            ++_objectNumber;
        }
        _piece = nullptr;
    }

    static double smoothingGroupOf(std::optional<double> given) { return given && std::isfinite(*given) ? *given : 0; }

    void readVertex() {
        osg::Vec3d& position = _source.positions.emplace_back(_scanner.point());
        std::array<double, 3> more{};
        std::size_t count = 0;
        for (std::string_view word; count < more.size() && !(word = _scanner.word()).empty();)
            more[count++] = _scanner.number(word);
        if (count == 1 && more[0] != 0) position /= more[0];
        if (count == 3) _source.colours.emplace_back(more[0], more[1], more[2], 1);
    }

    /// Takes one index off the front of "v/vt/vn". It counts from 1, or backward from the last so far.
    std::uint32_t takeIndex(std::string_view& word, std::size_t soFar) const {
        const std::string_view digits = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(word.size(), digits.size() + 1));
        if (digits.empty()) return CornerTable::kAbsent;
        const std::int64_t given = _scanner.integer(digits);
        const std::int64_t index = given < 0 ? static_cast<std::int64_t>(soFar) + given : given - 1;
        return index < 0 || index > CornerTable::kAbsent ? CornerTable::kAbsent : static_cast<std::uint32_t>(index);
    }

    void readElement(Element element) {
        _corners.clear();
        int attributes = 3;
        for (std::string_view word; !(word = _scanner.word()).empty();) {
            const std::uint32_t position = takeIndex(word, _source.positions.size());
            if (position == CornerTable::kAbsent) _scanner.fail("a face has an index that is out of range");
            const std::uint32_t place = takeIndex(word, _source.textureCoordinates.size());
            const std::uint32_t normal = takeIndex(word, _source.normals.size());
            attributes &=
                (normal < _source.normals.size() ? 1 : 0) | (place < _source.textureCoordinates.size() ? 2 : 0);
            _corners.push_back({position, normal, place, position});
        }
        if (element == Element::Face && _corners.size() < 3 && _scanner.restOfText().empty())
            _scanner.fail("it is cut short: its last face has fewer than three corners");
        if (_corners.empty()) return;
        if (!_piece || attributes != _kind.attributes) {
            _kind.attributes = attributes;
            std::vector<Piece>& namesakes = _pieces[_kind];
            if (namesakes.empty() || namesakes.back().objectNumber != _objectNumber)
                namesakes.push_back({_objectNumber});
            _piece = &namesakes.back();
        }
        _piece->corners.insert(_piece->corners.end(), _corners.begin(), _corners.end());
        _piece->elements.emplace_back(element, _corners.size());
    }

    /// A face is wound as its normals say, if it has any.
    static void windByNormals(const PolygonMesh& mesh, std::vector<std::uint32_t>& corners) {
        if (mesh.normals.size() != mesh.positions.size()) return;
        osg::Vec3d stated;
        osg::Vec3d wound;
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const osg::Vec3d& first = mesh.positions[corners.front()];
            stated += mesh.normals[corners[at]];
            if (at >= 2) wound += (mesh.positions[corners[at - 1]] - first) ^ (mesh.positions[corners[at]] - first);
        }
        if (stated * wound < 0) std::reverse(corners.begin(), corners.end());
    }

    PolygonMesh meshOf(const Piece& piece) const {
        const bool windsByNormals = !_request.hasOption("noReverseFaces");
        PolygonMesh mesh;
        CornerTable table(_source, mesh);
        std::vector<std::uint32_t> corners;
        auto next = piece.corners.begin();
        for (const auto& [element, size] : piece.elements) {
            for (corners.clear(); corners.size() < size;) corners.push_back(table.vertexOf(*next++));
            if (element == Element::Points) mesh.points.insert(mesh.points.end(), corners.begin(), corners.end());
            if (element == Element::Line) addPolyline(mesh, corners);
            if (element != Element::Face) continue;
            if (windsByNormals) windByNormals(mesh, corners);
            addFace(mesh, corners);
        }
        return mesh;
    }

    /// A file of materials that is missing costs only the colours.
    std::map<std::string, osg::ref_ptr<osg::StateSet>> statesOfMaterials() const {
        std::map<std::string, Look> looks;
        for (const std::string& name : _materialFiles) {
            const std::string file = _request.locate(name);
            if (!whyUnreadable(file, limits::kTextMegabytes)) readMaterials(readModelBytes(file), looks);
        }
        std::map<std::string, osg::ref_ptr<osg::StateSet>> states;
        for (const auto& [kind, namesakes] : _pieces) {
            if (looks.contains(kind.material) && !states[kind.material])
                states[kind.material] = stateOf(looks[kind.material], _request);
        }
        return states;
    }

    osg::ref_ptr<osg::Group> assemble() {
        if (_source.colours.size() != _source.positions.size()) _source.colours.clear();
        std::multimap<std::size_t, std::pair<const Kind*, const Piece*>> byRepeat;
        for (const auto& [kind, namesakes] : _pieces) {
            for (std::size_t repeat = 0; repeat < namesakes.size(); ++repeat)
                byRepeat.insert({repeat, {&kind, &namesakes[repeat]}});
        }
        std::vector<PolygonMesh> meshes;
        meshes.reserve(byRepeat.size());
        for (const auto& [repeat, part] : byRepeat) meshes.push_back(meshOf(*part.second));

        const GeometryMaker maker(meshes);
        std::map<std::string, osg::ref_ptr<osg::StateSet>> states = statesOfMaterials();
        osg::ref_ptr<osg::Group> root = new osg::Group;
        for (const auto& [repeat, part] : byRepeat) {
            const Kind& kind = *part.first;
            const std::string name = kind.group + (kind.group.empty() || kind.object.empty() ? "" : ":") + kind.object;
            const osg::ref_ptr<osg::Group> node = maker.partOf(meshes[root->getNumChildren()], name);
            node->setStateSet(states[kind.material]);
            root->addChild(node);
        }
        return root;
    }

    const ReadRequest& _request;
    Scanner _scanner;
    PolygonMesh _source;
    std::vector<std::string> _materialFiles;
    std::map<Kind, std::vector<Piece>> _pieces;
    Kind _kind;
    std::size_t _objectNumber = 0;
    Piece* _piece = nullptr; ///< That of `_kind`, if it is known.
    std::vector<CornerTable::Corner> _corners;
};

} // namespace

ImportedModel readObj(const ReadRequest& request) {
    std::string text = readModelBytes(request.file);
    // A backslash at the end of a line joins the next to it, but not in a comment, which may end with a folder.
    for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos; ++at) {
        const std::size_t length = text.compare(at, 3, "\\\r\n") == 0 ? 3 : 2;
        if (text[at + 1] != '\r' && text[at + 1] != '\n') continue;
        const std::size_t mark = text.find_last_of("#\r\n", at);
        if (mark == std::string::npos || text[mark] != '#') text.replace(at, length, length, ' ');
    }
    return ObjReader(text, request).read();
}

} // namespace osgcollide
