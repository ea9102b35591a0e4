#include "osgcollide/analysis/Baseline.h"

#include "osgcollide/ReportKit.h"
#include "osgcollide/files/JsonFile.h"

#include <set>

namespace osgcollide::analysis {
namespace {

using Entry = Baseline::Entry;

/// Without each "[2]" that ends a name in it.
std::string unnumbered(std::string path) {
    for (std::size_t open = path.find('['); open != std::string::npos; open = path.find('[', open)) {
        const std::size_t close = path.find_first_not_of("0123456789", open + 1);
        const bool isNumber = close != std::string::npos && close > open + 1 && path[close] == ']' &&
                              (close + 1 == path.size() || path[close + 1] == '/');
        if (isNumber) {
            path.erase(open, close + 1 - open);
        } else {
            ++open;
        }
    }
    return path;
}

/// What namesakes have in common. The only object of a product is called after its file, which may be renamed.
class Families {
public:
    explicit Families(const Breakdown& parts) : _hasObjects(parts.components().back().object != parts[0].object) {
        for (const Component& part : parts.components()) _sizes[of(part)] += part.isPart ? 1 : 0;
    }

    std::string of(const PlayedPart& part) const {
        return (_hasObjects ? unnumbered(part.object) + '/' : "") + unnumbered(part.path);
    }
    std::string of(const Component& part) const {
        return of(PlayedPart{0, part.object, part.name, part.path.empty() ? part.object : part.path});
    }
    std::size_t sizeOf(const std::string& family) const { return _sizes.contains(family) ? _sizes.at(family) : 0; }

private:
    bool _hasObjects;
    std::map<std::string, std::size_t> _sizes;
};

Severity severityIn(const nlohmann::json& row) {
    // Release 1.0 judged nothing, so an interference is not known from its results.
    if (!row.contains("severity")) return row.at("type") == "near" ? Severity::Clearance : Severity::Contact;
    for (const Severity severity :
         {Severity::Clearance, Severity::Contact, Severity::Interference, Severity::Duplicate}) {
        if (row["severity"] == report::nameOf(severity)) return severity;
    }
    throw Error("the severity " + row["severity"].dump() + " is unknown");
}

Entry entryIn(const nlohmann::json& row) {
    const auto partIn = [](const nlohmann::json& side) {
        return PlayedPart{0, side.at("object"), side.at("part"), side.at("path")};
    };
    const auto textIn = [&](const char* key) {
        return row.contains(key) && !row[key].is_null() ? row[key].get<std::string>() : "";
    };
    Entry entry{{partIn(row.at("a")), partIn(row.at("b")), severityIn(row), row.value("depth", 0.0), textIn("review"),
                 textIn("comment")},
                row.at("distance"),
                vectorIn(row.at("point")),
                {}};
    if (const std::string status = textIn("status"); status != "new" && status != "known" && !status.empty())
        entry.clash.review = status;
    if (row.contains("centres")) entry.centres = {vectorIn(row["centres"].at(0)), vectorIn(row["centres"].at(1))};
    return entry;
}

/// A depth is found at sample points, so a small change of it means nothing.
bool hasGrown(const Entry& entry, const Clash& clash, const ClashAssessment& now) {
    constexpr double kShareOfChange = 0.1;
    if (now.severity != entry.clash.severity) return now.severity > entry.clash.severity;
    if (now.severity == Severity::Clearance) return clash.distance < (1 - kShareOfChange) * entry.distance;
    return now.depth > entry.clash.depth + std::max(now.allowance, kShareOfChange * entry.clash.depth);
}

/// How far the clash is from the entry. It is infinite if a part is another of its family than the entry's.
double misfitOf(const Product& product, const Families& families, const Clash& clash, const Entry& entry) {
    double least = std::numeric_limits<double>::infinity();
    for (const std::array<ComponentId, 2>& parts : {std::array{clash.a, clash.b}, std::array{clash.b, clash.a}}) {
        double sum = 0;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::string family = families.of(product.breakdown()[parts[side]]);
            const osg::BoundingBoxd bounds = product.bounds(parts[side]);
            const double away = entry.centres ? ((*entry.centres)[side] - bounds.center()).length()
                                              : (entry.point - clash.pointA).length();
            const bool isNear = families.sizeOf(family) == 1 || away <= bounds.radius() * (entry.centres ? 1 : 2);
            sum += family == families.of(side == 0 ? entry.clash.a : entry.clash.b) && isNear
                       ? away
                       : std::numeric_limits<double>::infinity();
        }
        least = std::min(least, sum);
    }
    return least;
}

} // namespace

Baseline::Baseline(const std::string& file, const Product& product) : _file(file) {
    const JsonFile json(file);
    json.at("\"clashes\"", 0, [&] {
        if (!json.root().is_object() || !json.root().value("clashes", nlohmann::json()).is_array())
            throw Error("it is not what `clash --json` prints, since it has no list of clashes");
        if (json.root().contains("tolerance")) _tolerance = json.root()["tolerance"].get<double>();
        if (json.root().contains("clearance")) _clearance = json.root()["clearance"].get<double>();
    });
    const Families families(product.breakdown());
    std::set<std::string> known;
    std::map<std::string, std::size_t> unknown;
    for (const nlohmann::json& row : json.root()["clashes"]) {
        json.at("\"a\":", _entries.size(), [&] { _entries.push_back(entryIn(row)); });
        for (const std::string& family : {families.of(_entries.back().clash.a), families.of(_entries.back().clash.b)}) {
            if (families.sizeOf(family) > 0) {
                known.insert(family);
            } else {
                unknown.emplace(family, _entries.size() - 1);
            }
        }
    }
    if (unknown.size() <= known.size()) return;
    json.at("\"a\":", unknown.begin()->second, [&] {
        throw Error("this is a baseline of another model: the model has no part '" + unknown.begin()->first +
                    "', and only " + std::to_string(known.size()) + " of the baseline's " +
                    std::to_string(known.size() + unknown.size()) + " names");
    });
}

/// The best fits are paired first. A clash's candidates are the entries of its families that are near it along x.
void Baseline::compare(ClashResult& result, const AnalysisMonitor& monitor) const {
    if (monitor.onWarning && (_tolerance.value_or(result.options.tolerance) != result.options.tolerance ||
                              _clearance.value_or(result.options.clearance) != result.options.clearance))
        monitor.onWarning(_file + " was made with another tolerance or clearance, which makes clashes come and go");
    const Product& product = *result.product;
    const Families families(product.breakdown());
    const auto keyOf = [](const std::string& a, const std::string& b) {
        return std::min(a, b) + '\n' + std::max(a, b);
    };
    std::map<std::string, std::multimap<double, std::size_t>> byFamilies;
    for (std::size_t index = 0; index < _entries.size(); ++index) {
        const Entry& entry = _entries[index];
        byFamilies[keyOf(families.of(entry.clash.a), families.of(entry.clash.b))].emplace(entry.point.x(), index);
    }

    std::vector<std::tuple<double, std::size_t, std::size_t>> fits;
    for (std::size_t index = 0; index < result.clashes.size(); ++index) {
        const Clash& clash = result.clashes[index];
        double reach = std::numeric_limits<double>::infinity();
        for (const ComponentId part : {clash.a, clash.b}) {
            if (families.sizeOf(families.of(product.breakdown()[part])) > 1)
                reach = std::min(reach, 4 * product.bounds(part).radius() + clash.distance);
        }
        const auto& candidates =
            byFamilies[keyOf(families.of(product.breakdown()[clash.a]), families.of(product.breakdown()[clash.b]))];
        for (auto entry = candidates.lower_bound(clash.pointA.x() - reach);
             entry != candidates.end() && entry->first <= clash.pointA.x() + reach; ++entry) {
            if (std::abs(_entries[entry->second].point.y() - clash.pointA.y()) > reach) continue;
            const double misfit = misfitOf(product, families, clash, _entries[entry->second]);
            if (std::isfinite(misfit)) fits.emplace_back(misfit, index, entry->second);
        }
    }
    std::ranges::sort(fits);

    std::vector<bool> isPaired(result.clashes.size());
    std::vector<bool> remains(_entries.size());
    for (const auto& [misfit, index, entry] : fits) {
        if (isPaired[index] || remains[entry]) continue;
        isPaired[index] = remains[entry] = true;
        ClashReview& review = result.reviews[index];
        review.isNew = hasGrown(_entries[entry], result.clashes[index], result.assessments[index]);
        review.comment = _entries[entry].clash.comment;
        if (!review.isNew) review.review = _entries[entry].clash.review;
    }
    for (std::size_t entry = 0; entry < _entries.size(); ++entry) {
        if (!remains[entry]) result.resolved.push_back(_entries[entry].clash);
    }
}

} // namespace osgcollide::analysis
