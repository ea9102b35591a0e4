#pragma once

#include "core/geometry/Rounding.h"
#include "core/reference/NodeWalk.h"

namespace osgcollide::core::reference {

/// The NodeWalk::Bound of overlaps: zero unless the nodes are surely apart.
class NodeOverlap {
public:
    NodeOverlap(const NodeTree& host, const NodeTree& guest, const Affine& guestToHost)
        : _host(host), _guest(guest), _guestToHost(guestToHost),
          _rounding(host.roundingUnder({}) + guest.roundingUnder(guestToHost)) {
        _onHost.topRows<3>().setIdentity();
        for (int face = 0; face < 3; ++face)
            _onHost.row(3 + face) = guestToHost.linear.col(face).cross(guestToHost.linear.col(nextOfThree(face)));
        _onGuest = _onHost * guestToHost.linear;
        _offsets = _onHost * guestToHost.translation;
        _slacks = _rounding * _onHost.cwiseAbs().rowwise().sum().array() + kDoubleUnderflow;
    }

    /// Whether the pair is left to the test of triangles.
    static bool areBare(const NodePair& nodes) {
        return nodes[Host].kind == TreeNode::Kind::BareTriangle && nodes[Guest].kind == TreeNode::Kind::BareTriangle;
    }

    double operator()(const NodePair& nodes) const {
        return !areBare(nodes) && areApart(nodes[Host], nodes[Guest]) ? kInfinity : 0;
    }

private:
    bool areApart(const TreeNode& host, const TreeNode& guest) const {
        const auto isAligned = [](const TreeNode& node) {
            return !node.axes && node.kind != TreeNode::Kind::BareTriangle;
        };
        if (isAligned(host) && isAligned(guest)) {
            // OPCODE's cheaper test, on the six face axes, which are the same for all such pairs.
            const Faces between = _onHost * host.box.center() - _onGuest * guest.box.center() - _offsets;
            const Faces across = _onHost.cwiseAbs() * host.box.sizes() + _onGuest.cwiseAbs() * guest.box.sizes();
            return (between.cwiseAbs() - 0.5 * across - _slacks).maxCoeff() > 0;
        }
        const ObbOrTriangle a = _host.shapeOf(host);
        const ObbOrTriangle b = _guest.shapeOf(guest).mapped(_guestToHost);
        return anyAxis(a, b, [&](const Vec3& axis) {
            return gapOn(axis, a, b) > _rounding * axis.cwiseAbs().sum() + kDoubleUnderflow;
        });
    }

    using Faces = Eigen::Matrix<double, 6, 1>;

    const NodeTree& _host;
    const NodeTree& _guest;
    const Affine& _guestToHost;
    double _rounding;
    Eigen::Matrix<double, 6, 3> _onHost;
    Eigen::Matrix<double, 6, 3> _onGuest;
    Faces _offsets;
    Faces _slacks;
};

/// For NodeWalk.
inline double scaleOf(const Affine& map) {
    return map.linear.norm() / std::sqrt(3.0);
}

} // namespace osgcollide::core::reference
