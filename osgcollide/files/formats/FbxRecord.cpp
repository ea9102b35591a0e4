#include "osgcollide/files/formats/FbxRecord.h"

#include "osgcollide/Error.h"
#include "osgcollide/files/formats/FileBytes.h"
#include "osgcollide/files/formats/GraphSize.h"
#include "osgcollide/files/formats/Scanner.h"

#include <zlib.h>

#include <limits>

namespace osgcollide {
namespace {

constexpr std::size_t kMostFbxWords = 4;
constexpr std::string_view kBinaryFbxMark = "Kaydara FBX Binary";

void addWord(FbxRecord& record, std::string_view word) {
    if (record.words.size() < kMostFbxWords) record.words.emplace_back(word);
}

/// A record is the place of its end, the number and the length of its values, its name, its values and its children.
class BinaryFbx {
public:
    explicit BinaryFbx(std::string_view bytes) : _bytes(bytes) {
        take(22);
        _order = take(1).front() == 0 ? std::endian::little : std::endian::big;
        _hasLongSizes = next<std::uint32_t>() >= 7500;
    }

    void readChildren(FbxRecord& parent, std::uint64_t end, std::uint64_t depth) {
        checkNesting(depth);
        while (_at < end) {
            const std::uint64_t ownEnd = nextSize();
            const std::uint64_t values = nextSize();
            nextSize();
            const std::string_view name = take(next<std::uint8_t>());
            if (ownEnd == 0 && name.empty()) return;
            if (ownEnd > _bytes.size() || (ownEnd != 0 && ownEnd < _at)) cutShort();
            FbxRecord& record = parent.children.emplace_back(FbxRecord{std::string(name)});
            for (std::uint64_t value = 0; value < values; ++value) readValue(record);
            readChildren(record, ownEnd, depth + 1);
            _at = std::max(_at, ownEnd);
        }
    }

private:
    [[noreturn]] static void cutShort() { throw Error("it is damaged or cut short: a record reaches past its end"); }

    std::string_view take(std::uint64_t size) {
        if (size > _bytes.size() - _at) cutShort();
        return _bytes.substr(std::exchange(_at, _at + size), size);
    }
    template <class Number>
    Number next() {
        return numberAt<Number>(take(sizeof(Number)).data(), _order);
    }
    std::uint64_t nextSize() { return _hasLongSizes ? next<std::uint64_t>() : next<std::uint32_t>(); }

    static NumberType typeCalled(char letter) {
        switch (letter | ' ') {
        case 'b':
        case 'c':
        case 'z':
            return NumberType::of<std::uint8_t>();
        case 'y':
            return NumberType::of<std::int16_t>();
        case 'i':
            return NumberType::of<std::int32_t>();
        case 'l':
            return NumberType::of<std::int64_t>();
        case 'f':
            return NumberType::of<float>();
        case 'd':
            return NumberType::of<double>();
        default:
            throw Error("it is damaged: a value has an unknown type");
        }
    }

    /// Its letter is a capital for one value, and small for an array.
    void readValue(FbxRecord& record) {
        const char letter = take(1).front();
        if (letter == 'S' || letter == 'R') {
            const std::string_view text = take(next<std::uint32_t>()).substr(0, letter == 'S' ? std::string::npos : 0);
            const std::size_t split = text.find(std::string_view("\0\1", 2)); // between a name and its class
            if (split == std::string_view::npos) return addWord(record, text);
            return addWord(record, std::string(text.substr(split + 2)).append("::").append(text.substr(0, split)));
        }
        const NumberType type = typeCalled(letter);
        if (letter < 'a') {
            const char* const start = take(type.size).data();
            record.numbers.push_back(type.read(start, _order));
            if (letter == 'I') return addWord(record, std::to_string(numberAt<std::int32_t>(start, _order)));
            return addWord(record, letter == 'L' ? std::to_string(numberAt<std::int64_t>(start, _order)) : "");
        }
        const std::size_t size = next<std::uint32_t>() * type.size;
        const bool isPacked = next<std::uint32_t>() != 0;
        std::string_view raw = take(next<std::uint32_t>());
        std::string unpacked;
        if (isPacked && size > 0) {
            checkUnpackedSize(_unpacked += size / type.size * sizeof(double));
            unpacked.resize(size);
            uLongf length = size;
            if (uncompress(reinterpret_cast<Bytef*>(unpacked.data()), &length,
                           reinterpret_cast<const Bytef*>(raw.data()), raw.size()) != Z_OK)
                throw Error("it is damaged: an array cannot be unpacked");
            raw = std::string_view(unpacked).substr(0, length);
        }
        if (raw.size() < size) cutShort();
        for (std::size_t at = 0; at < size; at += type.size) record.numbers.push_back(type.read(&raw[at], _order));
    }

    std::string_view _bytes;
    std::uint64_t _at = 0;
    std::uint64_t _unpacked = 0;
    std::endian _order;
    bool _hasLongSizes;
};

/// A record is "Name: value, value {", with its children before the "}". An array is "*count { a: value, value }".
class TextFbx {
public:
    explicit TextFbx(std::string_view text) : _text(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

    void readChildren(FbxRecord& parent, std::uint64_t depth) {
        checkNesting(depth);
        for (std::string_view token; !(token = nextToken()).empty();) {
            if (token == "}" && depth > 1) return;
            if (token.ends_with(':')) {
                parent.children.push_back({std::string(token.substr(0, token.size() - 1))});
                continue;
            }
            if (parent.children.empty() || token == "}") throw Error("it is damaged, or is no FBX file");
            FbxRecord& record = parent.children.back();
            if (token != "{") {
                addValue(record, token);
                continue;
            }
            readChildren(record, depth + 1);
            if (record.word(0).starts_with('*') && record.children.size() == 1)
                record = {record.name, {}, std::move(record.children.front().numbers)};
        }
        if (depth > 1) throw Error("it is cut short: a '{' is never closed");
    }

private:
    static void addValue(FbxRecord& record, std::string_view token) {
        if (token.starts_with('"')) return addWord(record, token.substr(1, token.size() - 2));
        addWord(record, token);
        // What is no number still takes its place in an array, and is then reported as a vertex that is not finite.
        record.numbers.push_back(numberIn(token).value_or(std::numeric_limits<double>::quiet_NaN()));
    }

    std::string_view nextToken() {
        constexpr std::string_view kGaps{" \t\r\n,\0", 6};
        const auto skipTo = [&](std::size_t at) { _text.remove_prefix(std::min(at, _text.size())); };
        for (skipTo(_text.find_first_not_of(kGaps)); _text.starts_with(';'); skipTo(_text.find_first_not_of(kGaps)))
            skipTo(_text.find_first_of("\r\n"));
        if (_text.empty()) return {};
        std::size_t size = 1;
        if (_text.front() == '"') {
            size += _text.find('"', 1);
            if (size == 0) throw Error("it is cut short: a '\"' is never closed");
        } else if (_text.front() != '{' && _text.front() != '}') {
            size = std::min(_text.find_first_of(" \t\r\n,;{}\":"), _text.size());
            size += _text.substr(size).starts_with(':') ? 1 : 0;
        }
        const std::string_view token = _text.substr(0, size);
        skipTo(size);
        return token;
    }

    std::string_view _text;
};

} // namespace

FbxRecord FbxRecord::parse(std::string_view bytes) {
    FbxRecord file;
    if (bytes.starts_with(kBinaryFbxMark)) {
        BinaryFbx(bytes).readChildren(file, std::numeric_limits<std::uint64_t>::max(), 1);
    } else {
        TextFbx(bytes).readChildren(file, 1);
    }
    return file;
}

const FbxRecord& FbxRecord::operator[](std::string_view childName) const {
    static const FbxRecord absent;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found == children.end() ? absent : *found;
}

} // namespace osgcollide
