// Shortcuts are chosen by poses alone, which is quick, and only those that are kept are swept. One that the sweep finds
// blocked falls back to its halves, and a single step that is blocked is slid again in smaller steps.

#include "osgcollide/planning/Shortening.h"

#include <bit>

namespace osgcollide::planning {
namespace {

class Shortener {
public:
    Shortener(const SlideSetting& setting, Heartbeat heartbeat)
        : _setting(setting), _space(setting.space), _heartbeat(heartbeat) {}

    /// The poses that are left of the path, or the step that stays blocked.
    std::variant<std::vector<Pose>, BlockedStep> swept(const std::vector<Pose>& path) const {
        const std::vector<std::size_t> kept = shortcutsThrough(path);
        std::vector<std::vector<Pose>> legs(kept.size() - 1);
        std::vector<std::optional<BlockedStep>> blocked(legs.size());
        core::Workers::current().forEach(
            legs.size(), 1, [&](std::size_t leg) { blocked[leg] = sweep(path, kept[leg], kept[leg + 1], legs[leg]); });
        std::vector<Pose> poses{path.front()};
        for (std::size_t leg = 0; leg < legs.size(); ++leg) {
            if (blocked[leg]) return *blocked[leg];
            poses.insert(poses.end(), legs[leg].begin(), legs[leg].end());
        }
        return poses;
    }

    /// Ends a swept path at the first pose from which a straight pull leads out.
    void pullOutEarly(std::vector<Pose>& path) const {
        constexpr std::size_t kLastPoses = 6;
        constexpr std::size_t kMostExits = 12;
        const Task& task = _setting.task;
        for (std::size_t index = path.size() - std::min(path.size(), kLastPoses); index + 1 < path.size(); ++index) {
            const Pose from = path[index];
            const Box box = _space.offsetOf(from)(task.judge.bounds());
            std::vector<Vec3> directions = task.directions;
            directions.resize(std::min(directions.size(), kMostExits));
            directions.push_back((path[index + 1].position - from.position).normalized());
            for (const Vec3& direction : directions) {
                if (direction.isZero(0)) continue;
                const Pose out{from.position + exitTravel(box, direction, task.bounds) * direction, from.turn};
                if (!looksFree(from, out) || !isFree(from, out)) continue;
                path.resize(index + 1);
                path.push_back(out);
                return;
            }
        }
    }

private:
    /// The middle is tried first, then the quarters, and so on.
    bool looksFree(const Pose& from, const Pose& to) const {
        const Twist twist = _space.twistBetween(from, to);
        const auto count = std::bit_ceil(static_cast<std::size_t>(2 + 4 * twist.norm() / _setting.step));
        for (std::size_t stride = count; stride > 1; stride /= 2) {
            for (std::size_t index = stride / 2; index < count; index += stride) {
                const double share = static_cast<double>(index) / static_cast<double>(count);
                if (!_setting.field.isFree(_space.offsetOf(_space.after(from, share * twist)))) return false;
            }
        }
        return true;
    }

    bool isFree(const Pose& from, const Pose& to) const {
        return _setting.task.judge.isFree(_space.strokeBetween(from, to), _setting.task.stage);
    }

    /// From each pose that is kept, it goes as far ahead as looks free.
    std::vector<std::size_t> shortcutsThrough(const std::vector<Pose>& path) const {
        std::vector<std::size_t> kept{0};
        while (kept.back() + 1 < path.size()) {
            _heartbeat();
            const std::size_t from = kept.back();
            std::size_t ahead = path.size() - 1 - from;
            while (ahead > 1 && !looksFree(path[from], path[from + ahead])) ahead -= 1 + ahead / 8;
            kept.push_back(from + ahead);
        }
        return kept;
    }

    std::optional<BlockedStep> sweep(const std::vector<Pose>& path, std::size_t first, std::size_t last,
                                     std::vector<Pose>& poses) const {
        if (isFree(path[first], path[last])) {
            poses.push_back(path[last]);
            return std::nullopt;
        }
        const std::size_t middle = (first + last) / 2;
        if (middle == first)
            return slideAgain(path[first], path[last], poses) ? std::nullopt : std::optional(BlockedStep{first});
        if (const std::optional<BlockedStep> blocked = sweep(path, first, middle, poses)) return blocked;
        return sweep(path, middle, last, poses);
    }

    bool slideAgain(const Pose& from, const Pose& to, std::vector<Pose>& poses) const {
        for (const int parts : {4, 16}) {
            const double length = _space.twistBetween(from, to).norm() / parts;
            Slider slider(_setting, from);
            std::vector<Pose> slid{from};
            for (int step = 0; step < 3 * parts; ++step) {
                const Twist left = _space.twistBetween(slider.pose(), to);
                if (!slider.slide(left * std::min(1.0, length / left.norm())) || !isFree(slid.back(), slider.pose()))
                    break;
                slid.push_back(slider.pose());
                if (!isFree(slid.back(), to)) continue;
                poses.insert(poses.end(), slid.begin() + 1, slid.end());
                poses.push_back(to);
                return true;
            }
        }
        return false;
    }

    const SlideSetting& _setting;
    const PoseSpace& _space;
    Heartbeat _heartbeat;
};

} // namespace

std::variant<std::vector<Move>, BlockedStep> shortened(const SlideSetting& setting, std::vector<Pose> path,
                                                       Heartbeat heartbeat) {
    const Shortener shortener(setting, heartbeat);
    auto outcome = shortener.swept(path);
    if (const auto* blocked = std::get_if<BlockedStep>(&outcome)) return *blocked;
    path = std::move(std::get<std::vector<Pose>>(outcome));
    if (!setting.task.goal) shortener.pullOutEarly(path);

    std::vector<Move> moves;
    for (std::size_t index = 1; index < path.size(); ++index)
        moves.push_back(setting.space.moveBetween(path[index - 1], path[index]));
    return moves;
}

} // namespace osgcollide::planning
