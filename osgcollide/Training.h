// Checking a procedure and its tools against a product, and doing it as a trainee. docs/training.md is the guide.
//
// These functions move the product's parts while they work, and put them back. No other thread may use the product
// meanwhile. <osgcollide/osgcollide.h> does not include this header.

#pragma once

#include <osgcollide/Analysis.h>
#include <osgcollide/Procedure.h>

namespace osgcollide {

/// How a tool, in a gloved hand, can work on a fastener.
struct ToolAccess {
    osg::ref_ptr<const Product> product;
    ComponentId fastener = 0;
    HandTool tool;    ///< With its least swing.
    osg::Vec3d point; ///< On the fastener's axis, on top of its head.
    osg::Vec3d axis;  ///< Away from the fastener.
    /// The degrees through which the tool turns freely, rounded down to a multiple of 5.
    double swing = 0;
    /// Whether it can be withdrawn by its own length, straight or after being lifted off, and so can get there.
    bool reaches = false;
    bool usable = false;               ///< It reaches, and swings far enough.
    std::vector<ComponentId> blockers; ///< The parts that limit it.
    osg::ref_ptr<osg::Node> node;      ///< The tool and the hand, in the middle of their swing.
};

/// The axis and the head are found from the fastener's shape. Of a nut, the better end is taken.
OSGCOLLIDE_API ToolAccess findToolAccess(const Product& product, ComponentId fastener, const HandTool& tool,
                                         const std::vector<ComponentId>& without = {});

struct StepFault {
    enum class Kind {
        Strike,
        Order,  ///< An earlier step is needed, a fastener holds the part, or the part is in no step.
        Tool,   ///< It is missing or the wrong one, or it has no access.
        Motion, ///< The step has no way, or its way goes against the part's declared motion or does not free it.
        Time,
        Undone,
    };

    Kind kind = Kind::Strike;
    std::string text; ///< A sentence that explains it.
    std::optional<ComponentId> other = {};
};

struct StepVerdict {
    std::vector<StepFault> faults;
    std::vector<RestInterference> interferences = {}; ///< The overlaps as assembled that verifying has excused.
    std::optional<ToolAccess> access = {};            ///< If a step with a tool has been verified.
    std::optional<double> seconds = {};               ///< If a trainee has done the step.
};

struct ProcedureVerdict {
    Procedure procedure;
    bool passed = false;
    std::vector<StepVerdict> steps;
    std::vector<StepFault> faults = {}; ///< Those that belong to no step.
    // Only for an attempt:
    std::optional<double> score = {}; ///< From 0 to 100.
    double seconds = 0;
    bool guided = false;
};

/// Sweeps each step among the parts that the earlier ones have left, and again as if only the steps that it must follow
/// had been done. It passes if there is no fault.
OSGCOLLIDE_API ProcedureVerdict verifyProcedure(const Procedure& procedure, const AnalysisMonitor& monitor = {});
/// Does a trainee's record again, and judges its last attempt.
OSGCOLLIDE_API ProcedureVerdict scoreRecord(const Procedure& procedure, const std::string& file);

// As in Report.h. The page of an attempt is its debrief.
OSGCOLLIDE_API std::string toText(const ToolAccess& access);
OSGCOLLIDE_API std::string toJson(const ToolAccess& access);
OSGCOLLIDE_API std::string toText(const ProcedureVerdict& verdict);
OSGCOLLIDE_API std::string toJson(const ProcedureVerdict& verdict);
OSGCOLLIDE_API std::string toCsv(const ProcedureVerdict& verdict);
OSGCOLLIDE_API std::string toHtml(const ProcedureVerdict& verdict, const AnalysisMonitor& monitor = {});

/// The step's prompt, or else its action with the label or the name of what it moves.
OSGCOLLIDE_API std::string promptOf(const Procedure& procedure, std::size_t step);

/// Someone at work on a procedure, with or without a window. While it lives, it places the product's parts.
class OSGCOLLIDE_API Lesson {
public:
    enum class Mode {
        Watching,
        Guided,
        Examined,
        Authoring, ///< All steps count as done, and any part may be moved to make another.
    };

    /// It starts by watching. A trainee's actions are added to the record, if one is named, as they happen. If that
    /// ends in an unfinished attempt, the lesson goes on with it. Throws for a step that has no moves.
    explicit Lesson(Procedure procedure, const std::string& record = {});
    ~Lesson();
    Lesson(const Lesson&) = delete;
    Lesson& operator=(const Lesson&) = delete;

    struct Status {
        Mode mode = Mode::Watching;
        bool isOver = false;             ///< The attempt has ended.
        double seconds = 0;              ///< Since it began.
        std::vector<bool> done;          ///< For each step.
        std::vector<std::size_t> next;   ///< The steps that may be done now.
        std::vector<bool> present;       ///< For each component, whether it is a part that is to be seen.
        std::vector<ComponentId> inHand; ///< The parts that are off their places in the midst of a step.
        bool mayLetGo = false;           ///< Letting go would complete the step.
        std::optional<ComponentId> struck;
        std::optional<std::size_t> tool;
        std::string message; ///< Explains what has just been refused or has gone wrong.
    };
    const Status& status() const;
    const Procedure& procedure() const;
    ProcedureVerdict verdict() const;

    /// Begins anew.
    void start(Mode mode);
    /// Lets so many seconds pass. The attempt ends at the procedure's time limit.
    void wait(double seconds);
    void chooseTool(std::optional<std::size_t> tool);
    /// Takes hold of what the part's step moves, at a point of it as assembled. A part that is to be refitted appears
    /// at the far end of its way. Returns false if that is refused.
    bool take(ComponentId part, const osg::Vec3d& grip);
    /// Draws the grip toward the pointer's ray. A seated part follows its way or one of its own axes, whichever is
    /// nearest, and it may be led off that once it is free. Rubbing along a seat is no strike.
    void drag(const Ray& pointer);
    void letGo();
    /// Puts back what is in hand, or else takes back the last step. Faults stand.
    void undo();
    /// Ends the attempt early.
    void finish();

    /// When watching: shows a step at this share of its way.
    void show(std::size_t step, double share);
    /// Where the step has its parts at that share.
    osg::Matrixd offsetOn(std::size_t step, double share) const;
    /// The step's tool on its fastener in its seat, or null.
    osg::ref_ptr<osg::Node> toolNodeOf(std::size_t step) const;

    // When authoring. Those that add steps return false, with a message, if they cannot.
    /// Makes a step of what has been done with the parts in hand.
    bool keepStep();
    /// Adds the steps that the planner finds to take that out, or to take everything apart for component 0.
    bool planSteps(ComponentId component, const AnalysisMonitor& monitor = {});
    /// Adds the steps that put everything back.
    bool addRefitting();
    void describeStep(std::size_t step, const std::string& prompt, const std::string& caution,
                      std::optional<HandTool::Kind> tool);

private:
    class OSGCOLLIDE_HIDDEN State;

    std::unique_ptr<State> _state;
};

} // namespace osgcollide
