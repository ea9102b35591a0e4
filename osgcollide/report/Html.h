#pragma once

#include "osgcollide/ReportKit.h"

namespace osgcollide::report {

/// Safe between tags and within quoted attributes.
std::string escaped(const std::string& text);

/// The first row is the heading. All cells are text.
std::string htmlTable(const std::vector<Row>& rows);

/// A small square of a colour that is given as in CSS.
std::string colourKey(const std::string& colour);

std::string dataUri(const std::string& type, const std::string& bytes);

/// A whole page that needs no other file. The title is text, and the body is HTML.
std::string htmlPage(const std::string& title, const std::string& body);

} // namespace osgcollide::report
