#pragma once

#include "core/queries/SweptCertificate.h"

namespace osgcollide::core {

/// Answers "are they within this distance?" of two bodies that are asked about frame after frame.
///
/// While they stay apart and move smoothly, it extrapolates their relative pose, and has a SweptCertificate prove the
/// next frames clear in one walk. It weighs what each proof cost against the queries that it saved, and pauses for ever
/// longer where proofs do not pay. All this changes the speed only: a frame that no proof covers gets the exact query.
class NearPair {
public:
    /// The caller's own exact query. If it is given counts, it adds its tests to them.
    using Query = FunctionRef<bool(TestCounts*)>;

    /// `bodies` makes the BodyPair, which is seldom needed during a pause.
    template <class MakeBodies>
    bool isWithin(const MakeBodies& bodies, double distance, const Query& query) {
        if (_pause == 0) return watch(bodies(), distance, query);
        const bool within = query(nullptr);
        _pause -= within ? 0 : 1;
        return within;
    }

    /// For another pair. It keeps its memory.
    void restart() {
        _pause = 0;
        _nextPause = kShortestPause;
        _seen = 0;
        _frames = 0;
    }

private:
    static constexpr std::uint32_t kShortestPause = 1;

    bool watch(const BodyPair& pair, double distance, const Query& query);
    void observe(const PoseMatrix& pose);
    bool proveAhead(const BodyPair& pair, double distance);
    void pause(bool forLonger);

    std::uint32_t _pause = 2; ///< How many answers of "no" are still to be left alone.
    std::uint32_t _nextPause = kShortestPause;
    std::uint32_t _seen = 0;        ///< How many of `_poses` are known.
    std::uint32_t _repeats = 0;     ///< How often the last pose has been asked about again.
    std::uint32_t _covered = 0;     ///< How many queries the proof has answered.
    double _frames = 0;             ///< How far ahead the next proof is to reach; 0 before the first.
    std::uint64_t _savedEffort = 0; ///< By each query that a proof answers.
    std::uint64_t _proofEffort = 0;
    std::array<PoseMatrix, 3> _poses{PoseMatrix::Zero(), PoseMatrix::Zero(), PoseMatrix::Zero()}; ///< The latest first.
    SweptCertificate _certificate;
};

} // namespace osgcollide::core
