#include "tests/bench/Scenes.h"

#include <map>

namespace bench {
namespace {

void append(Soup& whole, const Soup& soup, const osg::Matrixd& pose) {
    for (const std::uint32_t index : soup.indices)
        whole.indices.push_back(index + static_cast<std::uint32_t>(whole.vertices.size()));
    for (const osg::Vec3f& vertex : verticesOf(soup.vertices)) {
        const osg::Vec3f placed = vertex * pose;
        whole.vertices.push_back({placed.x(), placed.y(), placed.z()});
    }
}

void scatter(Soup& whole, const std::vector<std::string>& names, double reach, std::size_t triangles) {
    Random random(7);
    for (std::size_t index = 0; whole.triangleCount() < triangles; ++index) {
        const osg::Matrixd turn = osg::Matrixd::rotate(uniform(random, 0, 7), osg::Z_AXIS);
        append(whole, ownModel(names[index % names.size()]),
               turn * osg::Matrixd::translate(
                          osg::Vec3d{uniform(random, -reach, reach), uniform(random, -reach, reach), 0}));
    }
}

} // namespace

const Soup& ownModel(const std::string& name) {
    static std::map<std::string, Soup> loaded;
    if (!loaded.contains(name)) loaded[name] = soupOf(name, *osgcollide::loadModel(ownFile(name + ".osgt")));
    return loaded[name];
}

Soup room() {
    Soup soup = ownModel("hangar");
    append(soup, ownModel("aircraft"), {});
    scatter(soup, {"avionics_bay", "ladder", "tools", "ladder", "tools"}, 7, 50'000);
    return soup;
}

Soup site() {
    Soup soup;
    append(soup, terrain(200'000), osg::Matrixd::scale(500, 500, 5));
    scatter(soup, {"car", "avionics_bay", "aircraft", "truck"}, 480, 1'000'000);
    return soup;
}

Soup ring(std::size_t triangles) {
    const auto across = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(triangles) / 6));
    const auto around = static_cast<std::uint32_t>((triangles + 2 * across - 1) / (2 * across));
    const auto corner = [&](std::uint32_t u, std::uint32_t v) { return u % around * across + v % across; };
    Soup soup;
    for (std::uint32_t u = 0; u < around; ++u) {
        for (std::uint32_t v = 0; v < across; ++v) {
            const double longitude = 2 * osg::PI * u / around;
            const double latitude = 2 * osg::PI * v / across;
            const double tube = 0.28 + 0.05 * std::sin(5 * longitude) * std::cos(3 * latitude);
            const double radius = 0.7 + tube * std::cos(latitude);
            soup.vertices.push_back(pointOf(
                osg::Vec3d(radius * std::cos(longitude), radius * std::sin(longitude), tube * std::sin(latitude))));
            soup.indices.insert(soup.indices.end(), {corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v),
                                                     corner(u + 1, v + 1), corner(u, v + 1)});
        }
    }
    soup.indices.resize(3 * triangles);
    return soup;
}

Soup terrain(std::size_t triangles) {
    const auto cells = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(triangles) / 2));
    Soup soup;
    for (std::uint32_t corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
        const std::uint32_t row = corner / (cells + 1);
        const std::uint32_t column = corner % (cells + 1);
        const float x = 2.0F * static_cast<float>(column) / static_cast<float>(cells) - 1;
        const float y = 2.0F * static_cast<float>(row) / static_cast<float>(cells) - 1;
        soup.vertices.push_back(
            {x, y, 0.05F * std::sin(17 * x) * std::cos(13 * y) + 0.002F * std::sin(301 * x + 173 * y)});
        if (row < cells && column < cells)
            soup.indices.insert(soup.indices.end(), {corner, corner + 1, corner + cells + 2, corner, corner + cells + 2,
                                                     corner + cells + 1});
    }
    return soup;
}

} // namespace bench
