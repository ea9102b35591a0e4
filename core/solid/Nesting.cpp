// A shell is nested in another if one of its corners is inside that and the two do not touch. Shells are taken from the
// largest down, and each is one level deeper than the deepest that it is nested in. Those at odd levels are cavities,
// so an island in a cavity is solid again. A shell that touches or crosses another only adds to it, with two
// exceptions, both for shells in a hollow body:
//
// - One that lies in a cavity and rests on its wall is an island.
// - One that is wound as the body is, and runs into a cavity that is wound the other way, is a strut and is solid.
//
// A shell of another part is a cavity only if it is wound against its host, since one part may well be inside another.

#include "core/solid/Nesting.h"

#include <numeric>
#include <set>

namespace osgcollide::core {
namespace {

// Shells touch if they are within the sum of these. Faces that were flush stay so after turning and rounding.
constexpr double kTouchPerShellSize = 4e-6;
constexpr double kTouchPerCoordinate = 4 * kFloatRounding;

class Nester {
public:
    Nester(const Skin& skin, std::span<const Shell> shells, const ShellSet& set, std::span<const std::uint32_t> parts)
        : _skin(skin), _shells(shells), _set(set), _parts(parts), _places(shells.size()) {}

    std::vector<Nest> nests() && {
        std::vector<std::uint32_t> order(_shells.size());
        std::iota(order.begin(), order.end(), 0U);
        for (const std::uint32_t shell : order) survey(shell);
        std::stable_sort(order.begin(), order.end(),
                         [&](std::uint32_t a, std::uint32_t b) { return sizeOf(a) > sizeOf(b); });

        std::vector<Nest> nests(_shells.size());
        for (const std::uint32_t shell : order) {
            _places[shell].level = levelOf(shell);
            if (!isHollow(shell)) continue;
            for (const std::uint32_t host : _places[shell].around) {
                if (!isHollow(host)) nests[shell].hosts.push_back({host, agreement(shell, host) <= 0});
            }
        }
        return nests;
    }

private:
    struct Place {
        std::vector<std::uint32_t> around; ///< The shells that it is nested in.
        std::set<std::uint32_t> touched;   ///< Found only for a shell that may be nested.
        double gap = 0;                    ///< Within which it touches.
        unsigned level = 0;
    };

    Triangle triangleOf(std::uint32_t copy) const { return _skin.triangle(_skin.faces[_skin.copies[copy].face]); }
    double sizeOf(std::uint32_t shell) const { return _shells[shell].bounds.sizes().norm(); }
    bool isHollow(std::uint32_t shell) const { return _places[shell].level % 2 == 1; }
    /// 1 if the two are wound the same way, -1 if in opposite ways, and 0 if either is wound in no one way.
    int agreement(std::uint32_t a, std::uint32_t b) const { return _shells[a].sense * _shells[b].sense; }

    void survey(std::uint32_t shell) {
        Place& place = _places[shell];
        const Shell& own = _shells[shell];
        _set.judge(triangleOf(own.copies.front())[0], _verdicts);
        for (const ShellSet::Verdict& verdict : _verdicts) {
            if (!verdict.onSurface && verdict.enclosure == Enclosure::Inside &&
                boxContains(_shells[verdict.shell].bounds, own.bounds))
                place.around.push_back(verdict.shell);
        }
        if (place.around.empty()) return;

        place.gap =
            kTouchPerShellSize * sizeOf(shell) + kTouchPerCoordinate * largestMagnitude(farthestCorner(own.bounds));
        for (const std::uint32_t copy : own.copies)
            _set.visitNear(triangleOf(copy), place.gap, shell,
                           [&](std::uint32_t other) { place.touched.insert(other); });
        std::erase_if(place.around, [&](std::uint32_t other) { return place.touched.contains(other); });
    }

    /// Whether all corners of the shell are in a larger one or on it.
    bool restsIn(std::uint32_t shell, std::uint32_t other) {
        const double gap = _places[shell].gap;
        if (sizeOf(other) <= sizeOf(shell) + 4 * gap) return false;
        for (const std::uint32_t copy : _shells[shell].copies) {
            for (const Vec3& corner : triangleOf(copy)) {
                _set.judge(corner, _verdicts);
                bool within = std::any_of(_verdicts.begin(), _verdicts.end(),
                                          [&](const ShellSet::Verdict& verdict) { return verdict.shell == other; });
                if (within) continue;
                _set.visitNear({corner, corner, corner}, gap, shell,
                               [&](std::uint32_t near) { within = within || near == other; });
                if (!within) return false;
            }
        }
        return true;
    }

    bool isStrut(std::uint32_t shell, std::uint32_t host) const {
        const std::set<std::uint32_t>& touched = _places[shell].touched;
        return agreement(shell, host) > 0 && std::any_of(touched.begin(), touched.end(), [&](std::uint32_t other) {
                   const std::vector<std::uint32_t>& around = _places[other].around;
                   return agreement(other, host) < 0 && std::find(around.begin(), around.end(), host) != around.end();
               });
    }

    bool mayBeCavityOf(std::uint32_t shell, std::uint32_t host) const {
        const bool ofOtherPart = _parts[shell] != _parts[host] && _parts[shell] != kNoIndex && _parts[host] != kNoIndex;
        return ofOtherPart ? agreement(shell, host) < 0 : !isStrut(shell, host);
    }

    /// All larger shells have their levels.
    unsigned levelOf(std::uint32_t shell) {
        unsigned level = 0;
        for (const std::uint32_t host : _places[shell].around) {
            const bool deeper = isHollow(host) || mayBeCavityOf(shell, host);
            level = std::max(level, _places[host].level + (deeper ? 1 : 0));
        }
        for (const std::uint32_t other : _places[shell].touched) {
            if (isHollow(other) && _places[other].level >= level && restsIn(shell, other))
                level = _places[other].level + 1;
        }
        return level;
    }

    const Skin& _skin;
    std::span<const Shell> _shells;
    const ShellSet& _set;
    std::span<const std::uint32_t> _parts;
    std::vector<Place> _places;
    std::vector<ShellSet::Verdict> _verdicts;
};

} // namespace

std::vector<Nest> nestShells(const Skin& skin, std::span<const Shell> shells, const ShellSet& set,
                             std::span<const std::uint32_t> parts) {
    return shells.size() < 2 ? std::vector<Nest>(shells.size()) : Nester(skin, shells, set, parts).nests();
}

} // namespace osgcollide::core
