#include "osgcollide/programs/tool/Outputs.h"

#include <osgcollide/Error.h>

namespace osgcollide::tool {

Outputs::Outputs(const OutputRequest& request, const std::vector<std::string>& inputs,
                 const std::optional<std::string>& checkpoint)
    : _json(request.json), _csvToOutput(request.csv == "") {
    if (_csvToOutput && _json) throw Error("--csv and --json cannot both go to standard output: give --csv a file");
    if (request.report && request.report == request.csv) throw Error("--csv and --report name the same file");
    if (checkpoint && (checkpoint == request.report || checkpoint == request.csv))
        throw Error("--checkpoint needs a file of its own");
    if (request.csv && !_csvToOutput) _csv.emplace(*request.csv, inputs);
    if (request.report) _page.emplace(*request.report, inputs);
}

std::string Outputs::deliver(const Forms& forms) const {
    if (_page) _page->write(forms.page());
    if (_csv) _csv->write(forms.csv().fileBytes());
    if (_csvToOutput) return forms.csv().text();
    return _json ? document(forms.json()) : forms.text();
}

} // namespace osgcollide::tool
