#include "tests/support/Support.h"

#include <hwy/targets.h>
#include <osgDB/WriteFile>
#include <osgUtil/UpdateVisitor>

#include <fstream>

namespace test {

MeshOptions meshOptions() {
    static const char* const chosen = std::getenv("OSGCOLLIDE_TEST_LAYOUT");
    if (!chosen) return {};
    static Random random(1);
    return {.tree = kLayouts.at(std::string(chosen) == "mixed" ? random.below(kLayouts.size()) : std::stoul(chosen))};
}

void forEachInstructionSet(const std::function<void()>& body) {
    if (std::getenv("OSGCOLLIDE_TEST_LAYOUT")) return body(); // the published trees use none
    struct Restore {
        ~Restore() { hwy::SetSupportedTargetsForTest(0); }
    } const restore;
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        INFO("instruction set: ", std::string(hwy::TargetName(target)));
        body();
    }
}

osg::Quat Random::rotation() {
    std::normal_distribution<double> normal;
    const osg::Quat rotation{normal(_engine), normal(_engine), normal(_engine), normal(_engine)};
    return rotation / rotation.length();
}

osg::Matrixd Random::rigidPose(double reach) {
    const osg::Matrixd turn = osg::Matrixd::rotate(rotation());
    return turn * osg::Matrixd::translate(point(reach));
}

osg::Matrixd Random::affinePose(double reach) {
    const std::uint32_t kind = below(4);
    osg::Matrixd shape;
    for (int axis = 0; kind > 0 && axis < 3; ++axis) shape(axis, axis) = between(0.4, 1.8);
    if (kind > 1 && chance(0.7)) shape(1, 1) *= -1;
    if (kind > 2) shape(0, 2) = between(-1, 1);
    return shape * rigidPose(reach);
}

osg::ref_ptr<osg::Geometry> Soup::geometry(const std::string& name) const {
    osg::ref_ptr<osg::Geometry> result = new osg::Geometry;
    result->setName(name);
    result->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    result->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, indices.begin(), indices.end()));
    return result;
}

Soup& Soup::append(const Soup& other, const osg::Matrixd& pose) {
    for (const std::uint32_t index : other.indices)
        indices.push_back(index + static_cast<std::uint32_t>(vertices.size()));
    for (const osg::Vec3f& vertex : other.vertices) vertices.push_back(vertex * pose);
    return *this;
}

Soup box(const osg::Vec3f& min, const osg::Vec3f& max) {
    Soup soup{{}, {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                   2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5}};
    for (unsigned corner = 0; corner < 8; ++corner) soup.vertices.push_back(osg::BoundingBoxf(min, max).corner(corner));
    return soup;
}

Soup cube(float half) {
    return box({-half, -half, -half}, {half, half, half});
}

Soup sheet(float half, unsigned cells) {
    Soup soup;
    const auto coordinate = [&](unsigned step) {
        return half * (2 * static_cast<float>(step) / static_cast<float>(cells) - 1);
    };
    for (unsigned y = 0; y <= cells; ++y) {
        for (unsigned x = 0; x <= cells; ++x) {
            const unsigned corner = y * (cells + 1) + x;
            soup.vertices.emplace_back(coordinate(x), coordinate(y), 0);
            if (x < cells && y < cells)
                soup.indices.insert(soup.indices.end(), {corner, corner + 1, corner + cells + 2, corner,
                                                         corner + cells + 2, corner + cells + 1});
        }
    }
    return soup;
}

Soup ball(unsigned rings) {
    Soup soup = sheet(1, rings);
    for (osg::Vec3f& vertex : soup.vertices) {
        const double longitude = osg::PI * (vertex.x() == 1 ? -1 : vertex.x());
        const double ring = std::abs(vertex.y()) == 1 ? 0 : std::cos(osg::PI_2 * vertex.y());
        vertex = osg::Vec3d(ring * std::cos(longitude), ring * std::sin(longitude), std::sin(osg::PI_2 * vertex.y()));
    }
    return soup;
}

Soup scatter(Random& random, unsigned count) {
    Soup soup;
    for (unsigned triangle = 0; triangle < count; ++triangle) {
        const osg::Vec3d a = random.point(0.8);
        const osg::Vec3d b = a + random.point(random.chance(0.1) ? 0.7 : 0.15);
        const osg::Vec3d c = random.chance(0.05) ? b : a + random.point(random.chance(0.2) ? 1e-3 : 0.15);
        soup.vertices.insert(soup.vertices.end(), {a, b, c});
        soup.indices.insert(soup.indices.end(), {3 * triangle, 3 * triangle + 1, 3 * triangle + 2});
    }
    return soup;
}

osg::ref_ptr<osg::MatrixTransform> placed(osg::Node* child, const osg::Matrixd& pose, const std::string& name) {
    osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(pose);
    transform->setName(name);
    transform->addChild(child);
    return transform;
}

osg::ref_ptr<osg::Group> group(std::initializer_list<osg::ref_ptr<osg::Node>> children, const std::string& name) {
    osg::ref_ptr<osg::Group> result = new osg::Group;
    result->setName(name);
    for (const osg::ref_ptr<osg::Node>& child : children) result->addChild(child);
    return result;
}

void update(osg::Node& root, unsigned frame, double time) {
    const osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    stamp->setFrameNumber(frame);
    stamp->setSimulationTime(time);
    osgUtil::UpdateVisitor visitor;
    visitor.setFrameStamp(stamp);
    visitor.setTraversalNumber(frame);
    root.accept(visitor);
}

std::string sourceFile(const std::string& name) {
    return OSGCOLLIDE_SOURCE_DIR "/" + name;
}

Scratch::Scratch() {
    std::string name = (std::filesystem::temp_directory_path() / "osgcollide test XXXXXX").string();
    REQUIRE(mkdtemp(name.data()));
    _folder = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(_folder, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string Scratch::write(const std::string& name, const osg::Node& node) const {
    REQUIRE(osgDB::writeNodeFile(node, path(name)));
    return path(name);
}

std::string readFile(const std::string& file) {
    std::ifstream stream(file, std::ios::binary);
    REQUIRE_MESSAGE(stream.good(), file);
    return {std::istreambuf_iterator<char>(stream), {}};
}

} // namespace test
