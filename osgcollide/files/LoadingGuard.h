#pragma once

#include <osgDB/Callbacks>

#include <optional>
#include <string>

namespace osgcollide {

/// Why guardLoading forbids the name. Nothing if it does not, or has not been called.
std::optional<std::string> whyForbidden(const std::string& file);

/// Passes each read on to the callback that the registry had when this was made, unless whyForbidden objects.
class GuardedReader : public osgDB::ReadFileCallback {
public:
    using ReadResult = osgDB::ReaderWriter::ReadResult;

    GuardedReader();

    ReadResult openArchive(const std::string& file, osgDB::ReaderWriter::ArchiveStatus status, unsigned blockSize,
                           const osgDB::Options* options) override;
    ReadResult readObject(const std::string& file, const osgDB::Options* options) override;
    ReadResult readImage(const std::string& file, const osgDB::Options* options) override;
    ReadResult readHeightField(const std::string& file, const osgDB::Options* options) override;
    ReadResult readNode(const std::string& file, const osgDB::Options* options) override;
    ReadResult readShader(const std::string& file, const osgDB::Options* options) override;
    ReadResult readScript(const std::string& file, const osgDB::Options* options) override;

private:
    template <class... Arguments>
    ReadResult pass(ReadResult (ReadFileCallback::*read)(const std::string&, Arguments...), const std::string& file,
                    Arguments... arguments) const;

    osg::ref_ptr<osgDB::ReadFileCallback> _next;
};

} // namespace osgcollide
