#include "tests/bench/peers/Peers.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/detail/traversal/collision/mesh_collision_traversal_node.h>
#include <fcl/narrowphase/detail/traversal/collision_node.h>
#include <fcl/narrowphase/detail/traversal/distance/mesh_distance_traversal_node.h>

namespace bench {
namespace {

template <class Volume>
struct FclMesh : PeerMesh {
    explicit FclMesh(const Soup& soup) {
        std::vector<fcl::Vector3f> vertices;
        std::vector<fcl::Triangle> triangles;
        for (const Point& vertex : soup.vertices) vertices.emplace_back(vertex.data());
        for (std::size_t at = 0; at < soup.indices.size(); at += 3)
            triangles.emplace_back(soup.indices[at], soup.indices[at + 1], soup.indices[at + 2]);
        model.beginModel();
        model.addSubModel(vertices, triangles);
        model.endModel();
    }

    fcl::BVHModel<Volume> model;
};

using ObbMesh = FclMesh<fcl::OBB<float>>;
using ObbRssMesh = FclMesh<fcl::OBBRSS<float>>;

fcl::Transform3f transformOf(const Pose& pose) {
    fcl::Transform3f transform = fcl::Transform3f::Identity();
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) transform(row, column) = pose.rotation[row][column];
        transform(row, 3) = pose.translation[row];
    }
    return transform;
}

} // namespace

PeerMeshPtr fclObb(const Soup& soup) {
    return std::make_shared<ObbMesh>(soup);
}

PeerMeshPtr fclObbRss(const Soup& soup) {
    return std::make_shared<ObbRssMesh>(soup);
}

// These are the calls that fcl::collide and fcl::distance end in, without their dispatch on shape types.

std::size_t fclPairs(const PeerMesh& a, const Pose& poseA, const PeerMesh& b, const Pose& poseB, bool all) {
    static fcl::CollisionResultf result;
    result.clear();
    const fcl::CollisionRequestf request(all ? std::numeric_limits<int>::max() : 1);
    const auto run = [&](auto node, const auto& meshA) {
        fcl::detail::initialize(node, meshA.model, transformOf(poseA), static_cast<decltype(meshA)>(b).model,
                                transformOf(poseB), request, result);
        fcl::detail::collide(&node);
    };
    if (typeid(a) == typeid(ObbMesh)) {
        run(fcl::detail::MeshCollisionTraversalNodeOBB<float>(), static_cast<const ObbMesh&>(a));
    } else {
        run(fcl::detail::MeshCollisionTraversalNodeOBBRSS<float>(), static_cast<const ObbRssMesh&>(a));
    }
    return result.numContacts();
}

float fclDistance(const PeerMesh& a, const PeerMesh& b, const Pose& poseB, float limit) {
    fcl::DistanceResultf result(limit);
    const fcl::DistanceRequestf request(true);
    fcl::detail::MeshDistanceTraversalNodeOBBRSS<float> node;
    fcl::detail::initialize(node, static_cast<const ObbRssMesh&>(a).model, transformOf({}),
                            static_cast<const ObbRssMesh&>(b).model, transformOf(poseB), request, result);
    fcl::detail::distance(&node);
    return result.min_distance;
}

} // namespace bench
