#include "osgcollide/files/TrackTimes.h"

#include "osgcollide/Error.h"
#include "osgcollide/ReportKit.h"
#include "osgcollide/files/TextFile.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace osgcollide {
namespace {

/// Reads a date and a time from left to right.
struct ClockText {
    std::string_view rest;
    bool isValid = true;

    bool takes(std::string_view marks) {
        if (rest.empty() || marks.find(rest.front()) == std::string_view::npos) return false;
        rest.remove_prefix(1);
        return true;
    }

    double number(double below, std::size_t mostLetters, const char* letters = "0123456789") {
        std::string word(rest.substr(0, std::min(rest.find_first_not_of(letters), mostLetters)));
        rest.remove_prefix(word.size());
        std::ranges::replace(word, ',', '.');
        const double value = parseNumber(word).value_or(below);
        isValid = isValid && value < below;
        return value;
    }

    void expect(std::string_view marks) { isValid = takes(marks) && isValid; }
};

/// What a table's rows say of the pace of its vehicles, for each unit of its time.
struct Pace {
    double greatest = 0;   ///< Of the vehicles' mean speeds.
    double distance = 0;   ///< Over the steps that have a speed...
    double speedTicks = 0; ///< ...and the sum of that speed times their duration.
    double earliest = std::numeric_limits<double>::infinity();
    double latest = -std::numeric_limits<double>::infinity();
    bool isWhole = true;

    explicit Pace(const std::vector<RowGroup>& groups) {
        for (const RowGroup& group : groups) {
            const std::vector<TrackRow>& rows = group.rows;
            earliest = std::min(earliest, rows.front().time);
            latest = std::max(latest, rows.back().time);
            isWhole = isWhole &&
                      std::ranges::all_of(rows, [](const TrackRow& row) { return row.time == std::floor(row.time); });
            double travel = 0;
            for (std::size_t index = 1; index < rows.size(); ++index) {
                const double step = (rows[index].position - rows[index - 1].position).length();
                const double speed = (rows[index].velocity.length() + rows[index - 1].velocity.length()) / 2;
                travel += step;
                if (!(speed > 0.3)) continue;
                distance += step;
                speedTicks += speed * (rows[index].time - rows[index - 1].time);
            }
            if (travel > 0) greatest = std::max(greatest, travel / (rows.back().time - rows.front().time));
        }
    }

    /// The one of the candidates that the speeds bear out, within that share.
    std::optional<double> ticksAmong(std::initializer_list<double> candidates, double share) const {
        if (distance < 1) return std::nullopt;
        const auto error = [&](double ticks) { return std::abs(speedTicks / distance / ticks - 1); };
        const double best = *std::ranges::min_element(candidates, {}, error);
        return error(best) <= share ? std::optional(best) : std::nullopt;
    }
};

double ticksPerSecondIn(const TrackRows& table, const Pace& pace) {
    const TrackColumns::Found& column = table.columns[Column::Time];
    if (table.hasClockTimes) return 1;
    if (column.unit) return *column.unit;
    if (column.name.starts_with("frame") || column.name == "step" || (column.name == "timestep" && pace.isWhole))
        throw Error("'" + column.title + "' counts frames, and their rate cannot be told" +
                    adviceToMap("frameRate=HZ"));
    for (const double ticks : {1.0, 1e3, 1e6, 1e9}) {
        if (pace.earliest >= 9e8 * ticks && pace.latest < 4e9 * ticks &&
            (ticks > 1 || pace.greatest == 0 || pace.greatest > 0.05))
            return ticks; // from 1998 to 2096
    }
    const bool isPlain = column.name == "time" || column.name == "t";
    if (isPlain && table.kind == TableKind::Path) return 1;
    if (const std::optional<double> ticks = pace.ticksAmong({1, 1e3, 1e6, 1e9}, 0.2)) return *ticks;

    // Whole numbers may well be frames, a crawl in long steps may be milliseconds, and a bullet's pace a spreadsheet's
    // days.
    const double step = usualStepOf(table.groups);
    const bool crawls = pace.greatest > 0 && pace.greatest < 0.3 && step >= 5;
    if (!crawls && (pace.greatest < 2000 || table.kind == TableKind::Path) && (isPlain || !pace.isWhole || step == 0))
        return 1;
    throw Error("the unit of the time in '" + column.title + "' cannot be told: it goes in steps of " +
                report::brief(step) + adviceToMap("timeUnit=s, timeUnit=ms or frameRate=HZ"));
}

} // namespace

double secondsOfClock(std::string_view text) {
    ClockText clock{text};
    double days = 0;
    if (text.size() > 4 && (text[4] == '-' || text[4] == '/')) {
        const std::chrono::year year(static_cast<int>(clock.number(10000, 4)));
        clock.expect("-/");
        const std::chrono::month month(static_cast<unsigned>(clock.number(13, 2)));
        clock.expect("-/");
        const std::chrono::year_month_day date(year, month,
                                               std::chrono::day(static_cast<unsigned>(clock.number(32, 2))));
        clock.expect("Tt ");
        clock.isValid = clock.isValid && date.ok();
        if (clock.isValid) days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
    }
    double minutes = 60 * clock.number(1000, 3);
    clock.expect(":");
    minutes += clock.number(60, 2);
    clock.expect(":");
    const double seconds = clock.number(61, 20, "0123456789.,");
    clock.takes(" ");
    if (const double sign = clock.rest.starts_with('-') ? -1 : 1; clock.takes("+-")) {
        minutes -= sign * 60 * clock.number(24, 2);
        clock.takes(":");
        if (!clock.rest.empty()) minutes -= sign * clock.number(60, 2);
    }
    if (!clock.isValid || (!clock.rest.empty() && clock.rest != "Z" && clock.rest != "UTC"))
        throw Error(std::string("'").append(text.substr(0, 40)) +
                    "' is no time; write a number, or a date and a time as 2024-03-01 14:05:09.5");
    return (days * 1440 + minutes) * 60 + seconds;
}

double usualStepOf(const std::vector<RowGroup>& groups) {
    constexpr std::size_t kMostOfGroup = 200;
    std::vector<double> steps;
    for (const RowGroup& group : groups) {
        for (std::size_t index = 1; index < std::min(group.rows.size(), kMostOfGroup); ++index)
            steps.push_back(group.rows[index].time - group.rows[index - 1].time);
    }
    if (steps.empty()) return 0;
    const auto middle = steps.begin() + (std::ssize(steps) - 1) / 2;
    std::nth_element(steps.begin(), middle, steps.end());
    return *middle;
}

std::optional<double> convertTimes(TrackRows& table) {
    constexpr double kLeastEpoch = 1e8;
    const Pace pace(table.groups);
    const double ticks = ticksPerSecondIn(table, pace);
    const double first = pace.earliest / ticks;
    const bool isShifted = first >= kLeastEpoch || (first < 0 && table.kind == TableKind::Tracks);
    const double start = isShifted ? std::floor(first) : 0;
    for (RowGroup& group : table.groups) {
        for (TrackRow& row : group.rows) {
            row.time = (row.time - start * ticks) / ticks;
            if (first >= kLeastEpoch) row.time = std::round(row.time * 1e6) / 1e6; // a double holds no more of a date
        }
    }
    return isShifted ? std::optional(start) : std::nullopt;
}

std::optional<double> rateOfRows(const std::vector<RowGroup>& groups) {
    constexpr double kLeastRate = 10;
    constexpr double kGreatestRate = 1000;
    const double step = usualStepOf(groups);
    const double own = step > 0 ? std::round(1e4 / step) / 1e4 : 0;
    const auto fits = [&](double rate) {
        const auto isAtFrame = [&](const TrackRow& row) {
            return std::abs(row.time - std::round(row.time * rate) / rate) <= kSameTime;
        };
        return std::ranges::all_of(groups,
                                   [&](const RowGroup& group) { return std::ranges::all_of(group.rows, isAtFrame); });
    };
    if (own > kGreatestRate) return std::nullopt;
    for (const double rate : {own >= 1 ? own * std::ceil(kLeastRate / own) : 0, kLeastRate, 20.0, 25.0, 50.0, 100.0}) {
        if (rate >= std::max(own, kLeastRate) && fits(rate)) return rate;
    }
    return own > 60 ? std::optional(std::ceil(own)) : std::nullopt;
}

} // namespace osgcollide
