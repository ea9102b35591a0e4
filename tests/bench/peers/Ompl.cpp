#include "tests/bench/peers/Peers.h"

#include <Eigen/Geometry>
#include <ompl/base/spaces/SE3StateSpace.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

namespace bench {

bool omplConnects(const PeerMesh& still, const PeerMesh& mover, const Point& goal, const Bounds& room,
                  double rangeOfRoom, double seconds) {
    namespace ob = ompl::base;
    using State = ob::SE3StateSpace::StateType;
    ompl::msg::noOutputHandler();
    const auto space = std::make_shared<ob::SE3StateSpace>();
    ob::RealVectorBounds bounds(3);
    bounds.low.assign(room.min.begin(), room.min.end());
    bounds.high.assign(room.max.begin(), room.max.end());
    space->setBounds(bounds);

    const auto information = std::make_shared<ob::SpaceInformation>(space);
    information->setStateValidityChecker([&](const ob::State* any) {
        const State& state = *any->as<State>();
        const auto& turn = state.rotation();
        const Eigen::Matrix3f matrix =
            Eigen::Quaterniond(turn.w, turn.x, turn.y, turn.z).toRotationMatrix().cast<float>();
        Pose pose;
        for (int row = 0; row < 3; ++row) pose.rotation[row] = {matrix(row, 0), matrix(row, 1), matrix(row, 2)};
        pose.translation = {static_cast<float>(state.getX()), static_cast<float>(state.getY()),
                            static_cast<float>(state.getZ())};
        return fclPairs(still, {}, mover, pose, false) == 0;
    });
    information->setup();

    const auto stateAt = [&](const Point& position) {
        ob::ScopedState<ob::SE3StateSpace> state(space);
        state->setXYZ(position[0], position[1], position[2]);
        state->rotation().setIdentity();
        return state;
    };
    const auto problem = std::make_shared<ob::ProblemDefinition>(information);
    problem->setStartAndGoalStates(stateAt({}), stateAt(goal));
    ompl::geometric::RRTConnect planner(information);
    planner.setRange(rangeOfRoom * space->getMaximumExtent());
    planner.setProblemDefinition(problem);
    planner.setup();
    return planner.solve(ob::timedPlannerTerminationCondition(seconds)) == ob::PlannerStatus::EXACT_SOLUTION;
}

} // namespace bench
