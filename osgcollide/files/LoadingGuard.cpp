#include "osgcollide/files/LoadingGuard.h"

#include "osgcollide/Scene.h"
#include "osgcollide/files/formats/Format.h"
#include "osgcollide/files/formats/NetworkName.h"

#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

#include <atomic>

namespace osgcollide {
namespace {

std::atomic<bool> isGuarded = false;

/// Takes the last word off a name. In brackets, as in "a.obj.(1.5,0,0)", the word may hold full stops.
std::string withoutParameter(const std::string& name) {
    return name.substr(0, name.rfind('.', name.ends_with(')') ? name.rfind('(') : name.size()));
}

} // namespace

std::optional<std::string> whyForbidden(const std::string& file) {
    if (!isGuarded) return std::nullopt;
    if (std::optional<std::string> cause = whyRemote(file)) return cause;

    switch (formatOf(file).safety) {
    case Format::Safety::Plain:
        return std::nullopt;
    case Format::Safety::Wrapper:
        return whyForbidden(osgDB::getNameLessExtension(file));
    case Format::Safety::WrapperWithParameter:
        return whyForbidden(withoutParameter(osgDB::getNameLessExtension(file)));
    case Format::Safety::Unlisted:
        return whyNoReader(file);
    case Format::Safety::Active:
        break;
    }
    return "'." + osgDB::getLowerCaseFileExtension(file) +
           "' files are refused, since their reader runs scripts or commands, or uses the network";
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
    for (const Format& format : allFormats()) {
        if (format.safety != Format::Safety::Active) continue;
        for (const std::string_view extension : format.extensions)
            registry.addFileExtensionAlias(std::string(extension), "refused");
    }
    registry.setReadFileCallback(new GuardedReader);
}

} // namespace osgcollide
