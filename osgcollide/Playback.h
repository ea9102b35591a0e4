// Playing a scene without a window, and listing its contacts, impacts and encounters.

#pragma once

#include <osgcollide/Analysis.h>

namespace osgcollide {

/// Each thread plays its own copy of the scene, so `load` may be called several times, on any thread but never twice
/// at once. It must give the same scene each time, in new nodes. Drawables may be shared if nothing animates them.
using SceneSource = AnalysisSource<Scene>;

/// A quantity of an object, or of a group of them, that each trial draws from a range.
struct OSGCOLLIDE_API VariedRange {
    enum class Quantity {
        X, ///< X, Y and Z shift the object's whole path.
        Y,
        Z,
        Heading, ///< Turns the path about its start, in degrees about z.
        Speed,   ///< A factor on the pace of the motion, above zero.
        Start,   ///< Delays the motion, in seconds.
    };

    struct Normal {
        double mean = 0;
        double deviation = 1;
    };

    /// An object's name. If none has it, it is a list with commas of names, patterns with `*` and `?`, and vehicles'
    /// types.
    std::string object = {};
    Quantity quantity = Quantity::X;
    double low = 0;
    double high = 0;
    /// Draws from this distribution, cut off at `low` and `high`. Without it, all values between those are equally
    /// likely.
    std::optional<Normal> normal = {};
    /// Each object of a group draws a value of its own. Otherwise they share one.
    bool each = false;

    /// Reads OBJECT.QUANTITY=LOW:HIGH, such as "car.speed=0.7:1.3", or
    /// OBJECT.QUANTITY=normal:MEAN:DEVIATION[:LOW:HIGH]. Either may start with "each:". Throws for any other text.
    static VariedRange parse(const std::string& text);
    /// Such as "car.speed".
    std::string name() const;
};

struct PlayOptions {
    /// Frames a second. Frame k is at the time k / rate.
    double rate = 60;
    /// In seconds. By default, the scene plays until its last path ends.
    std::optional<double> duration = {};
    /// Sweeps all objects between frames, and not only those that the scene marks as continuous.
    bool continuous = false;
    TreeLayout tree = TreeLayout::Wide;
    /// What differs from trial to trial. A value depends only on the seed, the trial's number and its own range.
    std::vector<VariedRange> ranges = {};
    std::uint64_t seed = 1;
    /// Lists the encounters of the pairs that come within this distance.
    std::optional<double> nearMiss = {};
    /// Plays at Scene::rate, in place of `rate`, if the scene has one.
    bool useSceneRate = false;
};

struct RunOptions {
    PlayOptions play = {};
    /// Which trial to play, if there are ranges.
    std::uint64_t trial = 0;
    /// As ObjectOptions::partEvents, for all objects.
    bool partEvents = false;
    /// Fills RunResult::clearances, which toHtml plots.
    bool clearances = false;
    /// Fills RunResult::timings.
    bool timings = false;
    /// Fills RunResult::impacts. Where objects pass through each other, that takes far longer than the events do.
    bool impacts = true;
};

/// A part of one of a scene's objects, named in a way that holds for every copy of the scene.
struct PlayedPart {
    std::uint32_t index = 0; ///< The object's, in Scene::objects.
    std::string object;
    std::string part; ///< As Part::name.
    std::string path; ///< As Part::path.
};

/// A ContactEvent of a scene that was played. The members of the same names mean the same.
struct PlayedEvent {
    bool begins = true; ///< False for the end of a contact.
    unsigned frame = 0;
    double time = 0;
    PlayedPart a;
    PlayedPart b;
    osg::Vec3d point;
    osg::Vec3d normal;
    double closingSpeed = 0;
    double depth = 0;
    bool inside = false;
};

/// An ImpactEvent of a scene that was played.
struct PlayedImpact {
    unsigned frame = 0; ///< The first at or after its time.
    double time = 0;
    PlayedPart a;
    PlayedPart b;
    osg::Vec3d point;
    osg::Vec3d normal;
    double closingSpeed = 0;
};

/// An Encounter of a scene that was played. The members of the same names mean the same.
struct PlayedEncounter {
    unsigned frame = 0; ///< The first at or after its time.
    double time = 0;
    /// That time as a table of tracks counts it, in seconds: from its epoch, or within its case.
    double recordedTime = 0;
    PlayedPart a;
    PlayedPart b;
    double clearance = 0;
    osg::Vec3d pointA;
    osg::Vec3d pointB;
    std::optional<double> timeToCollision = {};
    std::optional<double> postEncroachmentTime = {};
    std::string typeA = {}; ///< As SceneObject::type.
    std::string typeB = {};
};

struct RunResult : AnalysisResult {
    /// How far a moving object was from its nearest other.
    struct Clearance {
        std::uint32_t object = 0; ///< Its index in Scene::objects.
        double time = 0;
        double distance = 0;
    };
    /// The time that the world's steps took.
    struct Timings {
        double totalSeconds = 0;
        double worstFrameSeconds = 0;
    };

    SceneSource source;
    RunOptions options;
    unsigned threads = 0; ///< As in JobOptions. toHtml keeps to it.
    unsigned frames = 0;
    std::vector<PlayedEvent> events;   ///< By frame, and then in the order of World::events.
    std::vector<PlayedImpact> impacts; ///< By frame, and then in the order of World::impacts.
    /// By time, at up to about a thousand evenly spaced frames. A scene with tables of tracks has none.
    std::vector<Clearance> clearances;
    std::optional<Timings> timings;
    std::vector<PlayedEncounter> encounters; ///< With PlayOptions::nearMiss. By clearance, and then by time.
    double rate = 0;                         ///< At which it was played.
    ModelUnits units;                        ///< As in the Scene.
    std::optional<osg::Vec2d> origin;        ///< As in the Scene.
};

/// Plays the scene from time 0. Throws for a scene that cannot be loaded and for an option that is out of range.
OSGCOLLIDE_API RunResult playScene(const SceneSource& source, const RunOptions& options = {},
                                   const JobOptions& job = {});

/// Changes the scene so that it moves as in that trial of a study, for showing in a viewer. A transform is put in above
/// each varied object, and the objects' paths and the duration are updated. Only the ranges and the seed of the options
/// are used.
OSGCOLLIDE_API void varyScene(Scene& scene, const PlayOptions& options, std::uint64_t trial,
                              const AnalysisMonitor& monitor = {});

} // namespace osgcollide
