#include "osgcollide/report/OutputFile.h"

#include <osgcollide/Error.h>

#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace osgcollide::report {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(const std::string& name, const std::error_code& error) {
    throw Error(name + ": cannot be written: " + error.message());
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace

OutputFile::OutputFile(std::string name, const std::vector<std::string>& inputs) : _name(std::move(name)) {
    for (const std::string& input : inputs) {
        if (std::error_code absent; fs::equivalent(_name, input, absent))
            throw Error(_name + ": is the input itself, and will not be overwritten");
    }
    if (_name.empty()) throw Error("the name of an output file is empty");
    if (fs::is_directory(_name)) cannotWrite(_name, std::make_error_code(std::errc::is_a_directory));
    const fs::path needed = fs::exists(_name) ? fs::path(_name) : fs::absolute(_name).parent_path();
    if (access(needed.c_str(), W_OK) != 0) cannotWrite(_name, lastError());
}

void OutputFile::write(const std::string& bytes) const {
    // A pipe or a device is written to as it is, and a link is followed.
    const bool special = fs::exists(_name) && !fs::is_regular_file(_name);
    const std::string target = special ? _name : fs::weakly_canonical(_name).string();
    const std::string draft = special ? target : target + '.' + std::to_string(getpid()) + ".part";
    std::ofstream stream(draft, std::ios::binary);
    stream << bytes;
    stream.close();
    std::error_code error = stream ? std::error_code() : lastError();
    if (!error && !special) fs::rename(draft, target, error);
    if (!error) return;
    if (std::error_code ignored; !special) fs::remove(draft, ignored);
    cannotWrite(_name, error);
}

} // namespace osgcollide::report
