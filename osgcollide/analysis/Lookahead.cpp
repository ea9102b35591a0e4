// viewableScene, whose timeline is marked by a run that keeps ahead of the viewer.

#include "osgcollide/ReportKit.h"
#include "osgcollide/analysis/Player.h"
#include "osgcollide/overlay/ViewableScene.h"
#include "osgcollide/report/Units.h"

#include <chrono>
#include <set>

namespace osgcollide::analysis {
namespace {

/// A scene that is too long for a run can still be watched, and has the marks of its start.
unsigned framesOf(const Player& player) try { return player.frameCount(); } catch (const Error&) {
    return 1'000'000;
}

class Lookahead final : public overlay::Foresight {
public:
    Lookahead(const Scene& scene, const PlayOptions& options)
        : _player(scene, {.play = options}), _frames(framesOf(_player)) {}

    double duration() const override { return _player.options().play.duration.value_or(_player.scene().duration); }
    double reached() const override { return _reached; }
    const std::vector<overlay::Moment>& moments() const override { return _moments; }

    void work(double seconds) override {
        if (std::isinf(_reached)) return;
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
        try {
            if (_next == 0) {
                _player.start(0, false);
                _player.keepEncounters(EncounterMode::Full);
            }
            do {
                playNext();
            } while (_next < _frames && std::chrono::steady_clock::now() < deadline);
            if (_next >= _frames || _player.timeOf(_next) > _listedAt + std::max(30.0, _listedAt / 4)) list();
        } catch (const Error&) {
            _reached = std::numeric_limits<double>::infinity(); // the viewer's program has changed the scene's graph
        }
    }

private:
    void playNext() {
        constexpr double kIntoImpact = 1e-3; // by then the parts overlap, and so light up
        _player.play(_next);
        const World& world = _player.world();
        const report::Units units(_player.scene().units);
        for (const ImpactEvent& impact : world.impacts()) {
            _impacts.push_back({impact.time + kIntoImpact,
                                {impact.a.object.index, impact.b.object.index},
                                {impact.point, impact.point},
                                true,
                                report::labelOf(impact.a) + " hits " + report::labelOf(impact.b) + " at " +
                                    report::fixed(impact.closingSpeed, 2) +
                                    (units.length().empty() ? "" : ' ' + units.length() + "/s")});
        }
        if (!_player.options().play.nearMiss && !world.impacts().empty()) {
            _moments = _impacts;
            _reached = _player.timeOf(_next);
        }
        _next = _player.nextBusyFrame(_next + 1);
    }

    void list() {
        _moments = _impacts;
        std::set<std::array<std::uint32_t, 2>> struck;
        for (const overlay::Moment& impact : _impacts) struck.insert(impact.objects);
        for (const PlayedEncounter& encounter :
             _player.options().play.nearMiss ? _player.encounters() : std::vector<PlayedEncounter>()) {
            const bool hasMet = encounter.clearance == 0;
            if (hasMet && struck.contains({encounter.a.index, encounter.b.index})) continue;
            std::string text =
                encounter.a.object + " and " + encounter.b.object +
                (hasMet ? " meet"
                        : " are " +
                              report::Units(_player.scene().units).afterLength(report::fixed(encounter.clearance, 3)) +
                              " apart");
            if (encounter.timeToCollision > 0) text += ", TTC " + report::fixed(*encounter.timeToCollision, 2) + " s";
            if (encounter.postEncroachmentTime > 0)
                text += ", PET " + report::fixed(*encounter.postEncroachmentTime, 2) + " s";
            _moments.push_back({encounter.time,
                                {encounter.a.index, encounter.b.index},
                                {encounter.pointA, encounter.pointB},
                                hasMet,
                                std::move(text)});
        }
        std::ranges::stable_sort(_moments, {},
                                 [](const overlay::Moment& moment) { return std::pair(moment.time, moment.objects); });
        _listedAt = _player.timeOf(_next);
        // A pair that is closing in at the last frame has yet to have its closest moment.
        _reached = _next >= _frames ? std::numeric_limits<double>::infinity() : _player.timeOf(_next - 1) - 1;
    }

    Player _player;
    unsigned _frames;
    unsigned _next = 0;
    double _listedAt = 0;
    double _reached = 0;
    std::vector<overlay::Moment> _impacts;
    std::vector<overlay::Moment> _moments;
};

} // namespace
} // namespace osgcollide::analysis

osg::ref_ptr<osg::Node> osgcollide::viewableScene(const Scene& scene, const PlayOptions& options) {
    constexpr double kUsualNearMiss = 2;
    if (!scene.root) throw Error("the scene has no root");
    const bool leadsFromRoot = std::ranges::all_of(scene.objects, [&](const SceneObject& object) {
        return object.path.size() > 1 && object.path.front() == scene.root;
    });
    // A scene that keeps state can neither go back nor be played ahead.
    if (!leadsFromRoot || !(options.duration.value_or(scene.duration) > 0 || timetableOf(scene)) ||
        analysis::keepsState(*scene.root))
        return overlay::sceneWithOverlay(scene, nullptr);
    PlayOptions play = options;
    play.ranges.clear();
    if (!play.nearMiss && std::ranges::any_of(scene.objects, isVehicle)) play.nearMiss = kUsualNearMiss;
    return overlay::sceneWithOverlay(scene, std::make_unique<analysis::Lookahead>(scene, play));
}

osg::ref_ptr<osg::Node> osgcollide::viewableScene(const Scene& scene) {
    return viewableScene(scene, {.useSceneRate = true});
}
