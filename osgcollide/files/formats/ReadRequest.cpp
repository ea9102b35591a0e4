#include "osgcollide/files/formats/ReadRequest.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/NetworkName.h"

#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>

#include <filesystem>

namespace osgcollide {

void warn(const LoadOptions& options, const std::string& warning) {
    if (options.onWarning) return options.onWarning(warning);
    OSG_WARN << "osgcollide: " << warning << std::endl;
}

std::string ReadRequest::locate(const std::string& name) const {
    if (isNetworkName(name)) return name; // whoever opens it refuses it
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    const std::string native = osgDB::convertFileNameToNativeStyle(name);
    std::string plain = (folder / native).string();
    if (osgDB::fileExists(plain)) return plain;
    // A path from the author's own computer leads nowhere here, but its file has often been sent along.
    const bool isAuthorsPath = native.starts_with('/') || native.find(':') == 1;
    const std::string found = osgDB::findFileInDirectory(isAuthorsPath ? osgDB::getSimpleFileName(native) : native,
                                                         folder.string(), osgDB::CASE_INSENSITIVE);
    return found.empty() ? plain : found;
}

std::string ReadRequest::bytesOfNamed(const std::string& name) const try {
    const std::string found = locate(name);
    noteFile(options, found);
    return readModelBytes(found);
} catch (const Error& error) {
    throw Error("it refers to " + name + ": " + error.what());
}

bool ReadRequest::hasOption(std::string_view word) const {
    return options.readerOptions && options.readerOptions->getOptionString().find(word) != std::string::npos;
}

} // namespace osgcollide
