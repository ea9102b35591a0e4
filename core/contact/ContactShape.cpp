#include "core/contact/ContactShape.h"

#include "core/geometry/Rounding.h"
#include "core/queries/MeshQueries.h"

#include <Eigen/Cholesky>

#include <cmath>

namespace osgcollide::core {
namespace {

/// Casts rays backward from places spread evenly over the area. The thinnest tenth is passed over, since any wedge
/// thins out to nothing.
double thinnestWallOf(const Sheet& sheet, const TriangleMesh& mesh, double rounding) {
    constexpr std::size_t kRays = 40;
    std::vector<double> areaUpTo(sheet.faces.size());
    double area = 0;
    for (std::uint32_t face = 0; face < sheet.faces.size(); ++face)
        areaUpTo[face] = area += sheet.normals[face].dot(areaNormal(sheet.triangle(face)));
    if (area == 0 || sheet.faces.size() < 4) return kInfinity;

    std::array<double, kRays> walls{};
    for (std::size_t ray = 0; ray < kRays; ++ray) {
        const double at = area * (static_cast<double>(ray) + 0.5) / kRays;
        const auto face =
            static_cast<std::uint32_t>(std::lower_bound(areaUpTo.begin(), areaUpTo.end(), at) - areaUpTo.begin());
        const auto [a, b, c] = sheet.triangle(face);
        // It starts just behind the face, so that it meets neither that nor a second face in the same plane.
        const double start = 8 * rounding;
        double limit = kInfinity;
        visitRayCrossings(mesh, {}, {(a + b + c) / 3 - start * sheet.normals[face], -sheet.normals[face]}, limit,
                          [&](LeafOrderIndex /*index*/, const RayCrossing& crossing) {
                              limit = std::min(limit, crossing.enters);
                              return Walk::Continue;
                          });
        walls[ray] = start + limit;
    }
    std::sort(walls.begin(), walls.end());
    return walls[kRays / 10];
}

} // namespace

Mat3 stretchOf(const Affine& pose) {
    constexpr int kBits = 14;
    const Mat3 stretch = Mat3(pose.linear.transpose() * pose.linear).llt().matrixU();
    const double step = std::exp2(std::round(std::log2(stretch.diagonal().minCoeff())) - kBits);
    return step * (stretch / step).array().round().matrix();
}

double vertexRoundingOf(const Body& body, const Affine& pose) {
    // Each of a vertex's three coordinates errs by u times the largest, and the exporter may have worked in float too.
    double largest = 0;
    for (const Piece& piece : body.pieces()) {
        const Vec3 farthest = farthestCorner(piece.mesh->tree().bounds.cast<double>());
        largest = std::max(largest, largestMagnitude((pose.linear * piece.local.linear).cwiseAbs() * farthest));
    }
    return 4 * kFloatRounding * largest + kTinyLength;
}

ContactShape::ContactShape(const Body& body, const Mat3& stretch, double chordError)
    : _toBody{stretch.inverse(), Vec3::Zero()}, _rounding(vertexRoundingOf(body, {stretch, Vec3::Zero()})),
      _chordError(chordError) {
    std::vector<Triangle> triangles;
    for (const Piece& piece : body.pieces())
        piece.mesh->appendTriangles(piece.mesh->vertexPose(Affine{stretch, Vec3::Zero()} * piece.local), triangles);
    _sheets = sheetsOf(triangles, _rounding);
    _chordErrors.resize(_sheets.size());

    std::vector<Piece> pieces;
    Box bounds;
    for (const Sheet& sheet : _sheets) {
        VertexSet vertices{{}, sheet.bounds.center()};
        for (const Vec3& point : sheet.points) vertices.offsets.emplace_back((point - vertices.origin).cast<float>());
        pieces.push_back({std::make_shared<const TriangleMesh>(std::move(vertices), sheet.faces), {}, 0});
        _wall = std::min(_wall, _walls.emplace_back(thinnestWallOf(sheet, *pieces.back().mesh, _rounding)));
        _diagonal = bounds.extend(sheet.bounds).sizes().norm();
    }
    _surface = Body(std::move(pieces));
}

const ChordErrors& ContactShape::chordErrorsOf(std::uint32_t sheet) const {
    return _chordErrors[sheet].get([&] { return ChordErrors::of(_sheets[sheet]); });
}

const std::shared_ptr<const TriangleMesh>& ContactShape::offsetOf(std::uint32_t sheet, Side side,
                                                                  const Offset& offset) const {
    const std::tuple key(sheet, side, offset);
    {
        const std::scoped_lock lock(_mutex);
        if (const auto known = _offsets.find(key); known != _offsets.end()) return known->second;
    }
    auto made = std::make_shared<const TriangleMesh>(offsetSurface(_sheets[sheet], chordErrorsOf(sheet), side, offset));
    const std::scoped_lock lock(_mutex);
    return _offsets.try_emplace(key, std::move(made)).first->second;
}

} // namespace osgcollide::core
