#include "osgcollide/report/DepthBuffer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

namespace osgcollide::report {
namespace {

/// The whole numbers in a range that starts as 0 to count - 1.
struct SampleRange {
    explicit SampleRange(int count) : high(count - 1) {}

    void keepFrom(double least) { low = std::max(low, least); }
    void keepUpTo(double most) { high = std::min(high, most); }
    bool isEmpty() const { return !(low <= high) || first() > last(); }
    int first() const { return static_cast<int>(low) + (static_cast<int>(low) < low ? 1 : 0); }
    int last() const { return static_cast<int>(high); }

    double low = 0;
    double high;
};

} // namespace

DepthBuffer::DepthBuffer(int width, int height, double pitch, std::uint32_t background)
    : _width(width), _height(height), _pitch(pitch), _middleX((width - 1) / 2.0), _middleY((height - 1) / 2.0),
      _samples(indexOf(0, height), background) {}

template <class Visit>
void DepthBuffer::forEachSpan(const Triangle& triangle, const Visit& visit) {
    // The sample (x, y) is now in the direction (x, y, 1).
    const double scale = 1 / _pitch;
    const auto seen = [&](const osg::Vec3d& corner) {
        return osg::Vec3d(corner.x() * scale + corner.z() * _middleX, corner.y() * scale + corner.z() * _middleY,
                          corner.z());
    };
    const osg::Vec3d a = seen(triangle[0]);
    const osg::Vec3d b = seen(triangle[1]);
    const osg::Vec3d c = seen(triangle[2]);
    SampleRange columns(_width);
    SampleRange rows(_height);
    if (a.z() > 0 && b.z() > 0 && c.z() > 0) {
        const auto narrow = [&](SampleRange& range, int axis) {
            const double ofA = a[axis] / a.z();
            const double ofB = b[axis] / b.z();
            const double ofC = c[axis] / c.z();
            range.keepFrom(std::min(ofA, std::min(ofB, ofC)));
            range.keepUpTo(std::max(ofA, std::max(ofB, ofC)));
            return !range.isEmpty();
        };
        if (!narrow(columns, 0) || !narrow(rows, 1)) return;
    }

    // A sample is covered if it is on the inner side of the plane through the eye and each edge. Two triangles that
    // share an edge get the same plane to the bit, so no sample slips between them.
    std::array<osg::Vec3d, 3> sides{b ^ c, c ^ a, a ^ b};
    const double volume = sides[0] * a;
    if (!std::isnormal(volume)) return;
    const osg::Vec3d nearness = (sides[0] + sides[1] + sides[2]) / volume;
    for (osg::Vec3d& side : sides) side *= std::copysign(1.0, volume);

    for (int y = rows.first(); y <= rows.last(); ++y) {
        SampleRange span = columns;
        for (const osg::Vec3d& side : sides) {
            const double atZero = side.y() * y + side.z();
            if (side.x() > 0) {
                span.keepFrom(-atZero / side.x());
            } else if (side.x() < 0) {
                span.keepUpTo(-atZero / side.x());
            } else if (atZero < 0) {
                span.keepUpTo(-1);
            }
        }
        if (span.isEmpty()) continue;
        const int x = span.first();
        visit(&_samples[indexOf(x, y)], span.last() + 1 - x, nearness * osg::Vec3d(x, y, 1), nearness.x());
    }
}

void DepthBuffer::draw(const Triangle& triangle, core::FunctionRef<std::uint32_t()> value) {
    // Without the last bits of the depth, faces that are flush but for the rounding of their vertices tie.
    constexpr std::uint32_t kKeptBits = 0x7fff'ffe0;
    std::optional<std::uint32_t> known;
    forEachSpan(triangle, [&](std::uint64_t* samples, int count, double nearness, double step) {
        const std::uint32_t own = known ? *known : known.emplace(value());
        for (int index = 0; index < count; ++index, nearness += step) {
            const std::uint64_t depth = std::bit_cast<std::uint32_t>(static_cast<float>(nearness)) & kKeptBits;
            samples[index] = std::max(samples[index], depth << 32U | own);
        }
    });
}

void DepthBuffer::stencil(const Triangle& triangle, std::uint32_t bits) {
    forEachSpan(triangle, [&](std::uint64_t* samples, int count, double /*nearness*/, double /*step*/) {
        for (int index = 0; index < count; ++index) samples[index] |= bits;
    });
}

} // namespace osgcollide::report
