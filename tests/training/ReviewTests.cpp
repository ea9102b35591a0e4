// Rules and baselines of the clash check.

#include "tests/training/Rigs.h"

namespace test::training {
namespace {

/// Pegs of one name stand on a plate, each sunk by its depth. A pipe passes 20 mm above the plate.
Parts pegs(const std::vector<std::pair<float, float>>& placesAndDepths) {
    Parts parts{{"plate", box({-1, -1, -0.2F}, {3, 1, 0})}, {"pipe", box({-1, 0.5F, 0.02F}, {3, 0.6F, 0.1F})}};
    for (const auto& [x, depth] : placesAndDepths)
        parts.emplace_back("peg", box({x, 0, -depth}, {x + 0.2F, 0.2F, 0.3F}));
    return parts;
}

/// Each clash as "a b value", of that key.
std::multiset<std::string> listed(const nlohmann::json& rows, const std::string& key) {
    std::multiset<std::string> found;
    for (const nlohmann::json& row : rows)
        found.insert(row["a"]["path"].get<std::string>() + ' ' + row["b"]["path"].get<std::string>() + ' ' +
                     (row[key].is_null() ? "-" : row[key].get<std::string>()));
    return found;
}

using Lines = std::multiset<std::string>;

} // namespace

TEST_SUITE("training") {
    TEST_CASE("rules give sets their own limits, allow what is meant, and leave no other pair unchecked") {
        const Scratch scratch;
        writeModel(scratch, "m.osgt", pegs({{0, 0.0005F}, {1, 0.01F}, {2, 0.04F}}));
        const std::string model =
            scratch.write("m.xml", "<product model='m.osgt'><part name='pipe' material='Copper'><key name='System' "
                                   "value='fuel'/></part></product>");
        const auto command = [&](const std::string& rules) {
            return std::vector<std::string>{"clash", model, "--json", "--rules", scratch.write("r.xml", rules)};
        };
        const auto clashes = [&](const std::string& rules) { return runTool(command(rules)).json()["clashes"]; };

        for (const std::string member : {"<attribute name='material' value='cop*'/>", "<Attribute name='system'/>",
                                         "<part name='PIPE'/>", "<assembly path='pipe'/>"}) {
            CHECK(listed(clashes("<rules others='skip'><check a='lines' b='plate' clearance='0,03' name='gap'/><set "
                                 "name='Lines'>" +
                                 member + "</set></rules>"),
                         "rule") == Lines{"plate pipe gap"});
        }
        CHECK(listed(clashes("<rules><check a='peg' tolerance='0'/><check a='peg[3]' b='plate' tolerance='0.1' "
                             "name='loose'/><ignore path='peg[2]'/></rules>"),
                     "rule") == Lines{"plate peg peg against all", "plate peg[3] loose"});
        CHECK(listed(clashes("<rules><check a='peg' b='plate' tolerance='0.0001'/></rules>"), "severity") ==
              Lines{"plate peg interference", "plate peg[2] interference", "plate peg[3] interference"});
        CHECK(clashes("<rules/>")[0]["severity"] == "contact");

        std::vector<std::string> gate =
            command("<rules><allow a='peg' b='plate' depth='0.02' reason='press fit'/></rules>");
        CHECK(listed(runTool(gate).json()["clashes"], "allowed") ==
              Lines{"plate peg press fit", "plate peg[2] press fit", "plate peg[3] -"});
        gate.emplace_back("--fail-on=interference");
        CHECK(runTool(gate).status == 1);
        command("<rules><allow a='peg' reason='press fit'/></rules>");
        CHECK(runTool(gate).status == 0);

        checkRefused(command("<rules>\n<check a='pige'/></rules>"), "r.xml:2: ");
        checkRefused(command("<rules><set name='s'>\n\n<attribute name='material' value='tin'/></set></rules>"),
                     "r.xml:3: no part has 'tin'");
        checkRefused(command("<rules><allow a='peg'/></rules>"), "needs the attribute reason");
        checkRefused(command("<rules><check a='peg' clearance='-1'/></rules>"), "must not be negative");
        checkRefused(command("<rules others='skip'/>"), "checks nothing");
    }

    TEST_CASE("an attribute file ignores one of several namesakes by its path, for every command") {
        const Scratch scratch;
        writeModel(scratch, "m.osgt", pegs({{0, 0}, {1, 0}, {2, 0}}));
        const std::string model = scratch.write("m.xml", "<product model='m.osgt'><ignore path='peg[2]'/></product>");
        const Lines left{"plate peg touch", "plate peg[3] touch"};
        CHECK(listed(runTool({"clash", model, "--json"}).json()["clashes"], "type") == left);
        CHECK(runTool({"info", model, "--json"}).json()["triangles"] == 48);
        REQUIRE(runTool({"convert", model, scratch.path("m.osgb")}).status == 0);
        CHECK(listed(runTool({"clash", scratch.path("m.osgb"), "--json"}).json()["clashes"], "type") == left);
        const Scene scene = loadScene(model);
        const osg::ref_ptr<World> world = World::create();
        CHECK(world->parts(world->add(scene.objects.at(0).path, scene.objects[0].options)).size() == 4);
        checkRefused({"info", scratch.write("n.xml", "<product model='m.osgt'>\n<ignore path='peg[4]'/></product>")},
                     "n.xml:2: no node has the path");
    }

    TEST_CASE("a baseline knows its clashes after parts are reordered and nudged, but not after they have grown") {
        const Scratch scratch;
        nlohmann::json before =
            runTool({"clash", writeModel(scratch, "old.osgt", pegs({{0, 0.01F}, {1, 0.01F}, {2, 0.01F}})), "--json"})
                .json();
        for (std::size_t row = 0; row < 3; ++row)
            before["clashes"][row].update({{"review", "accepted"}, {"comment", "=no. " + std::to_string(row)}});
        const std::string baseline = scratch.write("b.json", "\xEF\xBB\xBF" + before.dump(1));
        const auto command = [&](const Parts& parts) {
            return std::vector<std::string>{"clash", writeModel(scratch, "new.osgt", parts), "--baseline", baseline};
        };
        const auto with = [](std::vector<std::string> words, const std::string& flag) {
            return words.push_back(flag), words;
        };

        const std::vector<std::string> shuffled = command(pegs({{2.01F, 0.01F}, {-0.01F, 0.0102F}, {1, 0.005F}}));
        const nlohmann::json same = runTool(with(shuffled, "--json")).json();
        CHECK(listed(same["clashes"], "comment") ==
              Lines{"plate peg =no. 2", "plate peg[2] =no. 0", "plate peg[3] =no. 1"});
        CHECK(same["resolved"].empty());
        CHECK(runTool(with(shuffled, "--fail-on=new")).status == 0);
        CHECK(holds(runTool(with(shuffled, "--csv")).output, "'=no. 2"));

        const std::vector<std::string> changed = command(pegs({{0, 0.01F}, {1, 0.02F}, {2.6F, 0.01F}}));
        const nlohmann::json now = runTool(with(changed, "--json")).json();
        CHECK(listed(now["clashes"], "status") == Lines{"plate peg known", "plate peg[2] new", "plate peg[3] new"});
        CHECK(listed(now["clashes"], "review") == Lines{"plate peg accepted", "plate peg[2] ", "plate peg[3] "});
        CHECK(listed(now["resolved"], "comment") == Lines{"plate peg[3] =no. 2"});
        CHECK(runTool(with(changed, "--fail-on=new")).status == 1);

        checkRefused(command(boltedLid()), "b.json:4: this is a baseline of another model");
        checkRefused({"clash", scratch.path("old.osgt"), "--fail-on", "new"}, "needs a --baseline");
        checkRefused({"clash", scratch.path("old.osgt"), "--baseline", scratch.write("c.json", "{\n\"clashes\": [\n}")},
                     "c.json:3: ");
        checkRefused({"clash", scratch.path("old.osgt"), "--baseline", scratch.write("c.json", "{\"events\": []}")},
                     "no list of clashes");
    }
}

} // namespace test::training
