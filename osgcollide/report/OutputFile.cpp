#include "osgcollide/OutputFile.h"

#include "osgcollide/Error.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace osgcollide {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannotWrite(const std::string& name, const std::error_code& error) {
    throw Error(name + ": cannot be written: " + error.message());
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

/// Where writing to the name would put the bytes. A link counts even if what it points to does not exist yet.
fs::path resolved(const std::string& name, std::error_code& error) {
    constexpr int kMostLinks = 40; // as in Linux
    fs::path path = fs::absolute(name, error);
    for (int links = 0; links < kMostLinks && fs::is_symlink(fs::symlink_status(path, error)); ++links)
        path = path.parent_path() / fs::read_symlink(path, error);
    return fs::weakly_canonical(path, error);
}

bool isPipeOrDevice(const std::string& name) {
    std::error_code absent;
    return fs::is_other(name, absent);
}

/// Gives the draft the permissions of the file that it will replace, and the owners too as far as this user may.
std::error_code copyPermissions(const fs::path& from, const fs::path& draft) {
    struct stat old {};
    if (stat(from.c_str(), &old) != 0) return {};
    [[maybe_unused]] const bool keepsGroup =
        chown(draft.c_str(), old.st_uid, old.st_gid) == 0 || chown(draft.c_str(), geteuid(), old.st_gid) == 0;
    // A file system without permissions refuses to change them, and has none to lose.
    return chmod(draft.c_str(), old.st_mode & ALLPERMS) == 0 || errno == EPERM || errno == ENOTSUP ? std::error_code()
                                                                                                   : lastError();
}

} // namespace

OutputFile::OutputFile(std::string name, const std::vector<std::string>& inputs) : _name(std::move(name)) {
    if (_name.empty()) throw Error("the name of an output file is empty");
    for (const std::string& input : inputs) {
        if (isSameAs(input)) throw Error(_name + ": is the input itself, and will not be overwritten");
    }
    std::error_code error;
    const fs::path target = isPipeOrDevice(_name) ? fs::path(_name) : resolved(_name, error);
    if (error) cannotWrite(_name, error);
    if (fs::is_directory(target, error)) cannotWrite(_name, std::make_error_code(std::errc::is_a_directory));
    if (access((fs::exists(target, error) ? target : target.parent_path()).c_str(), W_OK) != 0)
        cannotWrite(_name, lastError());
}

bool OutputFile::isSameAs(const std::string& other) const {
    if (other == _name) return true;
    if (other.empty() || isPipeOrDevice(_name)) return false;
    std::error_code error;
    if (fs::equivalent(_name, other, error)) return true;
    const fs::path own = resolved(_name, error);
    const fs::path theirs = resolved(other, error);
    return own.filename() == theirs.filename() && fs::equivalent(own.parent_path(), theirs.parent_path(), error);
}

void OutputFile::write(const std::string& bytes) const {
    const bool inPlace = isPipeOrDevice(_name);
    std::error_code error;
    const fs::path target = inPlace ? fs::path(_name) : resolved(_name, error);
    if (error) cannotWrite(_name, error);
    const fs::path draft = inPlace ? target : fs::path(target.string() + '.' + std::to_string(getpid()) + ".part");

    std::ofstream stream(draft, std::ios::binary);
    if (stream && !inPlace) error = copyPermissions(target, draft); // before there is anything in it to read
    if (!error) stream << bytes;
    stream.close();
    if (!error && !stream) error = lastError();
    if (!error && !inPlace) fs::rename(draft, target, error);
    if (!error) return;
    if (std::error_code ignored; !inPlace) fs::remove(draft, ignored);
    cannotWrite(_name, error);
}

void OutputFile::writeCsv(const std::string& text) const {
    const bool ascii =
        std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
    write(ascii ? text : "\xEF\xBB\xBF" + text);
}

} // namespace osgcollide
