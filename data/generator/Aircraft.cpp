#include "data/generator/Shapes.h"
#include "data/generator/Workshop.h"

#include <array>

namespace models {
namespace {

const Finish kSkin{"skin", {0.9F, 0.9F, 0.88F}, 0.5F};
const Finish kLivery{"livery", {0.12F, 0.3F, 0.62F}, 0.5F};
const Finish kPerspex{"perspex", {0.16F, 0.24F, 0.3F}, 0.9F};
const Finish kCasting{"casting", {0.52F, 0.54F, 0.56F}, 0.4F};
const Finish kDark{"dark", {0.13F, 0.13F, 0.14F}, 0.2F};
const Finish kBatteryCase{"battery case", {0.2F, 0.5F, 0.3F}, 0.3F};

constexpr double kShaftHeight = 1.4;
constexpr double kFirewall = 2;

/// A profile of (y, radius) about the propeller's axis.
Shape onShaft(const std::vector<osg::Vec2d>& profile, unsigned sides = 28) {
    return lathe(profile, sides).transformed(osg::Matrixd::rotate(osg::PI_2, osg::Z_AXIS)).moved({0, 0, kShaftHeight});
}

/// From x = 0 to `span`, with its leading edge at y = 0.
Shape aerofoil(double span, double chord) {
    std::vector<osg::Vec2d> outline{{-1, 0},       {-0.4, -0.04},  {-0.08, -0.035}, {0, 0},
                                    {-0.05, 0.05}, {-0.25, 0.085}, {-0.55, 0.065}};
    for (osg::Vec2d& point : outline) point *= chord;
    return prism(outline, 0, span);
}

/// Half of the engine's cover; `side` is 1 for the top and -1 for the bottom.
Shape cowling(double side) {
    return sheet(steps(0, 1, 0.1), steps(0, osg::PI, 0.2), [side](double along, double angle) {
        const double radius = 0.62 - 0.34 * std::pow(along, 5);
        return osg::Vec3d(side * radius * std::cos(angle), kFirewall + 0.004 + 1.15 * along,
                          kShaftHeight + side * (radius * std::sin(angle) + 0.002));
    });
}

void addEngine(osg::Group& engine) {
    addPart(engine, "crankcase", {{box({-0.14, 2.4, 1.26}, {0.14, 3.0, 1.54}, 0.05), kCasting}});
    addPart(engine, "shaft", {{onShaft({{2.99, 0}, {2.99, 0.04}, {3.32, 0.04}, {3.32, 0}}, 16), kCasting}});
    std::vector<osg::Vec2d> finned{{0.13, 0}, {0.13, 0.06}};
    for (int fin = 0; fin < 6; ++fin) {
        const double x = 0.2 + 0.04 * fin;
        finned.insert(finned.end(), {{x, 0.06}, {x, 0.1}, {x + 0.015, 0.1}, {x + 0.015, 0.06}});
    }
    finned.emplace_back(0.43, 0);
    for (const double y : {2.56, 2.8})
        addBothSides(engine, y < 2.7 ? "rear_cylinder" : "front_cylinder",
                     {{lathe(finned, 14).moved({0, y, kShaftHeight}), kDark}});
    addPart(engine, "air_filter", {{box({-0.08, 2.6, 1.54}, {0.08, 2.82, 1.66}, 0.02), kLivery}});
}

} // namespace

osg::ref_ptr<osg::Group> aircraft() {
    osg::ref_ptr<osg::Group> root = model("aircraft");
    osg::Group& airframe = addAssembly(*root, "airframe");
    addPart(airframe, "fuselage",
            {{onShaft({{-4.6, 0}, {-4.6, 0.1}, {-3, 0.27}, {-1, 0.55}, {0.2, 0.66}, {1.2, 0.66}, {kFirewall, 0.62}}) +
                  onShaft({{kFirewall, 0.62}, {kFirewall, 0}}),
              kSkin}});
    addPart(airframe, "canopy", {{box({-0.46, -0.5, 1.6}, {0.46, 1.45, 2.42}, 0.36, 0.2), kPerspex}});
    addBothSides(
        airframe, "wing",
        {{aerofoil(4.4, 1.55).moved({0.4, 1.2, 1}), kSkin}, {aerofoil(0.3, 1.55).moved({4.8, 1.2, 1}), kLivery}});
    addBothSides(airframe, "tailplane", {{aerofoil(1.6, 0.85).moved({0.05, -3.7, kShaftHeight}), kLivery}});
    addPart(airframe, "fin",
            {{aerofoil(1.35, 1).transformed(osg::Matrixd::rotate(-osg::PI_2, osg::Y_AXIS)).moved({0.02, -3.6, 1.45}),
              kLivery}});
    addPart(airframe, "engine_mount", {{box({-0.1, kFirewall, 1.2}, {0.1, 2.9, 1.26}), kDark}});
    addPart(airframe, "battery_tray", {{box({0.14, kFirewall, 1.42}, {0.4, 2.26, 1.44}), kDark}});

    addEngine(addAssembly(*root, "engine"));
    addPart(*root, "battery", {{box({0.17, 2.05, 1.44}, {0.37, 2.22, 1.62}), kBatteryCase}});
    addPart(*root, "top_cowling", {{cowling(1), kLivery}});
    addPart(*root, "bottom_cowling", {{cowling(-1), kLivery}});

    osg::Group& propeller = addAssembly(*root, "propeller");
    addPart(
        propeller, "spinner",
        {{onShaft({{3.32, 0}, {3.32, 0.0395}, {3.19, 0.0395}, {3.19, 0.2}, {3.36, 0.17}, {3.5, 0.09}, {3.56, 0}}, 16),
          kSkin}});
    const Shape blade =
        box({0.15, -0.015, -0.07}, {1, 0.015, 0.07}, 0.014).transformed(osg::Matrixd::rotate(0.35, osg::X_AXIS));
    for (const double angle : {0.6, 0.6 + osg::PI})
        addPart(propeller, "blade",
                {{blade.transformed(osg::Matrixd::rotate(angle, osg::Y_AXIS)).moved({0, 3.27, kShaftHeight}), kDark}});

    osg::Group& gear = addAssembly(*root, "gear");
    const Shape tyre =
        lathe({{0.16, 0.025}, {0, 0.025}, {0, 0.22}, {0.04, 0.27}, {0.12, 0.27}, {0.16, 0.22}, {0.16, 0.025}}, 20);
    const Shape leg =
        box({-0.08, -0.04, 0}, {-0.02, 0.04, 0.72}) + lathe({{-0.02, 0}, {-0.02, 0.025}, {0.19, 0.025}, {0.19, 0}}, 20);
    addBothSides(gear, "leg", {{leg.moved({1.3, 0.4, 0.27}), kCasting}});
    addBothSides(gear, "wheel", {{tyre.moved({1.3, 0.4, 0.27}), kDark}});
    addPart(gear, "nose_leg", {{leg.moved({-0.06, 1.85, 0.27}), kCasting}});
    addPart(gear, "nose_wheel", {{tyre.moved({-0.06, 1.85, 0.27}), kDark}});
    return root;
}

osg::ref_ptr<osg::Group> aircraftFittings() {
    const Finish plated{"plated steel", {0.8F, 0.72F, 0.4F}, 0.7F};
    osg::ref_ptr<osg::Group> root = model("fittings");

    // Each screw goes through the cowling, into a socket on a rail of the airframe.
    const osg::Matrixd outward =
        osg::Matrixd::rotate(-osg::PI / 32, osg::Y_AXIS) * osg::Matrixd::translate(0, 0, kShaftHeight);
    const Shape screw =
        lathe({{0.596, 0}, {0.596, 0.006}, {0.621, 0.006}, {0.621, 0.014}, {0.627, 0.014}, {0.627, 0}}, 16);
    const Shape socket =
        lathe({{0.59, 0}, {0.59, 0.012}, {0.61, 0.012}, {0.61, 0.006}, {0.595, 0.006}, {0.595, 0}}, 16);
    Shape rail = box({0.575, kFirewall, -0.015}, {0.59, 2.42, 0.015});
    for (const auto& [name, y] : {std::pair("rear_screw", 2.1), {"front_screw", 2.38}}) {
        addPart(*root, name, {{screw.moved({0, y, 0}).transformed(outward), plated}});
        rail += socket.moved({0, y, 0});
    }
    addPart(*root, "rail", {{rail.transformed(outward), kDark}});

    // A bar lies across the battery, on two studs that stand in its tray.
    const auto upright = [](const Shape& shape, double x) {
        return shape.transformed(osg::Matrixd::rotate(-osg::PI_2, osg::Y_AXIS)).moved({x, 2.135, 0});
    };
    const auto ring = [](double bottom, double top, double inner, double outer, unsigned sides) {
        Shape shape;
        const std::array<osg::Vec2d, 5> outline{
            {{bottom, inner}, {bottom, outer}, {top, outer}, {top, inner}, {bottom, inner}}};
        for (std::size_t side = 0; side < 4; ++side) shape += lathe({outline[side], outline[side + 1]}, sides);
        return shape;
    };
    Shape studs;
    Shape bar = box({0.165, 2.12, 1.62}, {0.375, 2.15, 1.628});
    for (const auto& [name, x] : {std::pair("inner_nut", 0.153), {"outer_nut", 0.387}}) {
        studs += upright(lathe({{1.44, 0}, {1.44, 0.005}, {1.645, 0.005}, {1.645, 0}}, 6), x);
        bar += upright(ring(1.62, 1.628, 0.006, 0.016, 16), x);
        addPart(*root, name, {{upright(ring(1.628, 1.638, 0.005, 0.011, 6), x), plated}});
    }
    addPart(*root, "studs", {{studs, kCasting}});
    addPart(*root, "battery_bar", {{bar, kCasting}});
    return root;
}

} // namespace models
