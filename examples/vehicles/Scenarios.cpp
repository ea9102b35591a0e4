#include "Scenarios.h"

#include <cmath>

namespace vehicles {
namespace {

/// Three lanes of traffic run into a lorry that has stopped across the road.
Scenario pileUp() {
    Scenario scenario{"pile-up", {}, 7, {-38, 20, 26}, {2, 1, 1}};
    for (int index = 0; index < 33; ++index) {
        const int row = index / 3;
        const auto scatter = [index](double rate) { return std::sin(rate * index + 1); };
        scenario.starts.push_back({index % 11 == 7 ? Kind::Truck : Kind::Car,
                                   {3.4 * (index % 3 - 1) + 0.35 * scatter(2.3), -14 - 10 * row + 1.2 * scatter(5.1)},
                                   0.2 * scatter(7.7),
                                   62 + 2 * scatter(3.7)});
    }
    scenario.starts.push_back({Kind::Truck, {0.5, 4}, 68, 0});
    for (const double x : {-4.5, 4.5}) scenario.starts.push_back({Kind::Barrier, {x, 15}, 0, 0});
    return scenario;
}

Scenario yard() {
    return {"drive",
            {{Kind::Car, {0, -25}, 0, 0},
             {Kind::Car, {-3, 2}, 80, 0},
             {Kind::Car, {3.2, -8}, 5, 0},
             {Kind::Truck, {12, 1}, 100, 0},
             {Kind::Barrier, {0, 22}, 0, 0}},
            1,
            {0, -52, 17},
            {0, -8, 0}};
}

} // namespace

const std::vector<Scenario>& scenarios() {
    static const std::vector<Scenario> all{
        {"side", {{Kind::Car, {0, -18}, 0, 45}, {Kind::Truck, {24.5, 0}, 90, 50}}, 5, {-17, -17, 9}, {-1, 1, 0}},
        {"head-on", {{Kind::Car, {0.45, -24}, 0, 60}, {Kind::Car, {-0.45, 24}, 180, 60}}, 4, {-17, -9, 7}, {0, 0, 0}},
        {"barrier", {{Kind::Car, {0, -26}, 0, 70}, {Kind::Barrier, {0, 3}, 20, 0}}, 4, {-15, -9, 8}, {0, 0, 0}},
        pileUp(),
        yard()};
    return all;
}

} // namespace vehicles
