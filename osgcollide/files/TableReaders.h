// The formats of tables. Each reader hands its header and its rows on, and throws Error with the file and the line.
#pragma once

#include "osgcollide/Scene.h"
#include "osgcollide/files/ByteStream.h"
#include "osgcollide/files/TrackRows.h"

namespace osgcollide {

/// CSV, with a row for each vehicle and time or, as esmini writes it, for each time; and OSG's own paths.
void readTextTable(const std::string& file, ByteStream& bytes, TrackRows& rows);
/// A list of records, which may be within an object; or one record after another.
void readJsonTable(const std::string& file, ByteStream& bytes, TrackRows& rows);
/// SUMO's floating car data. Sizes come from the files of routes that its first comment names.
void readFcdTable(const std::string& file, ByteStream& bytes, TrackRows& rows, const LoadOptions& options);

/// Whether XML that starts with these bytes has the root of floating car data.
bool startsAsFcd(std::string_view bytes);

} // namespace osgcollide
