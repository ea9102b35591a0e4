#pragma once

namespace osgcollide {

/// What a world that has a near-miss distance does in its steps.
enum class EncounterMode {
    Off,
    Trails, ///< It only notes where the objects are, for the times of the encounters before and after.
    Full,
};

/// For how long before and after two objects are near each other their times to collision and of encroachment count.
inline constexpr double kConflictSeconds = 30;

} // namespace osgcollide
