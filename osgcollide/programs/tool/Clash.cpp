#include "osgcollide/programs/tool/Parts.h"
#include "osgcollide/programs/tool/Records.h"
#include "osgcollide/programs/tool/SharedCommand.h"
#include "osgcollide/report/Gallery.h"
#include "osgcollide/report/Html.h"
#include "osgcollide/report/Progress.h"

#include <osgDB/FileNameUtils>

namespace osgcollide {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Clash, type, a, b, distance, pointA, pointB)
} // namespace osgcollide

namespace osgcollide::tool {
namespace {

/// A task is a few pairs of parts.
class ClashJob : public jobs::Job {
public:
    ClashJob(const ClashRequest& request, const LoadOptions& loading)
        : _request(request), _product(loadProduct(request.model, loading, {request.job.threads, request.tree})),
          _pairs(_product->clashCandidates(request.clearance)),
          _batch(std::max<std::size_t>(32, _pairs.size() / 4096)) {}

    jobs::Record settings() const override {
        return {{"command", "clash"}, {"--any", _request.any}, {"--clearance", _request.clearance}};
    }

    std::size_t taskCount() const override { return (_pairs.size() + _batch - 1) / _batch; }

    Mapper mapper(unsigned /*threads*/) override {
        return [this](std::size_t task) -> jobs::Record {
            std::vector<Clash> found;
            for (std::size_t index = task * _batch; index < std::min((task + 1) * _batch, _pairs.size()); ++index) {
                const std::optional<Clash> clash =
                    _product->clash(_pairs[index].first, _pairs[index].second, _request.clearance);
                if (!clash) continue;
                if (_request.any && clash->type != Clash::Type::Near) return true;
                found.push_back(*clash);
            }
            return found;
        };
    }

    void reduce(const jobs::Record& result) override {
        _settled = result.is_boolean();
        if (!_settled) std::copy(result.begin(), result.end(), std::back_inserter(_clashes));
    }

    bool anyContact() const { return _settled || count(Clash::Type::Near) < _clashes.size(); }

    std::string text() const { return (_clashes.empty() ? "" : table(rows()) + '\n') + summary() + '\n'; }

    Json json() const {
        Json json{{"parts", partCount()}, {"clashes", Json::array()}};
        for (const Clash& clash : _clashes) {
            json["clashes"].push_back({{"a", toJson(part(clash.a))},
                                       {"b", toJson(part(clash.b))},
                                       {"type", typeOf(clash)},
                                       {"distance", clash.distance},
                                       {"point", toJson(clash.pointA)}});
        }
        return json;
    }

    Csv csv() const {
        Csv csv("type,a_object,a_part,a_path,b_object,b_part,b_path,distance,point_x,point_y,point_z");
        for (const Clash& clash : _clashes)
            csv << typeOf(clash) << part(clash.a) << part(clash.b) << clash.distance << clash.pointA;
        return csv;
    }

    std::string page() const {
        Gallery gallery;
        Progress progress("picturing clash", _clashes.size());
        for (std::size_t index = 0; index < _clashes.size() && !gallery.isFull(); ++index) {
            const Clash& clash = _clashes[index];
            progress.reach(index);
            gallery.add(_product->world(), subjectOf(*_product, clash.a, clash.b, clash.pointA), index + 1,
                        typeOf(clash));
        }
        return htmlPage("Clashes in " + osgDB::getSimpleFileName(_request.model),
                        "<p>" + escaped(summary()) + ".</p>\n" + (_clashes.empty() ? "" : htmlTable(rows())) +
                            gallery.html(_clashes.size()));
    }

private:
    static const char* typeOf(const Clash& clash) {
        return std::array{"touch", "near", "inside"}[static_cast<std::size_t>(clash.type)];
    }

    const Component& part(ComponentId index) const { return _product->breakdown()[index]; }
    std::size_t partCount() const { return _product->world().objects().size(); }

    std::size_t count(Clash::Type type) const {
        return static_cast<std::size_t>(
            std::count_if(_clashes.begin(), _clashes.end(), [&](const Clash& clash) { return clash.type == type; }));
    }

    std::string summary() const {
        const std::string near =
            std::to_string(count(Clash::Type::Near)) + " more within " + brief(_request.clearance) + ", ";
        return counted(partCount(), "part") + ": " + counted(count(Clash::Type::Touch), "pair") + " touching, " +
               (_request.clearance > 0 ? near : "") + std::to_string(count(Clash::Type::Inside)) +
               " with one inside the other";
    }

    std::vector<Row> rows() const {
        std::vector<Row> rows{{"", "type", "a", "b", "distance", "point"}};
        for (const Clash& clash : _clashes) {
            rows.push_back({std::to_string(rows.size()), typeOf(clash), titleOf(*_product, clash.a),
                            titleOf(*_product, clash.b), brief(clash.distance), fixed(clash.pointA, 3)});
        }
        return rows;
    }

    const ClashRequest& _request;
    osg::ref_ptr<Product> _product;
    std::vector<std::pair<ComponentId, ComponentId>> _pairs;
    std::size_t _batch;
    std::vector<Clash> _clashes;
    bool _settled = false;
};

} // namespace

Outcome clash(const ClashRequest& request, jobs::Crew& crew) {
    return carryOut<ClashJob>(request, crew);
}

} // namespace osgcollide::tool
