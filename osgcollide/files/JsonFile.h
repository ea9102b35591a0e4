#pragma once

#include "osgcollide/Error.h"
#include "osgcollide/files/TextFile.h"

#include <nlohmann/json.hpp>
#include <osg/Vec3d>

namespace osgcollide {

/// A JSON document whose faults name the file and the line.
class JsonFile {
public:
    explicit JsonFile(std::string file) : _name(std::move(file)) {
        constexpr std::uint64_t kMostMegabytes = 2000;
        checkReadable(_name, kMostMegabytes);
        _text = readBytes(_name);
        if (_text.starts_with("\xFF\xFE") || _text.starts_with("\xFE\xFF"))
            failAt(_name, 1, "it is UTF-16; save it as UTF-8");
        try {
            _root = nlohmann::json::parse(_text);
        } catch (const nlohmann::json::parse_error& error) {
            const std::string_view before = std::string_view(_text).substr(0, error.byte);
            failAt(_name, 1 + static_cast<std::size_t>(std::ranges::count(before, '\n')), causeOf(error));
        } catch (const nlohmann::json::exception& error) {
            failAt(_name, 1, causeOf(error));
        }
    }

    const nlohmann::json& root() const { return _root; }

    /// Calls `read`. What that throws gets the line on which `words` stand, after so many earlier times.
    template <class Read>
    void at(std::string_view words, std::size_t earlier, const Read& read) const {
        try {
            read();
        } catch (const nlohmann::json::exception& error) {
            failAt(_name, lineOf(_text, words, earlier), causeOf(error));
        } catch (const Error& error) {
            failAt(_name, lineOf(_text, words, earlier), error.what());
        }
    }

private:
    /// Without the library's code for it.
    static std::string causeOf(const nlohmann::json::exception& error) {
        const std::string text = error.what();
        return text.substr(text.find("] ") + 2);
    }

    std::string _name;
    std::string _text;
    nlohmann::json _root;
};

inline osg::Vec3d vectorIn(const nlohmann::json& numbers, std::size_t first = 0) {
    return {numbers.at(first).get<double>(), numbers.at(first + 1).get<double>(), numbers.at(first + 2).get<double>()};
}

} // namespace osgcollide
