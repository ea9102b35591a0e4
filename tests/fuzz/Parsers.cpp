// libFuzzer's way into our own parsers. The first byte chooses one, and the rest is its text. Anything but a result or
// an Error is a finding.

#include "osgcollide/jobs/Checkpoint.h"
#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Variation.h"

#include <osgcollide/osgcollide.h>

#include <fstream>

namespace {

using namespace osgcollide;

/// In the working folder, which holds the samples that a scene may name.
std::string saved(const std::string& extension, const std::string& text) {
    std::string name = "fuzzed" + extension;
    std::ofstream(name, std::ios::binary) << text;
    return name;
}

void resume(const std::string& file) {
    jobs::Checkpoint(file, {{{"command", "run"}}, {}}).takeFinished();
}

void parse(char kind, const std::string& text) {
    static const osg::ref_ptr<osg::Node> shelf = loadModel("shelf.obj");
    switch (kind) {
    case 'p':
        loadPath(saved(".path", text));
        break;
    case 'c':
        loadPath(saved(".csv", text));
        break;
    case 's':
        loadScene(saved(".xml", text), {.textures = false});
        break;
    case 'a':
        Breakdown::of(*shelf, saved(".xml", text)).draft("shelf.obj");
        break;
    case 'k':
        resume(saved(".checkpoint", text));
        break;
    case 'e': // as the entries of the right job
        resume(saved(".checkpoint", ""));
        std::ofstream("fuzzed.checkpoint", std::ios::app) << text;
        resume("fuzzed.checkpoint");
        break;
    case 'v': {
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        root->addChild(shelf);
        Scene scene{root, {{{root.get(), shelf.get()}, {.name = "shelf"}}}, 1};
        tool::Variation({{text}}, scene).choose(1);
        break;
    }
    default:
        tool::parsePose(text, "--pose");
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    guardLoading();
    osg::setNotifyLevel(osg::ALWAYS);
    try {
        if (size > 0) parse(bytes[0], {bytes + 1, size - 1});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
