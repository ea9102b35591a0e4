#pragma once

#include <csv.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace osgcollide {

/// Gathers lines into rows of cells, which are unquoted and trimmed.
class CsvRows {
public:
    using Cells = std::vector<std::string>;

    explicit CsvRows(char separator) {
        csv_init(&_parser, CSV_REPALL_NL);
        csv_set_delim(&_parser, static_cast<unsigned char>(separator));
    }
    ~CsvRows() { csv_free(&_parser); }
    CsvRows(const CsvRows&) = delete;
    CsvRows& operator=(const CsvRows&) = delete;

    /// The line has no line end. It gives nothing while a quoted cell goes on.
    std::optional<Cells> add(std::string line) {
        line += '\n';
        _ended = false;
        const auto onCell = [](void* bytes, std::size_t size, void* self) {
            static_cast<CsvRows*>(self)->_cells.emplace_back(size == 0 ? "" : static_cast<const char*>(bytes), size);
        };
        const auto onEnd = [](int /*character*/, void* self) { static_cast<CsvRows*>(self)->_ended = true; };
        csv_parse(&_parser, line.data(), line.size(), onCell, onEnd, this);
        return _ended ? std::optional(std::exchange(_cells, {})) : std::nullopt;
    }

    bool isInQuotes() const { return !_ended; }

private:
    csv_parser _parser{};
    Cells _cells;
    bool _ended = true;
};

} // namespace osgcollide
