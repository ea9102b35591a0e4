#include "Catalogue.h"

#include <array>
#include <limits>
#include <map>

namespace vehicles {

const Specification& specificationOf(Kind kind) {
    static const std::array<Specification, 4> all{
        {{.name = "car",
          .mass = 1400,
          .centre = {0, 0.05, 0.52},
          .inertia = {2200, 560, 2500},
          .restitution = 0.4,
          .friction = 0.65,
          .track = 1.6,
          .wheelbase = 2.7,
          .axles = {{"front", true}, {"rear", false}},
          .fittings = {{"front_bumper", 14, 13},
                       {"rear_bumper", 14, 13},
                       {"body/mirror_left", 2, 3},
                       {"body/mirror_right", 2, 3}}},
         {.name = "truck",
          .mass = 9000,
          .centre = {0, -0.2, 1.6},
          .inertia = {47000, 11000, 48000},
          .restitution = 0.35,
          .friction = 0.65,
          .track = 2.1,
          .wheelbase = 4.6,
          .axles = {{"front", true}, {"middle", false}, {"rear", false}},
          .fittings = {{"front_bumper", 45, 18}, {"cab/mirror_left", 4, 1.5}, {"cab/mirror_right", 4, 1.5}}},
         {.name = "barrier", .restitution = 0.5, .friction = 0.8, .track = 9, .wheelbase = 0.6},
         {.name = "crate", .mass = 120, .restitution = 0.3, .friction = 0.6}}};
    return all[static_cast<std::size_t>(kind)];
}

double crushForceOf(const std::string& finish) {
    static const std::map<std::string, double> forces{
        {"paint", 450e3},     {"trim", 650e3},  {"glass", 300e3}, {"headlight", 400e3}, {"tail light", 400e3},
        {"cab paint", 800e3}, {"panel", 700e3}, {"alloy", 900e3}, {"rubber", 550e3},
    };
    const auto found = forces.find(finish);
    return found == forces.end() ? std::numeric_limits<double>::infinity() : found->second;
}

} // namespace vehicles
