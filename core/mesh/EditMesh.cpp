// Edits in place. Moving vertices keeps the BVH's shape; removing triangles shortens or drops leaves; and a split adds
// a leaf beside the triangle's own. Each edit ends in a refit, and the BVH is built again once its SAH cost has grown
// too far, most indices are vacant, or it is nearly kDeepestTree deep. Throughout, the leaves cover exactly the
// occupied indices, and a node's children come first in its list and after it in the tree.

#include "core/mesh/TriangleMesh.h"
#include "core/support/Workers.h"

#include <utility>

namespace osgcollide::core {

void TriangleMesh::rebuild() {
    _topology.reset();
    _solid.reset();
    ++_editCount;
    std::vector<Face> faces;
    std::vector<TriangleId> ids;
    forEachTriangle([&](LeafOrderIndex index) {
        faces.push_back(faceAt(index));
        ids.push_back(idAt(index));
    });
    build(faces, ids);
}

void TriangleMesh::refit(bool onlyMoved) {
    _topology.reset();
    _solid.reset();
    ++_editCount;
    _detail.reset();
    const bool mostlyVacant = _faces.size() > 2 * std::size_t{_size} + 64;
    const bool spoiled = empty() || mostlyVacant || isSpoiled(fitTree(_vertices.data(), _faces, _tree), _builtCost);
    if (spoiled) rebuild();
    if (_attachment) _attachment = empty() ? nullptr : _attachment->afterEdit(*this, onlyMoved && !spoiled);
}

void TriangleMesh::setVertices(std::span<const Vec3f> offsets, const Vec3& origin) {
    Workers::current().forRanges(offsets.size(), 1U << 15U, [&](std::size_t begin, std::size_t end) {
        std::copy_n(offsets[begin].data(), 3 * (end - begin), _vertices[begin].data());
    });
    _origin = origin;
    refit(true);
}

/// Moves the remaining faces of each leaf below `ref` to its front, and returns what should replace `ref`.
/// A node left with one child is replaced by that child. Its entry stays, with no children.
ChildRef TriangleMesh::closeGaps(ChildRef ref) {
    if (ref < 0) {
        const std::uint32_t first = leafFirst(ref);
        std::uint32_t kept = first;
        for (std::uint32_t index = first; index < first + leafSize(ref); ++index) {
            if (!isOccupied(LeafOrderIndex{index})) continue;
            std::swap(_faces[kept], _faces[index]);
            std::swap(_ids[kept++], _ids[index]);
        }
        return kept == first ? 0 : leafRef(first, kept - first);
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

void TriangleMesh::removeTriangles(std::span<const TriangleId> ids) {
    if (ids.empty()) return;
    for (const TriangleId id : ids) {
        const LeafOrderIndex index = indexOf(id);
        if (!isOccupied(index)) continue;
        _ids[raw(index)] = kNoTriangleId;
        --_size;
    }
    _indices.reset();

    closeGaps(0);
    refit(false);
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

void TriangleMesh::splitTriangle(TriangleId id, const Vec3f& offset) {
    const std::uint32_t index = raw(indexOf(id));
    const auto [a, b, c] = _faces[index];
    const auto middle = static_cast<std::uint32_t>(vertices().size());
    _vertices.insert(_vertices.end() - 1, offset);
    const ChildRef added = leafRef(static_cast<std::uint32_t>(_faces.size()), 2);
    _faces[index] = {a, b, middle};
    _faces.insert(_faces.end(), {{b, c, middle}, {c, a, middle}});
    _ids.insert(_ids.end(), {TriangleId{_idLimit}, TriangleId{_idLimit + 1}});
    _idLimit += 2;
    _size += 2;
    _indices.reset();

    ChildIndex childIndex = 0;
    while (_tree.child(childIndex) >= 0 ||
           index - leafFirst(_tree.child(childIndex)) >= leafSize(_tree.child(childIndex)))
        ++childIndex;
    const std::size_t parent = childIndex / kTreeWidth;
    auto& siblings = _tree.nodes[parent].children;
    if (auto* const vacancy = std::find(siblings.data(), siblings.data() + kTreeWidth, 0);
        parent != 0 && vacancy != siblings.data() + kTreeWidth) {
        *vacancy = added;
    } else {
        WideNode grown{};
        grown.children[0] = std::exchange(siblings[childIndex % kTreeWidth], static_cast<ChildRef>(_tree.nodes.size()));
        grown.children[1] = added;
        _tree.nodes.push_back(grown);
        if (depthOf(parent) + 3 >= kDeepestTree) rebuild();
    }
    refit(false);
}

} // namespace osgcollide::core
