// Procedures: the steps by which a product is taken apart and put together, as the planner finds them or an author
// writes them. docs/files.md describes their files.

#pragma once

#include <osgcollide/Motion.h>

namespace osgcollide {

/// Some parts move together, from their seats or back into them.
struct ProcedureStep {
    enum class Action {
        Remove, ///< They are then gone for the later steps.
        Open,   ///< A hinge or a slide is moved out of the way, and stays where it ends.
        Refit,
        Close,
    };

    /// The part or the assembly that the step is named after.
    ComponentId component = 0;
    /// All the parts that move, in rising order.
    std::vector<ComponentId> parts;
    Action action = Action::Remove;
    /// The step that took out the group which this one works on. Only that group is present then, as on a workbench.
    std::optional<std::size_t> from;
    /// The earlier steps that must be done first. Those that these need in turn need not be listed.
    std::vector<std::size_t> after;
    /// The way out of the seat, one move after the other. A step that refits or closes goes along it backward. It is
    /// empty if the file gave none and the planner found none.
    std::vector<Move> moves;

    std::optional<std::size_t> tool = {}; ///< Among the procedure's.
    std::string prompt = {};
    std::string caution = {};
    std::optional<double> timeLimit = {}; ///< In seconds.

    bool returns() const { return action == Action::Refit || action == Action::Close; }
};

/// A tool that turns a fastener. Ours are made to fit the fastener's head.
struct HandTool {
    enum class Kind { Spanner, Socket, Screwdriver };

    std::string name;
    Kind kind = Kind::Spanner;
    /// If given, this model takes the place of ours. Its origin is on top of the head, its z axis points away from the
    /// fastener, and its handle lies along x.
    std::string model = {};
    /// Where a gloved hand holds that model. Without it, the model has no hand.
    std::optional<osg::Vec3d> grip = {};
    /// The degrees by which it must be able to turn. By default, 30 for a spanner, 15 for a socket and 60 for a
    /// screwdriver.
    std::optional<double> leastSwing = {};
};

/// The held parts may not move until all the fasteners have been removed or opened, unless those move with them.
struct Fastening {
    std::vector<ComponentId> fasteners; ///< Parts, in rising order.
    std::vector<ComponentId> held;
};

/// Steps in an order in which they can be done, with the product that they are done on.
struct Procedure {
    std::string name; ///< The file of the model, the attributes or the scene.
    osg::ref_ptr<Product> product;
    /// How that file was loaded, as in LoadOptions.
    bool convert = false;
    std::optional<double> chordError;
    double tolerance = 0.001;
    double clearance = 0;
    std::vector<ComponentId> without;
    std::vector<ProcedureStep> steps;

    std::string title = {};
    double passMark = 80; ///< Of 100.
    std::optional<double> timeLimit = {};
    std::vector<HandTool> tools = {};
    std::vector<Fastening> fastenings = {};
};

/// Writes a procedure file, whole or not at all. It names the model relative to its own folder.
OSGCOLLIDE_API void saveProcedure(const Procedure& procedure, const std::string& file);
/// Reads one, and loads its product. The planner is asked for the moves that the file leaves out. Those that it gives
/// are not checked.
OSGCOLLIDE_API Procedure loadProcedure(const std::string& file, const LoadOptions& options = {});

/// The product's parts, which go through the steps again and again as the simulation time runs.
OSGCOLLIDE_API osg::ref_ptr<osg::Node> animate(const Procedure& procedure);

/// A copy of the nodes of one part as it is assembled, without the parts that it holds. It shares the drawables.
OSGCOLLIDE_API osg::ref_ptr<osg::Node> nodeOfPart(const Product& product, ComponentId part);

} // namespace osgcollide
