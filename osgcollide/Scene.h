#pragma once

// Models, paths and scenes from files. Each function throws Error with the file, the line where there is one, and
// the cause. OSG's loaders may print warnings of their own.

#include <osgcollide/ModelInfo.h>
#include <osgcollide/Units.h>
#include <osgcollide/World.h>

#include <osg/AnimationPath>
#include <osg/Vec2d>
#include <osgDB/Options>

#include <functional>
#include <map>

namespace osgcollide {

struct LoadOptions {
    /// Collision needs none, and loading is quicker without.
    bool textures = true;
    /// Passed on to OSG's loaders. It may be null.
    osg::ref_ptr<const osgDB::Options> readerOptions = {};
    /// If set, it is told of each scene, path, attribute and model file that loading looks for, nested ones too.
    std::function<void(const std::string& file)> onFile = {};
    /// Turns each model to z up and scales it to metres, as far as its file or its format states its axis and its unit.
    /// What a scene or an attribute file gives goes before that.
    bool convert = false;
    /// How far the triangles of a STEP or IGES part may lie from its surface, in metres. By default that is 0.1 mm, but
    /// less for parts under 10 cm, and more for those over 10 m.
    std::optional<double> chordError = {};
    /// The most threads that mesh such parts; 0 for all cores. The meshes do not depend on it.
    unsigned threads = 0;
    /// If it is empty, warnings go to OSG's notify handler.
    std::function<void(const std::string& warning)> onWarning = {};
    /// Told how far a long step has come, such as "meshing part" 3 of 18. The calls may come from any thread, but
    /// never two at once.
    std::function<void(const std::string& unit, std::size_t done, std::size_t total)> onProgress = {};
    /// Names the columns, units and conventions of a table of tracks, or of loadPath's file, such as
    /// {{"frameRate", "25"}}. The manual lists the keys. What a scene gives for its tracks goes before it.
    std::map<std::string, std::string> mapping = {};
};

/// From now on, all of OSG's loading in this process opens no network address, runs no script or command, and reads
/// only the listed formats of models, images, fonts and shaders. Call it before anything is loaded, and after setting
/// any ReadFileCallback of your own. It is no sandbox.
OSGCOLLIDE_API void guardLoading();

/// A file in one of the manual's formats, or any other that OSG reads, with its external and paged children loaded. It
/// has the axes and the unit that the manual lists for the format, unless the options ask for it to be converted.
/// Network addresses are refused, and so is a model that is past the limits.
OSGCOLLIDE_API osg::ref_ptr<osg::Node> loadModel(const std::string& file, const LoadOptions& options = {});

/// Loads a model, an attribute file or a scene as it stands at its start, and writes it as one `.osgb` or `.glb` file
/// with the same coordinates, parts and chord errors. The output is replaced whole or not at all. Returns what it
/// holds.
OSGCOLLIDE_API ModelInfo convertModel(const std::string& input, const std::string& output,
                                      const LoadOptions& options = {});

/// Writes a `.osgb`, `.osgt`, `.glb`, `.obj` or `.stl` file, whole or not at all, which loads with the same
/// coordinates. The last three hold only the triangles that collide. A `.glb` file keeps the paths of
/// AnimationPathCallbacks too.
OSGCOLLIDE_API void saveModel(const osg::Node& model, const std::string& file);

/// OSG's rows of `time x y z qx qy qz qw`, or the table of one vehicle's track. The path holds at both ends.
OSGCOLLIDE_API osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file);
/// With the options' mapping and warnings.
OSGCOLLIDE_API osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file, const LoadOptions& options);

struct SceneObject {
    osg::NodePath path; ///< From the scene's root to the object's node, ready for World::add.
    ObjectOptions options;
    std::string attributeFile = {}; ///< If it has one. The path and the options already do what that asks.
    std::string type = {};          ///< Of a vehicle, as its table of tracks has it.
};

struct Scene {
    /// An update traversal moves the objects to where they are at its simulation time, and masks those that are absent.
    osg::ref_ptr<osg::Group> root;
    std::vector<SceneObject> objects;
    double duration = 0;          ///< When the last path ends.
    std::vector<Skipped> skipped; ///< Children that are no objects because they have no triangles.
    ModelUnits units = {};        ///< Of its coordinates, as far as its objects and their files state them.
    /// If only tracks move in it: a rate of at least 10 Hz that has a frame at each of their rows, if there is one.
    std::optional<double> rate = {};
    /// If its tracks are in latitude and longitude: those of x = y = 0, in degrees. There, x is east and y is north.
    std::optional<osg::Vec2d> origin = {};
};

/// A scene in XML; a table of tracks; an attribute file, whose model is then the one object; or any model, whose
/// top-level children are then the objects.
OSGCOLLIDE_API Scene loadScene(const std::string& file, const LoadOptions& options = {});

} // namespace osgcollide
