#pragma once

#include "osgcollide/files/Timetable.h"

namespace osgcollide::analysis {

/// The objects of a player's world that come and go.
///
/// A world looks at the nodes of all its objects in each step, absent or not. These are therefore placed by hand, and
/// have an empty mesh while they are absent, so that a frame costs only those that are present.
class Roster {
public:
    Roster() = default;
    explicit Roster(const Timetable* timetable) : _timetable(timetable) {}

    /// For an object that has a follower. It gives nothing for one whose own nodes move, which the world must follow in
    /// the graph. `newMesh` is set if this is the first object of its model.
    std::optional<ObjectId> add(World& world, const SceneObject& object, const Mesh*& newMesh);
    /// Makes the world show what the timetable does.
    void update(World& world);
    const std::vector<ObjectId>& present() const { return _present; }

private:
    struct Member {
        ObjectId object; ///< Null if the world follows it.
        const Mesh* mesh = nullptr;
    };

    const Timetable* _timetable = nullptr;
    std::vector<Member> _members; ///< As the timetable's followers.
    std::map<std::tuple<const osg::Node*, std::vector<std::string>, std::vector<std::string>>, Mesh> _meshes;
    std::vector<std::uint32_t> _shown;
    std::vector<ObjectId> _present;
    std::vector<osg::Matrixd> _poses;
};

} // namespace osgcollide::analysis
