#include "tests/bench/peers/Peers.h"

#include <ode/ode.h>

#include <algorithm>

namespace bench {
namespace {

struct OdeMesh : PeerMesh {
    explicit OdeMesh(Soup given) : soup(std::move(given)) {
        [[maybe_unused]] static const bool ready =
            dInitODE2(0) != 0 && dAllocateODEDataForThread(static_cast<unsigned>(dAllocateMaskAll)) != 0;
        data = dGeomTriMeshDataCreate();
        dGeomTriMeshDataBuildSingle(data, soup.vertices.data(), sizeof(Point), static_cast<int>(soup.vertices.size()),
                                    soup.indices.data(), static_cast<int>(soup.indices.size()),
                                    3 * sizeof(std::uint32_t));
        geom = dCreateTriMesh(nullptr, data, nullptr, nullptr, nullptr);
    }
    ~OdeMesh() override {
        dGeomDestroy(geom);
        dGeomTriMeshDataDestroy(data);
    }
    OdeMesh(const OdeMesh&) = delete;
    OdeMesh& operator=(const OdeMesh&) = delete;

    Soup soup;
    dTriMeshDataID data;
    dGeomID geom;
};

} // namespace

PeerMeshPtr odeMesh(const Soup& soup) {
    return std::make_shared<OdeMesh>(soup);
}

bool odeTouches(const PeerMesh& a, const PeerMesh& b, const Pose& poseB) {
    dGeomID moved = static_cast<const OdeMesh&>(b).geom;
    std::array<dReal, 12> rotation{};
    for (std::size_t row = 0; row < 3; ++row) std::copy_n(poseB.rotation[row].begin(), 3, &rotation[4 * row]);
    dGeomSetRotation(moved, rotation.data());
    dGeomSetPosition(moved, poseB.translation[0], poseB.translation[1], poseB.translation[2]);
    dContactGeom contact;
    return dCollide(static_cast<const OdeMesh&>(a).geom, moved, static_cast<int>(1U | CONTACTS_UNIMPORTANT), &contact,
                    sizeof(contact)) > 0;
}

} // namespace bench
