// Uses every name that release 1.1 added for plans. It takes a folder to write in.

#include <osgcollide/osgcollide.h>

#include <osg/ShapeDrawable>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace osgcollide;
    if (argc != 2) throw std::invalid_argument("usage: plans FOLDER");
    const std::string folder = argv[1];
    const osg::ref_ptr<osg::Group> model = new osg::Group;
    for (const float size : {1.0F, 2.0F}) {
        model->addChild(new osg::ShapeDrawable(new osg::Box({0, 0, size == 1 ? 0.5F : -1}, size)));
        model->getChild(model->getNumChildren() - 1)->setName(size == 1 ? "crate" : "table");
    }
    saveModel(*model, folder + "/table.glb");

    PlanOptions options;
    options.part = "crate";
    options.alone = true;
    options.goal = osg::Matrixd::translate(0, 0, 1);
    options.without = {};
    options.tolerance = options.clearance = 0.01;
    options.seed = options.threads = 1;
    options.timeLimit = 100;
    const PlanResult plan = findPlan({folder + "/table.glb"}, options);
    if (!plan.found || plan.timedOut || !plan.stuck.empty() || !plan.blockers.empty() || !plan.remarks.empty() ||
        plan.paths.at(0).offsets.back() != *options.goal || !plan.paths[0].interferences.empty() ||
        toText(plan).empty() || toJson(plan).empty() || toCsv(plan).empty() || toHtml(plan).empty())
        throw std::logic_error("wrong: the plan");

    saveProcedure(plan.procedure, folder + "/crate.xml");
    const Procedure procedure = loadProcedure(folder + "/crate.xml");
    const ProcedureStep& step = procedure.steps.at(0);
    if (procedure.name.empty() || procedure.convert || procedure.chordError ||
        procedure.tolerance != procedure.clearance || !procedure.without.empty() ||
        step.parts.at(0) != step.component || step.action != ProcedureStep::Action::Remove || step.from ||
        !step.after.empty() || step.moves.size() != 1 || !animate(procedure))
        throw std::logic_error("wrong: the procedure");

    const Envelope envelope = envelopeOf(*procedure.product, {"crate", plan.paths[0].offsets}, 0.5);
    if (!envelope.node || envelope.accuracy != envelopeOf(procedure, 0.5).accuracy)
        throw std::logic_error("wrong: the envelope");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
