#include "osgcollide/detail/ForPrograms.h"
#include "osgcollide/programs/tool/Commands.h"
#include "osgcollide/programs/tool/Format.h"
#include "osgcollide/programs/tool/ReaderCrash.h"

namespace osgcollide::tool {

Outcome convert(const ConvertRequest& request, const Context& context) {
    LoadOptions options = context.loading;
    options.threads = request.threads;
    const ModelInfo model =
        reportingCrashes(request.input, [&] { return convertModel(request.input, request.output, options); });
    warnOfSkipped(request.input, model.skipped, context.monitor);
    if (request.json)
        return {document({{"file", request.output}, {"parts", model.parts.size()}, {"triangles", model.triangles}})};
    return {"Wrote " + request.output + " with " + counted(model.parts.size(), "part") + " and " +
            counted(model.triangles, "triangle") + ".\n"};
}

} // namespace osgcollide::tool
