#include "tests/support/KnownCases.h"

#include <sstream>

namespace test {
namespace {

bool fitsExpectation(const nlohmann::json& got, const nlohmann::json& want);

bool fitsRule(const nlohmann::json& got, const std::string& rule, const nlohmann::json& value) {
    const auto has = [&](const nlohmann::json& want) {
        return std::any_of(got.begin(), got.end(), [&](const nlohmann::json& row) { return fitsRow(row, want); });
    };
    if (rule == "between") return got.is_number() && value[0] <= got && got <= value[1];
    REQUIRE(got.is_array());
    if (rule == "count") return got.size() == value;
    if (rule == "hasAll") return std::all_of(value.begin(), value.end(), has);
    REQUIRE((rule == "has" || rule == "hasNo"));
    return has(value) == (rule == "has");
}

bool fitsExpectation(const nlohmann::json& got, const nlohmann::json& want) {
    if (want.is_number()) return got.is_number() && near(got, want, 1e-4 * std::max(1.0, std::abs(want.get<double>())));
    if (want.is_array()) return std::equal(got.begin(), got.end(), want.begin(), want.end(), fitsExpectation);
    if (!want.is_object()) return got == want;
    const auto rules = want.items();
    return std::all_of(rules.begin(), rules.end(),
                       [&](const auto& rule) { return fitsRule(got, rule.key(), rule.value()); });
}

} // namespace

bool fitsRow(const nlohmann::json& row, const nlohmann::json& want) {
    for (const auto& entry : want.items()) {
        bool any = false;
        std::istringstream paths(entry.key());
        for (std::string path; std::getline(paths, path, '|');) {
            std::replace(path.begin(), path.end(), '.', '/');
            const nlohmann::json::json_pointer pointer('/' + path);
            any = any || (row.contains(pointer) && fitsExpectation(row[pointer], entry.value()));
        }
        if (!any) return false;
    }
    return true;
}

} // namespace test
