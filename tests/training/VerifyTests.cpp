// Procedures, their verification, and the access of tools.

#include "tests/training/Rigs.h"

namespace test::training {
namespace {

Procedure procedureOn(const Parts& parts, const std::string& steps) {
    const Scratch scratch;
    writeModel(scratch, "m.osgt", parts);
    scratch.write("m.xml", "<product model='m.osgt'><part name='base' motion='fixed'/></product>");
    return loadProcedure(scratch.write("p.xml", "<procedure model='m.xml'>\n" + steps + "</procedure>"));
}

/// Each with its step's number.
std::string faultsOf(const Parts& parts, const std::string& steps) {
    const ProcedureVerdict verdict = verifyProcedure(procedureOn(parts, steps));
    std::string text;
    for (std::size_t step = 0; step < verdict.steps.size(); ++step) {
        for (const StepFault& fault : verdict.steps[step].faults)
            text += std::to_string(step + 1) + ' ' + fault.text + '.';
    }
    CHECK(verdict.passed == text.empty());
    CHECK(verdict.procedure.product->offset(verdict.procedure.steps[0].component).isIdentity());
    return text;
}

const std::string kBoltUp = "<step id='bolt' part='bolt'><move by='0 0 0.1'/></step>";
const std::string kLidAside = "<step id='lid' part='lid'><move by='0.2 0 0'/></step>";

ToolAccess accessAmong(const Soup& obstacles, HandTool::Kind kind, const osg::Matrixd& pose = {}) {
    const osg::ref_ptr<osg::Group> model =
        group({bolt().geometry("bolt"), plate(-0.04F, 0, 0.5F).append(obstacles).geometry("rest")});
    const osg::ref_ptr<Product> product = Product::create(*group({placed(model, pose)}));
    return findToolAccess(*product, product->breakdown().find("bolt"), {"tool", kind});
}

} // namespace

TEST_SUITE("training") {
    TEST_CASE("verify carries the state through removal and refitting, and names what breaks a step") {
        const std::string back = "<step part='lid' action='refit'/><step part='bolt' action='refit'/>";
        CHECK(faultsOf(boltedLid(), kBoltUp + kLidAside + back).empty());
        CHECK(faultsOf(boltedLid(), "<step part='bolt'/><step part='lid'/>" + back).empty());
        CHECK(faultsOf(boltedLid(), kLidAside + kBoltUp) == "1 lid strikes bolt.");
        CHECK(faultsOf(boltedLid(),
                       kBoltUp + kLidAside + "<step part='bolt' action='refit'/><step part='lid' action='refit'/>") ==
              "4 lid strikes bolt.");
        CHECK(faultsOf({{"lid", cube(0.1F)}, {"base", cube(0.1F).append(cube(0.2F))}}, "<step part='lid'/>") ==
              "1 No way was found for lid.");
        CHECK(holds(faultsOf(boltedLid(), "<step part='bolt'><move by='0 0 0.005'/></step>"), "still seated"));
        CHECK(faultsOf(boltedLid(), "<step part='base'><move by='0 0 -1'/></step>") ==
              "1 base is declared as fixed, but is moved.");

        Parts changed = boltedLid();
        changed.emplace_back("shelf", box({-0.1F, -0.1F, 0.08F}, {0.1F, 0.1F, 0.0801F}));
        CHECK(faultsOf(changed, kBoltUp + kLidAside) == "1 bolt strikes shelf.");
        const std::string shelfAside = "<step part='shelf' action='open'><move by='0.2 0 -0.085'/></step>";
        CHECK(holds(faultsOf(changed, shelfAside + kBoltUp + kLidAside), "3 lid strikes shelf."));
    }

    TEST_CASE("verify holds a way to the procedure's clearance, and lists the overlaps that it excuses") {
        Parts parts = boltedLid();
        parts.emplace_back("duct", box({0.02F, -0.1F, 0.05F}, {0.1F, 0.1F, 0.06F}));
        parts[0].second = prism(6, 0.01F, 0, 0.007F).append(prism(4, 0.006F, -0.03F, 0.001F));
        Procedure procedure = procedureOn(parts, kBoltUp);
        procedure.clearance = 0.009;
        const ProcedureVerdict tight = verifyProcedure(procedure);
        CHECK((tight.passed && tight.steps[0].interferences.size() == 2));
        procedure.clearance = 0.011;
        CHECK(holds(toText(verifyProcedure(procedure)), "bolt comes within the clearance of duct"));
    }

    TEST_CASE("an order must demand what the geometry needs, and a fastener holds without touching") {
        CHECK(faultsOf(boltedLid(), "<unordered>" + kBoltUp + kLidAside + "</unordered>") ==
              "2 lid strikes bolt if this step is done as soon as the order allows.");
        CHECK(faultsOf(boltedLid(),
                       "<fastener part='bolt' holds='lid'/><unordered>" + kBoltUp + kLidAside + "</unordered>")
                  .empty());
        CHECK(faultsOf(boltedLid(), "<unordered><step part='lid' after='bolt'/>" + kBoltUp + "</unordered>").empty());
        Parts apart = boltedLid();
        apart[0].second = Soup().append(bolt(), at(-1, 0, 0));
        CHECK(faultsOf(apart, "<fastener part='bolt' holds='lid'/>" + kLidAside + kBoltUp) == "1 lid is held by bolt.");

        const auto load = [](const std::string& steps) { return procedureOn(boltedLid(), steps); };
        CHECK_REFUSED(load("<step id='a' part='bolt' after='lid'/>\n" + kLidAside),
                      "p.xml:2: the order is circular: 'a' is after 'lid' is after 'a'");
        CHECK_REFUSED(load("\n<fastener part='screw*' holds='lid'/>"), "p.xml:3: ");
        CHECK_REFUSED(load("<step part='lid' action='refit'/>"), "p.xml:2: 'lid' has not been removed");
        CHECK_REFUSED(load("<step part='lid' action='open'/>"), "slide or a hinge");
        CHECK_REFUSED(load("<step part='bolt' tool='hammer'/>"), "no <tool> is called 'hammer'");
        CHECK_REFUSED(verifyProcedure(load("")), "no steps");
    }

    TEST_CASE("a fastener's axis and head are found however it lies, and walls limit a spanner's swing") {
        Random random(17);
        for (int trial = 0; trial < 3; ++trial) {
            const osg::Matrixd pose = random.rigidPose(1);
            const ToolAccess open = accessAmong({}, static_cast<HandTool::Kind>(trial), pose);
            CHECK((open.usable && open.swing == 360 && open.blockers.empty()));
            CHECK(near(open.axis, osg::Matrixd::transform3x3(osg::Z_AXIS, pose), 1e-4));
            CHECK(near(open.point, osg::Vec3d(0, 0, 0.007) * pose, 1e-5));
        }

        // The handle reaches about 0.2, so a wall at 0.1 takes at least the 120 degrees that face it. The hand takes
        // more.
        const ToolAccess walled = accessAmong(box({0.1F, -1, 0}, {0.11F, 1, 1}), HandTool::Kind::Spanner);
        CHECK((walled.usable && walled.swing <= 240 && walled.swing >= 180 && walled.blockers.size() == 1));

        Soup well;
        for (int side = 0; side < 4; ++side)
            well.append(box({0.02F, -0.03F, 0}, {0.03F, 0.03F, 0.06F}),
                        osg::Matrixd::rotate(side * osg::PI_2, osg::Z_AXIS));
        CHECK(accessAmong(well, HandTool::Kind::Spanner).swing == 0);
        CHECK(accessAmong(well, HandTool::Kind::Socket).usable);

        // Under a roof, the socket turns in the well, but cannot have got into it.
        const ToolAccess roofed = accessAmong(well.append(box({-1, -1, 0.25F}, {1, 1, 0.26F})), HandTool::Kind::Socket);
        CHECK((roofed.swing == 360 && !roofed.reaches && !roofed.usable));
    }

    TEST_CASE("the tool verifies our lesson, fails one whose tool is in the way, and takes a tool's own model") {
        const nlohmann::json lesson = runTool({"verify", sourceFile("data/battery_lesson.xml"), "--json"}).json();
        CHECK((lesson["passed"] == true && lesson["steps"].size() == 14 && lesson["steps"][3]["access"]["swing"] > 90));

        const Scratch scratch;
        Parts parts = boltedLid();
        parts.emplace_back("<b>shelf", box({-0.1F, -0.1F, 0.15F}, {0.1F, 0.1F, 0.16F}));
        const std::string model = writeModel(scratch, "m.osgt", parts);
        const std::string procedure =
            scratch.write("p.xml", "<procedure model='m.osgt' title='&lt;i>'><step part='bolt' tool='Screwdriver' "
                                   "prompt='=A1'><move by='0 0 0.1'/></step></procedure>");
        const Finished failed = runTool({"verify", procedure, "--csv", "--report", scratch.path("v.html")});
        CHECK((failed.status == 1 && holds(failed.output, "'=A1") &&
               holds(failed.output, "does not fit on bolt; in its way: <b>shelf")));
        const std::string page = readFile(scratch.path("v.html"));
        CHECK((holds(page, "<figure") && !holds(page, "<b>shelf") && !holds(page, "<i>")));

        const std::string stubby = writeModel(scratch, "stubby.osgt", {{"shaft", prism(8, 0.002F, 0.001F, 0.05F)}});
        CHECK(runTool({"access", model, "bolt", "--tool", stubby, "--json"}).json()["usable"] == true);
        CHECK(runTool({"access", model, "bolt", "--tool", stubby, "--grip=0,0,0.12", "--json"}).json()["usable"] ==
              false);
        checkRefused({"access", model, "bolt", "--tool", "hammer"}, "not 'hammer'");
    }
}

} // namespace test::training
