// What the text and the page of a clash check share. A table's first row is its heading.

#pragma once

#include "osgcollide/results/Formats.h"

namespace osgcollide::results {

inline constexpr const char* kUndecidedHeading =
    "It cannot be told whether one of these parts is inside the other, which is open:";
inline constexpr const char* kResolvedHeading = "These clashes of the baseline are resolved:";

/// Sentences without their full stops.
std::vector<std::string> summaryLinesOf(const ClashResult& result);
/// In the order of worstFirst.
std::vector<report::Row> rowsOf(const ClashResult& result);
std::vector<report::Row> undecidedRowsOf(const ClashResult& result);
std::vector<report::Row> resolvedRowsOf(const ClashResult& result);

} // namespace osgcollide::results
