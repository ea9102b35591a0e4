#include "osgcollide/results/Formats.h"

#include "osgcollide/analysis/Products.h"

namespace osgcollide::results {
namespace {

Json partJson(const std::string& object, const std::string& part, const std::string& path) {
    return {{"object", object}, {"part", part.empty() ? object : part}, {"path", path.empty() ? object : path}};
}

} // namespace

std::string document(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json jsonOf(const osg::Vec3d& vector) {
    return {vector.x() + 0.0, vector.y() + 0.0, vector.z() + 0.0}; // adding zero turns -0 into 0
}

Json jsonOf(const PlayedPart& part) {
    return partJson(part.object, part.part, part.path);
}

Json jsonOf(const Component& part) {
    return partJson(part.object, part.name, part.path);
}

Json jsonOf(const Breakdown& parts, const std::vector<RestInterference>& overlaps) {
    Json list = Json::array();
    for (const RestInterference& overlap : overlaps)
        list.emplace_back(jsonOf(parts[overlap.other]))
            .update({{"depth", overlap.depth}, {"by", jsonOf(parts[overlap.by])}});
    return list;
}

std::string overlapText(const Product& product, const RestInterference& overlap) {
    return "as assembled, " + analysis::titleOf(product, overlap.by) + " and " +
           analysis::titleOf(product, overlap.other) + " overlap by " + report::brief(overlap.depth);
}

std::string labelOf(const PlayedPart& part) {
    return part.path.empty() ? part.object : part.object + ": " + part.path;
}

report::Csv& operator<<(report::Csv& csv, const PlayedPart& part) {
    return csv << part.object << part.part << part.path;
}

report::Csv& operator<<(report::Csv& csv, const Component& part) {
    return csv << part.object << part.name << part.path;
}

std::string answerText(const AnalysisResult& result) {
    return result.contact ? "contact  yes\n" : "contact  no\n";
}

std::string answerJson(const AnalysisResult& result) {
    return document({{"contact", result.contact}});
}

void requireRows(const AnalysisResult& result) {
    if (result.answerOnly) throw Error("the result holds only yes or no, so there is nothing for CSV or HTML");
}

} // namespace osgcollide::results
