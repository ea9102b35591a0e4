#pragma once

#include <osgcollide/osgcollide.h>

#include <doctest/doctest.h>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/io_utils>

#include <filesystem>
#include <functional>
#include <random>

/// The statement throws an Error whose message holds `words`.
#define CHECK_REFUSED(statement, words) CHECK_THROWS_WITH_AS(statement, doctest::Contains(words), osgcollide::Error)

namespace test {

using namespace osgcollide;

/// Runs the body once for each instruction set that the kernels have and this processor can run.
void forEachInstructionSet(const std::function<void()>& body);

inline constexpr std::array kLayouts{TreeLayout::Wide,      TreeLayout::Binary,          TreeLayout::NoLeaf,
                                     TreeLayout::Quantized, TreeLayout::QuantizedNoLeaf, TreeLayout::Compressed,
                                     TreeLayout::Oriented};

/// With the default tree, unless OSGCOLLIDE_TEST_LAYOUT has the number of another, or "mixed" for one at random.
MeshOptions meshOptions();

/// Code takes some thirty times as long under the address sanitizer, so that gets fewer of a test's like cases.
constexpr int casesOf(int all, [[maybe_unused]] int sanitized = 1) {
#ifdef __SANITIZE_ADDRESS__
    return std::min(all, sanitized);
#else
    return all;
#endif
}

class Random {
public:
    explicit Random(unsigned seed) : _engine(seed) {}

    double between(double low, double high) { return std::uniform_real_distribution<double>(low, high)(_engine); }
    std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(_engine() % limit); }
    bool chance(double probability) { return between(0, 1) < probability; }
    osg::Vec3d point(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    osg::Quat rotation();
    osg::Matrixd rigidPose(double reach);
    /// Rigid, scaled, mirrored or sheared, by turns.
    osg::Matrixd affinePose(double reach);

private:
    std::mt19937_64 _engine;
};

struct Soup {
    std::vector<osg::Vec3f> vertices;
    std::vector<std::uint32_t> indices;

    Mesh mesh(const MeshOptions& options = meshOptions()) const {
        return Mesh::fromTriangles(vertices, indices, options);
    }
    osg::ref_ptr<osg::Geometry> geometry(const std::string& name = "") const;
    Soup& append(const Soup& other, const osg::Matrixd& pose = {});
};

/// Wound outward.
Soup box(const osg::Vec3f& min, const osg::Vec3f& max);
Soup cube(float half = 0.5F);
Soup ball(unsigned rings);
/// Flat at z = 0, from -half to half, facing up.
Soup sheet(float half, unsigned cells);
/// Loose triangles within about 1 of the origin: small and large ones, slivers, and some of no area.
Soup scatter(Random& random, unsigned count);

inline osg::Matrixd at(double x, double y, double z) {
    return osg::Matrixd::translate(x, y, z);
}

/// 6,400 km from the origin.
inline const osg::Vec3d kFarAway(3.7e6, -3.7e6, 3.7e6);

osg::ref_ptr<osg::MatrixTransform> placed(osg::Node* child, const osg::Matrixd& pose = {},
                                          const std::string& name = "");
osg::ref_ptr<osg::Group> group(std::initializer_list<osg::ref_ptr<osg::Node>> children, const std::string& name = "");

/// One update traversal, as a viewer makes it.
void update(osg::Node& root, unsigned frame, double time);

inline bool near(const osg::Vec3d& a, const osg::Vec3d& b, double tolerance = 1e-9) {
    return (a - b).length() <= tolerance;
}
inline bool near(double a, double b, double tolerance = 1e-9) {
    return std::abs(a - b) <= tolerance;
}

/// A file of the project.
std::string sourceFile(const std::string& name);

/// A folder that lives as long as this does.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    std::string path(const std::string& name) const { return (_folder / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, const std::string& bytes) const;
    std::string write(const std::string& name, const osg::Node& node) const;

private:
    std::filesystem::path _folder;
};

std::string readFile(const std::string& file);

} // namespace test
