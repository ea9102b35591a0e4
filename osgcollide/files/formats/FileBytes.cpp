#include "osgcollide/files/formats/FileBytes.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/Limits.h"
#include "osgcollide/files/formats/NetworkName.h"

#include <osgDB/FileNameUtils>
#include <zlib.h>

#include <cerrno>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <memory>

namespace osgcollide {

std::optional<std::string> whyUnreadable(const std::string& file, std::uint64_t mostMegabytes) {
    if (std::optional<std::string> cause = whyRemote(file)) return cause;
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) return "no such file";
    if (error) return "cannot be read: " + error.message();
    if (std::filesystem::is_directory(status)) return "is a folder, not a file";
    if (!std::filesystem::is_regular_file(status)) return "is not a regular file";
    if (!std::ifstream(file)) return "cannot be read: " + std::generic_category().message(errno);
    if (std::filesystem::file_size(file, error) > mostMegabytes * 1'000'000)
        return "is larger than the limit of " + std::to_string(mostMegabytes) + " MB";
    return std::nullopt;
}

bool isGzipped(const std::string& file) {
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    return extension == "gz" || extension == "stpz";
}

void checkUnpackedSize(std::uint64_t bytes) {
    if (bytes > limits::kModelMegabytes * 1'000'000)
        throw Error("it unpacks to more than the limit of " + std::to_string(limits::kModelMegabytes) + " MB");
}

std::string readModelBytes(const std::string& file) {
    if (const std::optional<std::string> cause = whyUnreadable(file, limits::kModelMegabytes)) throw Error(*cause);
    if (!isGzipped(file)) {
        std::string bytes(std::filesystem::file_size(file), '\0');
        if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
            throw Error("cannot be read to its end");
        return bytes;
    }
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> packed(gzopen(file.c_str(), "rb"), gzclose);
    std::string bytes;
    std::string chunk(std::size_t{1} << 18U, '\0');
    for (int count = 0; (count = gzread(packed.get(), chunk.data(), static_cast<unsigned>(chunk.size()))) > 0;) {
        checkUnpackedSize(bytes.size() + count);
        bytes.append(chunk, 0, count);
    }
    int status = Z_ERRNO;
    gzerror(packed.get(), &status);
    if (status != Z_OK) throw Error("cannot be unpacked: it is damaged or cut short");
    return bytes;
}

std::string percentDecoded(std::string_view uri) {
    std::string name;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned byte = 0;
        const char* const digits = uri.data() + at + 1;
        const bool isEscape =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += isEscape ? static_cast<char>(byte) : uri[at];
        at += isEscape ? 2 : 0;
    }
    return name;
}

} // namespace osgcollide
