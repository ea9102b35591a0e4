#include "osgcollide/Error.h"
#include "osgcollide/files/TableReaders.h"
#include "osgcollide/files/TextFile.h"
#include "osgcollide/files/formats/Limits.h"

#include <nlohmann/json.hpp>

#include <istream>

namespace osgcollide {
namespace {

/// Turns records into rows as they are parsed, so that the document is never in memory. A record is an object in a
/// list, or a whole document that has no such list. The members of an object within it count as its own.
class RecordReader : public nlohmann::json_sax<nlohmann::json> {
public:
    RecordReader(ByteStream& bytes, TrackRows& rows) : _bytes(bytes), _rows(rows) {}

    /// Where the reading has got to, for a message.
    std::size_t line() const { return _line.value_or(_bytes.line()); }
    std::size_t records() const { return _records; }

    // NOLINTBEGIN(readability-identifier-naming)
    bool null() override { return put(""); }
    bool boolean(bool value) override { return put(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return put(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return put(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override {
        std::string number = text;
        std::ranges::replace(number, ',', '.'); // the parser writes the locale's mark
        return put(std::move(number));
    }
    bool string(string_t& value) override { return put(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return true; }
    bool key(string_t& name) override {
        _key = std::move(name);
        return true;
    }
    bool start_object(std::size_t /*size*/) override {
        if (_recordDepth == 0 && !_open.empty() && _open.back() == '[') {
            _recordDepth = _open.size() + 1;
            _record.clear();
        }
        return open('{');
    }
    bool end_object() override {
        const bool isListed = _open.size() == _recordDepth;
        if (isListed || (_open.size() == 1 && !std::exchange(_hadList, false))) endRecord();
        if (isListed) std::tie(_recordDepth, _hadList) = std::pair(0, true);
        _open.pop_back();
        if (_open.empty()) _record.clear();
        return true;
    }
    bool start_array(std::size_t /*size*/) override { return open('['); }
    bool end_array() override {
        _open.pop_back();
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string text = error.what();
        throw Error("not well-formed JSON: " + text.substr(std::min(text.find(": ") + 2, text.size()), 200));
    }
    // NOLINTEND(readability-identifier-naming)

    /// The header is all the keys of the first records, since a record may leave out what it does not know.
    void takeWaiting() {
        if (std::exchange(_hasHeader, true) || _waiting.empty()) return;
        std::vector<std::string_view> header;
        for (const auto& [record, line] : _waiting) {
            for (const auto& [name, value] : record) {
                if (const auto [cell, isNew] = _cells.try_emplace(name, header.size()); isNew)
                    header.push_back(cell->first);
            }
        }
        _rows.setHeader(header);
        _records = 0;
        for (const auto& [record, line] : std::exchange(_waiting, {})) {
            _line = line;
            ++_records;
            addRow(record);
        }
        _line.reset();
    }

private:
    using Record = std::vector<std::pair<std::string, std::string>>;

    bool open(char bracket) {
        if (_open.size() == limits::kElementNesting)
            throw Error("it is nested past the limit of " + std::to_string(limits::kElementNesting));
        _open += bracket;
        return true;
    }

    bool put(std::string value) {
        constexpr std::size_t kMostMembers = 1000;
        const bool isMember = !_open.empty() && _open.find('[', _recordDepth) == std::string::npos;
        if (isMember && _record.size() == kMostMembers)
            throw Error("a record has over " + std::to_string(kMostMembers) +
                        " members; tracks are a list of records, "
                        "each with the id, the time and the position of one vehicle");
        if (isMember) _record.emplace_back(_key, std::move(value));
        return true;
    }

    void endRecord() {
        constexpr std::size_t kRecordsInHeader = 10'000;
        if (_record.empty()) return;
        ++_records;
        if (_hasHeader) return addRow(_record);
        _waiting.emplace_back(_record, _bytes.line());
        if (_waiting.size() == kRecordsInHeader) takeWaiting();
    }

    void addRow(const Record& record) {
        _row.assign(_rows.columns.width, {});
        for (const auto& [name, value] : record) {
            if (const auto cell = _cells.find(name); cell != _cells.end()) {
                _row[cell->second] = value;
            } else if (const std::array<std::string_view, 1> title{name};
                       TrackColumns::namesAmong(title, _rows.mapping) > 0) {
                throw Error("it has '" + name + "', which none of the first records has; give the first one that key");
            }
        }
        _rows.add(_row, line());
    }

    ByteStream& _bytes;
    TrackRows& _rows;
    std::string _open;            ///< The brackets that are open.
    std::size_t _recordDepth = 0; ///< Of the listed record that is open, or zero.
    bool _hadList = false;
    bool _hasHeader = false;
    std::string _key;
    Record _record;
    std::size_t _records = 0;
    std::optional<std::size_t> _line;
    std::vector<std::pair<Record, std::size_t>> _waiting;
    std::unordered_map<std::string, std::size_t> _cells;
    std::vector<std::string_view> _row;
};

} // namespace

void readJsonTable(const std::string& file, ByteStream& bytes, TrackRows& rows) {
    RecordReader reader(bytes, rows);
    try {
        std::istream stream(&bytes);
        stream.exceptions(std::ios::badbit);
        while (!(stream >> std::ws).eof())
            nlohmann::json::sax_parse(stream, &reader, nlohmann::json::input_format_t::json, false);
        reader.takeWaiting();
    } catch (const Error& error) {
        failAt(file, reader.line(),
               (reader.records() == 0 ? "" : "at record " + std::to_string(reader.records()) + ": ") + error.what());
    }
}

} // namespace osgcollide
