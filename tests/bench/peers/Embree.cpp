#include "tests/bench/peers/Peers.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <algorithm>
#include <deque>
#include <limits>

namespace bench {
namespace {

constexpr float kEmbreeMiss = std::numeric_limits<float>::infinity();

RTCDevice embreeDevice() {
    static RTCDevice device = rtcNewDevice("threads=1");
    return device;
}

enum class EmbreeMode { Default, ForRefits, Robust };

struct EmbreeRoot : PeerMesh {
    explicit EmbreeRoot(EmbreeMode mode) : scene(rtcNewScene(embreeDevice())) {
        if (mode == EmbreeMode::Default) return;
        const bool robust = mode == EmbreeMode::Robust;
        rtcSetSceneFlags(scene, robust ? RTC_SCENE_FLAG_ROBUST : RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(scene, robust ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_LOW);
    }
    ~EmbreeRoot() override { rtcReleaseScene(scene); }
    EmbreeRoot(const EmbreeRoot&) = delete;
    EmbreeRoot& operator=(const EmbreeRoot&) = delete;

    RTCScene scene;
};

struct EmbreeScene : EmbreeRoot {
    EmbreeScene(const Soup& soup, EmbreeMode mode)
        : EmbreeRoot(mode), geometry(rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_TRIANGLE)) {
        if (mode == EmbreeMode::ForRefits) rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
        vertices = static_cast<Point*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                               sizeof(Point), soup.vertices.size()));
        void* indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof(std::uint32_t), soup.triangleCount());
        std::copy(soup.indices.begin(), soup.indices.end(), static_cast<std::uint32_t*>(indices));
        rtcAttachGeometry(scene, geometry);
        commit(soup.vertices);
    }
    ~EmbreeScene() override { rtcReleaseGeometry(geometry); }
    EmbreeScene(const EmbreeScene&) = delete;
    EmbreeScene& operator=(const EmbreeScene&) = delete;

    void commit(const std::vector<Point>& positions) const {
        std::copy(positions.begin(), positions.end(), vertices);
        rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
        rtcCommitGeometry(geometry);
        rtcCommitScene(scene);
    }

    RTCGeometry geometry;
    Point* vertices;
};

RTCRayHit embreeCast(RTCScene scene, const Point& origin, const Point& direction, float maxRange) {
    RTCRayHit query;
    query.ray = {origin[0], origin[1], origin[2], 0, direction[0], direction[1], direction[2], 0, maxRange, ~0U, 0, 0};
    query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    return query;
}

void embreeCastPacket(RTCScene scene, const int* valid, RTCRayHit16& packet) {
#if RTC_VERSION_MAJOR >= 4
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid, scene, &packet, &arguments);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid, scene, &context, &packet);
#endif
}

Point turnedBy(const Pose& pose, const Point& v) {
    const auto along = [&](const Point& row) { return row[0] * v[0] + row[1] * v[1] + row[2] * v[2]; };
    return {along(pose.rotation[0]), along(pose.rotation[1]), along(pose.rotation[2])};
}

} // namespace

PeerMeshPtr embreeScene(const Soup& soup, bool forRefits) {
    return std::make_shared<EmbreeScene>(soup, forRefits ? EmbreeMode::ForRefits : EmbreeMode::Default);
}

PeerMeshPtr embreeRobustScene(const Soup& soup) {
    return std::make_shared<EmbreeScene>(soup, EmbreeMode::Robust);
}

PeerMeshPtr embreeRobustInstances(const std::vector<Soup>& meshes, const std::vector<Instance>& instances) {
    std::deque<EmbreeScene> scenes; // the instances keep them alive
    for (const Soup& mesh : meshes) scenes.emplace_back(mesh, EmbreeMode::Robust);
    const auto root = std::make_shared<EmbreeRoot>(EmbreeMode::Robust);
    for (const auto& [mesh, pose] : instances) {
        std::array<std::array<float, 4>, 3> rows{};
        for (int row = 0; row < 3; ++row)
            rows[row] = {pose.rotation[row][0], pose.rotation[row][1], pose.rotation[row][2], pose.translation[row]};
        RTCGeometry geometry = rtcNewGeometry(embreeDevice(), RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(geometry, scenes[mesh].scene);
        rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, rows.data());
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(root->scene, geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(root->scene);
    return root;
}

void embreeRefit(PeerMesh& scene, const std::vector<Point>& vertices) {
    static_cast<EmbreeScene&>(scene).commit(vertices);
}

float embreeNearest(const PeerMesh& scene, const Beam& beam) {
    return embreeCast(static_cast<const EmbreeRoot&>(scene).scene, beam.origin, beam.direction, kEmbreeMiss).ray.tfar;
}

void embreeScan(const PeerMesh& scene, const std::vector<Point>& directions, const Pose& pose, float maxRange,
                bool inPackets, std::vector<float>& ranges, std::vector<std::uint32_t>& instances) {
    RTCScene root = static_cast<const EmbreeRoot&>(scene).scene;
    const auto note = [&](std::size_t index, float range, std::uint32_t instance) {
        ranges[index] = instance == RTC_INVALID_GEOMETRY_ID ? kEmbreeMiss : range;
        instances[index] = instance;
    };
    constexpr std::size_t kPacket = 16;
    alignas(64) std::array<int, kPacket> valid{};
    valid.fill(-1);
    std::size_t index = 0;
    for (; inPackets && index + kPacket <= directions.size(); index += kPacket) {
        RTCRayHit16 packet;
        for (std::size_t lane = 0; lane < kPacket; ++lane) {
            const Point direction = turnedBy(pose, directions[index + lane]);
            packet.ray.org_x[lane] = pose.translation[0];
            packet.ray.org_y[lane] = pose.translation[1];
            packet.ray.org_z[lane] = pose.translation[2];
            packet.ray.dir_x[lane] = direction[0];
            packet.ray.dir_y[lane] = direction[1];
            packet.ray.dir_z[lane] = direction[2];
            packet.ray.tnear[lane] = packet.ray.time[lane] = 0;
            packet.ray.tfar[lane] = maxRange;
            packet.ray.mask[lane] = ~0U;
            packet.ray.flags[lane] = 0;
            packet.hit.geomID[lane] = packet.hit.instID[0][lane] = RTC_INVALID_GEOMETRY_ID;
        }
        embreeCastPacket(root, valid.data(), packet);
        for (std::size_t lane = 0; lane < kPacket; ++lane)
            note(index + lane, packet.ray.tfar[lane], packet.hit.instID[0][lane]);
    }
    for (; index < directions.size(); ++index) {
        const RTCRayHit query = embreeCast(root, pose.translation, turnedBy(pose, directions[index]), maxRange);
        note(index, query.ray.tfar, query.hit.instID[0]);
    }
}

} // namespace bench
