#include "Scenarios.h"

#include <cmath>

namespace vehicles {
namespace {

/// Three lanes of traffic run into a lorry that has stopped across the road.
Scenario pileUp() {
    Scenario scenario{"pile-up", {}, 9, {-38, 20, 14}, {0, 2, 33}};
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
            {0, -44, 11}};
}

/// A high truck swerves around a car that has stopped, and back again too sharply.
Scenario rollOver() {
    const std::vector<Action> swerve{{0.7, {0, 0.3}}, {1.6, {0, -1}}};
    return {"roll-over", {{Kind::Truck, {1.7, -42}, 0, 80, swerve}, {Kind::Car, {1.7, 0}, 0, 0}}, 8, {20, 12, 6}};
}

/// Loose crates slide as the truck brakes, and are thrown forward when it hits the barrier.
Scenario cargo() {
    Start truck{Kind::Truck, {0, -32}, 0, 60, {{1.2, {.brake = true}}}};
    truck.crates = {{-0.55, -3, 1.11}, {0.55, -3, 1.11}, {-0.5, -1.9, 1.11}, {0.6, -1.6, 1.11}, {-0.5, -3, 1.93}};
    return {"cargo", {truck, {Kind::Barrier, {0, 3}, 15, 0}}, 6, {-20, -5, 5.5}};
}

} // namespace

const std::vector<Scenario>& scenarios() {
    static const std::vector<Scenario> all{
        {"side", {{Kind::Car, {0, -18}, 0, 45}, {Kind::Truck, {24.5, 0}, 90, 50}}, 6, {-17, -12, 5.5}, {0, 1}},
        {"head-on", {{Kind::Car, {0.45, -24}, 0, 60}, {Kind::Car, {-0.45, 24}, 180, 60}}, 5, {-17, -9, 4.5}, {0, 1}},
        {"barrier", {{Kind::Car, {0, -26}, 0, 70}, {Kind::Barrier, {0, 3}, 20, 0}}, 5, {-15, -9, 4.5}},
        pileUp(),
        rollOver(),
        cargo(),
        yard()};
    return all;
}

} // namespace vehicles
