#pragma once

// Models, paths and scenes from files. Each function throws Error with the file, the line where there is one, and
// the cause. OSG's loaders may print warnings of their own.

#include <osgcollide/World.h>

#include <osg/AnimationPath>
#include <osgDB/Options>

#include <functional>

namespace osgcollide {

struct LoadOptions {
    /// Collision needs none, and loading is quicker without.
    bool textures = true;
    /// Passed on to OSG's loaders. It may be null.
    osg::ref_ptr<const osgDB::Options> readerOptions = {};
    /// If set, it is told of each scene, path, attribute and model file that loading looks for, nested ones too.
    std::function<void(const std::string& file)> onFile = {};
};

/// From now on, all of OSG's loading in this process opens no network address, runs no script or command, and reads
/// only the listed formats of models, images, fonts and shaders. Call it before anything is loaded, and after setting
/// any ReadFileCallback of your own. It is no sandbox.
OSGCOLLIDE_API void guardLoading();

/// Any file that OSG reads, in the axes that its loader gives, with its external and paged children loaded; or glTF,
/// GLB, FBX, 3MF or OFF, as it is written. Network addresses are refused, and so is a model that is past the limits.
OSGCOLLIDE_API osg::ref_ptr<osg::Node> loadModel(const std::string& file, const LoadOptions& options = {});

/// OSG's rows of `time x y z qx qy qz qw`, or CSV whose header names its columns. The path holds at both ends.
OSGCOLLIDE_API osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file);

struct SceneObject {
    osg::NodePath path; ///< From the scene's root to the object's node, ready for World::add.
    ObjectOptions options;
    std::string attributeFile = {}; ///< If it has one. The path and the options already do what that asks.
};

struct Scene {
    /// An update traversal moves the objects to where they are at its simulation time.
    osg::ref_ptr<osg::Group> root;
    std::vector<SceneObject> objects;
    double duration = 0;          ///< When the last path ends.
    std::vector<Skipped> skipped; ///< Children that are no objects because they have no triangles.
};

/// A scene in XML; an attribute file, whose model is then the one object; or any model, whose top-level children are
/// then the objects.
OSGCOLLIDE_API Scene loadScene(const std::string& file, const LoadOptions& options = {});

} // namespace osgcollide
