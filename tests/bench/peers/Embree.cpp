#include "tests/bench/peers/Peers.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <limits>

namespace bench {
namespace {

struct EmbreeScene : PeerMesh {
    EmbreeScene(const Soup& soup, bool forRefits) {
        static RTCDevice device = rtcNewDevice("threads=1");
        scene = rtcNewScene(device);
        geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        if (forRefits) {
            rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
            rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
            rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
        }
        vertices = static_cast<Point*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                               sizeof(Point), soup.vertices.size()));
        void* indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(std::uint32_t), soup.triangleCount());
        std::copy(soup.indices.begin(), soup.indices.end(), static_cast<std::uint32_t*>(indices));
        rtcAttachGeometry(scene, geometry);
        commit(soup.vertices);
    }
    ~EmbreeScene() override {
        rtcReleaseGeometry(geometry);
        rtcReleaseScene(scene);
    }
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    void commit(const std::vector<Point>& positions) const {
        std::copy(positions.begin(), positions.end(), vertices);
        rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
        rtcCommitGeometry(geometry);
        rtcCommitScene(scene);
    }

    RTCScene scene;
    RTCGeometry geometry;
    Point* vertices;
};

} // namespace

PeerMeshPtr embreeScene(const Soup& soup, bool forRefits) {
    return std::make_shared<EmbreeScene>(soup, forRefits);
}

void embreeRefit(PeerMesh& scene, const std::vector<Point>& vertices) {
    static_cast<EmbreeScene&>(scene).commit(vertices);
}

float embreeNearest(const PeerMesh& scene, const Beam& beam) {
    RTCRayHit query{};
    query.ray = {beam.origin[0],
                 beam.origin[1],
                 beam.origin[2],
                 0,
                 beam.direction[0],
                 beam.direction[1],
                 beam.direction[2],
                 0,
                 std::numeric_limits<float>::infinity(),
                 ~0U,
                 0,
                 0};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(static_cast<const EmbreeScene&>(scene).scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(static_cast<const EmbreeScene&>(scene).scene, &context, &query);
#endif
    return query.ray.tfar;
}

} // namespace bench
