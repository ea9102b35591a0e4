// Playing a scene many times with variations, to find the probability of a collision.

#pragma once

#include <osgcollide/Playback.h>

namespace osgcollide {

struct StudyOptions {
    /// It needs at least one range.
    PlayOptions play = {};
    /// From 1 to 2,000,000.
    std::uint64_t trials = 1000;
};

/// What became of the varied objects in one playing of the scene.
struct StudyTrial {
    std::vector<double> values;           ///< What was drawn from each range; NaN if each object drew its own.
    std::optional<PlayedEvent> collision; ///< The first impact or new contact of a varied object.
    /// The least distance at any frame between a varied object and another, without what it rests on. It is zero
    /// after a collision, and infinite if there is no other object to meet.
    double clearance = 0;
    std::vector<PlayedEncounter> encounters =
        {}; ///< With PlayOptions::nearMiss: those of the varied objects, as in a run.
};

struct StudyResult : AnalysisResult {
    /// A share of the trials, with the ends of Wilson's 95% interval.
    struct Probability {
        double value = 0;
        double low = 0;
        double high = 0;
    };
    /// The least value, three percentiles and the greatest value.
    struct Spread {
        double min = 0;
        double p5 = 0;
        double median = 0;
        double p95 = 0;
        double max = 0;
    };
    struct PartHits {
        PlayedPart part;
        std::size_t hits = 0; ///< The trials whose collision was on this part.
    };
    /// Two objects that touch at time 0 without variation, such as a car and the road. Only their impacts count.
    struct RestingPair {
        std::string a;
        std::string b;
        bool varied = false; ///< Whether either has a range.
    };

    SceneSource source;
    StudyOptions options;
    std::vector<StudyTrial> trials; ///< By number. RunOptions::trial replays one.
    std::size_t collisions = 0;
    Probability probability;
    std::optional<Spread> clearance;    ///< Of the misses with a finite clearance, if there are any.
    std::optional<Spread> closingSpeed; ///< Of the collisions, if there are any.
    std::vector<PartHits> parts;        ///< The most often hit comes first.
    std::vector<RestingPair> resting;
    /// Shown by toText and toHtml. A program replaces it with words that suit its own users.
    std::string replayAdvice = "To replay one, play the same scene with the same ranges and seed, and its number.";
    /// The numbers of the five hardest collisions, and then of the five closest misses.
    std::vector<std::uint64_t> worst;
    /// If a program sets it, the formats show it for each of those, with the trial's number appended.
    std::string replayCommand;
    ModelUnits units; ///< As in the Scene.
};

/// Throws as playScene does.
OSGCOLLIDE_API StudyResult runStudy(const SceneSource& source, const StudyOptions& options, const JobOptions& job = {});

} // namespace osgcollide
