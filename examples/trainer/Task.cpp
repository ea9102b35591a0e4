#include "Task.h"

#include <osgcollide/Error.h>

#include <nlohmann/json.hpp>

#include <fstream>

namespace trainer {

Task readTask(const std::string& file) try {
    std::ifstream stream(file);
    if (!stream) throw std::system_error(errno, std::generic_category(), "cannot be read");
    const nlohmann::json json = nlohmann::json::parse(stream);
    if (json.at("version") != 1) throw osgcollide::Error("format version " + json["version"].dump() + " is unknown");

    Task task;
    for (const nlohmann::json& entry : json.at("steps")) {
        const auto grip = entry.at("grip").get<std::array<double, 3>>();
        Step& step = task.emplace_back(Step{entry.at("part"), {grip[0], grip[1], grip[2]}, {}});
        for (const auto& [x, y, z, qx, qy, qz, qw] : entry.at("moves").get<std::vector<std::array<double, 7>>>()) {
            if (osg::Quat(qx, qy, qz, qw).length() == 0)
                throw osgcollide::Error("a move of '" + step.part + "' has a zero quaternion");
            step.moves.push_back(osg::Matrixd::rotate(osg::Quat(qx, qy, qz, qw)) * osg::Matrixd::translate(x, y, z));
        }
    }
    return task;
} catch (const std::exception& error) {
    throw osgcollide::Error(file + ": " + error.what());
}

std::string toJson(const Task& task) {
    nlohmann::json steps = nlohmann::json::array();
    for (const Step& step : task) {
        nlohmann::json moves = nlohmann::json::array();
        for (const osg::Matrixd& move : step.moves) {
            const osg::Quat turn = move.getRotate();
            moves.push_back({move(3, 0), move(3, 1), move(3, 2), turn.x(), turn.y(), turn.z(), turn.w()});
        }
        steps.push_back({{"part", step.part}, {"grip", step.grip._v}, {"moves", moves}});
    }
    return nlohmann::json{{"version", 1}, {"steps", steps}}.dump(-1, ' ', false,
                                                                 nlohmann::json::error_handler_t::replace) +
           '\n';
}

} // namespace trainer
