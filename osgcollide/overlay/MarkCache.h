#pragma once

#include "core/body/Body.h"
#include "osgcollide/World.h"
#include "osgcollide/overlay/Marks.h"

#include <map>

namespace osgcollide::overlay {

/// The marks of a world's meshes, objects and pairs. Each is made when it is first asked for, and serves until what it
/// shows has changed. So a contact that stands costs a comparison, and a lit part that moves costs a transform.
class MarkCache {
public:
    /// Two parts that touch.
    struct Touch {
        Part a;
        Part b;
        const char* relation; ///< The words between their names.
    };
    struct Contact {
        std::vector<Touch> touches;
        osg::ref_ptr<osg::Group> marks; ///< All but the parts that are lit as wholes.
    };

    explicit MarkCache(const World& world) : _world(world) {}

    /// Before each survey, since the world may have changed. The other functions take objects that are present.
    void begin();

    const Contact& contact(const ObjectPair& pair);
    /// It is empty if the object has no such part now.
    osg::Node* litPart(ObjectId object, const Part& part, Ink ink);
    osg::Node* treeBoxes(ObjectId object, unsigned depth);

    /// Whether a part is only the setting in which `other` touches it, and so is lit only around the contact. It is if
    /// it is ground, or has more area than all of `other` and belongs to a far larger object.
    bool isBackdrop(ObjectId object, const Part& part, ObjectId other);
    /// A point with an arrow, to the scale of the smaller object. These two may be absent.
    void markPoint(const core::Vec3& point, const core::Vec3& normal, const ObjectPair& pair, osg::Group& group) const;

private:
    class OfMesh;

    struct OfPiece {
        std::shared_ptr<OfMesh> mesh;
        core::Affine local;
        Part part;
        bool isGround;
    };
    struct OfPart {
        std::vector<std::uint32_t> pieces;
        double area = 0;
        std::map<Ink, osg::ref_ptr<osg::Group>> lit;
    };
    struct OfObject {
        std::uint64_t madeIn = 0; ///< These count surveys.
        std::uint64_t usedIn = 0;
        core::Affine pose;
        bool isSolid = false;
        std::vector<OfPiece> pieces;
        std::map<const graph::PartInfo*, OfPart> parts;
        double area = 0;
        unsigned treeDepth = 0;
        osg::ref_ptr<osg::Group> treeBoxes;
    };
    struct OfPair {
        std::uint64_t madeIn = 0;
        std::uint64_t usedIn = 0;
        Contact contact;
    };

    bool isCurrent(const OfObject& known, ObjectId object) const;
    OfObject& of(ObjectId object);
    OfPart& of(ObjectId object, const Part& part);
    Contact makeContact(const ObjectPair& pair);

    const World& _world;
    std::uint64_t _survey = 0;
    std::size_t _normalBudget = 0;
    std::map<const core::TriangleMesh*, std::shared_ptr<OfMesh>> _meshes;
    std::map<ObjectId, OfObject> _objects;
    std::map<ObjectPair, OfPair> _pairs;
};

} // namespace osgcollide::overlay
