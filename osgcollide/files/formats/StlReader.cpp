#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/Scanner.h"

#include <numeric>

namespace osgcollide {
namespace {

constexpr std::size_t kStlTitle = 80;
constexpr std::size_t kStlHeader = kStlTitle + 4;
constexpr std::size_t kStlFacet = 50;

struct StlSolids {
    std::vector<PolygonMesh> meshes;
    std::vector<std::string> names;
};

/// A binary file's title may start with "solid" too, but the count of its facets holds a byte that no text has. A text
/// file whose name is padded with NULs is told by its first loop.
bool isBinaryStl(std::string_view bytes) {
    if (bytes.size() < kStlHeader || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return false;
    const std::string_view start = bytes.substr(0, kStlHeader + kStlFacet);
    return std::any_of(start.begin(), start.end(), [](char byte) { return static_cast<unsigned char>(byte) < '\t'; }) &&
           bytes.substr(0, 1000).find("outer loop") == std::string_view::npos;
}

std::size_t facetsOfBinaryStl(std::string_view bytes) {
    const std::size_t stated = numberAt<std::uint32_t>(&bytes[kStlTitle]);
    const std::size_t room = (bytes.size() - kStlHeader) / kStlFacet;
    const std::string counts =
        "its header counts " + std::to_string(stated) + " facets, and it holds " + std::to_string(room);
    if (stated > room) throw Error("it is cut short, or is no STL: " + counts);
    const std::string_view after = bytes.substr(kStlHeader + stated * kStlFacet);
    const bool holdsMoreFacets =
        !after.empty() && after.size() % kStlFacet == 0 && after.find_first_not_of(after.front()) != std::string::npos;
    if (holdsMoreFacets && stated > 0) throw Error("it is damaged: " + counts);
    return holdsMoreFacets ? room : stated; // a program that writes to a pipe cannot go back to fill the count in
}

/// Five bits each. Magics announces itself in the title, and turns both the order and the flag round.
std::optional<osg::Vec4f> colourOfFacet(unsigned bits, bool isByMagics) {
    if ((bits >> 15U != 0) == isByMagics) return std::nullopt;
    const auto channel = [&](unsigned shift) { return static_cast<float>(bits >> shift & 31U) / 31; };
    return osg::Vec4f(channel(isByMagics ? 0 : 10), channel(5), channel(isByMagics ? 10 : 0), 1);
}

StlSolids readBinaryStl(std::string_view bytes) {
    const std::size_t facets = facetsOfBinaryStl(bytes);
    const bool isByMagics = bytes.substr(0, kStlTitle).find("COLOR=") != std::string_view::npos;
    StlSolids solids{std::vector<PolygonMesh>(1), {""}};
    PolygonMesh& mesh = solids.meshes.front();
    mesh.positions.reserve(3 * facets);
    for (std::size_t facet = 0; facet < facets; ++facet) {
        const char* const start = &bytes[kStlHeader + facet * kStlFacet];
        for (const char* corner = start + 12; corner < start + 48; corner += 12)
            mesh.positions.emplace_back(numberAt<float>(corner), numberAt<float>(corner + 4),
                                        numberAt<float>(corner + 8));
        if (const std::optional<osg::Vec4f> colour = colourOfFacet(numberAt<std::uint16_t>(start + 48), isByMagics)) {
            mesh.colours.resize(3 * facet, Look().colour);
            mesh.colours.resize(3 * facet + 3, *colour);
        }
    }
    if (!mesh.colours.empty()) mesh.colours.resize(3 * facets, Look().colour);
    mesh.triangles.resize(3 * facets);
    std::iota(mesh.triangles.begin(), mesh.triangles.end(), 0);
    return solids;
}

StlSolids readTextStl(std::string_view text, const ReadRequest& request) {
    Scanner scanner(text, Scanner::Comments::None, &request.options);
    StlSolids solids;
    bool isInSolid = false;
    bool isInFacet = false;
    std::vector<std::uint32_t> corners;
    const auto beginSolid = [&](std::string_view name) {
        solids.meshes.emplace_back();
        solids.names.emplace_back(name);
        isInSolid = true;
    };
    const auto endFacet = [&] {
        if (!std::exchange(isInFacet, false)) return;
        if (corners.size() < 3) scanner.fail("a facet has fewer than three vertices: it is damaged or cut short");
        addFace(solids.meshes.back(), corners);
        corners.clear();
    };
    for (std::string_view word; !(word = scanner.wordOnAnyLine()).empty();) {
        if (isKeyword(word, "vertex")) {
            if (!isInSolid) beginSolid("");
            isInFacet = true;
            std::vector<osg::Vec3d>& positions = solids.meshes.back().positions;
            corners.push_back(static_cast<std::uint32_t>(positions.size()));
            osg::Vec3d& position = positions.emplace_back();
            for (int axis = 0; axis < 3; ++axis) position[axis] = scanner.number(scanner.wordOnAnyLine());
        } else if (isKeyword(word, "facet") || isKeyword(word, "endloop")) {
            endFacet();
            isInFacet = isKeyword(word, "facet");
        } else if (isKeyword(word, "solid")) {
            endFacet();
            beginSolid(scanner.restOfLine());
        } else if (isKeyword(word, "endsolid") || (isKeyword(word, "end") && isKeyword(scanner.word(), "solid"))) {
            endFacet();
            scanner.restOfLine();
            isInSolid = false;
        }
    }
    endFacet();
    if (solids.meshes.empty()) throw Error("it is no STL: it is neither binary, nor text with a solid");
    if (isInSolid) request.warn("it ends without 'endsolid', and may be cut short");
    return solids;
}

} // namespace

ImportedModel readStl(const ReadRequest& request) {
    const std::string bytes = readModelBytes(request.file);
    const StlSolids solids = isBinaryStl(bytes) ? readBinaryStl(bytes) : readTextStl(bytes, request);
    const GeometryMaker maker(solids.meshes);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (std::size_t solid = 0; solid < solids.meshes.size(); ++solid) {
        if (!solids.meshes[solid].triangles.empty())
            root->addChild(maker.partOf(solids.meshes[solid], solids.names[solid]));
    }
    return {root};
}

} // namespace osgcollide
