// What the formatters of Report.h share.

#pragma once

#include "osgcollide/Report.h"
#include "osgcollide/ReportKit.h"
#include "osgcollide/report/Units.h"

#include <nlohmann/json.hpp>

namespace osgcollide::results {

using Json = nlohmann::ordered_json;

std::string document(const Json& json);
Json jsonOf(const osg::Vec3d& vector);
/// {object, part, path}. What has no named node in its model goes by its object's name.
Json jsonOf(const PlayedPart& part);
Json jsonOf(const Component& part);
Json jsonOf(const Breakdown& parts, const std::vector<RestInterference>& overlaps);
std::string overlapText(const Product& product, const RestInterference& overlap);

std::string labelOf(const PlayedPart& part);
/// Three cells: the object, the part and its path.
report::Csv& operator<<(report::Csv& csv, const PlayedPart& part);
report::Csv& operator<<(report::Csv& csv, const Component& part);

// The forms of a result that holds only its answer.
std::string answerText(const AnalysisResult& result);
std::string answerJson(const AnalysisResult& result);
/// Throws for such a result, whose empty lists would read as if nothing had touched.
void requireRows(const AnalysisResult& result);

} // namespace osgcollide::results
