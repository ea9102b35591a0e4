// Uses every name that release 1.1 added for clash reviews, procedures and lessons. It takes a folder to write in.

#include <osgcollide/ReportKit.h>
#include <osgcollide/Training.h>
#include <osgcollide/osgcollide.h>

#include <osg/ShapeDrawable>

#include <iostream>

namespace {

using namespace osgcollide;

void expect(bool holds, const std::string& what) {
    if (!holds) throw std::logic_error("wrong: " + what);
}

void review(const std::string& folder) {
    ClashOptions options;
    OutputFile(options.rules = folder + "/rules.xml")
        .write("<rules><check name='all' a='*'/><allow a='cap' reason='glued'/></rules>");
    OutputFile(folder + "/baseline.json").write(toJson(findClashes({folder + "/cap.glb"}, options)));
    options.baseline = folder + "/baseline.json";
    const ClashResult result = findClashes({folder + "/cap.glb"}, options);
    const ClashReview& known = result.reviews.at(worstFirst(result).at(0));
    expect(known.rule == "all" && known.allowed == "glued" && !known.isNew && known.review == known.comment &&
               result.resolved.empty() && !result.files.empty(),
           "the review");
    const ResolvedClash gone{{}, {}, Severity::Contact, 0, "", ""};
    expect(report::nameOf(gone.severity) == std::string("contact"), "the severity's name");
}

Procedure author(const std::string& model) {
    Procedure procedure;
    procedure.name = model;
    procedure.product = Product::load(model);
    procedure.title = "Caps";
    procedure.passMark = 90;
    procedure.timeLimit = 60;
    procedure.fastenings.push_back(Fastening{{procedure.product->breakdown().find("cap")}, {}});
    Lesson lesson(procedure);
    lesson.start(Lesson::Mode::Authoring);
    expect(!lesson.keepStep() && lesson.planSteps(procedure.product->breakdown().find("cap")) && lesson.addRefitting(),
           "authoring");
    lesson.describeStep(0, "Off", "Hot", HandTool::Kind::Socket);
    lesson.undo();
    return lesson.procedure();
}

void train(const Procedure& procedure, const std::string& record) {
    const ProcedureStep& step = procedure.steps.at(0);
    expect(step.tool == 0U && promptOf(procedure, 0) == step.prompt && step.caution == "Hot" && !step.timeLimit &&
               !step.returns(),
           "the step");
    Lesson lesson(procedure, record);
    lesson.show(0, 0.5);
    lesson.start(Lesson::Mode::Examined);
    lesson.chooseTool(0);
    lesson.wait(2);
    expect(lesson.toolNodeOf(0) && lesson.take(step.component, {}), "taking hold");
    lesson.drag({lesson.offsetOn(0, 1).getTrans(), {}});
    const Lesson::Status held = lesson.status();
    expect(held.mode == Lesson::Mode::Examined && !held.isOver && held.seconds == 2 && !held.done.at(0) &&
               held.next.size() == 1 && held.present.at(step.component) && held.inHand == step.parts && held.mayLetGo &&
               !held.struck && held.tool && held.message.empty(),
           "the status");
    lesson.letGo();
    lesson.finish();
    expect(lesson.verdict().score == 100.0, "the score");
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: training FOLDER");
    const std::string folder = argv[1];
    const osg::ref_ptr<osg::Group> model = new osg::Group;
    model->addChild(new osg::ShapeDrawable(new osg::Box({0, 0, 0.005F}, 0.02F, 0.02F, 0.01F)));
    model->addChild(new osg::ShapeDrawable(new osg::Box({0, 0, -0.05F}, 0.1F)));
    model->getChild(0)->setName("cap");
    model->getChild(1)->setName("block");
    saveModel(*model, folder + "/cap.glb");
    MeshOptions options;
    options.excludedPaths = {"cap"};
    expect(inspect(*model, options).parts.size() == 1, "the excluded path");
    review(folder);

    const Procedure procedure = author(folder + "/cap.glb");
    const ComponentId cap = procedure.steps.at(0).component;
    const HandTool tool{"driver", HandTool::Kind::Screwdriver, "", {}, 90};
    const ToolAccess access = findToolAccess(*procedure.product, cap, tool, {});
    expect(access.usable && access.reaches && access.swing == 360 && access.blockers.empty() && access.node &&
               access.product && access.fastener == cap && access.tool.leastSwing == 90.0 &&
               access.axis * access.point > 0 && !toText(access).empty() && !toJson(access).empty() &&
               nodeOfPart(*procedure.product, cap),
           "the access");
    const ProcedureVerdict sound = verifyProcedure(procedure);
    expect(sound.passed && sound.steps.at(0).access && sound.steps[0].faults.empty() &&
               sound.steps[0].interferences.empty() && sound.faults.empty(),
           "the verification");

    train(procedure, folder + "/cap.json");
    const ProcedureVerdict verdict = scoreRecord(procedure, folder + "/cap.json");
    const StepFault fault{StepFault::Kind::Strike, "", {}};
    expect(verdict.passed && !verdict.guided && verdict.steps.at(0).seconds == verdict.seconds && !fault.other &&
               verdict.procedure.title == "Caps" && !toText(verdict).empty() && !toJson(verdict).empty() &&
               !toCsv(verdict).empty() && !toHtml(verdict).empty(),
           "the record");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
