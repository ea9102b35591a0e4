#include "osgcollide/tool/Playback.h"

#include "osgcollide/tool/Format.h"

namespace osgcollide::tool {
namespace {

constexpr unsigned kMostFrames = 100'000'000;

} // namespace

Playback::Playback(const RunRequest& request)
    : _rate(request.rate), _world(World::create({.threads = request.threads})) {
    if (!std::isfinite(_rate) || _rate <= 0)
        throw Error("--rate must be a finite number above zero, not " + brief(_rate));
    if (request.duration && !(*request.duration >= 0))
        throw Error("--duration must be zero or more, not " + brief(*request.duration));
    _scene = loadScene(request.scene, {.textures = false});
    const double frames = std::floor(request.duration.value_or(_scene.duration) * _rate * (1 + 1e-12)) + 1;
    if (frames > kMostFrames)
        throw Error("the run would take " + brief(frames) + " frames, and the limit is " + std::to_string(kMostFrames) +
                    ": lower --rate or --duration");
    _frameCount = static_cast<unsigned>(frames);

    warnOfSkipped(request.scene, _scene.skipped);
    for (auto [path, options, attributeFile] : _scene.objects) {
        options.continuous = options.continuous || request.continuous;
        options.partEvents = request.parts;
        _objects.push_back(_world->add(path, options));
    }
    _omissionCounts.resize(_objects.size());
    _update.setFrameStamp(_stamp);
}

void Playback::playTo(double time) {
    const unsigned frame = _stamp->getFrameNumber() + 1;
    _stamp->setFrameNumber(frame);
    _stamp->setSimulationTime(time);
    _stamp->setReferenceTime(time);
    _update.setTraversalNumber(frame);
    _scene.root->accept(_update);
    _world->step(time);
    warnOfNewOmissions();
}

void Playback::warnOfNewOmissions() {
    for (std::size_t index = 0; index < _objects.size(); ++index) {
        const std::vector<Skipped> skipped = _world->skipped(_objects[index]);
        if (skipped.size() <= _omissionCounts[index]) continue;
        _omissionCounts[index] = skipped.size();
        warnOfSkipped("object '" + _world->options(_objects[index]).name + "'", skipped);
    }
}

} // namespace osgcollide::tool
