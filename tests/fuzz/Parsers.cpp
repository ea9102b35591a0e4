// libFuzzer's way into our own parsers. The first byte chooses one, and the rest is its text. Anything but a result or
// an Error is a finding.

#include <osgcollide/Training.h>
#include <osgcollide/detail/ForPrograms.h>
#include <osgcollide/osgcollide.h>

#include <fstream>
#include <sstream>

namespace {

using namespace osgcollide;

/// In the working folder, which holds the samples that a scene may name.
std::string saved(const std::string& extension, const std::string& text) {
    std::string name = "fuzzed" + extension;
    std::ofstream(name, std::ios::binary) << text;
    return name;
}

/// The job is that of the sample run.checkpoint.
void resume(const std::string& file) {
    playScene({"scene.xml"}, {.play = {.duration = 4}}, {.threads = 1, .checkpoint = file});
}

/// A checkpoint of that job with no task done.
std::string checkpointHead() {
    const std::string file = saved(".checkpoint", "");
    const AnalysisMonitor cancelling{.onProgress = [](const AnalysisProgress& /*progress*/) { return false; }};
    try {
        playScene({"scene.xml"}, {.play = {.duration = 4}}, {.monitor = cancelling, .checkpoint = file});
    } catch (const AnalysisCancelled&) {
        std::ifstream stream(file, std::ios::binary);
        return {std::istreambuf_iterator<char>(stream), {}};
    }
    throw std::logic_error("the job was not cancelled");
}

/// The first line is the file's extension, which settings of a mapping may follow. The start of the tracks is played
/// too.
void playTracks(const std::string& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    std::istringstream words(text.substr(0, end));
    std::string extension;
    words >> extension;
    if (extension != ".csv" && extension != ".json" && extension != ".xml" && extension != ".csv.gz") return;
    SceneSource source{saved(extension, text.substr(std::min(end + 1, text.size())))};
    for (std::string word; words >> word;)
        source.options.mapping[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    toJson(playScene(source, {.play = {.rate = 2, .duration = 1, .nearMiss = 2}, .impacts = false}, {.threads = 1}));
}

void parse(char kind, const std::string& text) {
    static const osg::ref_ptr<osg::Node> shelf = loadModel("shelf.obj");
    static const std::string head = checkpointHead();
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
    case 'm': { // a line with the extension, and then the model
        constexpr std::array kExtensions{".3mf", ".dae", ".fbx", ".glb", ".gltf", ".obj", ".off", ".ply", ".stl"};
        for (const std::string extension : kExtensions) {
            if (text.starts_with(extension + '\n'))
                inspect(*loadModel(saved(extension, text.substr(extension.size() + 1)), {.textures = false}));
        }
        break;
    }
    case 'r':
        findClashes({"stand.xml"}, {.rules = saved(".xml", text)}, {.threads = 1});
        break;
    case 'b':
        toJson(findClashes({"stand.xml"}, {.baseline = saved(".json", text)}, {.threads = 1}));
        break;
    case 'd':
        loadProcedure(saved(".xml", text), {.textures = false});
        break;
    case 'j': {
        static const Procedure procedure = loadProcedure("procedure.xml");
        toJson(scoreRecord(procedure, saved(".json", text)));
        break;
    }
    case 't':
        playTracks(text);
        break;
    case 'k':
        resume(saved(".checkpoint", text));
        break;
    case 'e': // as the entries of the right job
        saved(".checkpoint", head + text);
        resume("fuzzed.checkpoint");
        break;
    case 'v': {
        const osg::ref_ptr<osg::Group> root = new osg::Group;
        root->addChild(shelf);
        Scene scene{root, {{{root.get(), shelf.get()}, {.name = "shelf"}}}, 1};
        varyScene(scene, {.ranges = {VariedRange::parse(text)}}, 1);
        break;
    }
    default:
        parsePose(text);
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
