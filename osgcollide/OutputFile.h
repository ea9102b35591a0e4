#pragma once

#include <osgcollide/Export.h>

#include <string>
#include <vector>

namespace osgcollide {

/// A file that is replaced whole or not at all, and keeps its permissions. A symbolic link is followed, and a pipe or a
/// device is written to as it is. Failures throw Error with the file's name and the cause.
class OSGCOLLIDE_API OutputFile {
public:
    /// Writes nothing yet. It checks that the file could be written, so that a long job does not fail at its end, and
    /// that it is none of the `inputs`.
    explicit OutputFile(std::string name, const std::vector<std::string>& inputs = {});

    /// Whether the other name leads to this file, through any spelling or link. The file need not exist yet.
    bool isSameAs(const std::string& other) const;

    void write(const std::string& bytes) const;
    /// Adds a byte-order mark unless the text is all ASCII, since spreadsheets misread UTF-8 without one.
    void writeCsv(const std::string& text) const;

private:
    std::string _name;
};

} // namespace osgcollide
