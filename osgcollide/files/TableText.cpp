#include "osgcollide/Error.h"
#include "osgcollide/files/CsvRows.h"
#include "osgcollide/files/TableReaders.h"
#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>
#include <osgDB/XmlParser>

#include <algorithm>

namespace osgcollide {
namespace {

using Words = std::vector<std::string>;
using Views = std::vector<std::string_view>;

std::string withoutComment(const std::string& line) {
    return line.substr(0, line.find('#'));
}

/// Or a comment. A spreadsheet's #N/A or #VALUE! is none.
bool isBlank(const std::string& line) {
    const std::size_t start = line.find_first_not_of(" \t,;|\"");
    if (start == std::string::npos) return true;
    if (line[start] != '#') return false;
    const std::string word = line.substr(start, line.find_first_of(" \t,;|\"", start) - start);
    const bool shouts = word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return !(word == "#N/A" || (shouts && (word.ends_with('!') || word.ends_with('?'))));
}

std::size_t numbersAmong(const Words& words) {
    return static_cast<std::size_t>(
        std::ranges::count_if(words, [](const std::string& word) { return parseNumber(word).has_value(); }));
}

/// A row with a slip in it is still mostly numbers, and must not pass for a title.
bool looksLikeNumbers(const std::string& line) {
    const Words words = split(withoutComment(line), " \t,;\"");
    return !words.empty() && numbersAmong(words) >= std::min<std::size_t>(5, words.size());
}

/// A spreadsheet puts the spaces around a cell within its quotes.
std::optional<Words> trimmed(std::optional<Words> cells) {
    for (std::size_t index = 0; cells && index < cells->size(); ++index) {
        std::string& cell = (*cells)[index];
        if (cell.starts_with(' ') || cell.ends_with(' ')) cell = osgDB::trimEnclosingSpaces(cell);
    }
    return cells;
}

/// A row of esmini's log has the time, and then a block of cells for each vehicle. Their titles start with "#1 ", "#2 "
/// and so on.
struct RowBlocks {
    std::size_t first = 0;
    std::size_t width = 0; ///< Zero if a row is of one vehicle.

    /// Leaves the header with the titles of the first block.
    static RowBlocks takeFrom(Words& header) {
        const auto isFirst = [](const std::string& title) { return title.starts_with("#1 "); };
        const auto begin = std::ranges::find_if(header, isFirst);
        const auto end = std::find_if_not(begin, header.end(), isFirst);
        if (end - begin < 3) return {};
        const RowBlocks blocks{static_cast<std::size_t>(begin - header.begin()), static_cast<std::size_t>(end - begin)};
        std::for_each(begin, end, [](std::string& title) { title.erase(0, 3); });
        header.erase(end, header.end());
        return blocks;
    }
};

/// Takes a table's lines in their order: titles, then perhaps a header, and then the rows.
class LineReader {
public:
    /// OSG's own format needs no header, and its rows are typed more freely than a table's.
    LineReader(TrackRows& rows, bool inOsgFormat) : _rows(rows), _inOsgFormat(inOsgFormat) {}

    /// The line of the last fault; 0 for one of the whole file.
    std::size_t number = 0;

    void add(const std::string& line) {
        const bool isInQuotes = _table && _table->isInQuotes();
        if (!isInQuotes && ((_rows.count() == 0 && takeHeader(line)) || (isBlank(line) && !startsWithId(line)))) return;
        if (!_hasHeader && !startWithoutHeader(line)) return;

        const std::optional<Words> row = _table ? trimmed(_table->add(line)) : typedRow(line);
        if (!row || (line == _headerLine && _rows.count() > 0)) return; // files that were joined repeat the header
        _views.assign(row->begin(), row->end());
        if (_rows.count() == 0 && _rows.columns.takeUnits(_views)) return;
        if (_blocks.width == 0) return _rows.add(_views, number);
        for (std::size_t start = _blocks.first; start < row->size(); start += _blocks.width) {
            const auto block = std::span(*row).subspan(start, std::min(_blocks.width, row->size() - start));
            if (std::ranges::all_of(block, &std::string::empty)) continue;
            _views.resize(_blocks.first);
            _views.insert(_views.end(), block.begin(), block.end());
            _rows.add(_views, number);
        }
    }

    void finish() {
        if (_fault) throwFault();
        number = 0;
        if (_table && _table->isInQuotes()) throw Error("a quoted cell is never closed");
        if (!_hasHeader && _hasTitle && !_inOsgFormat)
            throw Error(std::string("no header names the columns ") + (_rows.kind == TableKind::Path ? "" : "id, ") +
                        "time, x and y" + adviceToMap("those of other names, as time=COLUMN"));
    }

private:
    /// Below a table's title, numbers may be more of the title, so only a header starts the rows.
    bool startWithoutHeader(const std::string& line) {
        if (_fault && numbersAmong(split(line, " \t,;|\"")) >= 2) throwFault();
        if (_rows.kind != TableKind::Path || !looksLikeNumbers(line) ||
            (!_inOsgFormat && (_hasTitle || splitNumbers(line).size() != 8))) {
            _hasTitle = true;
            return false;
        }
        _rows.setHeader(Views{"time", "x", "y", "z", "qx", "qy", "qz", "qw"});
        return _hasHeader = true;
    }

    /// Ids such as "#12" look like comments. They are none if the first row has one.
    bool startsWithId(const std::string& line) {
        if (!_table || _rows.kind == TableKind::Path || !line.starts_with('#')) return false;
        if (_rows.count() == 0 && _rows.columns.has(Column::Id) && _rows.columns[Column::Id].cell == 0) {
            const Words cells = CsvRows(_separator).add(line).value_or(Words());
            _idsLookLikeComments = cells.size() == _rows.columns.width && numbersAmong(cells) >= 3;
        }
        return _idsLookLikeComments;
    }

    /// The separator is the one that shows the most names. A header may be a comment. A title may name a few columns
    /// too, so a line that is no good as a header is a fault only if no better one follows.
    bool takeHeader(const std::string& whole) {
        const std::string line = whole.substr(std::min(whole.find_first_not_of("#% "), whole.size()));
        const auto namesIn = [&](const Words& cells) {
            return TrackColumns::namesAmong(Views(cells.begin(), cells.end()), _rows.mapping);
        };
        Words best = split(line, " \t");
        RowBlocks blocks;
        char separator = ' ';
        for (const char candidate : {'|', '\t', ';', ','}) {
            Words cells = trimmed(CsvRows(candidate).add(line)).value_or(Words());
            const RowBlocks found = RowBlocks::takeFrom(cells);
            if (cells.size() < 3 || (found.width == 0 && namesIn(cells) < namesIn(best))) continue;
            std::tie(best, blocks, separator) = std::tuple(std::move(cells), found, candidate);
        }
        const Views header(best.begin(), best.end());
        if (namesIn(best) < 3 || namesIn(best) < _names || (_inOsgFormat && !TrackColumns::namesTimeAndPlace(header)) ||
            (_hasHeader && isBlank(whole)))
            return false;
        _names = namesIn(best);
        _hasHeader = false;
        _table.reset();
        try {
            _rows.setHeader(header);
        } catch (const Error& error) {
            _fault = {number, error.what()};
            return true;
        }
        _fault.reset();
        std::tie(_hasHeader, _headerLine, _blocks, _separator) = std::tuple(true, whole, blocks, separator);
        if (!_inOsgFormat && separator != ' ') _table.emplace(separator);
        return true;
    }

    [[noreturn]] void throwFault() {
        number = _fault.value().first;
        throw Error(_fault.value().second);
    }

    Words typedRow(const std::string& line) const {
        Words words = splitNumbers(withoutComment(line));
        if (words.size() == _rows.columns.width) return words;
        throw Error("a row needs " + std::to_string(_rows.columns.width) + " numbers, but this one has " +
                    std::to_string(words.size()) +
                    (_rows.kind == TableKind::Path
                         ? "; without a header that names them, they are time x y z qx qy qz qw"
                         : ""));
    }

    TrackRows& _rows;
    bool _inOsgFormat;
    bool _hasTitle = false;
    bool _hasHeader = false;
    bool _idsLookLikeComments = false;
    std::size_t _names = 0; ///< That the best header so far has.
    std::optional<std::pair<std::size_t, std::string>> _fault;
    std::string _headerLine;
    char _separator = ' ';
    RowBlocks _blocks;
    std::optional<CsvRows> _table;
    Views _views;
};

} // namespace

void readTextTable(const std::string& file, ByteStream& bytes, TrackRows& rows) {
    LineReader reader(rows, rows.kind == TableKind::Path && osgDB::getLowerCaseFileExtension(file) == "path");
    try {
        std::string line;
        for (reader.number = 1; bytes.takeLine(line); ++reader.number) reader.add(line);
        reader.finish();
    } catch (const Error& error) {
        if (reader.number == 0) throw Error(file + ": " + error.what());
        failAt(file, reader.number, error.what());
    }
}

} // namespace osgcollide
