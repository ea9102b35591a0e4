#include "tests/support/Support.h"

namespace test {
namespace {

osg::ref_ptr<osg::AnimationPath> csvPath(const std::string& text, const std::string& name = "p.csv") {
    return loadPath(Scratch().write(name, text));
}

TEST_SUITE("files") {

    TEST_CASE("a path in CSV reads the same however it was saved") {
        for (const char* text :
             {"time,x,y,z,heading,pitch,roll\n0,0,0,0,0,0,0\n2.5,1.5,2,3,90,0,0\n",
              "QW,qz,qy,qx,Z,Y,X,Time\n1,0,0,0,0,0,0,0\n1,1,0,0,3,2,1.5,2.5",
              "\xEF\xBB\xBFsep=;\r\nRun "
              "2;2026;12\r\n2026\r\n\r\nTime;X;Y;Z;Heading;Pitch;Roll\r\n0;0;0;0;0;0;0\r\n;;;;;;\r\n2,5;1,5;2;3;90;0;"
              "0\r\n",
              "拖车, run 2\ntime\tx\ty\tz\tnote\theading\tpitch\troll\n0\t0\t0\t0\t\t0\t0\t0\n2,5\t1,5\t2\t3\ta, "
              "b\t90\t0\t0\n",
              "\"time\",\"x\",\"y\",\"z\",\"heading\",\"pitch\",\"roll\",\"note\"\n\"0\",0,0,0,0,0,0,"
              "\"two\n\nlines\"\n\"2,5\",\"1,5\",2,3,90,0,0,#1\n",
              "# t [s], x (m), y (m), z (m), heading_deg, pitch (°), roll/deg, roll_rate\n0, 0, 0, 0, 0, 0, 0, 9\n# "
              "lap\n 25e-1 , +1.5, 2, 3, 90, 0, 0, 9,\n",
              ",time,x,y,z,heading,pitch,roll\r,s,m,m,m,deg,deg,deg\r1,0,0,0,0,0,0,0\r2,2.5,1.5,2,3,90,0,0\r",
              "z y x time roll pitch heading\n0 0 0 0 0 0 0\n3   2 1.5 2.5 0 0 90\n",
              "0,0,0,0,0,0,0,1\n2.5,1.5,2,3,0,0,1,1\n"}) {
            CAPTURE(std::string(text));
            const auto points = csvPath(text, "P.CSV")->getTimeControlPointMap();
            REQUIRE(points.size() == 2);
            CHECK((near(points.at(2.5).getPosition(), {1.5, 2, 3}) &&
                   near(points.at(2.5).getRotation() * osg::Vec3d(0, 1, 0), {-1, 0, 0})));
        }
        CHECK(csvPath("y,x,z,time\n1,2,3,4")->getTimeControlPointMap().at(4).getRotation().zeroRotation());
        CHECK(csvPath("time_ms x y z qx qy qz qw\n500 0 0 0 0 0 0 1", "p.path")->getLastTime() == 0.5);
        const auto turned =
            csvPath("time qw qx qy qz x y z\n0 1 0 0 0 5 6 7", "p.path")->getTimeControlPointMap().at(0);
        CHECK((turned.getRotation().zeroRotation() && near(turned.getPosition(), {5, 6, 7})));
    }

    TEST_CASE("a CSV that could be misread is refused") {
        CHECK_REFUSED(csvPath("title\ntime,x,z\n0,0,0"), "p.csv:2: the header has no column y");
        CHECK_REFUSED(csvPath("time,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0"), "no column qw");
        CHECK_REFUSED(csvPath("time,x,y,z,yaw\n0,0,0,0,9"), "the unit of the heading in 'yaw' cannot be told");
        CHECK_REFUSED(csvPath("time,x,y,z,qx,qy,qz,qw,heading,pitch,roll"), "keep one set");
        CHECK_REFUSED(csvPath("time,x,y,z,X\n0,0,0,0,0"), "two columns are called x");
        CHECK_REFUSED(csvPath("time (days),x,y,z\n0,0,0,0"), "time is in 'days', which is no unit that is known");
        CHECK_REFUSED(csvPath("time,x,y,z\ns,px,px,px\n0,0,0,0"), "p.csv:2: x is in 'px'");
        CHECK_REFUSED(csvPath("time (ms) x y z qx qy qz qw\n0 0 0 0 0 0 0 1"), "p.csv:2");
        CHECK_REFUSED(csvPath("a,b,c,d,w,i,j,k\n0,0,0,0,1,0,0,0"), "no header names the columns");
        CHECK_REFUSED(csvPath("time,x,y,z\n0,1,5,0,0"), "p.csv:2: this row has more cells");
        CHECK_REFUSED(csvPath("time,x,y,z\n0,,0,0"), "p.csv:2: this row has no x");
        CHECK_REFUSED(csvPath("time,x,y,z\nnan,nan,nan,nan\n1,0,0,0"), "p.csv:2");
        CHECK_REFUSED(csvPath("time,x,y,z\n0,0,0,0\n#N/A,0,0,0"), "p.csv:3: '#N/A' is not a finite number");
        CHECK_REFUSED(csvPath("time;x;y;z\n0,5;0;0;0\n1;1.250;0;0"), "p.csv:3: '1.250' has another decimal mark");
        CHECK_REFUSED(csvPath("time,x,y,z,note\n0,0,0,0,\"a\n1,0,0,0,b"), "never closed");
        CHECK_REFUSED(csvPath("time,x,y,z\n1,0,0,0\n\n0,0,0,0"), "p.csv:4: time runs backwards");
        CHECK_REFUSED(csvPath("time,x,y,z\n"), "no rows");
    }
}

} // namespace
} // namespace test
