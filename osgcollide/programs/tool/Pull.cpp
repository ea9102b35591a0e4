#include "osgcollide/programs/tool/Input.h"
#include "osgcollide/programs/tool/Outputs.h"
#include "osgcollide/programs/tool/Parts.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"

#include <osgDB/FileNameUtils>

#include <iostream>

namespace osgcollide::tool {
namespace {

std::vector<osg::Matrixd> offsetsOf(const PullRequest& request) {
    if (request.by.has_value() == request.path.has_value())
        throw Error("give the way with either --by=x,y,z or --path FILE");
    if (request.by) return {parsePose(*request.by, "--by")};

    const osg::ref_ptr<osg::AnimationPath> path = loadPath(*request.path);
    std::vector<osg::Matrixd> offsets;
    for (const auto& [time, point] : path->getTimeControlPointMap()) point.getMatrix(offsets.emplace_back());
    return offsets;
}

class PullList {
public:
    PullList(const PullRequest& request, const LoadOptions& loading) : _request(request) {
        const std::vector<osg::Matrixd> offsets = offsetsOf(request);
        _product = loadProduct(request.model, loading, {request.threads, request.tree});
        _component = _product->breakdown().find(request.part);
        warnOfNamesakes();
        _events = osgcollide::pull(*_product, _component, offsets, request.options);
    }

    bool isClear() const { return strikes() == 0; }

    std::string text() const { return (_events.empty() ? "" : table(rows()) + '\n') + summary() + '\n'; }

    Json json() const {
        Json json{{"clear", isClear()}, {"events", Json::array()}};
        for (const RemovalEvent& event : _events) {
            Json& entry = json["events"].emplace_back(Json{{"type", nameOf(event.type)}});
            entry.update(toJson(part(event.other)));
            entry.update({{"travel", event.travel}, {"point", toJson(event.point)}, {"by", toJson(part(event.by))}});
        }
        return json;
    }

    Csv csv() const {
        Csv csv("type,travel,object,part,path,by_object,by_part,by_path,point_x,point_y,point_z");
        for (const RemovalEvent& event : _events)
            csv << nameOf(event.type) << event.travel << part(event.other) << part(event.by) << event.point;
        return csv;
    }

    std::string page() const {
        Gallery gallery;
        for (const RemovalEvent::Type type :
             {RemovalEvent::Type::Strike, RemovalEvent::Type::Near, RemovalEvent::Type::Unseat}) {
            for (std::size_t index = 0; index < _events.size(); ++index) {
                const RemovalEvent& event = _events[index];
                if (event.type != type) continue;
                _product->setOffset(_component, event.offset);
                gallery.add(_product->world(), subjectOf(*_product, event.by, event.other, event.point), index + 1,
                            nameOf(event.type) + (" at " + fixed(event.travel, 4)));
            }
        }
        return htmlPage("Removal of " + titleOf(*_product, _component) + " from " +
                            osgDB::getSimpleFileName(_request.model),
                        "<p>" + escaped(summary()) + ".</p>\n" + (_events.empty() ? "" : htmlTable(rows())) +
                            gallery.html(_events.size()));
    }

private:
    const Component& part(ComponentId index) const { return _product->breakdown()[index]; }

    /// The first of several siblings has their name as its path.
    void warnOfNamesakes() const {
        const auto& all = _product->breakdown().components();
        const auto isNamesake = [&](const Component& one) {
            return one.name == _request.part && &one != &part(_component);
        };
        if (const auto other = std::find_if(all.begin(), all.end(), isNamesake); other != all.end())
            std::cerr << "osgcollide: warning: '" << _request.part
                      << "' is taken as a path; others of that name have paths such as '" << other->path << "'\n";
    }

    std::size_t strikes() const {
        return static_cast<std::size_t>(std::count_if(_events.begin(), _events.end(), [](const RemovalEvent& event) {
            return event.type == RemovalEvent::Type::Strike;
        }));
    }

    std::string summary() const {
        return isClear() ? "The way is clear" : "The way is not clear: " + counted(strikes(), "strike");
    }

    std::vector<Row> rows() const {
        std::vector<Row> rows{{"", "travel", "event", "part", "by", "point"}};
        for (const RemovalEvent& event : _events) {
            rows.push_back({std::to_string(rows.size()), fixed(event.travel, 4), nameOf(event.type),
                            titleOf(*_product, event.other), titleOf(*_product, event.by), fixed(event.point, 3)});
        }
        return rows;
    }

    const PullRequest& _request;
    osg::ref_ptr<Product> _product;
    ComponentId _component = 0;
    std::vector<RemovalEvent> _events;
};

} // namespace

Outcome pull(const PullRequest& request) {
    std::vector<std::string> files{request.path.value_or("")};
    const PullList list(request, listingInto(files));
    const Outputs outputs(request.output, files);
    return {outputs.deliver(formsOf(list)), !list.isClear()};
}

} // namespace osgcollide::tool
