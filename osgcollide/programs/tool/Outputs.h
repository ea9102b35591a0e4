#pragma once

#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/report/Csv.h"
#include "osgcollide/report/OutputFile.h"

namespace osgcollide::tool {

/// A command's result in each of its forms. Only those that are asked for are made.
struct Forms {
    std::function<std::string()> text;
    std::function<Json()> json;
    std::function<Csv()> csv;
    std::function<std::string()> page;
};

template <class Result>
Forms formsOf(Result& result) {
    return {[&] { return result.text(); }, [&] { return result.json(); }, [&] { return result.csv(); },
            [&] { return result.page(); }};
}

/// Where a command's result goes.
class Outputs {
public:
    /// Checks the files before the work is done. None may be one of the `inputs`.
    Outputs(const OutputRequest& request, const std::vector<std::string>& inputs,
            const std::optional<std::string>& checkpoint = {});

    /// Writes the files, and returns what is for standard output.
    std::string deliver(const Forms& forms) const;

private:
    bool _json;
    bool _csvToOutput;
    std::optional<OutputFile> _csv;
    std::optional<OutputFile> _page;
};

} // namespace osgcollide::tool
