// Which parts come out, and in what order.

#include "tests/planning/Planning.h"
#include "tests/support/KnownCases.h"
#include "tests/training/Rigs.h"

#include <bit>

namespace test::plans {
namespace {

using Cell = std::array<int, 3>;

/// A cube of cells, cut into pieces. Each piece is cut from what the earlier ones have left, so that it can slide out
/// along an axis. The whole is then tilted, so the planner must find those axes.
class BlockPuzzle {
public:
    static constexpr int kSide = 5;
    static constexpr int kPieces = 7;
    static constexpr double kCell = 0.02;

    explicit BlockPuzzle(Random& random) : _pose(random.rigidPose(0.1)) {
        for (int index = 0; index < kSide * kSide * kSide; ++index)
            _pieces[{index % kSide, index / kSide % kSide, index / kSide / kSide}] = kPieces - 1;
        for (int piece = 0; piece + 1 < kPieces; ++piece) {
            // It takes a run of cells, and leaves through the last piece's place where it can.
            const Cell step = stepOf(random.below(6));
            std::vector<Cell> seeds;
            for (const auto& [cell, owner] : _pieces) {
                const bool isInner = std::ranges::all_of(cell, [](int at) { return at > 0 && at < kSide - 1; });
                if (isInner && owner == kPieces - 1 && (seeds.empty() || pieceAt(plus(cell, step)) == piece - 1))
                    seeds.push_back(cell);
            }
            for (Cell cell = seeds[random.below(seeds.size())]; pieceAt(cell) >= 0; cell = plus(cell, step)) {
                if (pieceAt(cell) == kPieces - 1) _pieces[cell] = piece;
            }
        }
    }

    /// The pieces are named by their numbers, and the last is fixed.
    osg::ref_ptr<Product> product() const {
        NamedSoups parts(kPieces);
        for (const auto& [cell, piece] : _pieces) {
            parts[piece].first = std::to_string(piece);
            parts[piece].second.append(cube(), osg::Matrixd::translate(cell[0], cell[1], cell[2]) * toProduct());
        }
        return productOf(parts, "<part name='" + std::to_string(kPieces - 1) + "' motion='fixed'/>");
    }

    /// The fewest pieces that must slide out along the axes, up to and with this one.
    int fewestFor(int target) const {
        std::set<unsigned> reached{0};
        int fewest = kPieces;
        for (const unsigned gone : reached) {
            if ((gone >> target & 1U) != 0) fewest = std::min(fewest, std::popcount(gone));
            for (int piece = 0; piece + 1 < kPieces; ++piece) {
                if (slidesOut(piece, gone)) reached.insert(gone | 1U << piece);
            }
        }
        return fewest;
    }

    /// Points just inside the moving cells must never be in a cell of a piece that is present.
    void checkDensely(const PlanResult& result) const {
        std::map<std::optional<std::size_t>, unsigned> present{{std::nullopt, (1U << kPieces) - 1}};
        for (std::size_t index = 0; index < result.paths.size(); ++index) {
            const ProcedureStep& step = result.procedure.steps[index];
            unsigned moving = 0;
            for (const ComponentId part : step.parts)
                moving |= 1U << std::stoi(result.procedure.product->breakdown()[part].name);
            present[index] = moving;
            const unsigned others = present.at(step.from) &= ~moving;
            int intrusions = 0;
            for (const osg::Matrixd& offset : posesAlong(result.paths[index].offsets, 0.4, kCell / 4))
                intrusions += intrusionsOf(moving, toProduct() * offset * osg::Matrixd::inverse(toProduct()), others);
            CHECK(intrusions == 0);
        }
    }

private:
    static Cell stepOf(std::uint32_t direction) {
        Cell step{};
        step[direction / 2] = direction % 2 == 0 ? 1 : -1;
        return step;
    }
    static Cell plus(const Cell& a, const Cell& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
    int pieceAt(const Cell& cell) const { return _pieces.contains(cell) ? _pieces.at(cell) : -1; }
    osg::Matrixd toProduct() const { return osg::Matrixd::scale(kCell, kCell, kCell) * _pose; }

    bool slidesOut(int piece, unsigned gone) const {
        for (std::uint32_t direction = 0; direction < 6; ++direction) {
            bool isFree = true;
            for (const auto& [start, owner] : _pieces) {
                for (Cell cell = start; owner == piece && pieceAt(cell) >= 0; cell = plus(cell, stepOf(direction)))
                    isFree = isFree && ((gone | 1U << piece) >> pieceAt(cell) & 1U) != 0;
            }
            if (isFree) return true;
        }
        return false;
    }

    int intrusionsOf(unsigned moving, const osg::Matrixd& inCells, unsigned others) const {
        int count = 0;
        for (const auto& [cell, piece] : _pieces) {
            for (unsigned corner = 0; corner < 8 && (moving >> piece & 1U) != 0; ++corner) {
                osg::Vec3d point(cell[0], cell[1], cell[2]);
                for (unsigned axis = 0; axis < 3; ++axis)
                    point[static_cast<int>(axis)] += (corner >> axis & 1U) != 0 ? 0.44 : -0.44;
                point = point * inCells;
                const auto nearest = [&](int axis) { return static_cast<int>(std::lround(point[axis])); };
                const int other = pieceAt({nearest(0), nearest(1), nearest(2)});
                count += other >= 0 && (others >> other & 1U) != 0 ? 1 : 0;
            }
        }
        return count;
    }

    osg::Matrixd _pose;
    std::map<Cell, int> _pieces;
};

/// A well with its mouth at z = 0.3, and a block at its bottom.
NamedSoups blockInWell() {
    return {{"well", soupOf({{-0.2, -0.2, -0.1, 0.2, 0.2, 0},
                             {-0.2, -0.2, 0, -0.1, 0.2, 0.3},
                             {0.1, -0.2, 0, 0.2, 0.2, 0.3},
                             {-0.1, -0.2, 0, 0.1, -0.1, 0.3},
                             {-0.1, 0.1, 0, 0.1, 0.2, 0.3}})},
            {"block", box({-0.1F, -0.1F, 0}, {0.1F, 0.1F, 0.1F})}};
}

const std::string kFixedWell = "<part name='well' motion='fixed'/>";

/// Two closed links of a chain, which can only move together.
NamedSoups chainLinks(const osg::Matrixd& pose) {
    const Soup link = soupOf(
        {{-3, -2, -0.5, 3, -1, 0.5}, {-3, 1, -0.5, 3, 2, 0.5}, {-3, -1, -0.5, -2, 1, 0.5}, {2, -1, -0.5, 3, 1, 0.5}});
    const osg::Matrixd small = osg::Matrixd::scale(0.01, 0.01, 0.01) * pose;
    return {{"link", Soup().append(link, small)},
            {"other link", Soup().append(link, osg::Matrixd::rotate(osg::PI_2, osg::X_AXIS) * at(3, 0, 0) * small)}};
}

} // namespace

TEST_SUITE("planning") {
    TEST_CASE("the known plans, and pull passes each of their steps") {
        const std::string folder = sourceFile("tests/cases/plans/");
        const nlohmann::json cases = nlohmann::json::parse(readFile(folder + "cases.json"));
        REQUIRE(cases.size() == 5);
        const Scratch scratch;
        for (const nlohmann::json& known : cases) {
            std::vector<std::string> command = known["command"];
            command[1].insert(0, folder);
            command.emplace_back("--json");
            // A search that is to fail needs no more time, and one that is to succeed may in a checked build.
            if (command[command.size() - 2].starts_with("--time-limit")) command.erase(command.end() - 2);
            command.emplace_back(known["expect"]["found"] == true ? "--time-limit=1000" : "--time-limit=1");
            const nlohmann::json result = runTool(command).json();
            CHECK_MESSAGE(fitsRow(result, known["expect"]), known["what"].dump(), " gives ", result.dump());

            std::vector<std::string> pull{"pull", command[1], "", "--json", "--path", scratch.path("way.path")};
            for (const nlohmann::json& step : result["steps"]) {
                std::string rows;
                for (std::size_t row = 0; row < step["offsets"].size(); ++row) {
                    rows += std::to_string(row);
                    for (const nlohmann::json& number : step["offsets"][row]) rows += ' ' + number.dump();
                    rows += '\n';
                }
                scratch.write("way.path", rows);
                pull[2] = step["path"];
                const nlohmann::json pulled = runTool(pull).json();
                CHECK((pulled["clear"] == true && pulled["out"] == true && pulled["remarks"].empty()));
                pull.insert(pull.end(), {"--without", step["path"]});
            }
        }
    }

    TEST_CASE("generated blocks come apart, and one of them after no more others than it needs") {
        Random random(16);
        int buried = 0;
        for (int trial = 0; trial < casesOf(4); ++trial) {
            CAPTURE(trial);
            const BlockPuzzle puzzle(random);
            const osg::ref_ptr<Product> product = puzzle.product();
            const PlanResult whole = planOf(product, {});
            CHECK((whole.found && whole.paths.size() == BlockPuzzle::kPieces - 1));
            puzzle.checkDensely(whole);

            int target = 0;
            for (int piece = 1; piece + 1 < BlockPuzzle::kPieces; ++piece)
                target = puzzle.fewestFor(piece) > puzzle.fewestFor(target) ? piece : target;
            const PlanResult one = planOf(product, {std::to_string(target)});
            CHECK((one.found && orderOf(one).ends_with(std::to_string(target))));
            CHECK(std::ssize(one.paths) <= puzzle.fewestFor(target));
            puzzle.checkDensely(one);
            buried += puzzle.fewestFor(target) > 1 ? 1 : 0;
        }
        CHECK(buried >= casesOf(4) - 1);
    }

    TEST_CASE("the fuel pump leaves whole through a hatch that stops none of its pulls, and then comes apart") {
        const PlanResult result = planOf(Product::load(sourceFile("data/pump_bay.xml")), {});
        CHECK(result.found);
        CHECK(orderOf(result).find("hatch pump ") != std::string::npos);
        CHECK(result.procedure.steps.back().from.has_value());

        // Its winding way and its steps at the bench can be followed by a pointer.
        Lesson lesson(result.procedure);
        lesson.start(Lesson::Mode::Examined);
        while (!lesson.status().isOver) training::carryOut(lesson, lesson.status().next.front());
        CHECK(lesson.verdict().score == 100.0);
    }

    TEST_CASE("a step follows those that were in its way, and lists the overlaps that it excuses") {
        NamedSoups parts = blockInWell();
        parts.emplace_back("plug", box({-0.1F, -0.1F, 0.09F}, {0.1F, 0.1F, 0.2F}));
        parts.emplace_back("lid", box({-0.1F, -0.1F, 0.25F}, {0.1F, 0.1F, 0.3F}));
        parts.emplace_back("label", box({0.2F, 0, 0}, {0.21F, 0.1F, 0.1F}));
        const osg::ref_ptr<Product> product = productOf(parts, kFixedWell);
        const PlanResult result = planOf(product, {});
        REQUIRE(orderOf(result) == "label lid plug block");
        const std::vector<ProcedureStep>& steps = result.procedure.steps;
        CHECK((steps[1].after.empty() && steps[2].after == std::vector<std::size_t>{1} &&
               steps[3].after == std::vector<std::size_t>{2}));
        REQUIRE(result.paths[2].interferences.size() == 1);
        CHECK(near(result.paths[2].interferences[0].depth, 0.01, 1e-3));
        CHECK(result.paths[3].interferences.empty());
        CHECK(orderOf(planOf(product, {.part = "block", .without = {"lid"}})) == "plug block");
    }

    TEST_CASE("what can only come out together does so, and is then taken apart by itself") {
        // The bar cannot leave its sleeve within the well, and the sleeve cannot leave without it.
        NamedSoups parts = blockInWell();
        parts[1] = {"sleeve", soupOf({{-0.1, -0.1, 0, 0.1, 0.1, 0.03},
                                      {-0.1, -0.1, 0.07, 0.1, 0.1, 0.1},
                                      {-0.1, -0.1, 0.03, 0.1, -0.02, 0.07},
                                      {-0.1, 0.02, 0.03, 0.1, 0.1, 0.07}})};
        parts.emplace_back("bar", box({-0.1F, -0.02F, 0.03F}, {0.1F, 0.02F, 0.07F}));
        for (const char* part : {"", "bar"}) {
            const PlanResult result = planOf(productOf(parts, kFixedWell), {part});
            REQUIRE((result.found && orderOf(result) == "sleeve bar"));
            const std::vector<ProcedureStep>& steps = result.procedure.steps;
            CHECK((steps[0].parts.size() == 2 && !steps[0].from && steps[1].from == 0U));
            CHECK(steps[1].after == std::vector<std::size_t>{0});
        }
    }

    TEST_CASE("a slide keeps to its axis and its limits, and a hinge is opened but stays") {
        NamedSoups parts = blockInWell();
        parts.emplace_back("lid", box({-0.2F, -0.2F, 0.3F}, {0.2F, 0.2F, 0.32F}));
        const auto planWith = [&](const std::string& motion, const PlanOptions& options) {
            return planOf(productOf(parts, kFixedWell + "<part name='lid' " + motion + "/>"), options);
        };
        const PlanResult slid = planWith("motion='slide' axis='0 1 0' max='0'", {"block"});
        REQUIRE(orderOf(slid) == "lid block");
        const osg::Vec3d by = slid.paths[0].offsets.back().getTrans();
        CHECK((slid.procedure.steps[0].action == ProcedureStep::Action::Remove && by.x() == 0 && by.y() < -0.4 &&
               by.z() == 0));

        const std::string hinge = "motion='hinge' axis='0 1 0' pivot='0.2 0 0.32' min='0' ";
        for (const char* part : {"", "block"}) {
            const PlanResult opened = planWith(hinge + "max='100'", {part});
            REQUIRE((opened.found && orderOf(opened) == "lid block"));
            CHECK((opened.procedure.steps[0].action == ProcedureStep::Action::Open &&
                   opened.procedure.steps[0].moves.at(0).turn == 100));
        }
        for (const std::string& ajar :
             {hinge + "max='5'", std::string("motion='slide' axis='0 1 0' min='0' max='0.1'")}) {
            const PlanResult result = planWith(ajar, {.part = "block", .timeLimit = 1});
            CHECK(!result.found);
            CHECK(std::ranges::count(result.blockers, result.procedure.product->breakdown().find("lid")) == 1);
        }
        const PlanResult lid = planWith(hinge + "max='5'", {"lid"});
        CHECK((!lid.found && holds(lid.remarks.at(0), "hinge")));

        const osg::Matrixd raised =
            at(-0.2, 0, -0.32) * osg::Matrixd::rotate(osg::PI_2, osg::Y_AXIS) * at(0.2, 0, 0.32);
        CHECK(near(
            planWith(hinge + "max='100'", {.part = "lid", .goal = raised}).procedure.steps.at(0).moves.at(0).turn, 90));
        CHECK_REFUSED(planWith(hinge + "max='80'", {.part = "lid", .goal = raised}), "does not lead to the goal pose");
    }

    TEST_CASE("running out of time keeps the steps, and a search can be cancelled") {
        NamedSoups parts = chainLinks(at(0, 0, 0.5));
        parts.emplace_back("label", box({0, 0, 0}, {0.01F, 0.01F, 0.01F}));
        const osg::ref_ptr<Product> product = productOf(parts);
        const PlanResult result = planOf(product, {.timeLimit = 1});
        CHECK((!result.found && result.timedOut && orderOf(result) == "label"));
        CHECK((result.stuck.size() == 2 && result.blockers.size() == 2));
        CHECK((holds(toText(result), "Not found") && !holds(toText(result), "impossible")));

        // The label is not in the link's way.
        const PlanResult link = planOf(product, {.part = "link", .timeLimit = 1});
        CHECK((link.paths.empty() && link.blockers == std::vector{product->breakdown().find("other link")}));

        int reports = 0;
        const AnalysisMonitor monitor{
            .onProgress = [&](const AnalysisProgress& /*progress*/) { return ++reports < 3; }};
        CHECK_THROWS_AS(planOf(product, {}, monitor), AnalysisCancelled);
    }

    TEST_CASE("what cannot be planned is refused by its cause") {
        const osg::ref_ptr<Product> product = productOf(blockInWell(), kFixedWell);
        CHECK_REFUSED(planOf(product, {"blok"}), "block");
        CHECK_REFUSED(planOf(product, {"well"}), "'well' is declared as fixed");
        CHECK_REFUSED(planOf(product, {.part = "block", .goal = at(0.05, 0, 0)}), "'block' interferes with 'well'");
        CHECK_REFUSED(planOf(product, {.part = "block", .without = {"block"}}), "left out");
        CHECK_REFUSED(planOf(product, {.part = "block", .clearance = -1}), "clearance");
        CHECK_REFUSED(planOf(product, {.part = "block", .timeLimit = 0}), "time limit");
        CHECK_REFUSED(planOf(product, {.goal = at(1, 0, 0)}), "one part");
        product->setOffset(product->breakdown().find("block"), at(1, 0, 0));
        CHECK_REFUSED(planOf(product, {"block"}), "not in its seat");

        const std::string stack = sourceFile("tests/cases/plans/stack.xml");
        checkRefused({"plan", stack}, "either a PART");
        checkRefused({"plan", stack, "plug", "--all"}, "either a PART");
        checkRefused({"plan", stack, "plug", "--envelope", "space.txt"}, ".obj");
        checkRefused({"plan", stack, "plug", "--write", stack}, "stack.xml");
    }
}

} // namespace test::plans
