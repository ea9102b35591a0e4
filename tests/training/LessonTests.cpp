// Trainees and authors, without a window.

#include "tests/training/Rigs.h"

namespace test::training {
namespace {

using Mode = Lesson::Mode;

/// The pointer of someone who looks at a point from the side and from above.
Ray pointerAt(const osg::Vec3d& point) {
    const osg::Vec3d toEye(0.5, -2, 0.8);
    return {point + toEye, -toEye};
}

ComponentId partCalled(const Lesson& lesson, const std::string& name) {
    return lesson.procedure().product->breakdown().find(name);
}

/// Drags a part from its middle through these shifts, and says whether it could be taken hold of.
bool dragThrough(Lesson& lesson, const std::string& name, const std::vector<osg::Vec3d>& shifts, bool letsGo = true) {
    const ComponentId part = partCalled(lesson, name);
    const Product& product = *lesson.procedure().product;
    const osg::Vec3d grip = product.bounds(part).center() * osg::Matrixd::inverse(product.offset(part));
    if (!lesson.take(part, grip)) return false;
    osg::Vec3d last;
    for (const osg::Vec3d& shift : shifts) {
        for (int look = 1; look <= 10; ++look) lesson.drag(pointerAt(grip + last + (shift - last) * (look / 10.0)));
        last = shift;
    }
    if (letsGo) lesson.letGo();
    return true;
}

std::string writeLidLesson(const Scratch& scratch, const std::string& model = "m.xml") {
    Parts parts = boltedLid();
    parts.emplace_back("post", box({0.15F, -3, -3}, {0.17F, 3, 3}));
    writeModel(scratch, "m.osgt", parts);
    scratch.write(
        model, "<product model='m.osgt'><part name='base' motion='fixed'/><part name='lid' label='盖板'/></product>");
    return scratch.write("p.xml", "<procedure model='" + model +
                                      "' passMark='75' timeLimit='100'><fastener part='bolt' holds='lid'/>"
                                      "<step part='bolt' tool='spanner' timeLimit='20'><move by='0 0 "
                                      "0.1'/></step><step part='lid'><move by='0 0 1'/></step></procedure>");
}

} // namespace

TEST_SUITE("training") {
    TEST_CASE("the battery lesson is passed in any of its orders, and its record scores the same") {
        const Scratch scratch;
        const std::string file = sourceFile("data/battery_lesson.xml");
        Lesson lesson(loadProcedure(file), scratch.path("r.json"));
        lesson.start(Mode::Examined);
        Random random(4);
        while (!lesson.status().isOver)
            carryOut(lesson, lesson.status().next[random.below(lesson.status().next.size())]);
        CHECK((lesson.verdict().passed && lesson.verdict().score == 100.0));
        CHECK(runTool({"verify", file, "--record", scratch.path("r.json"), "--json"}).output ==
              toJson(lesson.verdict()));
    }

    TEST_CASE("a wrong order, a missing tool, a strike and a late step are each explained, and doing nothing scores "
              "nothing") {
        const Scratch scratch;
        Lesson lesson(loadProcedure(writeLidLesson(scratch)));
        lesson.start(Mode::Examined);
        CHECK((lesson.verdict().score == 0.0 && !lesson.verdict().passed));
        CHECK(!dragThrough(lesson, "lid", {{0, 0, 1}}));
        CHECK(lesson.status().message == "盖板 is held by bolt");
        CHECK(!dragThrough(lesson, "bolt", {{0, 0, 0.1}}));
        CHECK(lesson.status().message == "bolt needs the spanner");
        CHECK(!dragThrough(lesson, "post", {{0, 0, 1}}));
        CHECK(lesson.status().message == "post is to stay where it is");
        lesson.wait(30);
        carryOut(lesson, 0);
        CHECK(holds(lesson.status().message, "longer than its 20 seconds"));

        CHECK(dragThrough(lesson, "lid", {{0, 0, 0.03}, {0.5, 0, 0.03}}, false));
        CHECK(lesson.status().message == "盖板 strikes post");
        CHECK(lesson.procedure().product->bounds(partCalled(lesson, "lid")).xMax() < 0.151);
        lesson.undo();
        CHECK((lesson.status().done[0] && lesson.status().inHand.empty()));
        lesson.undo();
        CHECK((!lesson.status().done[0] && lesson.status().present[partCalled(lesson, "bolt")]));
        carryOut(lesson, 0);
        carryOut(lesson, 1);
        CHECK((lesson.status().isOver && lesson.verdict().score == 55.0 && !lesson.verdict().passed));

        lesson.start(Mode::Examined);
        carryOut(lesson, 0);
        lesson.wait(200);
        CHECK((lesson.status().isOver && lesson.verdict().faults.at(0).kind == StepFault::Kind::Time));
    }

    TEST_CASE("a seated bolt follows its own axis, however it is tilted and dragged, and strikes nothing") {
        Random random(5);
        for (int trial = 0; trial < 6; ++trial) {
            const osg::Matrixd pose = osg::Matrixd::rotate(random.between(0, 0.5), random.point(1));
            Parts parts = boltedLid();
            for (auto& [name, soup] : parts) soup = Soup().append(soup, pose);
            const Scratch scratch;
            const std::string model = writeModel(scratch, "m.osgt", parts);
            Lesson lesson({model, Product::load(model)});
            lesson.start(Mode::Authoring);
            CHECK(dragThrough(lesson, "bolt", {{0, 0, 0.01}, {0.002, 0, 0.06}}));
            CHECK(!lesson.status().struck);
            REQUIRE(lesson.keepStep());
            const std::vector<Move> moves = lesson.procedure().steps.at(0).moves;
            CHECK((moves.size() == 1 &&
                   near(moves[0].by / moves[0].by.length(), osg::Matrixd::transform3x3(osg::Z_AXIS, pose), 1e-4)));

            lesson.start(Mode::Examined);
            CHECK(dragThrough(lesson, "bolt", {{0.01, 0, 0.01}, {0, 0, 0.2}}));
            CHECK(lesson.verdict().score == 100.0);
        }
    }

    TEST_CASE("an author does a step, plans the rest and adds the refitting, and that verifies after saving") {
        const Scratch scratch;
        writeLidLesson(scratch);
        Lesson lesson({scratch.path("m.xml"), Product::load(scratch.path("m.xml"))});
        lesson.start(Mode::Authoring);
        CHECK(!dragThrough(lesson, "base", {{0, 0, -1}}));
        CHECK((dragThrough(lesson, "bolt", {{0, 0, 0.01}}) && !lesson.keepStep()));
        CHECK(dragThrough(lesson, "bolt", {{0, 0, 0.05}, {-0.3, 0, 0.05}}));
        REQUIRE(lesson.keepStep());
        CHECK(lesson.procedure().steps[0].moves.size() == 2);
        lesson.describeStep(0, "a < \"b\" & 螺栓", "", HandTool::Kind::Socket);
        REQUIRE((lesson.planSteps(partCalled(lesson, "lid")) && lesson.addRefitting()));
        saveProcedure(lesson.procedure(), scratch.path("q.xml"));

        const Procedure saved = loadProcedure(scratch.path("q.xml"));
        CHECK(
            (saved.steps.size() == 4 && saved.steps[3].action == ProcedureStep::Action::Refit && saved.steps[3].tool));
        CHECK(promptOf(saved, 0) == "a < \"b\" & 螺栓");
        CHECK(verifyProcedure(saved).passed);
    }

    TEST_CASE("a record is whole at any moment, is taken up again, and outlives the name of its attribute file") {
        const Scratch scratch;
        const std::string record = scratch.path("r.json");
        Lesson first(loadProcedure(writeLidLesson(scratch)), record);
        first.start(Mode::Examined);
        carryOut(first, 0);

        const std::string renamed = writeLidLesson(scratch, "other name.xml");
        CHECK(scoreRecord(loadProcedure(renamed), record).score == 50.0);
        Lesson second(loadProcedure(renamed), record);
        REQUIRE((second.status().mode == Mode::Examined && second.status().done[0]));
        carryOut(second, 1);
        CHECK(runTool({"verify", renamed, "--record", record}).status == 0);

        const std::string old = scratch.write(
            "old.json",
            R"({"version": 1, "steps": [{"part": "m/bolt", "grip": [0, 0, 0], "moves": [[0, 0, 0.1, 0, 0, 0, 1]]}]})");
        CHECK(scoreRecord(loadProcedure(scratch.write(
                              "bare.xml", "<procedure model='other name.xml'><step part='bolt'/></procedure>")),
                          old)
                  .passed);
        checkRefused({"verify", sourceFile("data/battery_lesson.xml"), "--record", record},
                     "r.json:3: this is a record of another");
        checkRefused({"verify", sourceFile("data/battery_lesson.xml"), "--record", old},
                     "old.json:1: this is a record of another model");
        CHECK_REFUSED(Lesson(loadProcedure(renamed), old), "cannot be added to");
        checkRefused({"verify", renamed, "--record", record, "--csv", record}, "r.json");
    }

    TEST_CASE("the trainer's record replays after its attribute file is renamed") {
        const Scratch scratch;
        writeLidLesson(scratch, "new.xml");
        const std::string task = scratch.write(
            "t.json",
            R"({"version": 1, "steps": [{"part": "old/bolt", "grip": [0, 0, 0], "moves": [[0, 0, 0.1, 0, 0, 0, 1]]}]})");
        CHECK(runProgram("trainer", {scratch.path("new.xml"), "--replay", task})
                  .output.ends_with("0 strikes in 1 step\n"));
    }
}

} // namespace test::training
