#include "core/mesh/TriangleMesh.h"
#include "core/support/Workers.h"

#include <utility>

namespace osgcollide::core {
namespace {

/// How much dearer than when it was built a tree may get before it is built again.
constexpr double kSpoiledCostRatio = 1.6;

} // namespace

void TriangleMesh::rebuild() {
    _topology.reset();
    std::vector<Face> faces;
    std::vector<std::uint32_t> numbers;
    for (std::uint32_t place = 0; place < _faces.size(); ++place) {
        if (!isOccupied(place)) continue;
        faces.push_back(_faces[place]);
        numbers.push_back(_numbers[place]);
    }
    build(faces, numbers);
}

void TriangleMesh::refit() {
    _topology.reset();
    _detail.reset();
    const bool mostlyVacant = _faces.size() > 2 * std::size_t{_size} + 64;
    if (empty() || mostlyVacant || fit() > kSpoiledCostRatio * _builtCost + 1) rebuild();
}

void TriangleMesh::setVertices(std::span<const Vec3f> offsets, const Vec3& origin) {
    Workers::current().forStretches(offsets.size(), 1U << 15U, [&](std::size_t begin, std::size_t end) {
        std::copy_n(offsets[begin].data(), 3 * (end - begin), _vertices[begin].data());
    });
    _origin = origin;
    refit();
}

/// Moves the remaining faces of each run below `ref` to its front, and returns what should replace `ref`.
/// A node left with one child gives way to that child. Its entry stays, with no children.
ChildRef TriangleMesh::closeGaps(ChildRef ref) {
    if (ref < 0) {
        const std::uint32_t first = runFirst(ref);
        std::uint32_t kept = first;
        for (std::uint32_t place = first; place < first + runLength(ref); ++place) {
            if (!isOccupied(place)) continue;
            std::swap(_faces[kept], _faces[place]);
            std::swap(_numbers[kept++], _numbers[place]);
        }
        return kept == first ? 0 : runRef(first, kept - first);
    }
    std::array<ChildRef, kTreeWidth> survivors{};
    std::uint32_t count = 0;
    for (const ChildRef child : _tree.nodes[ref].children) {
        if (child != 0 && (survivors[count] = closeGaps(child)) != 0) ++count;
    }
    const bool dropped = ref != 0 && count <= 1;
    _tree.nodes[ref].children = dropped ? std::array<ChildRef, kTreeWidth>{} : survivors;
    return dropped ? survivors[0] : ref;
}

void TriangleMesh::removeTriangles(std::span<const std::uint32_t> numbers) {
    if (numbers.empty()) return;
    for (const std::uint32_t number : numbers) {
        const std::uint32_t place = placeOf(number);
        if (!isOccupied(place)) continue;
        _numbers[place] = kNoIndex;
        --_size;
    }
    _places.reset();
    if (_published) return rebuild();
    closeGaps(0);
    refit();
}

std::uint32_t TriangleMesh::depthOf(std::size_t node) const {
    std::uint32_t depth = 0;
    for (std::size_t parent = node; parent-- > 0;) {
        const auto& children = _tree.nodes[parent].children;
        if (std::find(children.begin(), children.end(), static_cast<ChildRef>(node)) == children.end()) continue;
        node = parent;
        ++depth;
    }
    return depth;
}

void TriangleMesh::splitTriangle(std::uint32_t number, const Vec3f& offset) {
    const std::uint32_t place = placeOf(number);
    const auto [a, b, c] = _faces[place];
    const auto middle = static_cast<std::uint32_t>(vertices().size());
    _vertices.insert(_vertices.end() - 1, offset);
    const ChildRef added = runRef(static_cast<std::uint32_t>(_faces.size()), 2);
    _faces[place] = {a, b, middle};
    _faces.insert(_faces.end(), {{b, c, middle}, {c, a, middle}});
    _numbers.insert(_numbers.end(), {_numberLimit, _numberLimit + 1});
    _numberLimit += 2;
    _size += 2;
    _places.reset();

    if (_published) return rebuild();

    Slot slot = 0;
    while (_tree.child(slot) >= 0 || place - runFirst(_tree.child(slot)) >= runLength(_tree.child(slot))) ++slot;
    const std::size_t parent = slot / kTreeWidth;
    auto& siblings = _tree.nodes[parent].children;
    if (auto* const vacancy = std::find(siblings.data(), siblings.data() + kTreeWidth, 0);
        parent != 0 && vacancy != siblings.data() + kTreeWidth) {
        *vacancy = added;
    } else {
        WideNode grown{};
        grown.children[0] = std::exchange(siblings[slot % kTreeWidth], static_cast<ChildRef>(_tree.nodes.size()));
        grown.children[1] = added;
        _tree.nodes.push_back(grown);
        if (depthOf(parent) + 3 >= kDeepestTree) rebuild();
    }
    refit();
}

} // namespace osgcollide::core
