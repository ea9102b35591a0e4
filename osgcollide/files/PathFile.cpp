#include "osgcollide/Error.h"
#include "osgcollide/Scene.h"
#include "osgcollide/files/CsvRows.h"
#include "osgcollide/files/PathColumns.h"
#include "osgcollide/files/TextFile.h"

#include <osgDB/FileNameUtils>

#include <algorithm>
#include <sstream>

namespace osgcollide {
namespace {

using Cells = PathColumns::Cells;

constexpr std::size_t kLongestLine = 1'000'000;

std::string withoutComment(const std::string& line) {
    return line.substr(0, line.find('#'));
}

/// Or a comment. A spreadsheet's #N/A or #VALUE! is none.
bool isBlank(const std::string& line) {
    const std::size_t start = line.find_first_not_of(" \t,;\"");
    if (start == std::string::npos) return true;
    const std::string word = line.substr(start, line.find_first_of(" \t,;\"", start) - start);
    const bool shouts = word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    return word.starts_with('#') && !(word == "#N/A" || (shouts && (word.ends_with('!') || word.ends_with('?'))));
}

/// A row with a slip in it is still mostly numbers, and must not pass for a title.
bool looksLikeNumbers(const std::string& line) {
    const Cells words = split(withoutComment(line), " \t,;\"");
    const auto numbers = static_cast<std::size_t>(std::count_if(
        words.begin(), words.end(), [](const std::string& word) { return parseNumber(word).has_value(); }));
    return !words.empty() && numbers >= std::min<std::size_t>(5, words.size());
}

/// Takes a path's lines in their order: titles, then perhaps a header, and then the rows.
class PathReader {
public:
    /// OSG's own format needs no header, and its rows are typed more freely than a table's.
    explicit PathReader(bool inOsgFormat) : _inOsgFormat(inOsgFormat) {
        _path->setLoopMode(osg::AnimationPath::NO_LOOPING);
    }

    void add(const std::string& line) {
        if (line.size() > kLongestLine)
            throw Error("this line is past the limit of " + std::to_string(kLongestLine) + " bytes");
        if (!_columns && takeHeader(line)) return;
        if (!(_table && _table->isInQuotes()) && isBlank(line)) return;
        // Below a table's title, numbers may be more of the title, so only a header starts the rows.
        if (!_columns &&
            (!looksLikeNumbers(line) || (!_inOsgFormat && (_hasTitle || splitNumbers(line).size() != 8)))) {
            _hasTitle = true;
            return;
        }
        if (!_columns) _columns.emplace();

        const std::optional<Cells> row = _table ? _table->add(line) : typedRow(line);
        if (!row || (_path->empty() && _columns->isRowOfUnits(*row))) return;
        _columns->read(*row, *_path);
    }

    osg::ref_ptr<osg::AnimationPath> finish() const {
        if (_table && _table->isInQuotes()) throw Error("a quoted cell is never closed");
        if (!_columns && _hasTitle && !_inOsgFormat)
            throw Error(
                "no header names the columns time, x, y, z, with qx, qy, qz, qw, or heading, pitch, roll, or neither");
        if (_path->empty()) throw Error("the path has no rows of numbers");
        return _path;
    }

private:
    /// The separator is the one that shows the most names. A header may be a comment.
    bool takeHeader(std::string line) {
        line.erase(0, line.find_first_not_of("#% "));
        Cells best = split(line, " \t");
        char separator = ' ';
        for (const char candidate : {'\t', ';', ','}) {
            const Cells cells = CsvRows(candidate).add(line).value_or(Cells());
            if (cells.size() < 3 || PathColumns::namesAmong(cells) < PathColumns::namesAmong(best)) continue;
            best = cells;
            separator = candidate;
        }
        if (PathColumns::namesAmong(best) < 3 || (_inOsgFormat && !PathColumns::namesTimeAndPlace(best))) return false;
        _columns.emplace(best);
        if (!_inOsgFormat && separator != ' ') _table.emplace(separator);
        return true;
    }

    Cells typedRow(const std::string& line) const {
        Cells words = splitNumbers(withoutComment(line));
        if (words.size() == _columns->width()) return words;
        throw Error("a row needs " + std::to_string(_columns->width()) + " numbers, but this one has " +
                    std::to_string(words.size()) +
                    "; without a header that names them, they are time x y z qx qy qz qw");
    }

    bool _inOsgFormat;
    bool _hasTitle = false;
    std::optional<PathColumns> _columns;
    std::optional<CsvRows> _table;
    osg::ref_ptr<osg::AnimationPath> _path = new osg::AnimationPath;
};

} // namespace

osg::ref_ptr<osg::AnimationPath> loadPath(const std::string& file) {
    std::string text = readBytes(file);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (text.find('\0') != std::string::npos) throw Error(file + ": is not UTF-8 text; save it as that");
    if (text.find('\n') == std::string::npos) std::replace(text.begin(), text.end(), '\r', '\n');
    std::erase(text, '\r');

    PathReader reader(osgDB::getLowerCaseFileExtension(file) == "path");
    std::istringstream lines(std::move(text));
    std::size_t number = 1;
    try {
        for (std::string line; std::getline(lines, line); ++number) reader.add(line);
        number = 0;
        return reader.finish();
    } catch (const Error& error) {
        if (number == 0) throw Error(file + ": " + error.what());
        failAt(file, number, error.what());
    }
}

} // namespace osgcollide
