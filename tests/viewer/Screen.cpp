#include "tests/viewer/Screen.h"

#include <sstream>
#include <thread>

namespace test {
namespace {

bool eventually(const std::function<bool()>& condition) {
    for (int attempt = 0; attempt < 1200; ++attempt) {
        if (condition()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return false;
}

} // namespace

osg::ref_ptr<osg::Material> glowingGreen() {
    osg::ref_ptr<osg::Material> green = new osg::Material;
    green->setAmbient(osg::Material::FRONT_AND_BACK, {0, 0, 0, 1});
    green->setDiffuse(osg::Material::FRONT_AND_BACK, {0, 0, 0, 1});
    green->setEmission(osg::Material::FRONT_AND_BACK, {0, 0.5F, 0, 1});
    return green;
}

Screen::Screen()
    : _server({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", _scratch.path(""), "-screen", "0",
               std::to_string(kWidth) + 'x' + std::to_string(kHeight) + "x24"}) {
    REQUIRE(eventually([&] { return _server.outputSoFar().ends_with('\n'); }));
    _display = "DISPLAY=:" + std::to_string(std::stoi(_server.outputSoFar()));
}

std::vector<std::string> Screen::command(std::vector<std::string> words) const {
    words.insert(words.begin(), {"env", _display, "LIBGL_ALWAYS_SOFTWARE=1"});
    return words;
}

void Screen::input(const std::string& actions) const {
    std::istringstream words("xdotool " + actions);
    REQUIRE(Process(command({std::istream_iterator<std::string>(words), {}})).wait().status == 0);
}

void Screen::moveTo(const osg::Vec2i& pixel) const {
    input("mousemove " + std::to_string(pixel.x()) + ' ' + std::to_string(pixel.y()));
}

std::vector<osg::Vec2i> Screen::pixels(Colour colour) const {
    // The server keeps its screen as an XWD file, which ends with the pixels as blue, green, red and a spare byte.
    const std::string file = readFile(_scratch.path("Xvfb_screen0"));
    const auto* const first = reinterpret_cast<const unsigned char*>(file.data() + file.size()) - 4 * kWidth * kHeight;
    std::vector<osg::Vec2i> found;
    for (int x = 0; x < kWidth; ++x) {
        for (int y = 0; y < kHeight; ++y) {
            const unsigned char* const pixel = first + 4 * (y * kWidth + x);
            if (colour({pixel[2], pixel[1], pixel[0]})) found.emplace_back(x, y);
        }
    }
    return found;
}

bool Screen::awaits(const std::function<bool()>& condition) {
    return eventually(condition);
}

bool Screen::awaits(Colour colour, bool present) const {
    return eventually([&] { return present ? pixels(colour).size() > 200 : pixels(colour).empty(); });
}

} // namespace test
