#include "core/body/Body.h"

#include "core/geometry/Rounding.h"

namespace osgcollide::core {

Body::Body(std::vector<Piece> pieces) : _pieces(std::move(pieces)), _boxes(_pieces.size()) {
    measurePieces();
    _tree.build(_boxes);
    if (_pieces.size() > 1) rayTree();
}

Body::Body(std::shared_ptr<const TriangleMesh> mesh)
    : Body(mesh->empty() ? std::vector<Piece>() : std::vector<Piece>{{std::move(mesh), {}, 0}}) {}

void Body::measurePieces() {
    _plain = std::all_of(_pieces.begin(), _pieces.end(), [](const Piece& piece) { return piece.local == Affine(); });
    _triangleCount = 0;
    for (std::size_t index = 0; index < _pieces.size(); ++index) {
        _triangleCount += _pieces[index].mesh->size();
        // The exact tests compose poses in another order than the tests of these boxes, and so round differently.
        // Both terms are generous margins: the first is for poses that are badly conditioned.
        constexpr double kSizeMargin = 1e-9;
        const Box box = _pieces[index].local(_pieces[index].mesh->bounds());
        _boxes[index] = grown(box, kSizeMargin * box.sizes().maxCoeff() +
                                       kComposedPoseRounding * largestMagnitude(farthestCorner(box)));
    }
}

void Body::fitRayTree(RayTree& tree) const {
    if (!tree.empty()) {
        tree.refit([&](std::uint32_t piece) -> const Box& { return _boxes[piece]; });
        return;
    }
    std::vector<RayTree::Item> items(_boxes.size());
    for (std::uint32_t piece = 0; piece < items.size(); ++piece) items[piece] = {_boxes[piece], piece};
    tree.build(items);
}

void Body::refit() {
    ++_refits;
    measurePieces();
    _tree.refit(_boxes);
    if (const BodySolids* known = _solids.peek()) _earlierSolids = *known;
    _solids.reset();
}

const std::vector<Piece>& Body::solids() const {
    return _solids.get([&] { return BodySolids(_pieces, _earlierSolids); }).pieces();
}

bool Body::solidsPayOff() const {
    constexpr unsigned kTrianglesPerAsking = 4; // whose solids are found in the time that a few rays take
    return _solids.getAfter(_triangleCount, kTrianglesPerAsking, [&] { return BodySolids(_pieces, _earlierSolids); }) !=
           nullptr;
}

} // namespace osgcollide::core
