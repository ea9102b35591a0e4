#include "osgcollide/files/LoadingGuard.h"

#include "osgcollide/Scene.h"
#include "osgcollide/files/Formats.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <algorithm>
#include <array>
#include <atomic>

namespace osgcollide {
namespace {

std::atomic<bool> isGuarded = false;

constexpr std::array kActiveFormats{"curl", "lua", "osc", "osgtgz", "p3d", "python", "tgz"};

} // namespace

std::optional<std::string> whyForbidden(const std::string& file) {
    if (!isGuarded) return std::nullopt;
    if (file.find("://") != std::string::npos) return "a network address is not opened";

    // A pseudo-loader hands the rest of the name to another reader, and all but gz take a parameter.
    const std::string extension = osgDB::getLowerCaseFileExtension(file);
    const std::string inner = osgDB::getNameLessExtension(file);
    if (extension == "gz" || extension == "collide") return whyForbidden(inner);
    if (extension == "rot" || extension == "scale" || extension == "trans")
        return whyForbidden(inner.substr(0, inner.rfind('.', inner.ends_with(')') ? inner.rfind('(') : inner.size())));

    if (isPlainFormat(extension)) return std::nullopt;
    if (std::find(kActiveFormats.begin(), kActiveFormats.end(), extension) == kActiveFormats.end())
        return adviceOn(extension);
    return "'." + extension + "' files are refused, since their reader runs scripts or commands, or uses the network";
}

GuardedReader::GuardedReader() : _next(osgDB::Registry::instance()->getReadFileCallback()) {
    if (!_next) _next = new osgDB::ReadFileCallback;
}

template <class... Arguments>
GuardedReader::ReadResult GuardedReader::pass(ReadResult (ReadFileCallback::*read)(const std::string&, Arguments...),
                                              const std::string& file, Arguments... arguments) const {
    if (const std::optional<std::string> cause = whyForbidden(file)) return {file + ": " + *cause};
    return (*_next.*read)(file, arguments...);
}

GuardedReader::ReadResult GuardedReader::openArchive(const std::string& file, osgDB::ReaderWriter::ArchiveStatus status,
                                                     unsigned blockSize, const osgDB::Options* options) {
    return pass(&ReadFileCallback::openArchive, file, status, blockSize, options);
}

GuardedReader::ReadResult GuardedReader::readObject(const std::string& file, const osgDB::Options* options) {
    return pass(&ReadFileCallback::readObject, file, options);
}

GuardedReader::ReadResult GuardedReader::readImage(const std::string& file, const osgDB::Options* options) {
    return pass(&ReadFileCallback::readImage, file, options);
}

GuardedReader::ReadResult GuardedReader::readHeightField(const std::string& file, const osgDB::Options* options) {
    return pass(&ReadFileCallback::readHeightField, file, options);
}

GuardedReader::ReadResult GuardedReader::readNode(const std::string& file, const osgDB::Options* options) {
    return pass(&ReadFileCallback::readNode, file, options);
}

GuardedReader::ReadResult GuardedReader::readShader(const std::string& file, const osgDB::Options* options) {
    return pass(&ReadFileCallback::readShader, file, options);
}

GuardedReader::ReadResult GuardedReader::readScript(const std::string& file, const osgDB::Options* options) {
    return pass(&ReadFileCallback::readScript, file, options);
}

void guardLoading() {
    if (isGuarded.exchange(true)) return;
    osgDB::Registry& registry = *osgDB::Registry::instance();
    // An image that is embedded in a model picks its plugin without the callback.
    for (const char* extension : kActiveFormats) registry.addFileExtensionAlias(extension, "refused");
    registry.setReadFileCallback(new GuardedReader);
}

} // namespace osgcollide
