#pragma once

#include <osgcollide/Response.h>
#include <osgcollide/Volume.h>
#include <osgcollide/WorldTypes.h>

#include <osg/Referenced>
#include <osg/ref_ptr>

#include <functional>

namespace osgcollide {

/// Objects, and what touches what among them from step to step.
///
/// An object is a subgraph, which the world follows without keeping it alive, or a Mesh placed by hand. A function
/// that is given a stale id, another world's id or a bad pose throws Error and changes nothing. Const functions are
/// safe from several threads while no other is running. Nodes that have been taken out of the scene may be deleted on
/// any thread at any time, as OSG's pager does.
class OSGCOLLIDE_API World : public osg::Referenced {
public:
    static osg::ref_ptr<World> create(const WorldOptions& options = {});

    /// Steps the world once a frame, in the update traversal, after all below `root` has moved. An update callback
    /// that `root` already has must call traverse(). A world is attached to one root at a time, and is not kept
    /// alive by it. An update callback may detach, attach or release the world.
    void attach(osg::Node& root);
    void detach();

    /// Reads the graph and finds what began and ended. The time is absolute, as in osg::FrameStamp. If it stands
    /// still or goes back, nothing is swept and speeds are zero.
    void step(double simulationTime);

    // ---- Results of the last step. They stay as they are until the next. ----

    /// Sorted by time, then by the objects' ids.
    const std::vector<ContactEvent>& events() const;
    /// Every blow, also between objects that already touch. Rolling and sliding are none. They are sorted by time, then
    /// by the objects' ids. Throws unless the world was made with WorldOptions::impacts.
    const std::vector<ImpactEvent>& impacts() const;
    /// Of the pairs in which an object has ObjectOptions::manifoldMargin, sorted by the objects' ids, with a < b.
    const std::vector<Manifold>& manifolds() const;
    /// Sorted.
    const std::vector<ObjectPair>& touchingPairs() const;
    const FrameStatistics& statistics() const;

    // ---- Near misses. Both throw unless the world was made with WorldOptions::nearMiss. ----

    /// One for each pair that has come within that distance in any step so far, by clearance and then by time. It takes
    /// longer than a step does, so ask when they are wanted, and not in every frame.
    std::vector<Encounter> encounters() const;
    /// Forgets them, and where the objects have been.
    void clearEncounters();

    // ---- Objects ----

    /// Follows the node, with the transforms above and below it. While it is switched off, masked or out of the
    /// scene, the object is absent and touches nothing. Throws if several paths lead to the node, or if it has no
    /// triangles, not even hidden or unloaded ones.
    ObjectId add(osg::Node& node, const ObjectOptions& options = {});
    /// For one instance of a shared node: the last of the path.
    ObjectId add(const osg::NodePath& path, const ObjectOptions& options = {});
    ObjectId add(const Mesh& mesh, const osg::Matrixd& pose = {}, const ObjectOptions& options = {});
    /// Builds the BVHs of nodes that are about to be added, or to join an object with these options. They are kept
    /// while their drawables last. It may be called on a loader's thread at any time, even during a step, if no other
    /// thread is changing those nodes. Tiles that OSG's pager loads into an object need no such call.
    void prepare(osg::Node& node, const MeshOptions& options = {}) const;
    /// Its contacts end in the next step.
    void remove(ObjectId object);

    /// Whether the id names an object of this world. It never throws.
    bool has(ObjectId object) const;
    std::vector<ObjectId> objects() const;

    const ObjectOptions& options(ObjectId object) const;
    void setOptions(ObjectId object, const ObjectOptions& options);
    /// An ignored pair makes no events.
    void ignorePair(ObjectId a, ObjectId b, bool ignored = true);

    osg::Matrixd pose(ObjectId object) const;
    /// These three are for objects added as a Mesh. Queries see the change at once, and events at the next step.
    void setPose(ObjectId object, const osg::Matrixd& pose);
    /// As setPose for each, but quicker, and on all the world's threads. The lists must be equally long, and no object
    /// may be listed twice.
    void setPoses(const std::vector<ObjectId>& objects, const std::vector<osg::Matrixd>& poses);
    void setMesh(ObjectId object, const Mesh& mesh);
    /// Makes the object's move up to the next step a jump: it sweeps nothing and has no speed.
    void teleport(ObjectId object);
    /// Reads an object's nodes now, even if it is static or rigid, and even arrays that were not dirtied.
    void refresh(ObjectId object);

    /// False while it is hidden, out of the scene, without triangles or without a usable pose.
    bool isPresent(ObjectId object) const;
    osg::BoundingBoxd bounds(ObjectId object) const;
    /// Those that have triangles now.
    std::vector<Part> parts(ObjectId object) const;
    /// What is left out of the object now, such as a broken drawable or a node whose matrix has turned NaN.
    std::vector<Skipped> skipped(ObjectId object) const;

    std::array<osg::Vec3d, 3> corners(const SurfaceRef& triangle) const;
    /// Moves each vertex of the triangles once, to where `move` sends its world position; writes them back to the
    /// drawables; and refits. Every instance of a drawable changes with it, and its normals are left as they are.
    /// If `move` throws, or removes or reshapes one of the objects, nothing is written.
    void moveVertices(const std::vector<SurfaceRef>& triangles,
                      const std::function<osg::Vec3d(const osg::Vec3d&)>& move);

    // ---- Two objects, as in PairQueries.h. Groups, masks and ignored pairs do not apply. ----

    bool intersects(ObjectId a, ObjectId b) const;
    /// The parts that touch now, in the order of the parts.
    std::vector<PartPair> touchingParts(ObjectId a, ObjectId b) const;
    WorldClosestPoints closestPoints(ObjectId a, ObjectId b, PairCache* cache = nullptr) const;
    bool isWithin(ObjectId a, ObjectId b, double distance, PairCache* cache = nullptr) const;
    std::optional<WorldContact> contact(ObjectId a, ObjectId b) const;
    std::vector<WorldContact> contactRegions(ObjectId a, ObjectId b) const;

    // ---- Two objects at poses of your own, for a physics engine. They see only what a step would test: groups, masks
    // and ignored pairs apply, and so do those of parts. ----

    /// The faces of contact within the margin, the nearest first. The list is the cache's, and lasts until its next
    /// use.
    const std::vector<Manifold>& manifolds(ObjectId a, const osg::Matrixd& poseA, ObjectId b, const osg::Matrixd& poseB,
                                           double margin, ManifoldCache& cache) const;
    /// As Impact::time, without the cost of describing the impact.
    std::optional<double> timeOfImpact(ObjectId a, const Sweep& sweepA, ObjectId b, const Sweep& sweepB) const;

    // ---- One object against all others that the filter lets through. Of equals, the lowest id is reported. ----

    std::optional<WorldClosestPoints> nearest(ObjectId object,
                                              double maxDistance = std::numeric_limits<double>::infinity(),
                                              const QueryFilter& filter = {}) const;
    /// Sorted.
    std::vector<ObjectId> objectsWithin(ObjectId object, double distance, const QueryFilter& filter = {}) const;
    /// What the object would meet first on its way from where it is to `to`, with the others standing still.
    std::optional<WorldImpact> firstImpact(ObjectId object, const osg::Matrixd& to,
                                           const QueryFilter& filter = {}) const;
    /// What would stop the object on its way from any pose to another, with the others standing still. Unlike
    /// firstImpact, it ignores what the object is leaving or sliding along. What it touches at `from` and is driven
    /// into stops it at time 0. The centre is the point.
    std::optional<WorldImpact> firstObstruction(ObjectId object, const osg::Matrixd& from, const osg::Matrixd& to,
                                                const QueryFilter& filter = {}) const;

    // ---- Points, rays and volumes, as in Ray.h and Volume.h ----

    /// Those with a closed part that holds the point. Sorted.
    std::vector<ObjectId> objectsContaining(const osg::Vec3d& point, const QueryFilter& filter = {}) const;

    std::optional<WorldRayHit> castRay(const Ray& ray, const QueryFilter& filter = {}) const;
    bool intersects(const Ray& ray, const QueryFilter& filter = {}) const;
    std::vector<WorldRayHit> castRayAll(const Ray& ray, const QueryFilter& filter = {}) const;
    std::vector<std::optional<WorldRayHit>> castRays(const std::vector<Ray>& rays,
                                                     const QueryFilter& filter = {}) const;

    bool intersects(const Volume& volume, const QueryFilter& filter = {}) const;
    /// Triangles are in the order of their objects, parts, drawables and numbers.
    std::optional<SurfaceRef> firstTriangle(const Volume& volume, const QueryFilter& filter = {}) const;
    std::vector<SurfaceRef> intersectingTriangles(const Volume& volume, const QueryFilter& filter = {}) const;

    // ---- Shapes that move without turning, while all objects stand still ----

    std::optional<CastHit> cast(const Sphere& sphere, const osg::Vec3d& move, const QueryFilter& filter = {}) const;
    std::optional<CastHit> cast(const Capsule& capsule, const osg::Vec3d& move, const QueryFilter& filter = {}) const;

    /// Goes as far as it can, and on along what it meets. What starts within the skin of a surface is first pushed out.
    Slide moveAndSlide(ObjectId object, const osg::Vec3d& move, const SlideOptions& options = {},
                       const QueryFilter& filter = {}) const;
    Slide moveAndSlide(const Sphere& sphere, const osg::Vec3d& move, const SlideOptions& options = {},
                       const QueryFilter& filter = {}) const;
    Slide moveAndSlide(const Capsule& capsule, const osg::Vec3d& move, const SlideOptions& options = {},
                       const QueryFilter& filter = {}) const;

    World(const World&) = delete;
    World& operator=(const World&) = delete;

private:
    friend struct Access;
    struct OSGCOLLIDE_HIDDEN State;
    OSGCOLLIDE_HIDDEN explicit World(const WorldOptions& options);
    ~World() override;

    std::unique_ptr<State> _state;
};

} // namespace osgcollide
