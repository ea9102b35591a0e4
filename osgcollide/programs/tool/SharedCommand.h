#pragma once

#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Outputs.h"

#include <osgcollide/Scene.h>

namespace osgcollide::tool {

/// The one shape of the commands that are shared out. `Result` is a Job that loads its input when it is made, and has
/// `anyContact` and the forms of formsOf once it has been reduced.
template <class Result, class Request>
Outcome carryOut(const Request& request, jobs::Crew& crew) {
    if (request.any && (request.output.csv || request.output.report))
        throw Error("--any gives only yes or no, so there is nothing for --csv or --report");
    std::vector<std::string> files;
    Result result(request, listingInto(files));
    if (!crew.leads()) {
        crew.carryOut(result, files, request.job);
        return {};
    }
    const Outputs outputs(request.output, files, request.job.checkpoint);
    crew.carryOut(result, files, request.job);
    const bool contact = result.anyContact();
    if (!request.any) return {outputs.deliver(formsOf(result)), contact};
    return {request.output.json ? document({{"contact", contact}}) : table({{"contact", yesOrNo(contact)}}), contact};
}

} // namespace osgcollide::tool
