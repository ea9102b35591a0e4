#include "data/generator/Workshop.h"

#include "data/generator/Shapes.h"

namespace models {
namespace {

const Finish kFloor{"floor", {0.6F, 0.62F, 0.62F}, 0};
const Finish kCladding{"cladding", {0.72F, 0.76F, 0.8F}, 0};
const Finish kSteel{"steel", {0.3F, 0.36F, 0.44F}, 0.2F};
const Finish kAluminium{"aluminium", {0.76F, 0.77F, 0.79F}, 0.5F};
const Finish kEnamel{"enamel", {0.16F, 0.42F, 0.45F}, 0.4F};
const Finish kPrimer{"primer", {0.55F, 0.62F, 0.5F}, 0.1F};
const Finish kUnitCase{"unit case", {0.17F, 0.18F, 0.2F}, 0.3F};
const Finish kLamp{"lamp", {0.3F, 0.85F, 0.4F}, 0.5F};

/// A unit with its left side at x, standing at height z, and the guides and the plug that it is seated on.
void addUnit(osg::Group& units, Shape& fittings, const std::string& name, double x, double width, double z) {
    const double right = x + width;
    const Shape handle = box({x + 0.03, -0.035, z + 0.05}, {right - 0.03, -0.025, z + 0.062}) +
                         box({x + 0.03, -0.025, z + 0.05}, {x + 0.04, 0, z + 0.062}) +
                         box({right - 0.04, -0.025, z + 0.05}, {right - 0.03, 0, z + 0.062});
    addPart(units, name,
            {{box({x, 0, z}, {right, 0.4, z + 0.22}), kUnitCase},
             {handle + box({x + 0.02, -0.002, z + 0.16}, {right - 0.045, 0, z + 0.195}), kAluminium},
             {box({right - 0.035, -0.004, z + 0.17}, {right - 0.02, 0, z + 0.185}), kLamp}});
    fittings += box({x - 0.008, 0.01, z}, {x, 0.4, z + 0.02}) + box({right, 0.01, z}, {right + 0.008, 0.4, z + 0.02}) +
                box({x + 0.02, 0.4, z}, {right - 0.02, 0.44, z + 0.15});
}

} // namespace

osg::ref_ptr<osg::Group> hangar() {
    osg::ref_ptr<osg::Group> root = model("hangar");
    addPart(*root, "floor", {{box({-9, -8, -0.2}, {9, 9, 0}), kFloor}});
    addPart(*root, "back_wall", {{box({-9, -8.2, 0}, {9, -8, 6}), kCladding}});
    addPart(*root, "side_wall", {{box({-9.2, -8, 0}, {-9, 9, 6}), kCladding}});
    osg::Group& frame = addAssembly(*root, "frame");
    for (const double at : steps(-6, 6, 4)) {
        addPart(frame, "column", {{box({at - 0.15, -8, 0}, {at + 0.15, -7.7, 6}), kSteel}});
        addPart(frame, "column", {{box({-9, at - 0.15, 0}, {-8.7, at + 0.15, 6}), kSteel}});
    }
    return root;
}

osg::ref_ptr<osg::Group> ladder() {
    const auto sideAt = [](double x) {
        return prism({{-0.5, 0}, {-0.44, 0}, {-0.09, 1.5}, {-0.15, 1.5}}, x, x + 0.03) +
               prism({{0.44, 0}, {0.5, 0}, {0.15, 1.5}, {0.09, 1.5}}, x, x + 0.03);
    };
    osg::ref_ptr<osg::Group> root = model("ladder");
    addPart(*root, "legs", {{sideAt(-0.28) + sideAt(0.25), kAluminium}});
    addPart(*root, "platform", {{box({-0.3, -0.18, 1.5}, {0.3, 0.18, 1.54}), kEnamel}});
    for (const double z : steps(0.3, 1.2, 0.3)) {
        const double y = -0.47 + 0.35 * z / 1.5;
        addPart(*root, "step", {{box({-0.25, y - 0.05, z}, {0.25, y + 0.05, z + 0.025}), kAluminium}});
    }
    return root;
}

osg::ref_ptr<osg::Group> tools() {
    osg::ref_ptr<osg::Group> root = model("tools");
    Shape frame;
    for (const double x : {-0.5, 0.47})
        frame += box({x, -0.3, 0}, {x + 0.03, -0.27, 0.82}) + box({x, 0.27, 0}, {x + 0.03, 0.3, 0.82});
    addPart(*root, "trolley",
            {{frame, kSteel},
             {box({-0.52, -0.32, 0.82}, {0.52, 0.32, 0.85}) + box({-0.47, -0.27, 0.25}, {0.47, 0.27, 0.27}), kEnamel}});
    addPart(*root, "toolbox",
            {{box({-0.45, -0.12, 0.85}, {-0.05, 0.12, 1.03}), kSteel},
             {box({-0.32, -0.01, 1.03}, {-0.18, 0.01, 1.06}), kAluminium}});
    addPart(*root, "spanner",
            {{box({0.08, -0.16, 0.85}, {0.11, 0.12, 0.86}) + box({0.06, 0.12, 0.85}, {0.08, 0.18, 0.86}) +
                  box({0.11, 0.12, 0.85}, {0.13, 0.18, 0.86}),
              kAluminium}});
    addPart(*root, "mallet",
            {{box({0.29, -0.2, 0.87}, {0.31, 0.1, 0.89}), kAluminium},
             {box({0.23, 0.1, 0.85}, {0.37, 0.16, 0.91}), kUnitCase}});
    return root;
}

osg::ref_ptr<osg::Group> avionicsBay() {
    osg::ref_ptr<osg::Group> root = model("avionics_bay");
    osg::Group& structure = addAssembly(*root, "structure");
    addPart(structure, "floor", {{box({-1.3, -1.3, -0.03}, {1.3, 0.5, 0}), kFloor}});
    addPart(structure, "bulkhead", {{box({-1.3, 0.47, 0}, {1.3, 0.5, 1.6}), kPrimer}});
    addPart(structure, "cable_duct", {{box({0.62, -0.26, 0}, {0.7, -0.2, 1.6}, 0.02), kEnamel}});
    addPart(structure, "guard", {{box({-1, -0.07, 0.93}, {-0.08, -0.06, 1.02}), kEnamel}});

    const std::array<std::array<const char*, 4>, 6> names{{{"inverter", "charger", "rectifier", "breakers"},
                                                           {"vhf_1", "vhf_2", "transponder", "dme"},
                                                           {"autopilot", "air_data", "gyro", "gps"},
                                                           {"recorder", "audio", "hf", "satcom"},
                                                           {"radar", "altimeter", "tcas", "adf"},
                                                           {"display_1", "display_2", "warnings", "fuel"}}};
    for (std::size_t side = 0; side < 2; ++side) {
        osg::Group& rack = addAssembly(*root, side == 0 ? "left_rack" : "right_rack");
        const double left = side == 0 ? -1 : 0.08;
        addPart(rack, "posts",
                {{box({left - 0.03, 0, 0}, {left, 0.47, 1.5}) + box({left + 0.92, 0, 0}, {left + 0.95, 0.47, 1.5}),
                  kPrimer}});
        osg::Group& units = addAssembly(rack, "units");
        for (std::size_t level = 0; level < 3; ++level) {
            const double z = 0.3 + 0.3 * static_cast<double>(level);
            Shape fittings;
            double x = left + 0.04;
            for (std::size_t place = 0; place < 4; ++place) {
                const double width = (place + level) % 2 == 0 ? 0.22 : 0.14;
                addUnit(units, fittings, names[3 * side + level][place], x, width, z);
                x += width + 0.04;
            }
            addPart(rack, "shelf",
                    {{box({left, 0, z - 0.02}, {left + 0.92, 0.47, z}), kPrimer}, {fittings, kAluminium}});
        }
    }
    return root;
}

} // namespace models
