// Tables of tracks, in each format and with each mapping.

#include "tests/support/Program.h"

namespace test {
namespace {

using Mapping = std::map<std::string, std::string>;

/// A scene, with what loading it has warned of.
struct LoadedTracks {
    Scene scene;
    std::string warnings;

    explicit LoadedTracks(const std::string& file, const Mapping& mapping = {}) {
        scene = loadScene(file,
                          {.onWarning = [&](const std::string& text) { warnings += text + '\n'; }, .mapping = mapping});
    }

    /// Invalid while the object is absent.
    osg::BoundingBoxd boundsOf(const std::string& name, double time) const {
        update(*scene.root, 0, time);
        const auto object =
            std::ranges::find(scene.objects, name, [](const SceneObject& one) { return one.options.name; });
        REQUIRE_MESSAGE(object != scene.objects.end(), name);
        const osg::ref_ptr<World> world = World::create({.threads = 1});
        return world->bounds(world->add(object->path, object->options));
    }

    bool spans(const std::string& name, double time, const osg::Vec2d& min, const osg::Vec2d& max,
               double tolerance = 1e-4) const {
        const osg::BoundingBoxd bounds = boundsOf(name, time);
        const bool fits = near({bounds.xMin(), bounds.yMin(), 0}, {min, 0}, tolerance) &&
                          near({bounds.xMax(), bounds.yMax(), 0}, {max, 0}, tolerance);
        if (!fits) MESSAGE(name, " is from ", bounds._min, " to ", bounds._max);
        return fits;
    }
};

LoadedTracks tracksIn(const std::string& text, const Mapping& mapping = {}, const std::string& name = "t.csv") {
    return LoadedTracks(Scratch().write(name, text), mapping);
}

/// Each table has the vehicle 7, of 4 by 2 m, whose middle goes north from (1, 0) at 1 s to (1, 10) at 2 s.
void checkNorthbound(const LoadedTracks& tracks, double start = 1) {
    CHECK(tracks.spans("7", start, {0, -2}, {2, 2}));
    CHECK(tracks.spans("7", start + 0.5, {0, 3}, {2, 7}));
    CHECK(tracks.spans("7", start + 1, {0, 8}, {2, 12}));
    CHECK((!tracks.boundsOf("7", start - 0.01).valid() && !tracks.boundsOf("7", start + 1.01).valid()));
    CHECK(near(tracks.scene.duration, start + 1));
}

TEST_SUITE("files") {

    TEST_CASE("a table of tracks reads the same however it was saved, and in any unit that it states") {
        for (const char* text :
             {"track_id,timestamp_ms,agent_type,x,y,psi_rad,length,width\n7,1000,car,1,0,1.5707963,4,2\n7,2000,car,1,"
              "10,1.5707963,4,2\n",
              "\xEF\xBB\xBFsep=;\r\nx and y in m, time in s\r\n\r\nID;Time "
              "(s);X;Y;Length;Width;\r\n7,0;2;1;10;4;2;\r\n;;;;;;\r\n7,0;1,0;1;0;4;2;\r\n",
              "id\tt\tx\ty\tcourse\tlength\twidth\r\ts\tcm\tcm\tdeg\tmm\tmm\r7\t1\t100\t0\t0\t4000\t2000\r7\t2\t100\t10"
              "00\t360\t4000\t2000",
              "\"Vehicle ID\",\"sim_time\",\"pos x\",\"pos y\",\"Yaw "
              "[deg]\",length,width,note\n7,1.0,1,0,90,4,2,\"a\nb\"\n"
              "\"Vehicle ID\",\"sim_time\",\"pos x\",\"pos y\",\"Yaw "
              "[deg]\",length,width,note\n7,1.5,1,5,,4,2,\n7,2.0,1,10,90,4,2,\n",
              "id,time,x,y,qx,qy,qz,qw,length,width\n7,00:00:01,1,0,0,0,1,1,4,2\n7,00:00:02.0,1,10,0,0,1,1,4,2\n",
              "id time x y length width\n7 1 1 0 4 2\n7 2 1 10 4 2\n"}) {
            CAPTURE(std::string(text));
            const LoadedTracks tracks = tracksIn(text);
            checkNorthbound(tracks);
            CHECK(tracks.warnings == "");
        }
        CHECK(tracksIn("id,time,x,y\n#7,0,0,0\n#8,0,9,0\n").scene.objects.size() == 2);
        CHECK(tracksIn("id,time,x,y\n7,0,0,0\n#8,0,9,0\n").scene.objects.size() == 1);
    }

    TEST_CASE("columns, units, conventions and the reference point can be mapped") {
        checkNorthbound(tracksIn("who,k,e,n,a\n7,25,1,2,0\n7,50,1,12,0\n", {{"id", "who"},
                                                                            {"time", "k"},
                                                                            {"frameRate", "25"},
                                                                            {"x", "e"},
                                                                            {"y", "n"},
                                                                            {"heading", "a"},
                                                                            {"angleUnit", "rad"},
                                                                            {"convention", "compass"},
                                                                            {"reference", "front"},
                                                                            {"length", "4"},
                                                                            {"width", "2"}}));
        checkNorthbound(tracksIn("id,timestamp,x,y,length,width\n7,1000,2,-3,8,4\n7,2000,2,17,8,4\n",
                                 {{"TIMEUNIT", "ms"}, {"lengthUnit", "0.5"}, {"reference", "-1.5"}}));
        for (const auto& [first, second] : {std::pair("1700000001", "1700000002"),
                                            {"1700000001000", "1700000002000"},
                                            {"1700000001000000000", "1700000002000000000"},
                                            {"2023-12-31T23:59:59Z", "2024-01-01 01:00:00+01:00"},
                                            {"-3", "-2"}}) {
            const std::string shown = first;
            CAPTURE(shown);
            checkNorthbound(
                tracksIn(std::string("id,time,x,y,length,width\n7,") + first + ",1,0,4,2\n7," + second + ",1,10,4,2\n"),
                0);
        }
        const std::string mixed = "id,time,x,y,type\n1,0,0,0,car\n2,0,9,0,Bus\n";
        CHECK(tracksIn(mixed, {{"only", "bus"}}).spans("2", 0, {3, -1.25}, {15, 1.25}));
        CHECK(tracksIn(mixed, {{"only", "bus"}}).scene.objects.size() == 1);
        CHECK(holds(tracksIn(mixed).warnings, "no size is given for the type 'car', so 5 by 1.8 m is assumed"));
        CHECK_REFUSED(tracksIn(mixed, {{"only", "tram"}}), "no vehicle has that type");
        CHECK_REFUSED(tracksIn(mixed, {{"fps", "9"}}), "fps=9: there is no such key");
        CHECK_REFUSED(tracksIn(mixed, {{"heading", "a"}}), "t.csv:1: the header has no column 'a'");
    }

    TEST_CASE("a heading's unit and convention are told by the motion, or else refused") {
        // It drives at 30 degrees from x, on a circle.
        const auto curve = [](const std::function<double(double)>& heading, const char* title = "heading") {
            std::string text = std::string("id,time,x,y,length,width,") + title + '\n';
            for (int step = 0; step <= 10; ++step) {
                const double angle = osg::PI / 6 + step * osg::PI / 30;
                text += "7," + std::to_string(step) + ',' + std::to_string(20 * std::sin(angle)) + ',' +
                        std::to_string(-20 * std::cos(angle)) + ",4,2," + std::to_string(heading(angle)) + '\n';
            }
            return text;
        };
        const std::vector<std::pair<std::function<double(double)>, const char*>> ways{
            {[](double angle) { return angle; }, "radians anticlockwise from x"},
            {[](double angle) { return osg::RadiansToDegrees(angle); }, "degrees anticlockwise from x"},
            {[](double angle) { return 90 - osg::RadiansToDegrees(angle); }, "degrees clockwise from y"},
            {[](double angle) { return angle - osg::PI_2; }, "radians anticlockwise from y"}};
        for (const auto& [heading, words] : ways) {
            const LoadedTracks tracks = tracksIn(curve(heading));
            CHECK(tracks.spans("7", 10, {19, -2}, {21, 2}));
            CHECK(holds(tracks.warnings, words));
        }
        CHECK(holds(tracksIn(curve(ways[2].first), {{"angleUnit", "rad"}, {"convention", "compass"}}).warnings,
                    "but would fit the motion as degrees"));
        CHECK_REFUSED(tracksIn("id,time,x,y,heading\n1,0,0,0,1.5\n1,1,0,0,1.5\n"),
                      "the unit of the heading in 'heading' cannot be told");
        CHECK_REFUSED(tracksIn("id,time,x,y,heading_deg\n1,0,0,0,80\n1,1,0,0,80\n"), "the convention of the heading");
        CHECK_REFUSED(tracksIn(curve(ways[0].first, "car_angle")),
                      "the column 'car_angle' looks like a heading, but is not used");
        CHECK(holds(tracksIn("id,time,x,y,yaw_rad,bearing\n1,0,0,0,0,0\n").warnings,
                    "'bearing' looks like a heading, but is not used"));
    }

    TEST_CASE("without headings, a vehicle faces its motion, and keeps that while it stands or reverses") {
        const LoadedTracks tracks = tracksIn(
            "id,time,x,y,length,width\n1,0,0,0,4,2\n1,1,0.01,0,4,2\n1,2,0.01,5,4,2\n1,3,0.01,5,4,2\n1,4,0.01,1,4,2\n");
        for (const auto& [time, y] : {std::pair(0.0, 0.0), {2.5, 5}, {1.5, 2.5}, {3.5, 3}})
            CHECK(tracks.spans("1", time, {-1, y - 2}, {1, y + 2}, 0.03));
    }

    TEST_CASE("a table that could be misread is refused, or warned of") {
        CHECK_REFUSED(tracksIn("id,frame,x,y\n1,0,0,0\n1,1,1,0\n"),
                      "'frame' counts frames, and their rate cannot be told");
        CHECK_REFUSED(tracksIn("id,timestamp,x,y\n1,0,0,0\n1,100,1,0\n"),
                      "the unit of the time in 'timestamp' cannot be told");
        CHECK_REFUSED(tracksIn("id,time,x,y\n1,0,0,0\n1,100,1,0\n"), "the unit of the time in 'time' cannot be told");
        CHECK_REFUSED(tracksIn("id,time,x,y\n1,45352.5,0,0\n1,45352.50001,9,0\n"),
                      "the unit of the time in 'time' cannot be told");
        CHECK_REFUSED(tracksIn("id,time,x,y\n1,0,0,0\n2,0,5,0\n1,0,1,0\n"),
                      "t.csv:4: the time 0 is repeated for the id 1");
        CHECK(holds(tracksIn("id,time,x,y\n1,0,0,0\n1,0,0,0\n").warnings, "the time 0 is repeated for the id 1"));
        CHECK_REFUSED(tracksIn("title\ntime,x,y\n0,0,0\n"), "t.csv:2: the header has no column id");
        CHECK_REFUSED(tracksIn("id,time,x,y\n,0,0,0\n"), "t.csv:2: this row has no id");
        CHECK_REFUSED(tracksIn("id,time,x,y\n1,01/02/2024 10:00:00,0,0\n"), "is no time");
        CHECK_REFUSED(tracksIn("id,time,x,y,length\n1,0,0,0,-4\n"), "the length is negative");
        CHECK_REFUSED(tracksIn("id,time,x,y\n"), "the table has no rows");
        CHECK_REFUSED(tracksIn("a,b,c\n1,2,3\n"), "no header names the columns id, time, x and y");
        CHECK_REFUSED(tracksIn(std::string("i\0d\0", 4)), "is not UTF-8");
        CHECK_REFUSED(loadModel(Scratch().write("t.csv", "id")), "a table of tracks can only be played");

        checkNorthbound(tracksIn("id,timestamp,x,y,speed,length,width\n7,1000,1,0,10,4,2\n7,2000,1,10,10.2,4,2\n"));
        const LoadedTracks campus = tracksIn("id,frame,label,x_est,y_est,psi_est\n1,0,veh,0,0,0\n1,2398,veh,0,0,0\n");
        CHECK((near(campus.scene.duration, 100) && holds(campus.warnings, "taken at 23.98 Hz")));

        const std::string gap = "id,time,x,y\n1,0.5,0,0\n1,1,1,0\n1,1.5,2,0\n1,60,3,0\n";
        CHECK(holds(tracksIn(gap).warnings, "the rows of 1 have a gap of 58.5 s"));
        const LoadedTracks parted = tracksIn(gap, {{"maxGap", "5"}});
        CHECK((!parted.boundsOf("1", 30).valid() && !parted.boundsOf("1#2", 30).valid() &&
               parted.boundsOf("1#2", 60).valid()));
    }

    TEST_CASE("highD's corners and esmini's blocks of columns are read as they come") {
        const LoadedTracks highway = tracksIn(
            "frame,id,x,y,width,height,xVelocity,yVelocity,laneId\n25,3,100,20,4,2,-30,1,2\n50,3,70,21,4,2,-30,1,2\n");
        CHECK((highway.spans("3", 1, {100, 20}, {104, 22}) && highway.spans("3", 2, {70, 21}, {74, 23}) &&
               highway.scene.rate == 10));

        std::string log = "esmini GIT REV: 1\nNumber of Vehicles: 2\nIndex [-], TimeStamp [s], ";
        for (const char* number : {"#1 ", "#2 "}) {
            for (const char* title :
                 {"Entity_Name [-]", "Entity_ID [-]", "Wheel_Angle [deg]", "bb_x [m]", "bb_y [m]", "bb_z [m]",
                  "bb_length [m]", "bb_width [m]", "bb_height [m]", "World_Position_X [m]", "World_Position_Y [m]",
                  "World_Position_Z [m]", "World_Heading_Angle [rad]", "Relative_Heading_Angle [rad]",
                  "World_Pitch_Angle [rad]", "collision_ids"})
                log.append(number).append(title).append(", ");
        }
        const LoadedTracks esmini =
            tracksIn(log + "\n0, 1.0, 7, 0, 0, 1.5, 0, 1, 4, 2, 2, 1, -1.5, 0, 1.5707963, 0, 0, , "
                           "Up, 1, 0, 10, 0, 1, 2, 2, 2, 50, 0, 0, 0, 0, -0.1, , \n"
                           "1, 2.0, 7, 0, 0, 1.5, 0, 1, 4, 2, 2, 1, 8.5, 0, 1.5707963, 0, 0, , \n");
        checkNorthbound(esmini);
        CHECK(near(esmini.boundsOf("Up", 1).zMin(), 9 * std::sin(0.1), 1e-4));
        CHECK(esmini.warnings == "");
    }

    TEST_CASE("SUMO's floating car data has the sizes of its routes, and no passengers") {
        const Scratch scratch;
        scratch.write("r.rou.xml", "<routes><!-- <vType id='small' length='9'/> --><vType id='small' length='4' "
                                   "width='2'><param key='a' value='b'/></vType></routes>");
        const auto step = [](int time, const std::string& more) {
            return "<timestep time=\"" + std::to_string(time) + "\">\n<vehicle id=\"7\" x=\"1\" y=\"" +
                   std::to_string(10 * time - 8) + "\" angle=\"0\" type=\"small\"/>\n" + more + "</timestep>\n";
        };
        const std::string whole =
            "<?xml version=\"1.0\"?>\n<!-- <route-files value=\"elsewhere/r.rou.xml\"/> -->\n<fcd-export>\n<timestep "
            "time=\"0\"/>\n" +
            step(1, "<person id=\"in\" x=\"1\" y=\"2\" angle=\"0\"/><person id=\"7\" x=\"9\" y=\"9\" angle=\"90\"/>") +
            step(2, "") + "</fcd-export>\n";
        const LoadedTracks tracks(scratch.write("f.xml", whole));
        checkNorthbound(tracks);
        checkNorthbound(tracksIn("timestep_time;vehicle_angle;vehicle_id;vehicle_type;vehicle_x;vehicle_y\n0;;;;;\n1;0;"
                                 "7;a;1;2\n2;0;7;a;1;12\n",
                                 {{"length", "4"}, {"width", "2"}}));
        CHECK((tracks.scene.objects.size() == 2 && tracks.spans("person 7", 1, {8.785, 8.761}, {9, 9.239}) &&
               tracks.warnings.empty()));
        for (std::size_t size = whole.find("<timestep"); size < whole.size() - 2; size += 23)
            CHECK_THROWS_AS(LoadedTracks(scratch.write("f.xml", whole.substr(0, size))), Error);
        std::string faulty = whole;
        CHECK_REFUSED(LoadedTracks(scratch.write("f.xml", faulty.replace(faulty.find("\"12\""), 4, "\"z\""))),
                      "f.xml:9: 'z' is not a finite number");
    }

    TEST_CASE("ground tracks keep their true distances and directions, as CSV or JSON") {
        // At this latitude, 0.001 degrees are 111.412 m to the north and 55.800 m to the east.
        const std::string first =
            R"({"icao24":"a","timestamp":1571948485000,"latitude":60,"longitude":179.9995,"track":null,"onground":true})";
        const std::string rest =
            R"({"icao24":"a","timestamp":1571948495000,"position":{"latitude":60.001,"longitude":179.9995},"onground":true},
            {"icao24":"a","timestamp":1571948496000,"latitude":null,"longitude":null},
            {"icao24":"b","timestamp":1571948485000,"latitude":60,"longitude":-179.9995,"track":90,"onground":true},
            {"icao24":"c","timestamp":1571948485000,"latitude":60,"longitude":180,"track":90,"onground":false})";
        std::string lines = first + '\n' + rest;
        for (std::size_t at = 0; (at = lines.find(",\n")) != std::string::npos;) lines.erase(at, 1);
        const Mapping mapping{{"length", "30"}, {"width", "10"}, {"origin", "60,180"}};
        for (const LoadedTracks& tracks :
             {tracksIn('[' + first + ',' + rest + ']', mapping, "t.json"),
              tracksIn(R"({"version":2,"states":[)" + first + ',' + rest + "]}", mapping, "t.json"),
              tracksIn(lines, mapping, "t.jsonl"),
              tracksIn(
                  "callsign,time,lat,lon,heading\na,0,60,179.9995,0\na,10,60.001,179.9995,0\nb,0,60,-179.9995,90\n",
                  mapping)}) {
            CHECK((tracks.scene.objects.size() == 2 && tracks.scene.origin == osg::Vec2d(60, 180)));
            CHECK(tracks.spans("a", 10, {-32.9, 96.412}, {-22.9, 126.412}, 0.005));
            CHECK(tracks.spans("b", 0, {12.9, -5}, {42.9, 5}, 0.005));
        }
        // A degree east of the origin, north leans toward it by the sine of the latitude.
        const osg::BoundingBoxd far =
            tracksIn("id,time,lat,lon,track\na,0,60,1,0\n", {{"length", "100"}, {"width", "0.01"}, {"origin", "60 0"}})
                .boundsOf("a", 0);
        CHECK(near(far.xMax() - far.xMin(), 0.01 + 100 * osg::DegreesToRadians(std::sqrt(0.75)), 0.01));
        const LoadedTracks flight = tracksIn("id,time,lat,lon,onground\na,0,47,8,1\na,20,47.1,8,0\na,40,47.2,8,0\na,60,"
                                             "47.3,8,1\na,80,47.2,8,0\na,100,47.1,8,0\na,120,47,8,1\n");
        CHECK((flight.scene.objects.size() == 2 && flight.scene.origin == osg::Vec2d(47, 8) &&
               !flight.boundsOf("a", 60).valid()));
        CHECK_REFUSED(tracksIn("id,time,lat,lon\na,0,60,1\nb,0,0,0\n"), "km from the origin");
        CHECK_REFUSED(tracksIn("[\n" + first + ",\n{]", {}, "t.json"), "t.json:3: at record 1: not well-formed JSON");
    }

    TEST_CASE("in a scene, vehicles get models that are scaled to fit, and stand on terrain") {
        const Scratch scratch;
        scratch.write(
            "wedge.obj",
            "o body\nv -1 0 1\nv 1 0 1\nv 0 0 -5\nv 0 3 1\nf 1 2 3\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"); // its nose is at y =
                                                                                                   // 5
        // A ramp that rises by 1 in 10 along x, and a bridge over it.
        scratch.write(
            "land.osgt",
            *group(
                {Soup{{{-50, -50, -5}, {50, -50, 5}, {50, 50, 5}, {-50, 50, -5}}, {0, 1, 2, 0, 2, 3}}.geometry("ramp"),
                 box({5, -50, 8}, {15, 50, 9}).geometry("bridge")}));
        scratch.write("t.csv", "id,time,x,y,type,length,width\n1,0,0,0,car,3,1\n1,1,10,0,car,3,1\n2,0,0,20,van,,\n");
        const std::string types =
            "<type name='c*' model='wedge.obj'/><type name='van' length='6' width='2'/></tracks></scene>";
        const LoadedTracks flat(scratch.write("s.xml", "<scene><tracks file='t.csv' name='a'>" + types));
        CHECK((flat.spans("a/1", 1, {8.5, -0.5}, {11.5, 0.5}) && near(flat.boundsOf("a/1", 1).zMax(), 1.5, 1e-4) &&
               flat.warnings.empty()));
        CHECK(flat.spans("a/2", 0, {-3, 19}, {3, 21}));
        update(*flat.scene.root, 0, 0);
        CHECK(near(osg::Vec3d(0, 5, 0) * osg::computeLocalToWorld(flat.scene.objects[0].path), {1.5, 0, 0}));

        const LoadedTracks clamped(scratch.write(
            "s.xml", "<scene><object name='land' model='land.osgt'/><tracks file='t.csv' clamp='land'>" + types));
        update(*clamped.scene.root, 0, 1);
        for (const osg::Vec3d& corner : {osg::Vec3d(0, 5, 0), {1, -1, 0}, {-1, -1, 0}}) {
            const osg::Vec3d placed = corner * osg::computeLocalToWorld(clamped.scene.objects[1].path);
            CHECK((placed.x() > 8 && near(placed.z(), placed.x() / 10, 1e-6)));
        }
        CHECK(clamped.scene.objects[0].options.ground);
        CHECK_REFUSED(loadScene(scratch.write("s.xml", "<scene><tracks file='t.csv' clamp='land'/></scene>")),
                      "must name an object before it");
        CHECK_REFUSED(loadScene(scratch.write("s.xml", "<scene><tracks file='t.csv'/><tracks file='t.csv'/></scene>"),
                                {.onWarning = [](const std::string&) {}}),
                      "give each <tracks> a name");
    }

    TEST_CASE("a path takes what a table takes, and an object can come and go") {
        const Scratch scratch;
        scratch.write("m.osgt", *group({box({-1, -2, 0}, {1, 2, 1}).geometry()}));
        scratch.write("p.csv", "k,x,y,psi_rad\n10,0,0,0\n20,10,0,0\n");
        scratch.write("a.csv", "timestamp,x,y\n1700000005,0,0\n1700000006,0,8\n");
        scratch.write("b.csv", "id,timestamp,x,y,length,width\n7,1700000004,1,0,4,2\n7,1700000005,1,10,4,2\n");
        const LoadedTracks scene(scratch.write(
            "s.xml", "<scene><object name='p' model='m.osgt' path='p.csv' from='path' until='3'><map time='k' "
                     "frameRate='10'/></object>"
                     "<object name='post' model='m.osgt' from='2'/><object name='a' model='m.osgt' path='a.csv'/>"
                     "<tracks file='b.csv'/></scene>"));
        CHECK((scene.spans("p", 1.5, {3, -1}, {7, 1}) && scene.spans("p", 3, {8, -1}, {12, 1}) &&
               scene.spans("post", 99, {-1, -2}, {1, 2})));
        CHECK((!scene.boundsOf("p", 0.9).valid() && !scene.boundsOf("p", 3.1).valid() &&
               !scene.boundsOf("post", 1.9).valid()));
        CHECK((scene.spans("7", 1, {0, 8}, {2, 12}) && scene.spans("a", 1.5, {-1, 2}, {1, 6}) &&
               scene.scene.duration == 3 && !scene.scene.rate));
        CHECK_REFUSED(loadScene(scratch.write("s.xml", "<scene><object model='m.osgt' from='path'/></scene>")),
                      "needs a path");
        CHECK_REFUSED(loadScene(scratch.write("s.xml", "<scene><object model='m.osgt' from='2' until='1'/></scene>")),
                      "until is before from");

        std::string warnings;
        const auto path = [&](const std::string& text, const Mapping& mapping = {}) {
            return loadPath(scratch.write("p.csv", text),
                            {.onWarning = [&](const std::string& warning) { warnings = warning; }, .mapping = mapping})
                ->getTimeControlPointMap();
        };
        const auto aheadOf = [](const osg::AnimationPath::ControlPoint& point) {
            return point.getRotation() * osg::Vec3d(0, 1, 0);
        };
        CHECK(near(aheadOf(path("time (ms),x_mm,y_mm,heading\n0,0,0,90\n500,-1000,0,90\n").at(0.5)), {-1, 0, 0}));
        CHECK(near(aheadOf(path("time,x,y\n0,0,0\n1,3,4\n", {{"heading", "motion"}}).at(0)), {0.6, 0.8, 0}));
        CHECK_REFUSED(path("time,x,y\n0,0,0\n", {{"reference", "front"}}), "are for tracks, and not for a path");
        CHECK(path("id,time,x,y\n1,0,0,0\n2,1,1,0\n3,2,2,0\n").size() == 3);
        CHECK((near(aheadOf(path("time,x,y,z,body_angle\n0,0,0,0,9\n").at(0)), {0, 1, 0}) &&
               holds(warnings, "'body_angle' looks like a heading")));
        CHECK_REFUSED(path("id,time,x,y\na,0,0,0\na,1,1,0\nb,2,5,0\n"),
                      "p.csv:4: a path is that of one object, but 'id' names two vehicles");
        CHECK_REFUSED(path("time,x,y,heading\n0,0,0,1.57\n1,-9,0,1.57\n"), "the unit of the heading cannot be told");
    }
}

} // namespace
} // namespace test
