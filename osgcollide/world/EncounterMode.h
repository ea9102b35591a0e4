#pragma once

namespace osgcollide {

/// What a world that has a near-miss distance does in its steps.
enum class EncounterMode {
    Off,
    Trails, ///< It only notes where the objects are, for the times of the encounters before and after.
    Full,
};

/// For how long before and after two objects are near each other their times to collision and of encroachment count.
/// It outlasts a red light, so braking for a queue counts for two that come near only when they drive off.
inline constexpr double kConflictSeconds = 120;

} // namespace osgcollide
