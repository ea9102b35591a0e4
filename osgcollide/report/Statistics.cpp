#include "osgcollide/report/Statistics.h"

#include <algorithm>
#include <cmath>

namespace osgcollide::report {

StudyResult::Probability probabilityOf(std::size_t hits, std::size_t trials) {
    constexpr double kZ = 1.959963984540054;
    const auto count = static_cast<double>(trials);
    const double share = static_cast<double>(hits) / count;
    const double middle = (static_cast<double>(hits) + kZ * kZ / 2) / (count + kZ * kZ);
    const double reach = kZ * std::sqrt(count * share * (1 - share) + kZ * kZ / 4) / (count + kZ * kZ);
    return {share, hits == 0 ? 0 : middle - reach, hits == trials ? 1 : middle + reach};
}

double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - static_cast<double>(below));
}

Series histogram(const std::string& name, const std::vector<double>& sorted) {
    const int bins = std::clamp(static_cast<int>(std::sqrt(sorted.size())), 1, 40);
    const double width = std::max(sorted.back() - sorted.front(), 1e-3 * std::abs(sorted.back()) + 1e-9) / bins;
    Series outline{name, {{sorted.front(), 0}}};
    auto start = sorted.begin();
    for (int bin = 1; bin <= bins; ++bin) {
        const double edge = sorted.front() + bin * width;
        const auto end = bin == bins ? sorted.end() : std::lower_bound(start, sorted.end(), edge);
        const auto count = static_cast<double>(end - start);
        outline.points.insert(outline.points.end(), {{outline.points.back().x(), count}, {edge, count}});
        start = end;
    }
    outline.points.emplace_back(outline.points.back().x(), 0);
    return outline;
}

std::optional<StudyResult::Spread> spreadOf(const std::vector<double>& sorted) {
    if (sorted.empty()) return std::nullopt;
    const auto at = [&](double share) { return quantile(sorted, share); };
    return StudyResult::Spread{at(0), at(0.05), at(0.5), at(0.95), at(1)};
}

} // namespace osgcollide::report
