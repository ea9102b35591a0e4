#include "core/queries/NearPair.h"

#include "core/support/Workers.h"

#include <bit>

namespace osgcollide::core {
namespace {

constexpr std::uint32_t kLongestPause = 64;
/// A query of less effort than this is not worth saving.
constexpr std::uint64_t kLeastEffort = 50;
constexpr double kFewestFrames = 3;
constexpr double kMostFrames = 64;
/// A test along a corridor takes about this many times as long as one at a pose.
constexpr std::uint64_t kCorridorEffort = 2;

/// From 6 to 13, at random, so that pairs that come near in one frame do not all renew their proofs in one frame.
double staggeredFrames(const PoseMatrix& pose) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    return static_cast<double>(6 + (std::bit_cast<std::uint64_t>(pose.sum()) * kGoldenRatio >> 61U));
}

/// What a query of these tests costs beyond looking at a certificate.
std::uint64_t effortSaved(const BodyPair& pair, double distance, const TestCounts& counts) {
    constexpr std::uint64_t kEffortAlone = 20000; // beyond about this, an overlap walk is shared among threads
    constexpr std::uint64_t kEffortOfStamp = 3;
    std::uint64_t effort = counts.effort();
    if (distance == 0 && effort > kEffortAlone) effort = std::max(kEffortAlone, effort / Workers::current().count());
    return effort - std::min(effort, kEffortOfStamp * (pair.a().pieces().size() + pair.b().pieces().size()));
}

} // namespace

void NearPair::pause(bool forLonger) {
    _pause = _nextPause;
    _seen = 0;
    if (forLonger) _nextPause = std::min(2 * _nextPause, kLongestPause);
}

/// Several queries in one frame are one step of the motion, but a pose that lasts is a pair at rest.
void NearPair::observe(const PoseMatrix& pose) {
    constexpr std::uint32_t kRepeatsAtRest = 4;
    _repeats = _seen != 0 && pose == _poses[0] ? _repeats + 1 : 0;
    if (_repeats == 0) {
        _poses = {pose, _poses[0], _poses[1]};
        _seen = std::min(_seen + 1, 3U);
    } else if (_repeats == kRepeatsAtRest) {
        _poses.fill(pose);
        _seen = 3;
    }
}

bool NearPair::watch(const BodyPair& pair, double distance, const Query& query) {
    if (pair.a().pieces().empty() || pair.b().pieces().empty()) return query(nullptr);
    if (_seen == 0) {
        _certificate.bind(pair);
        _savedEffort = 0;
    } else if (!_certificate.isBoundTo(pair)) {
        pause(true);
        return query(nullptr);
    }
    observe(_certificate.poseOf(pair));
    if (_certificate.covers(pair, _poses[0], distance)) {
        _covered += _covered < kMostFrames ? 1 : 0;
        return false;
    }

    bool paysOff = true;
    if (_certificate.hasProof()) {
        _certificate.forgetProof();
        _frames = std::clamp(1.3 * _covered + 1, kFewestFrames, kMostFrames);
        paysOff = _covered * _savedEffort >= _proofEffort;
        if (paysOff) _nextPause = kShortestPause;
    }
    if (_seen == 3) {
        if (paysOff && proveAhead(pair, distance)) return false;
        pause(true);
        return query(nullptr);
    }

    TestCounts counts;
    const bool measuring = _savedEffort == 0 && (_seen == 2 || _repeats != 0);
    const bool within = query(measuring ? &counts : nullptr);
    if (measuring) _savedEffort = effortSaved(pair, distance, counts);
    if (within || (measuring && _savedEffort < kLeastEffort)) pause(!within);
    return within;
}

/// The path is taken to be a parabola through the last three poses. Any change of speed along it is left out, so that
/// uneven frame times do not bend it. The corridor runs halfway between the path and its chord, and its margin leaves
/// room for a path that bends more, or another way.
bool NearPair::proveAhead(const BodyPair& pair, double distance) {
    const PoseMatrix step = _poses[0] - _poses[1];
    PoseMatrix bend = step - (_poses[1] - _poses[2]);
    bend -= _certificate.shareOf(bend, step) * step;
    const Vec3 bendReach = _certificate.reachOf(bend);
    if (!(3 * bendReach.sum() <= _certificate.reachOf(step).sum())) return false;

    const auto corridor = [&] {
        const double sagitta = _frames * _frames / 8; // in units of the bend
        return Corridor{_poses[0] - sagitta / 2 * bend, _frames * step + _frames * (_frames + 1) / 2 * bend,
                        sagitta * (bendReach.array() + 0.2 * bendReach.maxCoeff())};
    };
    const auto shorter = [&]() -> std::optional<Corridor> {
        if (_frames <= kFewestFrames) return std::nullopt;
        _frames = std::max(_frames / 2, kFewestFrames / 1.5);
        return corridor();
    };
    _frames = _frames == 0 ? staggeredFrames(_poses[0]) : std::max(_frames, kFewestFrames);
    const auto budget = static_cast<std::uint64_t>(_frames) * _savedEffort / kCorridorEffort;
    TestCounts counts;
    const bool proved = _certificate.prove(pair, distance, corridor(), shorter, counts, budget);
    _proofEffort = kCorridorEffort * counts.effort();
    _covered = 1;
    return proved && _certificate.covers(pair, _poses[0], distance);
}

} // namespace osgcollide::core
