// Our sweep-and-prune against the published segmented Shell sort, and against plain insertion sort.

#include "core/broadphase/SweepAndPrune.h"
#include "tests/bench/Contest.h"
#include "tests/bench/Suites.h"
#include "tests/bench/Traffic.h"

#include <algorithm>

namespace bench {
namespace {

using osgcollide::core::Box;
using osgcollide::core::IdPair;

/// The boxes by their starts on one axis, kept from frame to frame.
class AxisOrder {
public:
    struct Start {
        double at;
        std::uint32_t id;
    };

    AxisOrder(int axis, const std::vector<Box>& boxes) : _axis(axis) {
        for (std::uint32_t id = 0; id < boxes.size(); ++id) _starts.push_back({boxes[id].min()[axis], id});
        std::sort(_starts.begin(), _starts.end(), [](const Start& a, const Start& b) { return a.at < b.at; });
    }

    /// Shell sort with Knuth's gaps, the last of which is insertion sort.
    const std::vector<Start>& resort(const std::vector<Box>& boxes, bool shell) {
        for (Start& start : _starts) start.at = boxes[start.id].min()[_axis];
        std::size_t gap = 1;
        while (shell && gap < _starts.size() / 9) gap = 3 * gap + 1;
        for (; gap > 0; gap /= 3) {
            for (std::size_t index = gap; index < _starts.size(); ++index) {
                const Start start = _starts[index];
                std::size_t at = index;
                for (; at >= gap && _starts[at - gap].at > start.at; at -= gap) _starts[at] = _starts[at - gap];
                _starts[at] = start;
            }
        }
        return _starts;
    }

private:
    int _axis;
    std::vector<Start> _starts;
};

/// Sweeps x. If `segmented`, it sorts by Shell's method and cuts y into segments of equal numbers.
class SortedSweep {
public:
    SortedSweep(const std::vector<Box>& boxes, bool segmented)
        : _segmented(segmented), _swept(0, boxes), _cut(1, boxes),
          _segments(segmented ? static_cast<std::size_t>(std::cbrt(static_cast<double>(boxes.size()))) : 1) {}

    void findPairs(const std::vector<Box>& boxes, std::vector<IdPair>& pairs) {
        _borders = {-osgcollide::core::kInfinity};
        if (_segmented) {
            const std::vector<AxisOrder::Start>& starts = _cut.resort(boxes, true);
            for (std::size_t segment = 1; segment < _segments.size(); ++segment)
                _borders.push_back(starts[segment * starts.size() / _segments.size()].at);
        }
        for (const AxisOrder::Start& start : _swept.resort(boxes, _segmented)) {
            const Box& box = boxes[start.id];
            auto segment = std::upper_bound(_borders.begin(), _borders.end(), box.min().y()) - _borders.begin() - 1;
            for (; segment < std::ssize(_borders) && _borders[segment] <= box.max().y(); ++segment)
                _segments[segment].push_back({box, start.id});
        }
        for (std::size_t segment = 0; segment < _segments.size(); ++segment) sweep(segment, pairs);
    }

private:
    void sweep(std::size_t segment, std::vector<IdPair>& pairs) {
        auto& members = _segments[segment];
        for (auto a = members.begin(); a != members.end(); ++a) {
            for (auto b = a + 1; b != members.end() && b->first.min().x() <= a->first.max().x(); ++b) {
                if (osgcollide::core::overlap(a->first, b->first) &&
                    std::max(a->first.min().y(), b->first.min().y()) >= _borders[segment])
                    pairs.push_back({a->second, b->second});
            }
        }
        members.clear();
    }

    bool _segmented;
    AxisOrder _swept;
    AxisOrder _cut;
    std::vector<double> _borders;
    std::vector<std::vector<std::pair<Box, std::uint32_t>>> _segments;
};

/// Unit boxes in a cube, which all move by up to a tenth of their size a frame, or else all jump.
class SortRace {
public:
    SortRace(std::size_t count, bool segmented, bool jumping)
        : _traffic(count, osg::Vec3d(1, 1, 1) * std::cbrt(80.0 * static_cast<double>(count)), 0.1),
          _frames(std::clamp<std::size_t>(30'000 / count, 1, 100), std::vector<Box>(count)), _jumping(jumping) {
        plan();
        _theirs.emplace(_frames.back(), segmented);
        for (std::uint32_t id = 0; id < count; ++id) _ours.add(id);
        run(_ours, _ourPairs);
    }

    static Contest contest(std::size_t count, bool segmented, bool jumping) {
        const auto race = std::make_shared<SortRace>(count, segmented, jumping);
        return {static_cast<double>(race->_frames.size()),
                {"ours", [=] { race->run(race->_ours, race->_ourPairs); }, [=] { race->plan(); }},
                {{segmented ? "segmented Shell" : "insertion", [=] { race->run(*race->_theirs, race->_theirPairs); }}},
                [=] { return race->compare(); }};
    }

private:
    void plan() {
        for (std::vector<Box>& frame : _frames) {
            _traffic.advance(frame.size());
            if (_jumping) std::shuffle(_traffic.places.begin(), _traffic.places.end(), _random);
            for (std::size_t id = 0; id < frame.size(); ++id) {
                const osgcollide::core::Vec3 centre(_traffic.places[id].ptr());
                frame[id] = osgcollide::core::grown({centre, centre}, 0.5);
            }
        }
    }

    template <class Sweep>
    void run(Sweep& sweep, std::vector<IdPair>& pairs) const {
        for (const std::vector<Box>& frame : _frames) {
            pairs.clear();
            sweep.findPairs(frame, pairs);
        }
    }

    /// Ours may add a pair that misses by a float's rounding.
    std::string compare() const {
        const auto ordered = [](const std::vector<IdPair>& pairs) {
            std::vector<std::array<std::uint32_t, 2>> list(pairs.size());
            std::transform(pairs.begin(), pairs.end(), list.begin(), [](const IdPair& pair) {
                return std::array{std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
            });
            return list;
        };
        return agreement(differing(ordered(_ourPairs), ordered(_theirPairs)), _ourPairs.size(), 0.001);
    }

    Traffic _traffic;
    std::vector<std::vector<Box>> _frames;
    bool _jumping;
    Random _random{12};
    osgcollide::core::SweepAndPrune _ours;
    std::optional<SortedSweep> _theirs;
    std::vector<IdPair> _ourPairs;
    std::vector<IdPair> _theirPairs;
};

} // namespace

void addSortContests() {
    for (const bool segmented : {true, false}) {
        const std::string work = segmented ? "method 3, segmented Shell sort" : "method 3, insertion sort";
        for (const std::size_t count : {100, 1000, 10'000, 100'000})
            addContest(work, std::to_string(count) + " boxes",
                       [=] { return SortRace::contest(count, segmented, false); });
        addContest(work, "10000 boxes that jump", [=] { return SortRace::contest(10'000, segmented, true); });
    }
}

} // namespace bench
