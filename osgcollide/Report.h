// The results of the analyses, in the four forms that the tool gives. For a result that holds only its answer, the text
// and the JSON say only that, and toCsv and toHtml throw Error.

#pragma once

#include <osgcollide/Plan.h>
#include <osgcollide/Study.h>

namespace osgcollide {

/// Aligned tables and a summary, for people to read. The wording may change between releases.
OSGCOLLIDE_API std::string toText(const RunResult& result);
OSGCOLLIDE_API std::string toText(const StudyResult& result);
OSGCOLLIDE_API std::string toText(const ClashResult& result);
OSGCOLLIDE_API std::string toText(const PullResult& result);
OSGCOLLIDE_API std::string toText(const PlanResult& result);

/// One JSON document. Bytes of a name that are not UTF-8 become replacement characters.
OSGCOLLIDE_API std::string toJson(const RunResult& result);
OSGCOLLIDE_API std::string toJson(const StudyResult& result);
OSGCOLLIDE_API std::string toJson(const ClashResult& result);
OSGCOLLIDE_API std::string toJson(const PullResult& result);
OSGCOLLIDE_API std::string toJson(const PlanResult& result);

/// A header, and a row for each event, trial, clash or step; for a run with a near-miss distance, for each encounter.
/// OutputFile::writeCsv saves it for a spreadsheet.
OSGCOLLIDE_API std::string toCsv(const RunResult& result);
OSGCOLLIDE_API std::string toCsv(const StudyResult& result);
OSGCOLLIDE_API std::string toCsv(const ClashResult& result);
OSGCOLLIDE_API std::string toCsv(const PullResult& result);
OSGCOLLIDE_API std::string toCsv(const PlanResult& result);

// One page with tables, plots and up to 60 pictures. It needs no other file, and making it needs no display. The
// monitor is told of the pictures' progress, and can cancel.

/// Loads the result's source once more, to picture the impacts.
OSGCOLLIDE_API std::string toHtml(const RunResult& result, const AnalysisMonitor& monitor = {});
OSGCOLLIDE_API std::string toHtml(const StudyResult& result, const AnalysisMonitor& monitor = {});
OSGCOLLIDE_API std::string toHtml(const ClashResult& result, const AnalysisMonitor& monitor = {});
/// Moves the component for each picture and then puts it where it was, so no other thread may use the product
/// meanwhile.
OSGCOLLIDE_API std::string toHtml(const PullResult& result, const AnalysisMonitor& monitor = {});
/// It has a picture of every step.
OSGCOLLIDE_API std::string toHtml(const PlanResult& result, const AnalysisMonitor& monitor = {});

} // namespace osgcollide
