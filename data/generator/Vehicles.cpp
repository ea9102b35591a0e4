#include "data/generator/Vehicles.h"

#include "data/generator/Shapes.h"

#include <algorithm>
#include <cmath>

namespace models {
namespace {

const Finish kPaint{"paint", {0.13F, 0.33F, 0.72F}, 0.6F};
const Finish kCabPaint{"cab paint", {0.1F, 0.5F, 0.36F}, 0.5F};
const Finish kGlass{"glass", {0.1F, 0.15F, 0.2F}, 0.9F};
const Finish kTrim{"trim", {0.16F, 0.16F, 0.17F}, 0.15F};
const Finish kRubber{"rubber", {0.07F, 0.07F, 0.07F}, 0.05F};
const Finish kAlloy{"alloy", {0.7F, 0.71F, 0.74F}, 0.7F};
const Finish kPanel{"panel", {0.88F, 0.88F, 0.85F}, 0.1F};
const Finish kHeadlight{"headlight", {1, 0.97F, 0.82F}, 0.9F};
const Finish kTailLight{"tail light", {0.75F, 0.04F, 0.04F}, 0.8F};
const Finish kConcrete{"concrete", {0.66F, 0.65F, 0.61F}, 0};
const Finish kReflector{"reflector", {0.95F, 0.7F, 0.05F}, 0.5F};

/// A right wheel, with its outer face at x.
std::vector<Coat> wheel(double x, double y, double radius, double width) {
    const double rim = 0.62 * radius;
    const osg::Vec3d hub(x, y, radius);
    const Shape tyre = lathe({{-width, 0},
                              {-width, 0.88 * radius},
                              {-0.82 * width, radius},
                              {-0.18 * width, radius},
                              {0, 0.88 * radius},
                              {-0.01, rim}},
                             24);
    const Shape disc = lathe({{-0.01, rim}, {-0.05, 0.86 * rim}, {-0.04, 0.4 * rim}, {0, 0.28 * rim}, {0, 0}}, 24);
    return {{tyre.moved(hub), kRubber}, {disc.moved(hub), kAlloy}};
}

/// A saloon's skin, as functions of y.
struct Saloon {
    static constexpr double kEnd = 2.12;
    static constexpr double kAxle = 1.35;
    static constexpr double kScreenFoot = 1.0;
    static constexpr double kRoofFront = 0.25;
    static constexpr double kRoofRear = -0.9;
    static constexpr double kWindowFoot = -1.55;

    static double belt(double y) {
        return 0.93 - 0.15 * std::pow(std::max(y - 0.7, 0.0) / 1.42, 2.2) - 0.05 * std::pow(std::abs(y) / kEnd, 14);
    }
    static double sill(double y) {
        const double fromAxle = std::abs(std::abs(y) - kAxle);
        return fromAxle < 0.399 ? 0.3 + std::sqrt(0.16 - fromAxle * fromAxle) : 0.24;
    }
    static double halfWidth(double y, double z) {
        return 0.9 * (1 - 0.13 * std::pow(std::abs(y) / kEnd, 6)) * (1 - 0.055 * std::pow((z - 0.58) / 0.35, 2));
    }

    /// How far the cabin has risen from the belt, from 0 to 1.
    static double rise(double y) {
        const double ramp = std::clamp(
            std::min((kScreenFoot - y) / (kScreenFoot - kRoofFront), (y - kWindowFoot) / (kRoofRear - kWindowFoot)),
            0.0, 1.0);
        return ramp * (1.2 - 0.2 * ramp) * (1 - 0.09 * std::pow(y + 0.3, 2));
    }

    static osg::Vec3d side(double y, double up) {
        const double z = std::lerp(sill(y), belt(y), up);
        return {halfWidth(y, z), y, z};
    }
    static osg::Vec3d cabinSide(double y, double up) {
        return side(y, 1) + osg::Vec3d(-0.22, 0, 0.48) * (up * rise(y));
    }
    static osg::Vec3d top(double across, double y) {
        const osg::Vec3d edge = cabinSide(y, 1);
        return {across * edge.x(), y, edge.z() + 0.06 * (1 - std::pow(std::abs(across), 3))};
    }

    static Shape sidePanel(double from, double to) { return sheet(steps(from, to, 0.06), steps(0, 1, 0.2), side); }
    static Shape cabinPanel(double from, double to, double low, double high) {
        return sheet(steps(from, to, 0.12), steps(low, high, 0.45), cabinSide);
    }
    static Shape topPanel(double from, double to, double left = -1, double right = 1) {
        return sheet(steps(left, right, 0.17), steps(from, to, 0.12), top);
    }
    static Shape endPanel(double y) {
        return sheet(steps(-1, 1, 0.17), steps(0, 1, 0.2), [y](double across, double up) {
            const osg::Vec3d edge = side(y, up);
            return osg::Vec3d(across * edge.x(), y, edge.z() + up * (top(across, y).z() - belt(y)));
        });
    }
    static std::vector<Coat> screen(double from, double to) {
        return {{topPanel(from, to, -0.9, 0.9), kGlass},
                {topPanel(from, to, -1, -0.9) + topPanel(from, to, 0.9, 1), kPaint}};
    }
};

void addCarBody(osg::Group& body) {
    using S = Saloon;
    addPart(body, "bonnet", {{S::topPanel(S::kScreenFoot, S::kEnd), kPaint}});
    addPart(body, "nose",
            {{S::endPanel(S::kEnd), kPaint}, {box({-0.36, 2.1, 0.56}, {0.36, 2.14, 0.7}, 0.015, 0.15), kTrim}});
    addPart(body, "roof", {{S::topPanel(S::kRoofRear, S::kRoofFront), kPaint}});
    addPart(body, "boot", {{S::topPanel(-S::kEnd, S::kWindowFoot) + S::endPanel(-S::kEnd), kPaint}});
    addBothSides(body, "front_wing", {{S::sidePanel(0.95, S::kEnd), kPaint}});
    addBothSides(body, "front_door",
                 {{S::sidePanel(-0.2, 0.94), kPaint}, {box({0.86, -0.1, 0.8}, {0.895, 0.08, 0.83}), kAlloy}});
    addBothSides(body, "rear_door",
                 {{S::sidePanel(-0.94, -0.21), kPaint}, {box({0.86, -0.86, 0.8}, {0.895, -0.68, 0.83}), kAlloy}});
    addBothSides(body, "rear_wing",
                 {{S::sidePanel(-S::kEnd, -0.95) + S::cabinPanel(S::kWindowFoot, -1.1, 0, 1), kPaint}});
    addBothSides(body, "mirror", {{box({0.8, 0.66, 0.94}, {0.95, 0.75, 1.05}, 0.03), kPaint}});
    addPart(
        body, "floor",
        {{box({-0.66, -2.05, 0.2}, {0.66, 2.05, 0.3}, 0, 0.35) + box({-0.66, -1.76, 0.3}, {0.66, 1.5, 0.68}, 0, 0.5),
          kTrim}});
}

} // namespace

osg::ref_ptr<osg::Group> car() {
    using S = Saloon;
    osg::ref_ptr<osg::Group> root = model("car");
    addPart(*root, "front_bumper", {{box({-0.83, 1.85, 0.24}, {0.83, 2.22, 0.52}, 0.1, 0.12), kTrim}});
    addPart(*root, "rear_bumper", {{box({-0.83, -2.22, 0.26}, {0.83, -1.85, 0.54}, 0.1, 0.12), kTrim}});
    addCarBody(addAssembly(*root, "body"));

    osg::Group& glass = addAssembly(*root, "glass");
    addPart(glass, "windscreen", S::screen(S::kRoofFront, S::kScreenFoot));
    addPart(glass, "rear_window", S::screen(S::kWindowFoot, S::kRoofRear));
    addBothSides(glass, "side_windows",
                 {{S::cabinPanel(-1.1, -0.26, 0, 0.9) + S::cabinPanel(-0.16, S::kScreenFoot, 0, 0.9), kGlass},
                  {S::cabinPanel(-0.26, -0.16, 0, 0.9) + S::cabinPanel(-1.1, S::kScreenFoot, 0.9, 1), kPaint}});

    osg::Group& lights = addAssembly(*root, "lights");
    addBothSides(lights, "headlight", {{box({0.42, 2.02, 0.58}, {0.77, 2.145, 0.71}, 0.03, 0.12), kHeadlight}});
    addBothSides(lights, "tail_light", {{box({0.4, -2.145, 0.68}, {0.77, -2.02, 0.82}, 0.03, 0.12), kTailLight}});

    osg::Group& wheels = addAssembly(*root, "wheels");
    addBothSides(wheels, "front", wheel(0.9, S::kAxle, 0.33, 0.22));
    addBothSides(wheels, "rear", wheel(0.9, -S::kAxle, 0.33, 0.22));
    return root;
}

osg::ref_ptr<osg::Group> truck() {
    osg::ref_ptr<osg::Group> root = model("truck");
    addPart(*root, "front_bumper", {{box({-1.2, 3.45, 0.32}, {1.2, 3.85, 0.78}, 0.08, 0.16), kTrim}});
    addPart(
        *root, "rear_bumper",
        {{box({-1.1, -3.85, 0.38}, {1.1, -3.7, 0.56}, 0.03, 0.2) + box({-0.5, -3.76, 0.5}, {0.5, -3.68, 0.9}), kTrim}});
    addPart(*root, "chassis", {{box({-0.55, -3.7, 0.55}, {0.55, 3.5, 1.1}, 0, 0.6), kTrim}});
    addBothSides(*root, "tank", {{box({0.55, -0.6, 0.4}, {1.15, 1.4, 0.98}, 0.14, 0.25), kAlloy}});

    osg::Group& cab = addAssembly(*root, "cab");
    addPart(cab, "shell",
            {{box({-1.16, 1.85, 1.05}, {1.16, 3.75, 2.85}, 0.16, 0.22) +
                  box({-1.16, 3.15, 0.7}, {1.16, 3.75, 1.3}, 0.1, 0.22),
              kCabPaint}});
    addPart(cab, "windscreen", {{box({-0.98, 3.7, 1.85}, {0.98, 3.77, 2.62}, 0.03, 0.3), kGlass}});
    addPart(cab, "grille", {{box({-0.62, 3.7, 0.92}, {0.62, 3.78, 1.62}, 0.03, 0.2), kTrim}});
    addBothSides(cab, "window", {{box({1.11, 2.6, 1.9}, {1.18, 3.52, 2.6}, 0.03, 0.3), kGlass}});
    addBothSides(cab, "mirror", {{box({1.15, 3.5, 2.0}, {1.42, 3.58, 2.45}, 0.03), kTrim}});
    addBothSides(cab, "headlight", {{box({0.7, 3.68, 0.88}, {1.06, 3.78, 1.1}, 0.03), kHeadlight}});

    osg::Group& load = addAssembly(*root, "load");
    addPart(load, "box", {{box({-1.25, -3.8, 1.1}, {1.25, 1.72, 3.4}, 0.05, 0.32), kPanel}});
    addBothSides(load, "stripe", {{box({1.24, -3.7, 1.45}, {1.26, 1.62, 1.75}, 0, 0.32), kCabPaint}});
    addBothSides(load, "tail_light", {{box({0.75, -3.82, 0.9}, {1.15, -3.74, 1.1}, 0.02), kTailLight}});

    osg::Group& wheels = addAssembly(*root, "wheels");
    addBothSides(wheels, "front", wheel(1.18, 2.55, 0.5, 0.34));
    addBothSides(wheels, "middle", wheel(1.2, -1.45, 0.5, 0.55));
    addBothSides(wheels, "rear", wheel(1.2, -2.6, 0.5, 0.55));
    return root;
}

osg::ref_ptr<osg::Group> barrier() {
    const std::vector<osg::Vec2d> profile{{0.32, 0}, {0.32, 0.1},   {0.15, 0.34}, {0.1, 1},
                                          {-0.1, 1}, {-0.15, 0.34}, {-0.32, 0.1}, {-0.32, 0}};
    osg::ref_ptr<osg::Group> root = model("barrier");
    double x = -4.5;
    for (const char* name : {"left_block", "middle_block", "right_block"}) {
        addPart(*root, name, {{prism(profile, x + 0.01, x + 2.99), kConcrete}});
        addPart(*root, "reflector", {{box({x + 1.1, -0.125, 0.76}, {x + 1.9, 0.125, 0.9}), kReflector}});
        x += 3;
    }
    return root;
}

} // namespace models
