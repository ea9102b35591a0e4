// The page of a clash check. It is whole without its script, which sorts, filters and saves a review.

#include "osgcollide/analysis/Products.h"
#include "osgcollide/jobs/Scheduler.h"
#include "osgcollide/product/ProductState.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/results/ClashFormats.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
namespace {

using namespace analysis;
using namespace report;
using namespace results;

constexpr const char* kReviewBar = R"(<style>
body { max-width: 1500px }
#clashes { font-size: 14px }
#clashes td, #clashes th { padding: .25em .45em }
#clashes td { white-space: nowrap }
#clashes td:is(:nth-child(4), :nth-child(5), .text) { white-space: normal; min-width: 9em }
#clashes thead th { cursor: pointer; position: sticky; top: 0; white-space: nowrap }
#clashes tbody th { background: #dfe7f1 }
[aria-sort=ascending]::after { content: ' \25B2' }
[aria-sort=descending]::after { content: ' \25BC' }
.interference td:nth-child(2), .duplicate td:nth-child(2) { color: #b00020; font-weight: bold }
#bar { display: flex; flex-wrap: wrap; gap: .5em 1.2em; align-items: center; margin: 1em 0 }
[hidden] { display: none !important }
</style>
<div id='bar'><input id='search' type='search' placeholder='Filter by any text' aria-label='Filter by any text'>
<label>Severity <select id='severity'><option value=''>all<option>duplicate<option>interference<option>contact
<option>clearance</select></label>
<label>Status <select id='status'><option value=''>all<option>new<option>known</select></label>
<label><input id='grouped' type='checkbox' checked> Group by assembly</label>
<output id='count'></output><button id='save'>Save the review as a baseline</button></div>
<datalist id='reviews'><option>open<option>in work<option>accepted</datalist>
)";

constexpr const char* kReviewScript = R"(<script type='module'>
const byId = id => document.getElementById(id), body = byId('clashes').tBodies[0];
const headings = [...byId('clashes').tHead.rows[0].cells], rows = [...body.querySelectorAll('tr[data-clash]')];
const groups = new Map([...body.querySelectorAll('tr:not([data-clash])')].map(row => [row.dataset.group, row]));
const textOf = cell => cell.querySelector('input')?.value ?? cell.textContent;
const statusColumn = headings.findIndex(heading => heading.textContent == 'status');
byId('status').parentNode.hidden = statusColumn < 0;

function show() {
  const words = byId('search').value.toLowerCase().split(/\s+/), shown = new Map();
  for (const row of rows) {
    const text = [...row.cells, groups.get(row.dataset.group)].map(textOf).join(' ').toLowerCase();
    const fits = (id, column) => !byId(id).value || textOf(row.cells[column]) == byId(id).value;
    row.hidden = !(words.every(word => text.includes(word)) && fits('severity', 1) && fits('status', statusColumn));
    const group = byId('grouped').checked ? groups.get(row.dataset.group) : null;
    if (!shown.has(group)) shown.set(group, []);
    shown.get(group).push(row);
  }
  body.replaceChildren();
  for (const [group, members] of shown) {
    if (group && members.some(row => !row.hidden)) body.append(group);
    for (const row of members) body.append(row);
  }
  byId('count').value = `${rows.filter(row => !row.hidden).length} of ${rows.length}`;
}

headings.forEach((heading, column) => heading.onclick = () => {
  const sign = heading.ariaSort == 'ascending' ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
  const keyOf = row => column == 1 ? row.dataset.severity : textOf(row.cells[column]);
  rows.sort((a, b) => sign * (keyOf(a) - keyOf(b) || keyOf(a).localeCompare(keyOf(b), 'en', {numeric: true})));
  show();
});
byId('bar').oninput = show;
byId('save').onclick = () => {
  const result = JSON.parse(byId('clashes').dataset.result), link = document.createElement('a');
  for (const row of rows)
    for (const field of row.querySelectorAll('input')) result.clashes[row.dataset.clash][field.name] = field.value;
  link.href = URL.createObjectURL(new Blob([JSON.stringify(result, null, 2)], {type: 'application/json'}));
  link.download = 'baseline.json';
  link.click();
};
show();
</script>
)";

std::string settingsOf(const ClashResult& result) {
    const std::optional<double> unit = Access::state(productOf(result.product)).units().metresPerUnit;
    std::string units = "The model states no unit, so lengths are in its own";
    if (unit) units = *unit == 1 ? "metres" : "units of " + brief(*unit) + " m";
    std::vector<Row> rows{{"setting", "value"},
                          {"lengths", units},
                          {"tolerance", brief(result.options.tolerance)},
                          {"clearance", brief(result.options.clearance)}};
    std::string files;
    std::set<std::string> listed;
    for (const std::string& file : result.files) {
        if (listed.insert(file).second) files.append(files.empty() ? "" : ", ").append(osgDB::getSimpleFileName(file));
    }
    rows.push_back({"files", files.empty() ? result.name : files});
    if (!result.options.rules.empty()) rows.push_back({"rules", osgDB::getSimpleFileName(result.options.rules)});
    if (!result.options.baseline.empty())
        rows.push_back({"baseline", osgDB::getSimpleFileName(result.options.baseline)});
    return htmlTable(rows);
}

/// The curve by itself, seen from above and from the side, as large as fits.
std::string thumbnailOf(const Subject& subject) {
    constexpr double kSide = 40;
    const auto seen = [](const osg::Vec3d& point) {
        return osg::Vec3d(point * osg::Vec3d(0.8, 0.6, 0), point * osg::Vec3d(0.3, -0.4, -0.87), 0);
    };
    osg::BoundingBoxd bounds;
    for (const auto& segment : subject.curve) {
        for (const osg::Vec3d& end : segment) bounds.expandBy(seen(end));
    }
    const double size = std::max({bounds.xMax() - bounds.xMin(), bounds.yMax() - bounds.yMin(), 1e-30});
    const auto pixelOf = [&](const osg::Vec3d& point) {
        const osg::Vec3d pixel = (seen(point) - bounds.center()) * (kSide / size);
        return osg::Vec2d(pixel.x(), pixel.y());
    };
    PixelSegments segments;
    for (const auto& [from, to] : subject.curve) segments.push_back({pixelOf(from), pixelOf(to)});
    return "<svg width='44' height='44' viewBox='-22 -22 44 44' style='max-width:none'>" +
           curvePath(segments, "#d00024", 1) + "</svg>";
}

/// The innermost assembly that holds both parts.
ComponentId assemblyOf(const Breakdown& parts, const Clash& clash) {
    ComponentId assembly = clash.a;
    while (!parts.isIn(clash.b, assembly)) assembly = parts[assembly].assembly;
    return assembly;
}

class ClashTable {
public:
    explicit ClashTable(const ClashResult& result) : _result(result), _rows(rowsOf(result)) {
        for (Row& row : _rows) {
            if (!result.options.baseline.empty()) break;
            row.push_back(&row == _rows.data() ? "review" : "");
            row.push_back(&row == _rows.data() ? "comment" : "");
        }
    }

    /// `number` counts the rows from 1.
    void add(std::size_t number, std::size_t clash, const std::string& lastCell) {
        const ComponentId assembly = assemblyOf(_result.product->breakdown(), _result.clashes[clash]);
        if (!_groups.contains(assembly)) _order.push_back(assembly);
        const Severity severity = _result.assessments[clash].severity;
        std::string& html = _groups[assembly];
        html += std::string("<tr class='") + nameOf(severity) + "' data-clash='" + std::to_string(clash) +
                "' data-group='" + std::to_string(assembly) + "' data-severity='" +
                std::to_string(static_cast<int>(severity)) + "'>";
        for (std::size_t column = 0; column < _rows[0].size(); ++column)
            html += cellOf(_rows[0][column], escaped(_rows[number][column]));
        html += "<td>" + lastCell + "</td></tr>\n";
    }

    std::string html() const {
        const Product& product = *_result.product;
        std::string html = "<table id='clashes' data-result='" + escaped(Json::parse(toJson(_result)).dump()) + "'>\n";
        html += "<thead><tr>";
        for (const std::string& heading : _rows[0]) html += "<th>" + heading + "</th>";
        html += "<th>curve</th></tr></thead>\n<tbody>\n";
        for (const ComponentId assembly : _order) {
            html += "<tr data-group='" + std::to_string(assembly) + "'><th colspan='" +
                    std::to_string(_rows[0].size() + 1) + "'>" +
                    (assembly == 0 ? "The whole product" : escaped(titleOf(product, assembly))) + "</th></tr>\n" +
                    _groups.at(assembly);
        }
        return html + "</tbody></table>\n";
    }

private:
    static std::string cellOf(const std::string& column, const std::string& text) {
        if (column == "review" || column == "comment") {
            return "<td><input name='" + column + "' aria-label='" + column +
                   (column == "review" ? "' list='reviews' size='8'" : "' size='16'") + " value='" + text + "'></td>";
        }
        return (column == "allowed" ? "<td class='text'>" : "<td>") + text + "</td>";
    }

    const ClashResult& _result;
    std::vector<Row> _rows;
    std::vector<ComponentId> _order;
    std::map<ComponentId, std::string> _groups;
};

} // namespace

std::string toHtml(const ClashResult& result, const AnalysisMonitor& monitor) {
    requireRows(result);
    const Product& product = productOf(result.product);
    Gallery gallery;
    ClashTable clashes(result);
    std::size_t number = 0;
    for (const std::size_t index : worstFirst(result)) {
        const Clash& clash = result.clashes[index];
        const ClashAssessment& assessment = result.assessments.at(index);
        jobs::reportProgress(monitor, {"picturing clash", number++, result.clashes.size()});
        Subject subject = subjectOf(product, clash.a, clash.b, clash.pointA);
        if (std::optional<WorldContact> contact =
                product.world().contact(product.object(clash.a), product.object(clash.b)))
            subject.curve = std::move(contact->segments);
        const std::string sketch = subject.curve.empty() ? "" : thumbnailOf(subject);
        const std::string link =
            "<a href='#picture" + std::to_string(number) + "'>" + (sketch.empty() ? "picture" : sketch) + "</a>";
        clashes.add(number, index, gallery.isFull() ? sketch : link);
        gallery.add(product.world(), subject, number,
                    nameOf(assessment.severity) +
                        (assessment.depth > 0 ? ", " + brief(assessment.depth) + " deep" : ""));
    }

    std::string body = "<p>";
    for (const std::string& line : summaryLinesOf(result)) body += escaped(line) + ". ";
    body += "</p>\n" + settingsOf(result);
    if (!result.clashes.empty()) {
        body += "<h2>Clashes</h2>\n<p>Click a heading to sort. The red lines are the curves of intersection.</p>\n";
        body += kReviewBar + clashes.html() + kReviewScript;
    }
    if (!result.undecided.empty())
        body += "<p>" + (kUndecidedHeading + ("</p>\n" + htmlTable(undecidedRowsOf(result))));
    if (!result.resolved.empty()) body += "<p>" + (kResolvedHeading + ("</p>\n" + htmlTable(resolvedRowsOf(result))));
    return htmlPage("Clashes in " + osgDB::getSimpleFileName(result.name), body + gallery.html(result.clashes.size()));
}

} // namespace osgcollide
