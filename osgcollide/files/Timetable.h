#pragma once

#include "osgcollide/Isector.h"
#include "osgcollide/files/Tracks.h"

#include <osg/MatrixTransform>

#include <span>

namespace osgcollide {

/// From one time to another, both included.
struct Stay {
    double from = -std::numeric_limits<double>::infinity();
    double until = std::numeric_limits<double>::infinity();
};

struct Terrain {
    Isector isector;
    const osg::Node* transform; ///< Of its object.
};

/// The transform of an object that follows a track, and is in the scene only for a time. A Timetable moves it.
class TrackFollower : public osg::MatrixTransform {
public:
    /// Keeps a vehicle on the ground.
    struct Clamp {
        std::shared_ptr<const Terrain> terrain;
        VehicleSize size;
        osg::Vec3d base; ///< The middle of its underside, in its own coordinates.
    };
    /// What a trial of a study changes.
    struct Change {
        osg::Vec3d shift = {};
        double turn = 0; ///< In radians, about z through where it starts.
        double delay = 0;
        double pace = 1;
    };

    std::shared_ptr<const Track> track;
    osg::Matrixd placement;           ///< Of the model, before the track moves it.
    Stay stay;                        ///< By the track's clock.
    bool isVehicle = false;           ///< It is one of a table of tracks.
    std::optional<double> clockStart; ///< What has been taken off the track's times.
    std::optional<Clamp> clamp;
    Change change;

    /// Among its timetable's followers.
    std::uint32_t index() const { return _index; }

    // These are by the scene's clock.
    Stay presence() const { return {sceneTimeOf(stay.from), sceneTimeOf(stay.until)}; }
    /// When it last moves, comes or goes.
    double end() const;
    osg::Matrixd poseAt(double time) const;
    /// What its file calls that time, in seconds.
    double recordedTimeOf(double time) const { return time - _offset + clockStart.value_or(0); }
    /// Where its rows are, with the change.
    std::vector<osg::Vec3d> route() const;

private:
    friend class Timetable;

    double pivot() const { return isVehicle ? stay.from : 0; }
    double sceneTimeOf(double time) const { return _offset + change.delay + pivot() + (time - pivot()) / change.pace; }
    osg::Matrixd changeOfPlace() const;

    std::uint32_t _index = 0;
    double _offset = 0;
    osg::Matrixd _posed; ///< The matrix that it was last given. If it has another, the user is holding it.
};

/// The parent of the objects that come and go. An update traversal shows and moves those that are present at its
/// simulation time, and masks the others. It costs only those that are present, as long as time goes forward.
///
/// Independent cases are played one after another.
class Timetable : public osg::Group {
public:
    Timetable();

    void add(TrackFollower& follower);
    /// After the last has been added, and after any has been changed. Cases start at frames of that rate.
    void arrange(std::optional<double> rate);
    void rearrange() { arrange(_rate); }

    std::span<const osg::ref_ptr<TrackFollower>> followers() const { return _followers; }
    void show(double time);
    /// The indices of the followers that are shown, in rising order.
    const std::vector<std::uint32_t>& present() const { return _present; }

    double end() const { return _end; }
    /// The first time from this one on at which any is present; infinite if there is none.
    double nextBusyTime(double time) const;
    /// For how long any is present, up to that time.
    double busySecondsUntil(double time) const;
    const osg::BoundingBoxd& extent() const { return _extent; }

    void traverse(osg::NodeVisitor& visitor) override;
    /// Around all the tracks, so that a viewer starts with them in sight.
    osg::BoundingSphere computeBound() const override;

private:
    void setOffsets();

    std::vector<osg::ref_ptr<TrackFollower>> _followers;
    std::optional<double> _rate;
    std::vector<std::pair<double, std::uint32_t>> _arrivals; ///< By time.
    std::vector<Stay> _busy;                                 ///< By time, and apart.
    double _end = 0;
    osg::BoundingBoxd _extent;

    std::optional<double> _time;
    std::size_t _arrived = 0;
    std::vector<std::uint32_t> _present;
};

/// Null unless the object is as a scene's file has put it there.
TrackFollower* followerOf(const SceneObject& object);
/// Whether it is one of a table of tracks.
bool isVehicle(const SceneObject& object);
/// Whether either is clamped to the other.
bool areClamped(const SceneObject& a, const SceneObject& b);
/// Null if nothing in the scene comes and goes.
Timetable* timetableOf(const Scene& scene);

} // namespace osgcollide
