#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GeometryMaker.h"
#include "osgcollide/files/formats/Readers.h"
#include "osgcollide/files/formats/Scanner.h"

namespace osgcollide {

/// The keyword is [ST][C][N][4][n]OFF, and may be absent. What its first letters announce follows each row's position.
ImportedModel readOff(const ReadRequest& request) {
    const std::string text = readModelBytes(request.file);
    Scanner scanner(text, Scanner::Comments::FromHash, &request.options);
    std::string_view word = scanner.wordOnAnyLine();
    std::string_view letters;
    for (std::size_t at = 0; at + 3 <= word.size(); ++at) {
        if (!isKeyword(word.substr(at, 3), "off")) continue;
        letters = word.substr(0, at);
        word = word.size() > at + 3 ? word.substr(at + 3) : scanner.wordOnAnyLine(); // some write "OFF8 6 0"
        break;
    }
    if (isKeyword(word, "binary")) throw Error("it is a binary OFF file, and only those of text are read");
    if (letters.ends_with('n')) {
        if (scanner.count(word) != 3) scanner.fail("its vertices have " + std::string(word) + " dimensions, not 3");
        word = scanner.wordOnAnyLine();
    }
    const bool isHomogeneous = letters.find('4') != std::string_view::npos;
    const std::uint32_t vertices = scanner.count(word);
    const std::uint32_t faces = scanner.count(scanner.wordOnAnyLine());

    PolygonMesh mesh;
    while (mesh.positions.size() < vertices) {
        scanner.nextLine();
        osg::Vec3d& position = mesh.positions.emplace_back(scanner.point());
        if (isHomogeneous) position /= scanner.number(scanner.word());
    }
    std::vector<std::uint32_t> corners;
    for (std::uint32_t face = 0; face < faces; ++face) {
        scanner.nextLine();
        const std::uint32_t size = scanner.count(scanner.word());
        for (corners.clear(); corners.size() < size;) corners.push_back(scanner.count(scanner.wordOnAnyLine()));
        addFace(mesh, corners);
    }
    if (scanner.nextLine()) request.warn("it goes on after the " + std::to_string(faces) + " faces that it counts");
    return {GeometryMaker({&mesh, 1}).partOf(mesh, "")};
}

} // namespace osgcollide
