// A centrifugal fuel pump in a cramped bay. The pump's axis is x, and its lengths are written in millimetres.

#include "data/generator/Shapes.h"
#include "data/generator/Workshop.h"

#include <cmath>

namespace models {
namespace {

const Finish kPumpCasting{"casting", {0.66F, 0.68F, 0.7F}, 0.3F};
const Finish kAnodised{"anodised", {0.2F, 0.42F, 0.7F}, 0.5F};
const Finish kBrightSteel{"bright steel", {0.8F, 0.8F, 0.82F}, 0.8F};
const Finish kBlackSteel{"black steel", {0.2F, 0.2F, 0.22F}, 0.5F};
const Finish kBronze{"bronze", {0.75F, 0.55F, 0.25F}, 0.6F};
const Finish kBayPrimer{"bay primer", {0.55F, 0.62F, 0.5F}, 0.1F};

constexpr unsigned kSides = 24;
/// The screws are on the diagonals, this far from the axis in y and in z.
constexpr double kScrewOffset = 33;

/// A closed outline of (x, radius), turned about the x axis. Its corners stay sharp in the light.
Shape turned(const std::vector<osg::Vec2d>& outline) {
    Shape shape;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const osg::Vec2d& next = outline[(index + 1) % outline.size()];
        if (outline[index].y() > 0 || next.y() > 0) shape += lathe({outline[index], next}, kSides);
    }
    return shape;
}

Shape ring(double fromX, double toX, double inner, double outer) {
    return turned({{fromX, inner}, {fromX, outer}, {toX, outer}, {toX, inner}});
}

Shape atEachScrew(const Shape& shape) {
    Shape all;
    for (const double y : {-kScrewOffset, kScrewOffset}) {
        for (const double z : {-kScrewOffset, kScrewOffset}) all += shape.moved({0, y, z});
    }
    return all;
}

void addInMillimetres(osg::Group& parent, const std::string& name, const Shape& shape, const Finish& finish) {
    addPart(
        parent, name,
        {{shape.transformed(osg::Matrixd::scale(0.001, 0.001, 0.001) * osg::Matrixd::translate(0, 0, 0.056)), finish}});
}

/// The shaft is held by its collar at the front, and by the circlip at the back.
void addPump(osg::Group& pump) {
    const Shape body = turned({{0, 14},
                               {0, 22},
                               {50, 22},
                               {50, 42},
                               {84, 42},
                               {84, 34},
                               {60, 34},
                               {60, 14},
                               {48, 14},
                               {48, 9},
                               {12, 9},
                               {12, 14}});
    const Shape foot = box({14, -14, -50}, {46, 14, -20}) + box({6, -40, -56}, {54, 40, -50});
    addInMillimetres(pump, "housing", body + foot + atEachScrew(ring(68, 84, 3, 7)), kPumpCasting);
    const Shape lid =
        turned({{84, 10}, {80, 10}, {80, 34}, {84, 34}, {84, 42}, {90, 42}, {90, 14}, {108, 14}, {108, 10}});
    addInMillimetres(pump, "cover", lid + atEachScrew(ring(84, 90, 3, 7)), kAnodised);
    const Shape screw = turned({{70, 0}, {70, 3}, {90, 3}, {90, 4.5}, {95, 4.5}, {95, 0}});
    for (const int corner : {0, 1, 2, 3}) {
        const osg::Vec3d place(0, corner % 2 == 0 ? -kScrewOffset : kScrewOffset,
                               corner < 2 ? kScrewOffset : -kScrewOffset);
        addInMillimetres(pump, "screw_" + std::to_string(corner + 1), screw.moved(place), kBlackSteel);
    }

    Shape impeller = turned({{63, 5}, {63, 31}, {66, 31}, {66, 9}, {78, 9}, {78, 5}});
    for (int vane = 0; vane < 6; ++vane)
        impeller += box({65, 8, -1}, {77, 30, 1}).transformed(osg::Matrixd::rotate(vane * osg::PI / 3, osg::X_AXIS));
    addInMillimetres(pump, "impeller", impeller, kBronze);
    addInMillimetres(pump, "shaft",
                     turned({{-22, 0},
                             {-22, 6},
                             {-2, 6},
                             {-2, 4},
                             {0, 4},
                             {0, 6},
                             {60, 6},
                             {60, 8},
                             {63, 8},
                             {63, 5},
                             {78, 5},
                             {78, 0}}),
                     kBrightSteel);
    addInMillimetres(pump, "front_bearing", ring(48, 60, 6, 14), kBronze);
    addInMillimetres(pump, "rear_bearing", ring(0, 12, 6, 14), kBronze);
    // It is of the radial kind, which slides out of its groove sideways.
    addInMillimetres(pump, "circlip",
                     box({-2, -10, 4}, {0, 10, 10}) + box({-2, -10, -7}, {0, -4, 4}) + box({-2, 4, -7}, {0, 10, 4}),
                     kBlackSteel);
}

} // namespace

osg::ref_ptr<osg::Group> pumpBay() {
    osg::ref_ptr<osg::Group> root = model("pump_bay");
    addPump(addAssembly(*root, "pump"));

    // The hatch is shorter than the pump, and is not above it. The bulkhead is too near for the cover to come off.
    osg::Group& bay = addAssembly(*root, "bay");
    addInMillimetres(bay, "floor", box({-150, -74, -60}, {116, 74, -56}), kBayPrimer);
    addInMillimetres(bay, "bulkhead", box({112, -74, -56}, {116, 74, 100}), kBayPrimer);
    addInMillimetres(bay, "frame", box({-150, -74, -56}, {-146, 74, 100}), kBayPrimer);
    Shape ribs;
    for (const double x : {-100.0, -30.0, 40.0}) {
        for (const double y : {-74.0, 70.0}) ribs += box({x, y, -56}, {x + 14, y + 4, 100});
    }
    addInMillimetres(bay, "ribs", ribs, kBayPrimer);
    addInMillimetres(bay, "deck",
                     box({-150, -74, 100}, {-120, 74, 104}) + box({-8, -74, 100}, {116, 74, 104}) +
                         box({-120, -74, 100}, {-8, -56, 104}) + box({-120, 56, 100}, {-8, 74, 104}),
                     kBayPrimer);
    addInMillimetres(*root, "hatch", box({-126, -62, 104}, {-2, 62, 107}) + box({-30, -20, 107}, {-24, 20, 114}),
                     kAnodised);
    return root;
}

} // namespace models
