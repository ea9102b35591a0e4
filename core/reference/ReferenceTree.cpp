#include "core/reference/ReferenceTree.h"

#include "core/reference/AlignedCodecs.h"
#include "core/reference/BinaryLayouts.h"
#include "core/reference/CompressedLayout.h"
#include "core/reference/OrientedCodec.h"

namespace osgcollide::core::reference {
namespace {

constexpr std::uint32_t kDeepestMidwaySplit = 32; ///< Below this, halving bounds the depth.

/// Splits top-down across the longest axis of the bounds: AABB trees at the median, and OBB trees midway.
class Splitter {
public:
    explicit Splitter(Skeleton& skeleton)
        : _vertices(skeleton.vertices), _faces(skeleton.faces), _order(skeleton.order) {}

    std::uint32_t aligned(std::uint32_t first, std::uint32_t count) {
        Eigen::AlignedBox3f box;
        for (const Face& face : _faces.subspan(first, count))
            box.extend(_vertices[face[0]]).extend(_vertices[face[1]]).extend(_vertices[face[2]]);
        measure(first, count, Vec3::Unit(longestOf(box)));
        return putBack(first, atMedian());
    }

    std::uint32_t oriented(std::uint32_t first, std::uint32_t count, std::uint32_t depth) {
        const OrientedCodec::Packed around = OrientedCodec::around(_vertices, _faces.subspan(first, count));
        measure(first, count, around.axes.col(longestOf(around.box)).cast<double>());
        return putBack(first, depth < kDeepestMidwaySplit ? midway() : atMedian());
    }

private:
    struct Item {
        double centroid;
        Face face;
        LeafOrderIndex triangle;

        bool operator<(const Item& other) const { return centroid < other.centroid; }
    };

    static int longestOf(const Eigen::AlignedBox3f& box) {
        int longest = 0;
        box.cast<double>().sizes().maxCoeff(&longest);
        return longest;
    }

    void measure(std::uint32_t first, std::uint32_t count, const Vec3& axis) {
        _items.clear();
        for (std::uint32_t index = first; index < first + count; ++index) {
            Item& item = _items.emplace_back(Item{0, _faces[index], _order[index]});
            for (const std::uint32_t corner : item.face) item.centroid += axis.dot(_vertices[corner].cast<double>());
        }
    }

    /// Rounded to an even count, so that triangles have triangles for siblings.
    std::size_t atMedian() {
        const std::size_t left = (_items.size() + 2) / 4 * 2;
        std::nth_element(_items.begin(), _items.begin() + static_cast<std::ptrdiff_t>(left), _items.end());
        return left;
    }

    /// Between the extreme centroids. Ties go to the smaller side.
    std::size_t midway() {
        const auto [least, most] = std::minmax_element(_items.begin(), _items.end());
        const double middle = (least->centroid + most->centroid) / 2;
        const auto below =
            std::partition(_items.begin(), _items.end(), [&](const Item& item) { return item.centroid < middle; });
        const auto tied =
            std::partition(below, _items.end(), [&](const Item& item) { return item.centroid == middle; });
        return std::clamp<std::size_t>(_items.size() / 2, below - _items.begin(), tied - _items.begin());
    }

    std::uint32_t putBack(std::uint32_t index, std::size_t left) {
        for (const Item& item : _items) {
            _faces[index] = item.face;
            _order[index++] = item.triangle;
        }
        return static_cast<std::uint32_t>(left);
    }

    std::span<const Vec3f> _vertices;
    std::span<Face> _faces;
    std::span<LeafOrderIndex> _order;
    std::vector<Item> _items;
};

std::unique_ptr<const Layout> encodeAs(LayoutKind kind, const Skeleton& skeleton) {
    switch (kind) {
    case LayoutKind::Binary:
        return std::make_unique<WithLeaves<FloatCodec>>(skeleton);
    case LayoutKind::NoLeaf:
        return std::make_unique<WithoutLeaves<FloatCodec>>(skeleton);
    case LayoutKind::Quantized:
        return std::make_unique<WithLeaves<QuantizedCodec>>(skeleton);
    case LayoutKind::QuantizedNoLeaf:
        return std::make_unique<WithoutLeaves<QuantizedCodec>>(skeleton);
    case LayoutKind::Compressed:
        return std::make_unique<CompressedLayout>(skeleton);
    case LayoutKind::Oriented:
        return std::make_unique<WithLeaves<OrientedCodec>>(skeleton);
    case LayoutKind::Wide:
        break;
    }
    return nullptr;
}

} // namespace

std::shared_ptr<const ReferenceTree> ReferenceTree::build(const TriangleMesh& mesh, LayoutKind kind) {
    // Starting from the order of the ids makes the shape independent of the wide BVH's.
    std::vector<LeafOrderIndex> byId(mesh.idLimit(), kNoLeafOrderIndex);
    mesh.forEachTriangle([&](LeafOrderIndex index) { byId[raw(mesh.idAt(index))] = index; });
    std::erase(byId, kNoLeafOrderIndex);

    Skeleton skeleton(mesh, std::move(byId));
    Splitter splitter(skeleton);
    skeleton.grow([&](std::uint32_t first, std::uint32_t count, std::uint32_t depth) {
        if (count == 2) return 1U;
        return kind == LayoutKind::Oriented ? splitter.oriented(first, count, depth) : splitter.aligned(first, count);
    });
    return std::make_shared<ReferenceTree>(kind, encodeAs(kind, skeleton), skeleton.cost());
}

std::shared_ptr<const MeshAttachment> ReferenceTree::afterEdit(const TriangleMesh& mesh, bool onlyMoved) const {
    if (!onlyMoved) return build(mesh, _kind);
    const Skeleton skeleton = Skeleton::of(*_layout, mesh);
    if (isSpoiled(skeleton.cost(), _builtCost)) return build(mesh, _kind);
    return std::make_shared<ReferenceTree>(_kind, encodeAs(_kind, skeleton), _builtCost);
}

} // namespace osgcollide::core::reference
