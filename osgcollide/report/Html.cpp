#include "osgcollide/report/Html.h"

#include <osgDB/ConvertBase64>

namespace osgcollide::report {
namespace {

constexpr const char* kStyle = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2733; max-width: 1160px; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.6em; margin-bottom: 0 }
h2 { font-size: 1.15em; margin-top: 1.8em }
h3 { font-size: 1em; margin: 1.6em 0 0 }
h3 + p { margin: .2em 0 .5em }
.long { max-height: 32em; overflow: auto }
.long th { position: sticky; top: 0 }
h1, h3, td, figcaption { overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .35em .7em; border-bottom: 1px solid #dde3ea }
th { background: #f1f4f8 }
td:first-child { white-space: nowrap }
svg { display: block; max-width: 100%; height: auto }
svg text { font-size: 13px; fill: #4a5868 }
.pictures { display: flex; flex-wrap: wrap; gap: 20px }
figure { margin: 0; max-width: 560px; break-inside: avoid }
figure svg { border-radius: 6px }
figcaption { padding: .4em 0 }
.key { display: inline-block; width: .8em; height: .8em; border-radius: 2px; margin: 0 .35em 0 .8em }
)";

} // namespace

std::string escaped(const std::string& text) {
    std::string safe;
    for (const char character : text) {
        const bool special = std::string_view("<>&\"'").find(character) != std::string_view::npos;
        safe += special ? "&#" + std::to_string(int{character}) + ';' : std::string(1, character);
    }
    return safe;
}

std::string htmlTable(const std::vector<Row>& rows) {
    std::string html = "<table>\n";
    for (const Row& row : rows) {
        const bool heading = &row == rows.data();
        html += "<tr>";
        for (const std::string& cell : row)
            html.append(heading ? "<th>" : "<td>").append(escaped(cell)).append(heading ? "</th>" : "</td>");
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

std::string colourKey(const std::string& colour) {
    return "<span class='key' style='background:" + colour + "'></span>";
}

std::string dataUri(const std::string& type, const std::string& bytes) {
    std::string encoded;
    osgDB::Base64encoder().encode(bytes.data(), static_cast<int>(bytes.size()), encoded);
    std::erase(encoded, '\n');
    return "data:" + type + ";base64," + encoded;
}

std::string htmlPage(const std::string& title, const std::string& body) {
    return "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n<meta name='viewport' "
           "content='width=device-width'>\n<title>" +
           escaped(title) + "</title>\n<style>" + kStyle + "</style>\n<h1>" + escaped(title) + "</h1>\n" + body +
           "</html>\n";
}

} // namespace osgcollide::report
